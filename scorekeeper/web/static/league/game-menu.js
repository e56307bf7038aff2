// What can be done with one of the league's games.

import { openMenu } from "../shared/actions.js";
import { confirmThen, openForm } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { field, textInput } from "../shared/forms.js";
import { clock, day } from "../shared/words.js";
import { momentInput, momentOf } from "./inputs.js";
import { openLeagueGame } from "./pad.js";
import { steps } from "./session.js";
import { playerList, playersOf, scoreFields, sideFields } from "./side-fields.js";
import { dotted, scoreLines } from "./widgets.js";

const isFinalScore = (game) => game.source === "final_score";
const pathOf = (game) => steps("games", game.id);

export function openGameMenu(league, game) {
  const hasHands = !isFinalScore(game);
  if (hasHands && !league.mayScore) return openLeagueGame(league, game.id);
  const mayChange = game.locked ? league.isAdmin : league.mayScore;
  const lock = () => league.change("PATCH", pathOf(game), { locked: !game.locked });
  const when = `${day(game.played_at)}, ${clock(game.played_at)}`;
  openMenu(
    "This game",
    [
      hasHands && [
        "Open the score pad",
        () => openLeagueGame(league, game.id, Boolean(game.fixture_id)),
      ],
      mayChange && [
        hasHands ? "Change the date or note" : "Correct it",
        () => correct(league, game),
      ],
      game.season_id && [
        "Go to its event",
        () => league.go({ view: "season", id: game.season_id, stage: game.stage }),
      ],
      league.isAdmin && [game.locked ? "Unlock it" : "Lock it against changes", lock],
      league.isAdmin && ["Take it out of the league", () => remove(league, game)],
    ],
    h("div.card", scoreLines(game.sides, game.outcome?.winner)),
    h("p.hint", dotted(when, !hasHands && "Final score only", game.note)),
  );
}

async function correct(league, listed) {
  const [game, roster] = await Promise.all([league.get(pathOf(listed)), league.roster()]);
  // A fixture's sides belong to its draw.
  const isSeated = isFinalScore(game) && !game.fixture_id;
  function onSubmit({ sides, winner, note, ...typed }) {
    const players = isSeated ? playersOf({ sides, ...typed }) : undefined;
    const body = {
      sides,
      players,
      winner,
      note,
      played_at: momentOf(typed.played_at, game.played_at),
    };
    return league.change("PATCH", pathOf(game), body, game.version);
  }
  const isAlone = game.sides.length > 2 || game.sides.some((side) => side.player_ids.length === 1);
  const variant = { sides: game.sides.length, players: isAlone ? game.sides.length : 4 };
  openForm(
    "Correct this game",
    { action: "Save", onSubmit },
    isSeated
      ? [sideFields(roster, variant, { scored: true, sides: game.sides }), playerList(roster)]
      : isFinalScore(game) && game.sides.map((side, at) => scoreFields(at, side, side.name)),
    field("Played", momentInput("played_at", game.played_at)),
    field("Note", textInput("note", game.note)),
  );
}

function remove(league, game) {
  const text =
    game.source === "brought_in"
      ? "It leaves the standings, and goes back to those who scored it."
      : "It leaves the standings and is erased. The league's history keeps its score.";
  confirmThen("Take this game out?", text, "Take it out", () =>
    league.change("DELETE", pathOf(game)),
  );
}
