// Idempotency keys. A change whose answer was lost keeps its key when it is sent again, even after a reload.
const UNANSWERED = "weft.unanswered";

/** After this long, an identical request counts as a new one and gets a new key. */
const REPEAT_WITHIN_MS = 15 * 60 * 1000;

/** @param {string} request its method, path and body @returns {string} */
export function keyFor(request) {
  /** @type {{request: string, key: string, at: number} | null} */
  const last = JSON.parse(sessionStorage.getItem(UNANSWERED) ?? "null");
  const isRepeat = last?.request === request && Date.now() - last.at < REPEAT_WITHIN_MS;
  const key = isRepeat ? last.key : crypto.getRandomValues(new Uint32Array(4)).join("-");
  sessionStorage.setItem(UNANSWERED, JSON.stringify({ request, key, at: Date.now() }));
  return key;
}

/** Weft has accepted or refused the last change, so sending it again is a new request. */
export const answered = () => sessionStorage.removeItem(UNANSWERED);
