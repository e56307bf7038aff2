"""Gives roles to the columns of a roster."""

import re

from scorekeeper.league.roster import name_key
from scorekeeper.sheets.reading.describing.draft import (
    Draft,
    Profile,
    RoleChoice,
    listed,
    one_each,
)
from scorekeeper.sheets.reading.describing.headings import PEOPLE
from scorekeeper.sheets.reading.description import Role
from scorekeeper.sheets.reading.kinds import NUMBER, TEXT

_SEVERAL = {"players", "members", "names", "jugadores", "joueurs", "jogadores"}
_CODE = re.compile(r"[A-Za-z]{1,2}-?\d{1,2}|\d{1,2}[A-Za-z]|[A-Z]{2,4}")
_MAX_CODE_LENGTH = 12


def assign_team_codes(draft: Draft) -> None:
    """Find a roster's codes under a heading such as "Team", so that they are no second side."""
    teams = [profile for profile in draft.free("team") if not profile.side]
    if len(teams) == 2 and not any(p.field == "score" for p in draft.free()):
        codes = [profile for profile in teams if profile.kind == NUMBER or _holds_codes(profile)]
        if len(codes) == 1 and _name_each_other(*teams):
            draft.give(codes[0], "code")


def assign_roster(draft: Draft) -> None:
    if draft.free("bare") and not draft.options.rows:
        outcomes = [p.column for p in draft.free("bare") if p.side in ("winner", "loser")]
        if outcomes:
            raise draft.misfit(f"Column {outcomes[0]} names one side of each game, but no other.")
    named = [profile for profile in draft.free(*PEOPLE) if not profile.side]
    team = next(iter(draft.free("team")), None)
    has_members = any(p.heading.slot or p.words == ["captain"] for p in named)
    if not team and (has_members or (draft.free("code") and len(named) > 1)):
        # Beside "Player 1" and "Player 2", a "Name" is their team's.
        team = next((p for p in named if p.field == "name" and not p.heading.slot), None)
    players = [profile for profile in named if profile is not team]
    firsts, lasts = draft.free("first name"), draft.free("last name")
    if not firsts and len(lasts) == len(players):
        firsts, players = players, []
    elif len(firsts) == 1 == len(players) and players[0].words in (["nom"], ["nome"]):
        lasts, players = players, []
    elif len(firsts) == 1 and any(p.words[-1] in ("name", "player") for p in players):
        firsts = lasts = []  # the whole name is there too
    if not (team or players or firsts):
        raise _ask_whose_names(draft)
    for field, profiles in (("first name", firsts), ("last name", lasts * bool(firsts))):
        for profile in profiles:
            draft.give(profile, field)
    for profile in players:
        draft.give(profile, "players" if _SEVERAL & set(profile.words) else "player")
    if team:
        draft.give(team, "team")
        _assign_code(draft, team)
    for code in draft.free("code")[:1] if not (team and team.values) else ():
        if len(players) > 1 or not code.is_unique:  # it is no player's own, so it names the team
            draft.give(code, "code")
    if draft.free("standing") or any(profile.has_high_scores for profile in draft.free()):
        warning = "Standings are worked out from games, so only the names were taken."
        draft.warnings.add("standings_read_as_roster", warning, parameter="rows")


def _assign_code(draft: Draft, team: Profile) -> None:
    numbers = [] if draft.free("standing") else draft.having("id", "number")
    for profile in (*draft.free("code"), *filter(_holds_codes, draft.free("")), *numbers):
        is_short = all(len(value) <= _MAX_CODE_LENGTH for value in profile.values)
        if is_short and _name_each_other(profile, team) and not draft.having("code"):
            draft.give(profile, "code")


def _holds_codes(profile: Profile) -> bool:
    return bool(profile.values) and all(map(_CODE.fullmatch, profile.values))


def _name_each_other(codes: Profile, teams: Profile) -> bool:
    """Say whether each code goes with one team, and each team with one code."""
    rows = zip(codes.cells, teams.cells, strict=True)
    pairs = {(name_key(code), name_key(team)) for code, team in rows if code and team}
    return len({code for code, _ in pairs}) == len({team for _, team in pairs}) == len(pairs) > 0


def _ask_whose_names(draft: Draft) -> Exception:
    texts = [profile for profile in draft.free("") if profile.kind == TEXT]
    numbers = [p for p in draft.free("") if p.values and set(p.values) <= {"0", "1"}]
    if not texts and len(numbers) > 1:
        doubt = f"Are the numbers in {listed(numbers)} the scores of those who head them?"
        return draft.ask_for_columns(doubt, [one_each("score", numbers)])
    if not texts:
        return draft.misfit("No column was found that names teams or players.")
    # One column at least is left for the names.
    coded = [profile for profile in texts[:2] if _holds_codes(profile)][: len(texts) - 1]
    codes: RoleChoice = dict.fromkeys(coded, Role("code"))
    texts = [profile for profile in texts if profile not in codes]
    people = dict.fromkeys(texts, Role("player"))
    teams = sorted(texts[:2], key=lambda profile: profile.is_unique)
    choices = [codes | people | {team: Role("team")} for team in teams] + [people]
    doubt = f"The names in {listed(texts)} could be those of teams or players."
    if len(texts) > 1:
        doubt += ' If each column is a team, first give each player a row, under "Team, Player".'
    return draft.ask_for_columns(doubt, choices)
