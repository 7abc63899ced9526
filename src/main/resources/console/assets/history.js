// Lists that only grow, newest first and a page at a time.
/** @import { Content } from "./dom.js" */
import { get, search } from "./api.js";
import { asked } from "./forms.js";
import { live } from "./live.js";
import { card, link, row } from "./parts.js";

/**
 * @param {string} name of both the route and the page
 * @param {(items: any[]) => Content} draw
 * @param {(items: any[]) => Promise<unknown[]>} complete adds what the list does not say
 */
export function history(name, draw, complete = async (items) => items) {
  return live(
    async () => {
      const page = await get(name, { ...asked, order: "newest", limit: 50 });
      return { ...page, items: await complete(page.items) };
    },
    ({ items, nextCursor }) =>
      card("", [
        [draw(items)].flat(2),
        (nextCursor || asked.cursor) &&
          row(
            asked.cursor && link(name + search({ ...asked, cursor: "" }), "Newest"),
            nextCursor && link(name + search({ ...asked, cursor: nextCursor }), "Older"),
          ),
      ]),
  );
}
