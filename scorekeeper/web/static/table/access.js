// A link to one fixture: #league=ID&fixture=ID&table=TOKEN.

import { link } from "../shared/links.js";

export function tableLink(league, { id, token }) {
  return link("/table", { league: league.access.id, fixture: id, table: token });
}
