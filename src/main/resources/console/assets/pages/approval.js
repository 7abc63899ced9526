import { download, get, may } from "../api.js";
import { decisions } from "../decisions.js";
import { action } from "../forms.js";
import { live } from "../live.js";
import { badge, bullets, card, code, facts, heading, link, notice, table, time } from "../parts.js";
import { words } from "../words.js";
import { requesterOf, titleOf } from "./approvals.js";

/** @param {string} id */
export default (id) => live(() => get(`approvals/${id}`), draw);

/** @param {Api["Approval"]} approval */
function draw(approval) {
  const { id, sheet, state } = approval;
  const path = `approvals/${id}`;
  const meaning = sheet.firewall
    ? "Weft then writes these rules to the firewall."
    : "You confirm that the firewall now matches this sheet.";
  return [
    heading(
      titleOf(approval.kind, approval.sheet.vpc),
      `Requested by ${requesterOf(approval)}`,
      state !== "WITHDRAWN" && action("Download CSV", () => download(`${path}/rules.csv`, "rules.csv")),
      state === "PENDING" && [
        action("Download nftables", () => download(`${path}/rules.nft`, "rules.nft")),
        ...(may("DECIDE_APPROVALS") ? decisions(path, meaning, approval.kind === "OPEN") : []),
      ],
    ),
    state === "WITHDRAWN" && notice("bad", "This task has been withdrawn", "Do not enter any of it on the firewall."),
    state === "PENDING" &&
      sheet.withdrawn &&
      notice("warn", "Some of this may be on the firewall", [
        "It was on a task that somebody had opened before it was withdrawn. ",
        approval.kind === "OPEN"
          ? "Do not enter it twice."
          : "Remove whatever is there, and confirm even if nothing is.",
      ]),
    sheet.review?.warnings.length > 0 &&
      notice("warn", "Check these warnings", bullets(sheet.review.warnings.map(({ message }) => message))),
    card(
      "",
      facts({
        State: badge(state),
        Since: time(approval.createdAt),
        "First opened": time(approval.openedAt),
        "Source NAT": code(sheet.sourceNat),
        VRF: code(sheet.vrf),
        Operation: link(`operations/${approval.operationId}`, "Show the timeline"),
        "Decided by": approval.decidedBy,
        Comment: approval.comment,
      }),
    ),
    sheet.review?.exposes.length > 0 && card("Newly exposed", bullets(sheet.review.exposes)),
    card(approval.kind === "OPEN" ? "Rules to enter" : "Rules to remove", rules(sheet.rules)),
    sheet.replaces?.length > 0 && card("Rules that are replaced", rules(sheet.replaces)),
    sheet.withdrawn?.keep.length > 0 &&
      card("Rules that stay: enter them again if they were removed", rules(sheet.withdrawn.keep)),
    sheet.services?.length > 0 && card("Shared services", rules(sheet.services)),
    card(
      sheet.includesHandoff
        ? `Hand-off to ${approval.kind === "OPEN" ? "enter" : "remove"}`
        : "Hand-off, which stays as it is",
      table(sheet.handoff, {
        "Firewall's interface": (each) => code(each.firewallInterface),
        Tag: (each) => each.vlanTag,
        "Firewall's end": (each) => code(`${each.firewallAddress}, AS ${each.firewallAsn}`),
        Leaf: (each) => code(`${each.leaf}:${each.leafPort}`),
        "Leaf's end": (each) => code(`${each.leafAddress}, AS ${each.fabricAsn}`),
      }),
    ),
  ];
}

/** @param {Api["FirewallRule"][]} list */
const rules = (list) =>
  table(list, {
    Action: (rule) => badge(rule.action),
    From: (rule) => [words(rule.from), " ", code(rule.source)],
    To: (rule) => [words(rule.to), " ", code(rule.destination)],
    Traffic: (rule) => [words(rule.protocol ?? "ANY"), rule.ports].filter(Boolean).join(" "),
    "Forwarded to": (rule) => code(rule.forwardTo?.join(", ")),
    Expires: (rule) => time(rule.expiresAt),
    Reason: (rule) => rule.reason,
  });
