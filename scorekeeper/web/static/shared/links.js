// A link says what to show, and with which token, in its fragment, which a browser never sends.

/**
 * Builds a link: link("/pad", {game: id, score: token}).
 * @type {(path: string, fields: Record<string, string>) => string}
 */
export const link = (path, fields) => `${location.origin}${path}#${new URLSearchParams(fields)}`;

/** Reads the fields of this page's own link. */
export const fragment = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const isLocalOnly = () => /^(localhost|127\.|\[::1\]|0\.0\.0\.0)/.test(location.hostname);

/** Reloads the page when its fragment changes, for a page that reads it only once. */
export function restartOnNewLink() {
  addEventListener("hashchange", () => location.reload());
}
