// All elements are created here, and never from markup, so that text is never interpreted as HTML.

/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Content */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: Event) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] a function value becomes a listener for the event of that name
 * @param {...Content} content
 */
export function h(tag, attributes = {}, ...content) {
  return dress(document.createElement(tag), attributes, content);
}

/** @param {keyof SVGElementTagNameMap} tag @param {Attributes} attributes @param {...Content} content */
export function svg(tag, attributes, ...content) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {Content[]} content
 */
function dress(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(element, ...content);
  return element;
}

/** @param {Element} element @param {...Content} content */
export function fill(element, ...content) {
  element.replaceChildren(
    ...content
      .flat(2)
      .filter((leaf) => leaf || leaf === 0)
      .map((leaf) => (leaf instanceof Node ? leaf : String(leaf))),
  );
}

/** Replaces the content, and keeps the keyboard focus and the open <details> elements. @param {Element} element @param {Content} content */
export function refill(element, content) {
  const stops = () => [...element.querySelectorAll("a, button, summary")];
  /** @param {Element} stop */
  const identity = (stop) =>
    `${stop.closest("tr, summary")?.firstChild?.textContent} ${stop.matches("summary") || stop.textContent}`;
  const focused = stops()
    .filter((stop) => stop === document.activeElement)
    .map(identity);
  const unfolded = [...element.querySelectorAll("details[open] > summary")].map(identity);
  fill(element, content);
  for (const stop of stops()) {
    if (unfolded.includes(identity(stop))) {
      stop.parentElement?.setAttribute("open", "");
    }
    if (focused.includes(identity(stop)) && stop instanceof HTMLElement) {
      stop.focus({ preventScroll: true });
    }
  }
}
