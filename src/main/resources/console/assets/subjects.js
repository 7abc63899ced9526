// Looks up the resource that an operation changes, for which the API gives only an ID.
import { get } from "./api.js";

const KINDS = [
  { ends: /_(VPC|PERIMETER|BORDER)$/, route: "vpcs", page: "vpcs", noun: "VPC" },
  { ends: /_(SUBNET|ACL)$/, route: "subnets", page: "vpcs", noun: "VPC" },
  { ends: /_CLUSTER$/, route: "clusters", page: "clusters", noun: "cluster" },
  { ends: /_(METAL|HCA)$/, route: "instances", page: "servers", noun: "server" },
];

/** @typedef {{name?: string, path: string, label: string}} Subject the resource's name, and the link to its page */
/** @typedef {Api["OperationView"] & {subject?: Subject}} Operation */

/** @type {Map<string, Promise<Subject>>} */
const known = new Map();

/** @param {Api["OperationView"]} operation @returns {Promise<Subject> | Subject | undefined} */
function subjectOf({ kind, resourceId, state }) {
  const type = KINDS.find(({ ends }) => ends.test(kind));
  if (!type) {
    return /_(DRIFT|FAULT)$/.test(kind) ? { path: "drift", label: "Drift and faults" } : undefined;
  }
  // The resource is fetched again when the state changes, because the operation may have deleted it.
  const key = `${resourceId} ${state}`;
  const subject =
    known.get(key) ??
    get(`${type.route}/${resourceId}`).then(
      ({ name, id, vpcId }) => ({
        name,
        path: `${type.page}/${type.route === "subnets" ? vpcId : id}`,
        label: `Open the ${type.noun}`,
      }),
      () => ({ path: type.page, label: `All ${type.noun}s` }),
    );
  known.set(key, subject);
  return subject;
}

/** @param {Api["OperationView"][]} operations @returns {Promise<Operation[]>} */
export const withSubjects = (operations) =>
  Promise.all(operations.map(async (operation) => ({ ...operation, subject: await subjectOf(operation) })));
