import { all, may, send } from "../api.js";
import { choice, text } from "../fields.js";
import { action, ask, asked, filters } from "../forms.js";
import { live, refresh } from "../live.js";
import { badge, card, code, empty, heading, link, row, table } from "../parts.js";

export default async () => [
  heading("Nodes", "The site's physical servers, and the tenant that has each."),
  filters([
    choice("status", "Status", [["", "Any"], "AVAILABLE", "ALLOCATED", "MAINTENANCE", "QUARANTINED"], {
      value: asked.status,
    }),
    text("tenant", "Tenant", { value: asked.tenant }),
  ]),
  await live(
    () => all("nodes", asked),
    draw,
    () => 15,
  ),
];

/** @param {Api["NodeView"][]} nodes */
const draw = (nodes) =>
  card(
    "",
    table(
      nodes,
      {
        Node: ({ name }) => link(`topology?device=${name}`, name),
        Status: ({ status }) => badge(status),
        Tenant: ({ tenant, instanceId }) => tenant && link(`servers/${instanceId}`, tenant),
        "Frontend ports": ({ frontendPorts }) => code(frontendPorts.join(" ")),
        Unit: ({ scalableUnit }) => scalableUnit,
        Maintenance: ({ maintenance }) => maintenance,
        "": (node) => may("MAINTAIN_NODES") && row(toggle(node)),
      },
      empty("No such nodes", ["A platform admin imports the inventory with ", code("weft node import"), "."]),
    ),
  );

/** @param {Api["NodeView"]} node */
function toggle({ name, maintenance }) {
  const path = `nodes/${name}/maintenance`;
  return maintenance
    ? action("End maintenance", () => send("DELETE", path).then(refresh))
    : action("Start maintenance", () =>
        ask(
          `Put ${name} into maintenance`,
          text("reason", "Reason", { hint: "The node will not be allocated. A tenant that has it now keeps it." }),
          "Start maintenance",
          (why) => send("PUT", path, why),
        ),
      );
}
