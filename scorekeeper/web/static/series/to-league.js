// Puts an evening's games into a league, new or old, so that they count toward an all-time table.

/** @import { CreatedLeague, Game, Series } from "../client/openapi.js" */
/** @import { Session } from "../client/session.js" */
/** @import { LeagueAccess } from "../league/access.js" */

import { defaultRules } from "../client/scoring/index.js";
import { gameLink } from "../game/access.js";
import { savedGame, saveGame } from "../game/recent.js";
import { createKeyField } from "../home/create-key.js";
import { leagueLink, noteVisit, recentLeagues } from "../league/access.js";
import { get, request } from "../shared/api.js";
import { openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, offer, select, textInput } from "../shared/forms.js";
import { differingRules } from "../shared/house-rules.js";
import { count } from "../shared/words.js";

/** @type {(session: Session, game: Game) => Promise<void>} */
export async function openToLeague(session, game) {
  const series = /** @type {Series} */ (await session.request("GET", "/series"));
  const outside = series.games.filter(({ in_league }) => !in_league);
  const games = outside.flatMap(({ id }) => {
    const token = id === game.id ? session.access.token : savedGame(id).tokens.score;
    return token ? [{ game_id: id, game_token: token }] : [];
  });
  const leagues = recentLeagues().filter(({ access }) => access.role !== "watch");
  const choices = [...leagues.map(({ name, access }) => [access.id, name]), ["", "A new league"]];
  const onchange = () => offer(name, !chosen.value);
  const chosen = select("league", choices, null, { onchange });
  const name = field("Name", textInput("name", "Game night", { required: true }));
  const createKey = createKeyField();
  const missing = outside.length - games.length;
  onchange();

  /** @param {{league?: string, name: string}} typed */
  async function onSubmit(typed) {
    const old = leagues.find(({ access }) => access.id === typed.league);
    const league = old?.access ?? (await found(typed.name));
    const path = `/v1/leagues/${league.id}`;
    // Bringing a game in twice changes nothing, so this can be tried again after a lost signal.
    for (const body of games) await request("POST", `${path}/games`, { token: league.token, body });
    const { score } = /** @type {{score: string}} */ (
      league.role === "admin" ? await get(`${path}/tokens`, league.token) : { score: league.token }
    );
    scoreAsLeague(game.id, score, leagueLink(league));
    location.assign(leagueLink(league));
  }

  /** @type {(name: string) => Promise<LeagueAccess>} */
  async function found(name) {
    const body = { name, preset: game.preset, rules: leagueRules(game) };
    const made = /** @type {Required<CreatedLeague>} */ (
      await createKey.post("/v1/leagues", { body })
    );
    /** @type {LeagueAccess} */
    const access = { id: made.id, role: "admin", token: made.tokens.admin };
    noteVisit(access, made.name);
    return access;
  }

  openForm(
    "Keep an all-time table",
    { action: `Add ${count(games.length, "game")}`, onSubmit },
    h("p", "A league keeps standings, ratings and statistics for every game that you add to it."),
    leagues.length > 0 && field("League", chosen),
    name,
    missing > 0 &&
      h(
        "p.notice",
        `This phone has no scoring link to ${count(missing, "earlier game")}. ` +
          "Whoever has one can add those.",
      ),
    createKey.element,
  );
}

/**
 * Returns the table's own rules for a new league, whose rules are those of the partners' game.
 * @param {Game} game
 */
function leagueRules(game) {
  if (game.variant !== "partners") return {};
  return differingRules(game.rules, defaultRules(game.variant, game.preset));
}

/**
 * Has this phone score the game with the league's token, so that its rematches join the league.
 * @param {string} id The game's.
 * @param {string} token
 * @param {string} href The league's page.
 */
function scoreAsLeague(id, token, href) {
  const tokens = { ...savedGame(id).tokens, score: token };
  saveGame(id, { tokens, from: { href, label: "Back to the league" } });
  history.replaceState(null, "", gameLink("/pad", { id, role: "score", token }));
}
