/** @import { Versioned } from "../api.js" */
import { all, get, may, send, start, versioned } from "../api.js";
import { choice, text } from "../fields.js";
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
  /** @type {[Api["ClusterView"] & Versioned, Api["JobView"][]]} */
  const [cluster, jobs] = await Promise.all([versioned(path), all(`${path}/jobs`)]);
  const job = jobs.find(({ jobId }) => jobId === asked.job);
  /** @type {Api["LinkState"][] | undefined} */
  const links = job && (await get(`${path}/jobs/${job.jobId}/links`)).links;
  return { path, cluster, jobs, links };
}

/** Names the jobs that a deletion would end. @param {Api["JobView"][]} jobs */
function running(jobs) {
  const named = jobs.slice(0, 10).map(({ jobId }) => jobId);
  const more = jobs.length > named.length ? ` and ${jobs.length - named.length} more` : "";
  return jobs.length > 0 ? `That ends its running jobs: ${named.join(", ")}${more}. ` : "";
}

/** @param {Awaited<ReturnType<read>>} data */
function draw({ path, cluster, jobs, links }) {
  const resize = () =>
    ask(
      "Resize the cluster",
      [
        text("nodeCount", "Nodes", {
          type: "number",
          value: cluster.nodeCount,
          hint: "If you lower this, the newest workers are released and wiped.",
        }),
        jobs.length > 0 &&
          choice("force", "If a job is running on a node to be released", [
            ["", "Do not resize"],
            ["yes", "Wipe it anyway"],
          ]),
      ],
      "Resize",
      ({ nodeCount = 0, force }) => start("PATCH", path, { nodeCount, force: Boolean(force) }, cluster),
    );
  const separate = () =>
    ask("Jobs that start from now on", jobIsolationField(cluster.jobIsolation), "Save", (edit) =>
      send("PATCH", path, { jobIsolation: Boolean(edit.jobIsolation) }, cluster),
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
          `All its servers are powered off and wiped. ${running(jobs)}This cannot be undone.`,
          () => start("DELETE", `${path}?force=${jobs.length > 0}`, undefined, cluster),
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
          Traffic: ({ segmented }) => (segmented ? "Isolated" : "Shares the network"),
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
