/** @import { Versioned } from "../api.js" */
import { all, may, start, versioned } from "../api.js";
import { h } from "../dom.js";
import { choice, list, text, when } from "../fields.js";
import { action, ask, confirmRemoval, removal } from "../forms.js";
import { live } from "../live.js";
import { badge, card, code, empty, facts, heading, ownerOf, row, table, time } from "../parts.js";
import { count, words } from "../words.js";
import { PROTOCOLS, addressCard, ruleCard } from "./perimeter.js";
import { subnetFields } from "./vpcs.js";

/** @param {string} id */
export default (id) =>
  live(
    () => Promise.all([versioned(`vpcs/${id}`), versioned(`vpcs/${id}/perimeter`), all(`vpcs/${id}/public-addresses`)]),
    draw,
  );

/** @param {[Api["VpcView"] & Versioned, Api["PerimeterView"] & Versioned, Api["PublicAddress"][]]} data */
function draw([vpc, perimeter, addresses]) {
  const changes = may("CHANGE_NETWORKS");
  const addSubnet = () =>
    ask("New subnet", subnetFields(), "Add", (subnet) => start("POST", `vpcs/${vpc.id}/subnets`, subnet));
  return [
    heading(
      vpc.name,
      `A VPC in ${ownerOf(vpc)}`,
      changes &&
        removal(
          "Delete",
          `the VPC ${vpc.name}`,
          "Its subnets, firewall rules and public addresses are deleted with it.",
          () => start("DELETE", `vpcs/${vpc.id}`, undefined, vpc),
        ),
    ),
    card(
      "",
      facts({
        Status: badge(vpc.status),
        Perimeter: badge(vpc.perimeter),
        "Egress address": code(vpc.egressAddress),
        "Pre-created network": vpc.reference,
        VRF: vpc.backing && code(`${vpc.backing.vrf}, VNI ${vpc.backing.l3Vni}`),
        Created: time(vpc.createdAt),
        Labels: Object.entries(vpc.labels)
          .map((pair) => pair.join(": "))
          .join(", "),
      }),
    ),
    card(
      "Subnets",
      table(
        vpc.subnets,
        {
          Name: (subnet) => subnet.name,
          Range: (subnet) => code(subnet.cidr),
          Gateway: (subnet) => code(subnet.gateway),
          Purpose: (subnet) => words(subnet.purpose),
          VLAN: (subnet) => subnet.backing?.vlanId,
          Status: (subnet) => badge(subnet.status),
          ACL: aclOf,
          "": (subnet) =>
            changes &&
            row(
              action("Edit ACL", () => versioned(`subnets/${subnet.id}`).then(editAcl)),
              action("Delete", () => versioned(`subnets/${subnet.id}`).then(deleteSubnet), "danger"),
            ),
        },
        empty("No subnets", "Servers get their addresses from a subnet."),
      ),
      changes && action("Add subnet", addSubnet),
    ),
    ruleCard(vpc, perimeter, addresses),
    addressCard(vpc, addresses),
  ];
}

/** @param {Api["SubnetView"]} subnet */
function aclOf({ acl }) {
  /** @param {Api["AclRule"]} rule */
  const line = ({ action: verb, protocol, source, sourcePorts, destination, ports }) =>
    h(
      "div",
      {},
      [
        words(verb),
        protocol === "ANY" ? "all" : protocol,
        ports,
        "from",
        source,
        sourcePorts && `port ${sourcePorts}`,
        destination && `to ${destination}`,
      ]
        .filter(Boolean)
        .join(" "),
    );
  return acl
    ? [
        acl.slice(0, 3).map(line),
        h("small", {}, acl.length > 3 && `${count(acl.length - 3, "more rule")}. `, "The rest is denied"),
      ]
    : h("small", {}, "None: everything passes");
}

/** @param {Api["SubnetView"] & Versioned} subnet */
const deleteSubnet = (subnet) =>
  confirmRemoval("Delete", `the subnet ${subnet.name}`, "Its firewall rules are deleted with it.", () =>
    start("DELETE", `subnets/${subnet.id}`, undefined, subnet),
  );

/** @param {Api["SubnetView"] & Versioned} subnet */
function editAcl(subnet) {
  const { id, name, acl } = subnet;
  /** @param {Partial<Api["AclRule"]>} [rule] */
  const ruleFields = (rule = {}) => [
    choice("action", "Action", ["ALLOW", "DENY"], { value: rule.action }),
    choice("protocol", "Protocol", PROTOCOLS, { value: rule.protocol }),
    text("source", "From", { value: rule.source, example: "10.0.0.0/8" }),
    text("sourcePorts", "From ports", { value: rule.sourcePorts, example: "any" }),
    text("destination", "To", { value: rule.destination, example: "the subnet" }),
    text("ports", "Ports", { value: rule.ports, example: "80,443 or any" }),
  ];
  ask(
    `ACL of ${name}`,
    [
      choice("mode", "Traffic from other subnets and the outside", [
        ["filter", "Passes only if a rule allows it"],
        ["open", "Always passes"],
      ]),
      when("mode", "filter", list("acl", "Rules (the first that matches decides)", "rule", acl ?? [{}], ruleFields)),
    ],
    "Apply",
    (values) =>
      values.mode === "open"
        ? start("DELETE", `subnets/${id}/acl`, undefined, subnet)
        : start("PUT", `subnets/${id}/acl`, { acl: values.acl }, subnet),
  );
}
