import { all, may, send } from "../api.js";
import { text } from "../fields.js";
import { action, ask } from "../forms.js";
import { live } from "../live.js";
import { card, empty, heading, link, row, table, time } from "../parts.js";

export default async function () {
  const create = () =>
    ask("New tenant", text("name", "Name", { example: "acme" }), "Create", (tenant) => send("POST", "tenants", tenant));
  return [
    heading(
      "Tenants",
      "Organisations that must never reach each other.",
      may("MANAGE_TENANTS") && action("New tenant", create, "primary"),
    ),
    await live(() => all("tenants"), draw),
  ];
}

/** @param {Api["Tenant"][]} tenants */
const draw = (tenants) =>
  card(
    "",
    table(
      tenants,
      {
        Name: ({ name }) => name,
        Quotas: ({ quotas }) => `${quotas.vpcs} VPCs, ${quotas.instances} servers`,
        Since: ({ createdAt }) => time(createdAt),
        "": ({ name }) =>
          row(
            link(`vpcs?tenant=${name}`, "VPCs"),
            link(`servers?tenant=${name}`, "Servers"),
            link(`isolation?tenant=${name}`, "Isolation"),
            may("MANAGE_PROJECTS") && addProject(name),
          ),
      },
      empty("No tenants", "Your portal creates them over the API, or a platform admin does here."),
    ),
  );

/** @param {string} tenant */
export const addProject = (tenant) =>
  action("New project", () =>
    ask(`New project of ${tenant}`, text("name", "Name", { example: "research" }), "Create", (project) =>
      send("POST", `tenants/${tenant}/projects`, project),
    ),
  );
