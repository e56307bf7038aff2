// The games that this browser has opened, for the pages that list them or lead to them.

import { SavedGames } from "../client/store.js";
import { store } from "../shared/storage.js";
import { sum } from "../shared/words.js";

const games = new SavedGames(store);

export const savedGame = games.get.bind(games);
export const saveGame = games.save.bind(games);
export const noteVisit = games.noteVisit.bind(games);
export const forgetGame = games.forget.bind(games);
export const recentGames = games.list.bind(games);
export const backlogOf = games.backlogOf.bind(games);

/**
 * Counts how many of a game's entries are still to be sent.
 * @param {string} id
 */
export const unsentIn = (id) => sum(backlogOf(id).map(({ unsent }) => unsent));
