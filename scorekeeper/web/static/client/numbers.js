// Adding up, listing and wording numbers.

/**
 * Adds up numbers, passing over any that is missing.
 * @param {readonly (number | undefined)[]} numbers
 */
export const sum = (numbers) =>
  numbers.reduce((/** @type {number} */ total, number = 0) => total + number, 0);

/**
 * Lists the whole numbers from `low` to `high`, both included.
 * @type {(low: number, high: number) => number[]}
 */
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, at) => low + at);

/**
 * Writes a number with its noun: "1 bag", "2 bags".
 * @type {(number: number, one: string, many?: string) => string}
 */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
