// The cards in which an admin reviews the configuration that Weft does not understand.
import { may, send } from "./api.js";
import { h } from "./dom.js";
import { text } from "./fields.js";
import { action, ask, removal } from "./forms.js";
import { card, table, time } from "./parts.js";
import { count } from "./words.js";

const NAMED = 4;
const SHOWN = 6;

/** @param {Api["UnreviewedGroup"][]} groups */
export const unreviewedCard = (groups) =>
  card("Unreviewed configuration", [
    h(
      "p",
      {},
      "Weft does not understand this, so it cannot say whether it connects tenants. Remove it from the device, or have a platform admin accept it.",
    ),
    table(groups, {
      Devices: ({ devices }) => named(devices),
      Configuration: (group) => configuration(group),
      "": (group) => may("MANAGE_SITE") && action("Accept…", () => accept(group)),
    }),
  ]);

/** @param {Api["Acceptance"][]} acceptances */
export const acceptedCard = (acceptances) =>
  card(
    "Accepted configuration",
    table(acceptances, {
      Devices: ({ devices }) => named(devices),
      Configuration: (acceptance) => configuration(acceptance),
      Reason: ({ reason }) => reason,
      "Attested by": ({ acceptedBy, acceptedAt }) => [acceptedBy, ", ", time(acceptedAt)],
      "": ({ id, path }) =>
        may("MANAGE_SITE") &&
        removal("Withdraw", `the acceptance of ${path}`, "The verdict is unknown until it is reviewed again.", () =>
          send("DELETE", `isolation/acceptances/${id}`),
        ),
    }),
  );

/** @param {Api["UnreviewedGroup"]} group */
const accept = ({ digest, devices, path, content }) =>
  ask(
    `Accept ${path}?`,
    [
      h("p", {}, `You attest that this connects no tenants on ${devices.join(", ")}. Any change to it ends that.`),
      h("pre", {}, content.join("\n")),
      text("reason", "Reason", { hint: "Auditors see it with the evidence." }),
    ],
    "Accept",
    ({ reason }) => send("POST", "isolation/acceptances", { digest, devices, reason }),
  );

/** @param {string[]} devices */
const named = (devices) =>
  devices.length > NAMED
    ? h("details", {}, h("summary", {}, count(devices.length, "device")), devices.join(", "))
    : devices.join(", ");

/** @param {{path: string, content: string[]}} part */
const configuration = ({ path, content }) =>
  content.length > SHOWN
    ? h("details", {}, h("summary", {}, `${path}, ${count(content.length, "line")}`), h("pre", {}, content.join("\n")))
    : [h("strong", {}, path), h("pre", {}, content.join("\n"))];
