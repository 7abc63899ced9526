/** @import { Versioned } from "../api.js" */
import { get, may, start, versioned } from "../api.js";
import { removal } from "../forms.js";
import { linkTable } from "../links.js";
import { live } from "../live.js";
import { badge, card, code, empty, facts, heading, link, ownerOf, time } from "../parts.js";

/** @param {string} id */
export default (id) => live(() => read(id), draw);

/** @param {string} id */
async function read(id) {
  /** @type {Api["InstanceView"] & Versioned} */
  const server = await versioned(`instances/${id}`);
  /** @type {Api["LinkState"][]} */
  const links = (await get(`tenants/${server.tenant}/links`)).links;
  return { server, links: links.filter(({ node }) => node === server.node) };
}

/** @param {Awaited<ReturnType<read>>} data */
const draw = ({ server, links }) => [
  heading(
    server.name,
    `A server in ${ownerOf(server)}`,
    may("CHANGE_NETWORKS") &&
      !server.clusterId &&
      removal(
        "Delete",
        `the server ${server.name}`,
        "It is powered off and its disks are wiped. This cannot be undone.",
        () => start("DELETE", `instances/${server.id}`, undefined, server),
      ),
  ),
  card(
    "",
    facts({
      Status: badge(server.status),
      "Host name": code(server.hostname),
      Node: server.node,
      Address: code(server.address),
      "Management address": code(server.managementAddress),
      "Management subnet": code(server.managementSubnet),
      Image: server.image,
      "Rail addresses": code(server.railAddresses?.join(" ")),
      "Storage addresses": code(server.storageAddresses?.join(" ")),
      Cluster: server.clusterId && link(`clusters/${server.clusterId}`, "Its cluster"),
      History: link(`operations?resourceId=${server.id}`, "Its operations"),
      Created: time(server.createdAt),
    }),
  ),
  card("Ports", linkTable(links, empty("No ports", "This server no longer holds its node."))),
];
