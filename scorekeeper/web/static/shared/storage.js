// What this browser remembers. Where storage is blocked or full, it lasts until the page closes.

const PREFIX = "scorekeeper.";
const unsaved = new Map();

export function recall(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(PREFIX + name, text);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, text);
  }
}

export function forget(name) {
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Storage is blocked, so nothing is in it.
  }
  unsaved.delete(name);
}

export const isSaved = (name) => !unsaved.has(name);
