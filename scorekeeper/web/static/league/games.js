// The league's games, newest first, under the days on which they were played.

/** @import { LeagueGameSummary } from "../client/openapi.js" */
/** @import { Place } from "./access.js" */
/** @import { League, Roster } from "./session.js" */

import { action } from "../shared/actions.js";
import { h } from "../shared/dom.js";
import { day, dotted } from "../shared/words.js";
import { openGameMenu } from "./game-menu.js";
import { newGameActions, openBringIn, outsideGames } from "./new-game.js";
import { periodChooser, periodOf } from "./period.js";
import { chooser, empty, heading, scoreLines } from "./widgets.js";

const AT_A_TIME = 60;

/**
 * @param {League} league
 * @param {Place} place
 */
export async function gamesView(league, place) {
  const most = Number(place.most) || AT_A_TIME;
  const query = { player: place.player, team: place.team, ...periodOf(place) };
  const [{ items, next }, roster, period] = await Promise.all([
    league.list("/games", query, most),
    league.roster(),
    periodChooser(league, place),
  ]);
  /** @type {Map<string, LeagueGameSummary[]>} */
  const days = new Map();
  for (const game of items) {
    const played = day(game.played_at);
    days.set(played, [...(days.get(played) ?? []), game]);
  }
  const showMore = () => location.replace(league.link({ ...place, most: most + AT_A_TIME }));
  const save = () => league.download("/games.csv", query, "games.csv");
  return [
    heading("Games", newGameActions(league)),
    h("div.filters", whoChooser(league, place, roster), period),
    items.length
      ? [...days].map(([played, games]) =>
          h("section.stack.tight", h("h3.label", played), gameList(league, games)),
        )
      : empty("No games", "Games appear here as soon as they start."),
    h(
      "div.actions.centred",
      next && action("Show earlier games", showMore),
      items.length > 0 && action("Download", save, "button.quiet"),
      league.mayScore &&
        outsideGames().length > 0 &&
        action("Bring in a game", () => openBringIn(league), "button.quiet"),
    ),
  ];
}

/**
 * @param {League} league
 * @param {Place} place
 * @param {Roster} roster
 */
function whoChooser(league, { player, team, ...place }, roster) {
  const choices = Object.entries(roster).flatMap(([by, members]) =>
    members.map(({ id, name }) => [`${by} ${id}`, by === "team" ? `Team: ${name}` : name]),
  );
  const chosen = player ? `player ${player}` : team && `team ${team}`;
  /** @param {string} choice */
  const choose = (choice) => league.go({ ...place, ...Object.fromEntries([choice.split(" ")]) });
  return chooser("Whose games", [["", "Everyone"], ...choices], chosen, choose);
}

/**
 * Builds a grid of games, each a button that opens its menu.
 * @param {League} league
 * @param {LeagueGameSummary[]} games
 */
export function gameList(league, games, { dated = false } = {}) {
  /** @param {LeagueGameSummary} game */
  function item(game) {
    const about = dotted(dated && day(game.played_at), game.stage, game.group, game.note);
    const tags = tagsOf(game);
    const content = [
      (about || tags.length > 0) && h("span.match-top", h("span.clip", about), tags),
      scoreLines(game.sides, game.outcome?.winner),
    ];
    return h(
      "li",
      { "data-key": game.id },
      action(content, () => openGameMenu(league, game), "button.match"),
    );
  }
  return h("ul.matches", games.map(item));
}

/** @param {LeagueGameSummary} game */
function tagsOf({ status, disputed, set_aside, locked }) {
  return [
    status === "in_progress" && h("span.tag.live", "Live"),
    status === "abandoned" && h("span.tag", "Abandoned"),
    disputed && h("span.tag.alert", "Disputed"),
    set_aside && h("span.tag", "Not counted"),
    locked && h("span.tag", "Locked"),
  ].filter(Boolean);
}
