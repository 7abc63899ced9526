import { all, get, may, session } from "../api.js";
import { h } from "../dom.js";
import { live } from "../live.js";
import { card, empty, heading, link, table } from "../parts.js";
import { withSubjects } from "../subjects.js";
import { count, toneOf, words } from "../words.js";
import { operationTable } from "./operations.js";
import { addProject } from "./tenants.js";

export default async function () {
  return session.tenant
    ? [heading(session.tenant, "Your networks and servers."), await live(readTenant, drawTenant)]
    : [
        heading("Overview", "What needs attention, and how full the site is."),
        await live(readSite, drawSite, () => 10),
      ];
}

/** @param {string} page @param {string} title @param {string | number} figure @param {string} note */
const tile = (page, title, figure, note, tone = "") =>
  h(
    "a",
    { class: `card tile ${figure ? tone : ""}`, href: "/console/" + page },
    h("span", {}, title),
    h("strong", {}, figure),
    h("small", {}, note),
  );

const latest = async () => withSubjects((await get("operations", { order: "newest", limit: 8 })).items);

/** @returns {Promise<[Api["Tenant"], Api["Project"][], Api["VpcView"][], Api["InstanceView"][], Api["ClusterView"][], Api["OperationView"][]]>} */
const readTenant = () =>
  Promise.all([
    get(`tenants/${session.tenant}`),
    all(`tenants/${session.tenant}/projects`),
    all("vpcs"),
    all("instances"),
    all("clusters"),
    latest(),
  ]);

/** @param {Awaited<ReturnType<readTenant>>} data */
function drawTenant([tenant, projects, vpcs, servers, clusters, operations]) {
  return [
    h(
      "div",
      { class: "tiles" },
      tile("vpcs", "VPCs", vpcs.length, `of ${tenant.quotas.vpcs} allowed`),
      tile("servers", "Servers", servers.length, `of ${tenant.quotas.instances} allowed`),
      tile(
        "clusters",
        "Clusters",
        clusters.length,
        `${clusters.filter(({ status }) => status === "READY").length} ready`,
      ),
    ),
    card(
      "Latest operations",
      operationTable(
        operations,
        empty("Nothing has happened yet", [
          "Start with ",
          link("vpcs", "a VPC"),
          ", the private network that your servers join.",
        ]),
      ),
    ),
    card(
      "Projects",
      table(
        projects,
        {
          Name: ({ name }) => name,
          Contains: ({ name }) => count(vpcs.filter(({ project }) => project === name).length, "VPC"),
        },
        empty("No projects", "Every VPC, server and cluster belongs to one."),
      ),
      may("MANAGE_PROJECTS") && addProject(tenant.name),
    ),
  ];
}

/** @returns {Promise<[Api["SweepLogLatest"], Api["PoolsLevel"][], Api["OperationView"][], Api["OperationView"][], ...number[]]>} */
const readSite = () =>
  Promise.all([
    get("drift/sweep"),
    all("pools"),
    all("operations", { state: "BLOCKED" }),
    latest(),
    ...["approvals/summaries", "drift", "faults", "links"].map(async (list) => (await all(list)).length),
  ]);

/** @param {Awaited<ReturnType<readSite>>} data */
function drawSite([sweep, pools, incidents, operations, approvals, drift, faults, links]) {
  return [
    h(
      "div",
      { class: "tiles" },
      tile(
        "isolation",
        "Isolation",
        words(sweep.verdict ?? "UNKNOWN"),
        sweep.readAt ? `swept at ${new Date(sweep.readAt).toLocaleTimeString()}` : "not swept yet",
        toneOf(sweep.verdict),
      ),
      tile("approvals", "Approvals", approvals, "waiting for a firewall admin", "warn"),
      tile("operations?state=BLOCKED", "Incidents", incidents.length, "blocked operations", "bad"),
      tile("drift", "Drift", drift, sweep.frozen ? "repairs are frozen" : "not yet repaired", "warn"),
      tile("drift", "Faults", faults, "open", "bad"),
      tile("topology", "Links", links, "unhealthy", "warn"),
    ),
    incidents.length > 0 && card("Incidents", operationTable(incidents.slice(0, 20))),
    card(
      "Latest operations",
      operationTable(
        operations,
        empty("Nothing has happened yet", [
          "Requests show here once ",
          link("tenants", "a tenant"),
          " asks for something.",
        ]),
      ),
    ),
    card(
      "Pools",
      table(pools, {
        Pool: ({ name }) => words(name),
        Taken: ({ name, size, free }) =>
          h("meter", {
            "aria-label": name,
            max: size,
            value: size - free,
            low: 0.8 * size,
            high: 0.95 * size,
            optimum: 0,
          }),
        Used: ({ used }) => used.toLocaleString("en"),
        Quarantined: ({ quarantined }) => quarantined.toLocaleString("en"),
        Free: ({ free }) => free.toLocaleString("en"),
      }),
    ),
  ];
}
