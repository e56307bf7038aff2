// Numbers and dates as a reader expects them.

export const points = (number) => String(number).replace("-", "−");
export const signed = (number) => (number > 0 ? `+${number}` : points(number));
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const range = (low, high) => Array.from({ length: high - low + 1 }, (_, at) => low + at);

export function day(time) {
  return new Date(time).toLocaleDateString([], { day: "numeric", month: "short", year: "numeric" });
}

export function clock(time) {
  return new Date(time).toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
}
