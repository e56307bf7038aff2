// Small game documents for the tests of the pages' words and boxes.

const NAMES = ["Ada", "Ben", "Cy", "Di", "Ed", "Flo"];
const PARTNERS = [
  [0, 2],
  [1, 3],
];

/** `sides` lists each side's seats. */
export function gameOf({ rules, ...fields } = {}, sides = PARTNERS) {
  return {
    variant: "partners",
    tricks_per_hand: 13,
    players: sides.flat().map((_, seat) => ({ seat, name: NAMES[seat] })),
    sides: sides.map((seats, side) => ({
      side,
      seats,
      name: seats.map((seat) => NAMES[seat]).join(" & "),
    })),
    hands: [],
    rules: { renege_penalty: "three_tricks", bidding: "individual", ...rules },
    ...fields,
  };
}

/** `handOf(1, "3/4 nil/0 -/2")`: each seat's bid and tricks. */
export function handOf(number, entries, fields = {}, sides = 2) {
  const seats = entries.split(" ").map((entry, seat) => {
    const [bid, tricks] = entry.split("/");
    return {
      seat,
      ...(bid !== "-" && (bid === "nil" ? { kind: "nil", bid: 0 } : { kind: "plain", bid: +bid })),
      ...(tricks && { tricks: Number(tricks) }),
    };
  });
  const blank = Array.from({ length: sides }, (_, side) => ({ side }));
  return { number, dealer: seats.length - 1, status: "scored", seats, sides: blank, ...fields };
}
