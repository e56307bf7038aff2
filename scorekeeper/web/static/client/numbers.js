// Arithmetic on lists.

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The whole numbers from `low` to `high`, both included.
 * @param {number} low
 * @param {number} high
 */
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, at) => low + at);
