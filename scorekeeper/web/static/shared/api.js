// Requests to the API, as the pages make them.

import { failureOf, NoSignal, newKey, PATIENCE_MS, request } from "../client/http.js";

export { isDeadLink, NoSignal, newKey, Problem, request } from "../client/http.js";

/**
 * @template [Answer=unknown]
 * @param {string} path
 * @param {string} [token]
 * @returns {Promise<Answer>}
 */
export const get = (path, token) => request("GET", path, { token });

/**
 * Saves a file that needs a token, which a plain link could carry only in its address.
 * @param {string} path
 * @param {string} token
 * @param {string} name The file's.
 */
export async function download(path, token, name) {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(path, { headers }).catch(() => null);
  if (!response?.ok) throw response ? await failureOf(response) : new NoSignal();
  saveFile(await response.blob(), name);
}

/** @type {(content: Blob, name: string) => void} */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), PATIENCE_MS);
}

/** Gives the same key for as long as the body stays the same, so that a second try is a retry. */
export function keyKeeper() {
  let [last, key] = ["", newKey()];
  return (/** @type {unknown} */ body) => {
    if (JSON.stringify(body) !== last) [last, key] = [JSON.stringify(body), newKey()];
    return key;
  };
}
