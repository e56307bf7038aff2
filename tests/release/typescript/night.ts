// Runs a rematch and a tournament night through the generated types. Prints what it saw.
import createClient from "openapi-fetch";
import type { paths } from "./spades.js";

const [baseUrl, url] = process.argv.slice(2);
const holding = (token?: string) =>
  createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
const anyone = holding();

async function ok<T>(answer: Promise<{ data?: T; error?: unknown }>): Promise<T> {
  const { data, error } = await answer;
  if (data === undefined) throw new Error(JSON.stringify(error));
  return data;
}

const players = [{ name: "Ada" }, { name: "Ben" }];
const game = await ok(anyone.POST("/v1/games", { body: { players } }));
const scorer = holding(game.tokens?.score);
const inGame = { params: { path: { game_id: game.id } } };
const GAME = "/v1/games/{game_id}";
const { code } = await ok(scorer.POST(`${GAME}/codes`, { ...inGame, body: { role: "watch" } }));
const tv = holding((await ok(anyone.POST("/v1/join", { body: { code } }))).token);
const again = await ok(scorer.POST(`${GAME}/rematch`, { ...inGame, body: { carry_links: true } }));
const next = await ok(tv.GET(`${GAME}/rematch`, inGame));
const inNext = { params: { path: { game_id: next.id } } };
const games = (await ok(holding(next.token).GET(`${GAME}/series`, inNext))).games.length;

const league = await ok(anyone.POST("/v1/leagues", { body: { name: "The Crown" } }));
const admin = holding(league.tokens?.admin);
const within = <Ids>(ids: Ids) => ({ params: { path: { league_id: league.id, ...ids } } });
const LEAGUE = "/v1/leagues/{league_id}";
const SEASON = `${LEAGUE}/seasons/{season_id}` as const;
const stages = [{ name: "Cup", format: "single_elimination", sign_up: true, best_of: 3 }];
const plan = { ...within({}), body: { name: "Friday", stages } };
const season_id = (await ok(admin.POST(`${LEAGUE}/seasons`, plan))).id;
const inSeason = within({ season_id });
const door = holding((await ok(admin.GET(`${SEASON}/tokens`, inSeason))).sign_up);
let token = "";
for (const name of ["Kings", "Aces"]) {
  token = (await ok(door.POST(`${SEASON}/entries`, { ...inSeason, body: { name } }))).token ?? "";
  await ok(door.POST(`${SEASON}/check_in`, { ...inSeason, body: { token } }));
}
const { present } = await ok(door.GET(`${SEASON}/sign_up`, inSeason));
await ok(admin.POST(`${SEASON}/stages/{stage}/draw`, within({ season_id, stage: 1 })));
const clock = await ok(admin.PUT(`${SEASON}/clock`, { ...inSeason, body: { minutes: 25 } }));

const [final] = (await ok(admin.GET(`${LEAGUE}/fixtures`, within({})))).items;
const sides = final.sides.map(({ name }) => ({ final_total: name === "Aces" ? 500 : 320 }));
for (const number of [1, 2]) {
  const result = { ...within({ fixture_id: final.id, game: number }), body: { sides } };
  await ok(admin.PUT(`${LEAGUE}/fixtures/{fixture_id}/games/{game}/result`, result));
}
const own = await ok(holding(token).GET(`${SEASON}/entrant`, inSeason));
const leaders = await ok(admin.GET(`${LEAGUE}/leaders`, within({})));
const recap = await ok(admin.GET(`${LEAGUE}/recap`, within({})));

const hook = await ok(admin.POST(`${LEAGUE}/webhooks`, { ...within({}), body: { url } }));
const inHook = within({ webhook_id: hook.id });
await ok(admin.POST(`${LEAGUE}/webhooks/{webhook_id}/test`, inHook));
const deliveries = await ok(admin.GET(`${LEAGUE}/webhooks/{webhook_id}/deliveries`, inHook));
console.log(
  JSON.stringify({
    followed: next.id === again.id,
    games,
    present,
    clock: clock.status,
    entrant: own.name,
    led_over: leaders.games,
    first: recap.standings[0].name,
    sent: deliveries.items.length,
  }),
);
