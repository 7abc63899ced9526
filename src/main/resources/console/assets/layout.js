// Positions a fabric's devices in its picture: the upper tiers in rows, and below them each group of leaves with its nodes.

export const WIDTH = 1120;
export const CELL = { width: 28, height: 20 };

const STEP = { x: 32, y: 25 };
const IN_ROW = 8;
const UNITS_IN_ROW = 4;

/** @typedef {{x: number, y: number, isSwitch: boolean}} Place */
/** @typedef {{x: number, y: number, width: number, height: number, caption: string}} Frame */

export const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Groups leaves and nodes into units. Leaves that share a node are in the same unit. @param {Api["LinkState"][]} links */
function unitsOf(links) {
  /** @type {Map<string, Set<string>>} */
  const unitOf = new Map();
  for (const { upper, lower, node, network } of links) {
    // On Ethernet the plan says which end is the leaf, even if that leaf has no node yet.
    const ends = node ? [upper.device, node] : network === "INFINIBAND" ? [] : [lower.device];
    const [unit, other] = ends.map((name) => unitOf.get(name) ?? new Set([name]));
    if (unit && other !== unit) {
      [...ends, ...(other ?? [])].forEach((name) => unitOf.set(name, unit.add(name)));
    }
  }
  const nodes = new Set(links.map(({ node }) => node));
  return [...new Set(unitOf.values())]
    .map((unit) => [...unit].sort(byName))
    .map((names) => ({
      leaves: names.filter((name) => !nodes.has(name)),
      nodes: names.filter((name) => nodes.has(name)),
    }))
    .sort((one, other) => byName(one.leaves[0] ?? "", other.leaves[0] ?? ""));
}

/** The tiers above some switches, topmost first. @param {Api["LinkState"][]} trunks @param {Set<string>} below @returns {string[][]} */
function tiersAbove(trunks, below) {
  const ends = trunks
    .map(({ upper, lower }) => [upper.device, lower.device])
    .filter((pair) => pair.some((name) => below.has(name)));
  const tier = [...new Set(ends.flat())].filter((name) => !below.has(name)).sort(byName);
  return tier.length ? [...tiersAbove(trunks, new Set([...below, ...tier])), tier] : [];
}

/** @param {Api["LinkState"][]} links of one fabric */
export function layOut(links) {
  /** @type {Map<string, Place>} */
  const places = new Map();
  /** @type {Frame[]} */
  const frames = [];
  const units = unitsOf(links);
  const columns = Math.min(UNITS_IN_ROW, Math.max(2, units.length));
  const width = (WIDTH / UNITS_IN_ROW) * columns;

  /** Places the devices in centred rows, and returns the y coordinate below them. @param {string[]} names @param {boolean} isSwitch @param {number} middle @param {number} top @param {number} inRow */
  function rows(names, isSwitch, middle, top, inRow, step = STEP.x) {
    const across = Math.min(inRow, names.length);
    names.forEach((name, i) =>
      places.set(name, {
        x: middle + ((i % across) - (across - 1) / 2) * step,
        y: top + Math.floor(i / across) * STEP.y,
        isSwitch,
      }),
    );
    return top + Math.ceil(names.length / inRow) * STEP.y;
  }

  let top = 14;
  for (const tier of tiersAbove(
    links.filter(({ node }) => !node),
    new Set(units.flatMap(({ leaves }) => leaves)),
  )) {
    top = rows(tier, true, width / 2, top, columns * IN_ROW, Math.max(STEP.x, width / (tier.length + 1))) + 34;
  }
  for (let first = 0; first < units.length; first += columns) {
    const y = top - 10;
    const bottoms = units.slice(first, first + columns).map(({ leaves, nodes }, column) => {
      const middle = ((column + 0.5) * width) / columns;
      const bottom = rows(nodes, false, middle, rows(leaves, true, middle, y + 36, IN_ROW) + 22, IN_ROW);
      frames.push({
        x: middle - 134,
        y,
        width: 268,
        height: bottom - y - 6,
        caption: [...new Set([leaves[0], leaves.at(-1)])].join(" to "),
      });
      return bottom;
    });
    top = Math.max(...bottoms) + 16;
  }
  return { places, frames, width, height: top };
}
