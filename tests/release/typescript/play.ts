// Plays a game through the types that openapi-typescript generates. Prints what it saw.
import createClient from "openapi-fetch";
import type { components, paths } from "./spades.js";

const baseUrl = process.argv[2];
const players = ["Ada", "Ben", "Cy", "Di"].map((name) => ({ name }));
const { data: made } = await createClient<paths>({ baseUrl }).POST("/v1/games", {
  body: { players, rules: { target: 200 } },
});
if (!made?.tokens) throw new Error("no game was made");
const client = createClient<paths>({
  baseUrl,
  headers: { Authorization: `Bearer ${made.tokens.score}` },
});
const game_id = made.id;

const count = (hand: number, ...counts: number[]) =>
  client.PUT("/v1/games/{game_id}/hands/{hand}", {
    params: { path: { game_id, hand } },
    body: { seats: counts.map((tricks) => ({ tricks })) },
  });
const bid = (hand: number, seat: number) =>
  client.PUT("/v1/games/{game_id}/hands/{hand}/bids/{seat}", {
    params: { path: { game_id, hand, seat } },
    body: { bid: [3, 2, 4, 3][seat] },
  });

const refusals: (string | undefined)[] = [];
let game: components["schemas"]["Game"] | undefined = made;
while (game?.next) {
  const { action, hand, seat }: components["schemas"]["Next"] = game.next;
  if (action === "bid" && seat !== undefined) {
    game = (await bid(hand, seat)).data;
  } else {
    refusals.push((await count(hand, 4, 2, 4, 2)).error?.code);
    game = (await count(hand, 4, 2, 4, 3)).data;
  }
}
console.log(
  JSON.stringify({
    winner: game?.outcome?.winner,
    totals: game?.sides.map((side) => side.total),
    refusals,
  }),
);
