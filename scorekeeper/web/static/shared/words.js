// Numbers and dates as a reader expects them.

/** @type {(number: number) => string} */
export const points = (number) => String(number).replace("-", "−");

/** @type {(number: number) => string} */
export const signed = (number) => (number > 0 ? `+${number}` : points(number));

/** @type {(number: number, one: string, many?: string) => string} */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(numbers: readonly number[]) => number} */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * Lists the whole numbers from `low` to `high`, both included.
 * @type {(low: number, high: number) => number[]}
 */
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, at) => low + at);

/** @param {string | number | Date} time */
export function day(time) {
  return new Date(time).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });
}

/** @param {string | number | Date} time */
export function clock(time) {
  return new Date(time).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
}
