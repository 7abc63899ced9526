import { choice } from "../fields.js";
import { asked, filters } from "../forms.js";
import { history } from "../history.js";
import { badge, empty, heading, link, table, time } from "../parts.js";
import { count } from "../words.js";

export default async () => [
  heading("Approvals", "Changes to the perimeter, each decided by a firewall admin who did not ask for it."),
  filters(choice("state", "State", ["PENDING", "APPROVED", "REJECTED", "WITHDRAWN"], { value: asked.state })),
  await history("approvals", draw),
];

/** @param {Api["Approval"]} approval */
export const titleOf = ({ kind, sheet }) =>
  `${kind === "OPEN" ? "Open the firewall for" : "Remove firewall rules of"} ${sheet.vpc}`;

/** @param {Api["Approval"]} approval */
export const requesterOf = ({ requestedBy }) =>
  [requestedBy.subject, requestedBy.onBehalfOf].filter(Boolean).join(" for ");

/** @param {Api["Approval"][]} approvals */
const draw = (approvals) =>
  table(
    approvals,
    {
      Task: (approval) => link(`approvals/${approval.id}`, titleOf(approval)),
      "Asked by": requesterOf,
      Warnings: ({ sheet }) =>
        sheet.review?.warnings.length > 0 && badge(count(sheet.review.warnings.length, "warning"), "bad"),
      State: ({ state, escalatedAt }) => (state === "PENDING" && escalatedAt ? badge("OVERDUE", "bad") : badge(state)),
      "Decided by": ({ decidedBy }) => decidedBy,
      Since: ({ createdAt }) => time(createdAt),
    },
    empty("Nothing here", "A new subnet, or a tenant's request for a rule, makes a task."),
  );
