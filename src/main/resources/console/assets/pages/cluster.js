import { all, get, may, send, start } from "../api.js";
import { text } from "../fields.js";
import { action, ask, asked, removal } from "../forms.js";
import { linkTable } from "../links.js";
import { live } from "../live.js";
import { badge, card, code, empty, facts, heading, link, ownerOf, table, time } from "../parts.js";
import { words } from "../words.js";
import { jobIsolationField } from "./clusters.js";

/** @param {string} id */
export default (id) => live(() => read(`clusters/${id}`), draw);

/** @param {string} path */
async function read(path) {
  /** @type {[Api["ClusterView"], Api["JobView"][]]} */
  const [cluster, jobs] = await Promise.all([get(path), all(`${path}/jobs`)]);
  const job = jobs.find(({ jobId }) => jobId === asked.job);
  /** @type {Api["LinkState"][] | undefined} */
  const links = job && (await get(`${path}/jobs/${job.jobId}/links`)).links;
  return { path, cluster, jobs, links };
}

/** @param {Awaited<ReturnType<read>>} data */
function draw({ path, cluster, jobs, links }) {
  const resize = () =>
    ask(
      "Resize the cluster",
      text("nodeCount", "Nodes", {
        type: "number",
        value: cluster.nodeCount,
        hint: "With fewer, the newest workers are given back and wiped.",
      }),
      "Resize",
      ({ nodeCount = 0 }) => start("PATCH", path, { nodeCount }),
    );
  const separate = () =>
    ask("Jobs that start from now on", jobIsolationField(cluster.jobIsolation), "Save", (edit) =>
      send("PATCH", path, { jobIsolation: Boolean(edit.jobIsolation) }),
    );
  return [
    heading(
      cluster.name,
      `A ${words(cluster.kind)} cluster in ${ownerOf(cluster)}`,
      may("CHANGE_NETWORKS") && [
        action("Resize", resize),
        removal(
          "Delete",
          `the cluster ${cluster.name}`,
          "All its servers are powered off and wiped. This cannot be undone.",
          () => start("DELETE", path),
        ),
      ],
    ),
    card(
      "",
      facts({
        Status: badge(cluster.status),
        Nodes: `${cluster.readyCount} of ${cluster.nodeCount} ready`,
        "Control plane's address": code(cluster.vip),
        "Load balancers": code(cluster.loadBalancerAddresses.join(" ")),
        Pods: code(cluster.podCidr),
        Services: code(cluster.serviceCidr),
        Image: cluster.image,
        History: link(`operations?resourceId=${cluster.id}`, "Its operations"),
      }),
    ),
    card(
      "Jobs",
      table(
        jobs,
        {
          Job: ({ jobId }) => jobId,
          Nodes: ({ nodes }) => code(nodes),
          Status: ({ status }) => badge(status),
          Traffic: ({ segmented }) => (segmented ? "Kept apart" : "Shares the network"),
          Started: ({ startedAt }) => time(startedAt),
          Links: ({ jobId }) => link(`${path}?job=${encodeURIComponent(jobId)}`, "Show their health"),
        },
        empty("No jobs are running", "Jobs show here once the cluster's scheduler reports them."),
      ),
      may("CHANGE_NETWORKS") && action("Job isolation", separate),
    ),
    links && card(`Links of job ${asked.job}`, linkTable(links)),
    card(
      "Nodes",
      table(cluster.nodes, {
        Node: (node) => link(`servers/${node.instanceId}`, node.node),
        Role: (node) => words(node.role),
        Status: (node) => badge(node.status),
        Address: (node) => code(node.address),
        Error: (node) => node.error?.detail,
      }),
    ),
  ];
}
