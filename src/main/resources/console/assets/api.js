// The REST API, as whoever has signed in.
import { h } from "./dom.js";

/** @type {{subject: string, roles: string[], tenant?: string, permissions: string[], csrf: string}} */
export const session = await (await fetch("/console/session")).json();

/** @param {string} permission */
export const may = (permission) => session.permissions.includes(permission);

export class Refused extends Error {
  /** @param {string} detail @param {Api["FieldError"][]} errors */
  constructor(detail, errors = []) {
    super(detail);
    this.errors = errors;
  }
}

/** @param {string} method @param {string} path @param {unknown} [body] */
async function call(method, path, body) {
  const headers = { "Content-Type": "application/json", "X-Weft-Console": "1", "X-CSRF-TOKEN": session.csrf };
  const reply = await fetch("/api/v1/" + path, { method, headers, body: JSON.stringify(body) }).catch(() => {
    throw new Refused("Weft cannot be reached just now.");
  });
  if (reply.ok) {
    return reply;
  }
  if (reply.headers.get("Content-Type")?.startsWith("application/problem+json")) {
    const problem = await reply.json();
    throw new Refused(problem.detail, problem.errors);
  }
  throw new Refused(
    [401, 403].includes(reply.status)
      ? "Your session has ended. Reload the page to sign in again."
      : `Weft answered ${reply.status}.`,
  );
}

/** @param {string} method @param {string} path @param {unknown} [body] @returns {Promise<any>} */
export async function send(method, path, body) {
  const reply = await call(method, path, body);
  return reply.status === 204 ? undefined : reply.json();
}

/** @typedef {Record<string, string | number | boolean | undefined>} Query */

/** Without its empty values. @param {Query} query */
export function search(query) {
  const pairs = Object.entries(query).filter(([, value]) => value !== undefined && value !== "");
  return pairs.length ? "?" + new URLSearchParams(pairs.map(([name, value]) => [name, String(value)])) : "";
}

/** @param {string} path @param {Query} query */
export const get = (path, query = {}) => send("GET", path + search(query));

/** Every page of a list. @param {string} path @param {Query} query @returns {Promise<any[]>} */
export async function all(path, query = {}) {
  const page = await get(path, { ...query, limit: 1000 });
  return page.nextCursor ? [...page.items, ...(await all(path, { ...query, cursor: page.nextCursor }))] : page.items;
}

/** Starts an operation, and goes to its timeline. @param {string} method @param {string} path @param {unknown} [body] */
export async function start(method, path, body) {
  location.assign("/console/operations/" + (await send(method, path, body)).id);
}

/** @param {string} path @param {string} name */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await call("GET", path)).blob());
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
