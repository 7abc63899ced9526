import { choice, text } from "../fields.js";
import { asked, filters } from "../forms.js";
import { history } from "../history.js";
import { badge, code, empty, heading, link, table, time } from "../parts.js";

export default async () => [
  heading("Audit trail", "Requests, refusals, decisions and results, newest first."),
  filters([
    text("tenant", "Tenant", { value: asked.tenant }),
    text("actor", "Who", { value: asked.actor }),
    choice("outcome", "Outcome", [["", "Any"], "ACCEPTED", "REFUSED", "SUCCEEDED", "FAILED", "CANCELLED", "BLOCKED"], {
      value: asked.outcome,
    }),
    text("correlationId", "Correlation ID", { value: asked.correlationId }),
  ]),
  await history("audit", draw),
];

/** @param {Api["AuditEntry"][]} entries */
const draw = (entries) =>
  table(
    entries,
    {
      When: ({ at }) => time(at),
      Who: ({ actor, onBehalfOf }) => [actor, onBehalfOf].filter(Boolean).join(" for "),
      Action: ({ action, operationId }) =>
        operationId ? link(`operations/${operationId}`, code(action)) : code(action),
      Outcome: ({ outcome }) => badge(outcome),
      Tenant: ({ tenant }) => tenant,
      Detail: ({ detail }) => detail,
    },
    empty("No such entries", "Widen the filter."),
  );
