// What this browser remembers. Where storage is blocked or full, it lasts until the page closes.

import { Store } from "../client/store.js";

// Where storage is blocked, even naming `localStorage` throws, so that is left to each call.
export const store = new Store({
  getItem: (name) => localStorage.getItem(name),
  setItem: (name, text) => localStorage.setItem(name, text),
  removeItem: (name) => localStorage.removeItem(name),
});

/** @type {Store["recall"]} */
export const recall = (name, otherwise) => store.recall(name, otherwise);

/** @type {Store["remember"]} */
export const remember = (name, value) => store.remember(name, value);

/** @type {Store["forget"]} */
export const forget = (name) => store.forget(name);
