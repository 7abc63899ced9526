import { all, download, get, may, search, session } from "../api.js";
import { h } from "../dom.js";
import { choice, text } from "../fields.js";
import { action, asked, filters } from "../forms.js";
import { linkTable } from "../links.js";
import { live, refresh } from "../live.js";
import { badge, card, code, empty, facts, heading, link, notice, table, time } from "../parts.js";
import { acceptedCard, unreviewedCard } from "../review.js";
import { historyCard, readHistory } from "../verdicts.js";
import { count, toneOf, words } from "../words.js";

const tenant = session.tenant ?? asked.tenant;

const VERDICTS = {
  ISOLATED: "Every device was read, and all of its configuration is accounted for.",
  VIOLATED: "Something on the devices lets traffic through that should not pass.",
  UNKNOWN: "Nothing wrong was seen, but not everything could be read and understood.",
};

export default async function () {
  /** @type {Api["Tenant"][]} */
  const tenants = session.tenant ? [] : await all("tenants");
  return [
    heading(
      "Isolation",
      "Whether tenants are isolated from each other, according to the devices' actual configuration.",
      action("Read again", refresh),
      action("Download the evidence", () => download("isolation/evidence.csv" + search({ tenant }), "evidence.csv")),
    ),
    filters(
      [
        tenants.length > 0 &&
          choice("tenant", "Tenant", [["", "The whole site"], ...tenants.map(({ name }) => [name, name])], {
            value: tenant,
          }),
        text("from", "History from", { value: asked.from, type: "date" }),
        text("to", "To", { value: asked.to, type: "date" }),
      ],
      "Show",
    ),
    await live(load, draw, () => 0),
  ];
}

/** The history is read last, so that it includes this reading. */
async function load() {
  /** @type {[Api["Evidence"], {links: Api["LinkState"][]}]} */
  const [evidence, { links }] = await Promise.all([
    get("isolation", { tenant }),
    tenant ? get(`tenants/${tenant}/links`) : { links: [] },
  ]);
  /** @type {Api["UnreviewedGroup"][]} */
  const unreviewed = evidence.unknown.some(({ digest }) => digest) ? await all("isolation/unreviewed") : [];
  return { evidence, links, unreviewed, history: await readHistory(tenant) };
}

/** @param {Awaited<ReturnType<typeof load>>} data */
function draw({ evidence, links, unreviewed, history }) {
  const { verdict, violations, sharing, coverage, accepted = [], facts: known = [] } = evidence;
  const unknown = evidence.unknown.filter(({ digest }) => !digest);
  const shared = factTable(sharing, "None", "Peerings, on-premises networks and shared services show here.");
  const nodes = [...new Set([...known, ...links].map(({ node }) => node).filter(Boolean))].sort();
  return [
    notice(toneOf(verdict) || "warn", words(verdict), [VERDICTS[verdict], " Read ", time(evidence.observedAt), "."]),
    violations.length > 0 &&
      card(
        "Violations",
        table(violations, {
          Kind: ({ kind }) => words(kind),
          Where: ({ system, device }) => device ?? system,
          Tenants: ({ tenants }) => tenants?.join(", "),
          Detail: ({ detail }) => detail,
        }),
        may("SEE_DEVICES") && link("drift", "Repair them"),
      ),
    unknown.length > 0 &&
      card(
        "Could not be checked",
        table(unknown, { Where: ({ system, device }) => device ?? system, Detail: ({ detail }) => detail }),
      ),
    unreviewed.length > 0 && unreviewedCard(unreviewed),
    evidence.pkey &&
      card(
        "InfiniBand partition",
        facts({ PKey: code(evidence.pkey), "Shared by": "All of this tenant's VPCs, and no other tenant" }),
      ),
    tenant &&
      card(
        "Servers",
        nodes.length
          ? nodes.map((node) => server(node, known, links))
          : empty("No servers", "Each server's ports show here once it is launched."),
      ),
    tenant &&
      card(
        "Networks",
        factTable(
          known.filter(({ node }) => !node),
          "No networks",
          "Each VPC shows here once it is created.",
        ),
      ),
    card(
      "Permitted connections",
      sharing.length > 12 ? h("details", {}, h("summary", {}, count(sharing.length, "fact")), shared) : shared,
    ),
    card("Coverage", facts(Object.fromEntries(coverage.map((one) => [words(one.domain), basisOf(one)])))),
    accepted.length > 0 && acceptedCard(accepted),
    historyCard(history),
  ];
}

/** @param {Api["Coverage"]} coverage */
const basisOf = ({ source, partlyAttested }) =>
  source === "UNREADABLE" ? badge(source, "warn") : words(source) + (partlyAttested ? ", and partly attested" : "");

/** @param {string} node @param {Api["Fact"][]} known @param {Api["LinkState"][]} links */
function server(node, known, links) {
  const ports = links.filter((state) => state.node === node);
  const worst = ports.find(({ conditions }) => conditions.length);
  return h(
    "details",
    {},
    h("summary", {}, h("strong", {}, node), h("small", {}, count(ports.length, "port")), worst && badge(worst.health)),
    factTable(
      known.filter((fact) => fact.node === node),
      "Nothing was read",
      "Its ports are not in a network yet.",
    ),
    linkTable(ports),
  );
}

/** @param {Api["Fact"][]} known @param {string} none @param {string} why */
const factTable = (known, none, why) =>
  table(
    known,
    {
      Tenant: (fact) => !tenant && fact.tenant,
      Fact: ({ statement }) => statement,
      Source: ({ source }) => words(source),
      "On the device": ({ object }) => code(object),
    },
    empty(none, why),
  );
