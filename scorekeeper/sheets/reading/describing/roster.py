"""Proposes roles for the columns of a roster."""

import re
from collections.abc import Iterator

from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.draft import Draft, Proposal, Roles
from scorekeeper.sheets.reading.describing.profiles import Profile, listed
from scorekeeper.sheets.reading.description import Role
from scorekeeper.sheets.reading.headings import PEOPLE, read_heading
from scorekeeper.sheets.reading.kinds import NUMBER, TEXT

_SEVERAL = {"players", "members", "names", "jugadores", "joueurs", "jogadores"}
_CODE = re.compile(r"(?![WL]\d)[A-Za-z]{1,2}-?\d{1,2}|\d{1,2}[A-Za-z]|[A-Z]{2,4}")
_MAX_CODE_LENGTH = 12


def assign_team_codes(draft: Draft) -> None:
    """Find a roster's codes under a heading such as "Team", so that they are no second side."""
    teams = [profile for profile in draft.free("team") if not profile.side]
    if len(teams) == 2 and not any(p.field == "score" for p in draft.free()):
        codes = [profile for profile in teams if profile.kind == NUMBER or _holds_codes(profile)]
        if len(codes) == 1 and _name_each_other(*teams):
            draft.give(codes[0], "code")


def propose_roster(draft: Draft, found: Columns) -> Iterator[Proposal]:
    winners = [p for p in draft.free("bare") if p.side in ("winner", "loser")]
    if winners and not draft.options.rows:
        cause = f"Column {winners[0].column} names one side of each game, but no other."
        yield Proposal([], f"{cause} The sheet needs a column for each side.")
    named = [p for p in draft.free(*PEOPLE) if not p.side and "first" not in p.words]
    teams = draft.free("team")
    has_members = any(p.heading.slot or p.words == ["captain"] for p in named)
    if not teams and (has_members or (draft.free("code") and len(named) > 1)):
        # Beside "Player 1" and "Player 2", a "Name" is their team's.
        teams = [p for p in named if p.field == "name" and not p.heading.slot]
    team = next(iter(teams), None)
    players = [profile for profile in named if profile is not team]
    firsts = [p for p in draft.free("first name", "player") if p not in named and not p.side]
    lasts = draft.free("last name")
    if not firsts and len(lasts) == len(players):
        firsts, players = players, []
    elif len(firsts) == 1 == len(players) and players[0].words in (["nom"], ["nome"]):
        lasts, players = players, []
    elif len(firsts) == 1 and any(p.words[-1] in ("name", "player") for p in players):
        firsts = lasts = []  # the whole name is there too
    if not (players or firsts) and (not team or teams[1:] or _lists_seats(team)):
        yield _propose_unheaded(draft, found, team)
        return
    roles = dict.fromkeys(firsts, Role("first name"))
    roles |= dict.fromkeys(lasts * bool(firsts), Role("last name"))
    roles |= {p: Role("players" if _SEVERAL & set(p.words) else "player") for p in players}
    numbers = [] if draft.free("standing") else draft.having("id", "number")
    codes = [*draft.free("code"), *filter(_holds_codes, draft.free("")), *numbers]
    if team and team.values:
        codes = [p for p in codes if max(map(len, p.values), default=0) <= _MAX_CODE_LENGTH]
        codes = [p for p in codes if _name_each_other(p, team) and not draft.having("code")]
    else:  # a code that is no player's own names the team
        codes = [p for p in draft.free("code")[:1] if len(players) > 1 or not p.is_unique]
    roles |= dict.fromkeys(teams[:1], Role("team")) | dict.fromkeys(codes[:1], Role("code"))
    yield Proposal([roles])


def _lists_seats(team: Profile) -> bool:
    """Say whether its cells are labels, such as "Player 1", for the names to their right."""
    labels = [read_heading(team.column, value).field for value in team.values[:9]]
    return bool(labels) and all(label in PEOPLE for label in labels)


def _holds_codes(profile: Profile) -> bool:
    return bool(profile.values) and all(map(_CODE.fullmatch, profile.values))


def _name_each_other(codes: Profile, teams: Profile) -> bool:
    """Say whether each code goes with one team, and each team with one code."""
    rows = zip(codes.cells, teams.cells, strict=True)
    pairs = {(name_key(code), name_key(team)) for code, team in rows if code and team}
    return len({code for code, _ in pairs}) == len({team for _, team in pairs}) == len(pairs) > 0


def _propose_unheaded(draft: Draft, found: Columns, team: Profile | None) -> Proposal:
    texts = [
        p for p in draft.free("", "team") if p.kind == TEXT and not (p is team and _lists_seats(p))
    ]
    if not texts:
        return Proposal([], "No column was found that names teams or players.")
    # One column at least is left for the names.
    coded = [profile for profile in texts[:2] if _holds_codes(profile)][: len(texts) - 1]
    codes: Roles = dict.fromkeys(coded, Role("code"))
    texts = [profile for profile in texts if profile not in codes]
    people = dict.fromkeys(texts, Role("player"))
    teams = sorted(texts[:2], key=lambda profile: profile.is_unique)
    choices = [codes | people | {team: Role("team")} for team in teams] + [people]
    doubt = f"The names in {listed(texts)} could be those of teams or players."
    if len(texts) > 1 and all(p.column.heading and p.is_unique for p in texts):
        doubt += " Or each column could list the team that heads it."
        choices.insert(
            len(choices) * (not team and len(texts) < 3), dict.fromkeys(texts, Role("team list"))
        )
    return Proposal(choices, doubt)
