// Shows the health and the counters of links.
/** @import { Content } from "./dom.js" */
import { badge, code, table } from "./parts.js";
import { endpoint } from "./words.js";

/** Returns the higher of a figure's values at the link's two ends. @param {Api["LinkState"]} state @param {(end: Api["Reading"]) => number | undefined} figure */
function worst(state, figure) {
  const known = [state.atUpper, state.atLower].filter(Boolean).flatMap((end) => figure(end) ?? []);
  return known.length ? Math.max(...known) : undefined;
}

/** @type {Record<string, (state: Api["LinkState"]) => Content>} */
export const FIGURES = {
  Traffic: (state) =>
    worst(state, (end) => end.outBitsPerSecond)
      ?.toLocaleString("en", { notation: "engineering", maximumSignificantDigits: 3 })
      .replace(/E(\d+)/, (_, power) => ` ${["", "k", "M", "G", "T"][power / 3]}bit/s`),
  Drops: (state) => worst(state, (end) => end.drops)?.toLocaleString("en"),
  Errors: (state) => worst(state, (end) => end.errors)?.toLocaleString("en"),
  "ECN marks": (state) => worst(state, (end) => end.ecnMarks)?.toLocaleString("en"),
  Pauses: (state) => worst(state, (end) => end.pauses)?.toLocaleString("en"),
};

/** @param {Api["LinkState"][]} states @param {Content} [otherwise] */
export const linkTable = (states, otherwise) =>
  table(
    states,
    {
      Port: (state) => state.name,
      Health: (state) => badge(state.health),
      "Switch port": (state) => state.node && state.upper && code(endpoint(state.upper)),
      ...FIGURES,
    },
    otherwise,
  );
