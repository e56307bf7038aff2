"""Gives roles to a sheet with a row for each side or player, and finds what joins a game's rows."""

from collections import Counter, defaultdict
from itertools import pairwise

from scorekeeper.common.pacing import paced
from scorekeeper.common.words import quoted
from scorekeeper.league.roster import name_key
from scorekeeper.rules.variants import MAX_SEATS
from scorekeeper.sheets.reading.cells import as_side_number
from scorekeeper.sheets.reading.dates import as_date
from scorekeeper.sheets.reading.describing.draft import (
    Draft,
    Profile,
    RoleChoice,
    is_most,
    listed,
    one_each,
)
from scorekeeper.sheets.reading.describing.headed_scores import are_shared
from scorekeeper.sheets.reading.describing.headings import PEOPLE, SIDE_WORDS
from scorekeeper.sheets.reading.describing.names import NameColumns, SideColumns, name_fields
from scorekeeper.sheets.reading.describing.scores import (
    holds_results,
    is_against,
    look_like_games,
    worked_out_from,
)
from scorekeeper.sheets.reading.description import Role, side
from scorekeeper.sheets.reading.errors import ambiguous, invalid, unreadable
from scorekeeper.sheets.reading.kinds import NUMBER, TEXT
from scorekeeper.sheets.reading.options import PLAYERS, ROSTER, SIDES
from scorekeeper.sheets.reading.sums import MAX_HAND_POINTS

KEY_FIELDS = ("id", "game", "week", "round", "table")
_MAX_HEADING_ROWS = 100
_SIDE_LABELS = {*"123abc", *SIDE_WORDS, "n/s", "e/w"}


def assign_one_side(draft: Draft, found: NameColumns, scores: list[Profile]) -> bool:
    """Give the columns their roles, and return True; or False if the sheet is a roster."""
    names = found.names
    if not (scores or draft.having("won or lost")):
        return False
    result = (scores or draft.having("won or lost"))[0]
    if not names:
        _ask_if_numbered(draft, scores)
        raise draft.misfit(
            f"There are results in {listed(scores or [result])}, but no column names who played."
        )
    if any(profile.side == "opponent" for profile in names):
        return _assign_own_games(draft, names, scores, side(2))
    if any(profile.field == "partner" for profile in names) and _has_both_scores(scores):
        return _assign_own_games(draft, names, scores, side(1))
    is_each_once = any(profile.is_unique for profile in names)
    is_low = scores and not any(p.has_high_scores or p.field == "score" for p in scores)
    # Such as a fee or a rating, beside each name once.
    is_other = len(scores) == 1 and not (result.field or draft.having("date", *KEY_FIELDS))
    is_other = is_other and (
        result.largest < 200 or min(result.figures, default=0) > 1.5 * draft.target
    )
    is_keyed = any(not p.is_unique for p in draft.having("id", "game", "round", "table"))
    is_standings = draft.free("standing") and not is_keyed
    if is_each_once and not draft.options.rows and (is_standings or is_low or is_other):
        return False
    assign_own_names(draft, names if found.is_sure else _pick_names(draft, names, result))
    if scores and holds_results(scores[0]):
        raise draft.misfit("A row has both scores of a game, but names only one side.")
    for profile in _own_scores(draft, scores, is_each_once):
        draft.give(profile, "score", side(1))
    return True


def _ask_if_numbered(draft: Draft, scores: list[Profile]) -> None:
    """Ask whether columns of small numbers are the numbers of teams or pairs."""
    low = [p for p in draft.free("") if p.kind == NUMBER and p not in scores][-len(scores) :]
    if len(low) == len(scores) > 1:
        doubt = f"Are the numbers in {listed(low)} those of the sides?"
        raise draft.ask_for_columns(doubt, [one_each("team", low) | one_each("score", scores)])


def _pick_names(draft: Draft, texts: list[Profile], result: Profile) -> list[Profile]:
    """Return the column of words that differs between a game's rows, and any of teams."""
    texts = [profile for profile in texts if len(profile.all_names) > 1][:6] or texts[:1]
    if len(texts) == 1:
        return texts
    keys = {profile: _more_keys(draft, profile, result) for profile in texts}
    fitting = [profile for profile in texts if keys[profile][1] > 0.9]
    if len(fitting) == 1:
        return fitting + [p for p in texts if p not in fitting and _go_together(p, result)][:1]
    choices: list[RoleChoice] = []
    for profile in fitting or texts:
        known = dict.fromkeys(keys[profile][0], Role("game"))
        known |= {result: Role("score", side(1))} if result in draft.free() else {}
        choices += [known | {profile: Role(field, side(1))} for field in ("team", "players")]
    choices.append(choices[0] | dict.fromkeys((fitting or texts)[:2], Role("player", side(1))))
    doubt = f"Which of columns {listed(texts)} says whose row it is?"
    raise draft.ask_for_columns(doubt, choices)


def _go_together(team: Profile, score: Profile) -> bool:
    """Say whether each score is on two rows or more, which always have the same word here."""
    counts = Counter(zip(team.names, score.cells, strict=True))
    return min(counts.values()) > 1 and len(counts) == len(set(score.cells))


def assign_own_names(draft: Draft, names: list[Profile]) -> None:
    """Give roles to the names of a row's one side, and to a column that says which side it is."""
    labels = [p for p in [*names, *draft.free("", "bare")] if _holds_side_labels(p, names)]
    for profile in labels[:1]:
        draft.give(profile, "side")
    names = [profile for profile in names if profile not in labels[:1]]
    fields = name_fields(draft, [SideColumns(names)])
    if not any(profile.field for profile in names):
        if len(names) == 2 and names[0].all_names.isdisjoint(names[1].all_names):
            team = min(names, key=lambda profile: len(profile.all_names))
            fields[team] = "team" if len(team.all_names) < len(team.values) else "player"
        elif len(names) == 1 and draft.options.rows == PLAYERS:
            fields[names[0]] = "player"
    for profile in names:
        draft.give(profile, fields[profile], side(1))


def _holds_side_labels(profile: Profile, names: list[Profile]) -> bool:
    """Say whether it says "A" or "B", or "Us" or "Them", beside the name of a player."""
    labels = [str(as_side_number(value) or value.casefold()) for value in profile.values]
    known = [label for label in labels if label in _SIDE_LABELS]
    is_beside_player = any(p.field in PEOPLE for p in names if p is not profile)
    is_labels = len(set(known)) > 1 and len(labels) - len(known) <= (len(known) > 3)
    return is_beside_player and is_labels and (profile.kind == TEXT or profile in names)


def _has_both_scores(scores: list[Profile]) -> bool:
    """Say whether a row has the other side's score too, and that side has no row of its own."""
    if len(scores) != 2:
        return len(scores) == 1 and holds_results(scores[0])
    return any(map(is_against, scores)) and sorted(scores[0].figures) != sorted(scores[1].figures)


def _assign_own_games(
    draft: Draft, names: list[Profile], scores: list[Profile], owner: str
) -> bool:
    """Give roles to a team's record or a player's diary, which names only the side `owner`."""
    _check_one_point_of_view(draft, names, scores)
    for profile, field in name_fields(draft, [SideColumns(names)]).items():
        draft.give(profile, field, owner)
    if len(scores) == 2:
        ours, theirs = sorted(scores, key=is_against)
        draft.give(ours, "score", side(1))
        draft.give(theirs, "score", side(2))
    elif scores and holds_results(scores[0]):
        draft.give(scores[0], "both scores")
    elif scores:
        raise draft.misfit("A row names an opponent, but does not have two scores.")
    return True


def _check_one_point_of_view(draft: Draft, names: list[Profile], scores: list[Profile]) -> None:
    """Refuse a record whose unnamed side is not the same throughout, or changes columns."""
    opponents = {name_key(cell) for profile in names for cell in profile.values}
    for row in draft.grid.first_rows(len(draft.rows) + _MAX_HEADING_ROWS):
        is_heading = len(row.filled) == 1 and not row(names[0].column)
        if is_heading and name_key(row.filled[0]) in opponents:
            cause = (
                f"{quoted(row.filled[0])} seems to head its own games. "
                'Add a column headed "Team", and say in every row whose game it is.'
            )
            raise invalid(cause, row.number)
    places = {cell.casefold() for profile in draft.free() for cell in profile.values}
    is_ever_away = places & {"a", "away", "@"} or any(key[:1] == "@" for key in names[0].values)
    if is_ever_away and {score.side for score in scores} == {"home", "away"}:
        cause = (
            f"The scores in {listed(scores)} go by place, but a row names only the opponent. "
            'Name the sides under "Home" and "Away", or put the scores under "For" and "Against".'
        )
        raise unreadable(cause, draft.header_number)


def _own_scores(draft: Draft, scores: list[Profile], is_each_once: bool) -> list[Profile]:
    """Pick among several columns: the total of the others, the side's own, or one a game."""
    if len(scores) < 2:
        return scores
    *others, last = scores
    # Hands that nobody scored high in were not taken for scores, but are in the total too.
    alike = [p for p in draft.free("") if p.kind == NUMBER and _is_in_series(p, others)]
    for parts in (others, alike):
        if worked_out_from(last, parts) == "the sum of the scores" and not look_like_games(parts):
            for profile in parts:
                draft.skip(profile, f"part of the total in column {last.column.letter}")
            return [last]
    if len(others) > 1 and (reason := worked_out_from(last, others)):
        draft.skip(last, reason)
        scores = others
    if len(scores) == 2 and sorted(scores[0].figures) == sorted(scores[1].figures):
        ours, theirs = sorted(scores, key=is_against)
        draft.skip(theirs, "the score on the other side's row")
        return [ours]
    is_games = all(look_like_games([p]) or p.largest >= draft.target for p in scores)
    if is_each_once and not is_games and _are_numbered(scores) and _climb_to_end(draft, scores):
        for profile in (*alike, *scores[:-1]):
            draft.skip(profile, "the totals after an earlier hand")
        return scores[-1:]
    if is_each_once and not draft.options.rows and not (is_games and _are_numbered(scores)):
        cause = f"Columns {listed(scores)} could each hold a game, or standings."
        raise ambiguous(cause, "rows", (SIDES, PLAYERS, ROSTER), draft.header_number)
    if not is_each_once:
        choices = [{profile: Role("score", side(1))} for profile in scores]
        choices.append({profile: Role("score", side(1)) for profile in scores})
        doubt = f"Which of columns {listed(scores)} is the score of a game?"
        raise draft.ask_for_columns(doubt, choices)
    return scores


def _climb_to_end(draft: Draft, scores: list[Profile]) -> bool:
    """Say whether the columns are a pad's totals: a hand apart, up to the target in the last."""
    *before, last = (max(profile.figures, default=0) for profile in scores)
    pairs = (zip(a.figures, b.figures, strict=False) for a, b in pairwise(scores))
    is_gradual = all(abs(a - b) <= MAX_HAND_POINTS for pair in pairs for a, b in pair)
    is_one_game = len(scores) > 2 and len(draft.rows) <= MAX_SEATS
    return (
        is_one_game
        and is_gradual
        and before[0] <= MAX_HAND_POINTS
        and max(before) < draft.target <= last
    )


def _is_in_series(profile: Profile, others: list[Profile]) -> bool:
    """Say whether the heading differs from another only by a number, as "H1" and "H3" do."""
    own, *rest = ([w for w in p.words if not w.isdecimal()] for p in (profile, *others))
    return own in rest


def _are_numbered(scores: list[Profile]) -> bool:
    """Say whether the headings are dates, or like "Game 1" and "Game 2"."""
    return all(any(word.isdecimal() for word in profile.words) for profile in scores)


def _assign_game_keys(draft: Draft) -> None:
    """Keep the labels that a game's rows share, and add any column that tells games apart."""
    for profile in draft.having(*KEY_FIELDS):
        if profile.is_unique and len(profile.values) == len(profile.cells):
            draft.skip(profile, "a count of the rows")
    if len(draft.description.sides) > 1:
        return
    for profile in _more_keys(draft, _own_name(draft), draft.having("score", "won or lost")[0])[0]:
        draft.give(profile, "game")


def _own_name(draft: Draft) -> Profile:
    return (draft.having("player", "players") or draft.having("team"))[0]


def _more_keys(draft: Draft, name: Profile, result: Profile) -> tuple[list[Profile], float]:
    """Return the unused columns that tell games apart, and the share of rows then in a game."""
    known, found = draft.having(*KEY_FIELDS, "time"), list[Profile]()
    spare = [p for p in draft.free("", "other") if p.is_dense and not p.has_high_scores]
    best = _share_in_games(draft, known, name, result)
    spare.sort(key=lambda p: (p.kind != NUMBER, p.figures != sorted(p.figures)))
    for profile in paced(spare[:8]):
        share = _share_in_games(draft, [*known, *found, profile], name, result)
        # A count to the right of the score is more likely a tally, so it has to fit exactly.
        is_label = profile.kind != NUMBER or profile.position < result.position or share == 1
        if is_label and share > max(0.75, best):
            found, best = [*found, profile], share
    return found, best


def game_rows(draft: Draft, keys: list[Profile]) -> list[list[int]]:
    """Return the places in the sample of the rows that share a day and `keys`."""
    dates = draft.having("date")
    groups, last = defaultdict(list), [""] * (len(keys) + len(dates))
    for at in range(len(draft.rows)):
        days = [str(found.days) if (found := as_date(p.cells[at])) else "" for p in dates]
        labels = [*days, *(name_key(profile.cells[at]) for profile in keys)]
        last = [label or before for label, before in zip(labels, last, strict=True)]
        groups[tuple(last)].append(at)
    return list(groups.values())


def _share_in_games(draft: Draft, keys: list[Profile], name: Profile, result: Profile) -> float:
    """Return the share of rows that these keys put in a group that could be one game."""
    sizes = range(2, MAX_SEATS + 1) if draft.having("player") else (2, 3)
    fit = 0.0
    for group in game_rows(draft, keys):
        results = [result.cells[at] for at in group]
        is_each_once = len({name.names[at] for at in group}) == len(group) <= MAX_SEATS
        if is_each_once and len(set(results)) > 1:
            fit += len(group) if len(group) in sizes or are_shared([results]) else 0.5
    return fit / (len(draft.rows) or 1)


def kind_of_one_side(draft: Draft, is_inferred: bool) -> str:
    """Return SIDES or PLAYERS, having checked that the rows do fall into games."""
    if is_inferred:
        _assign_game_keys(draft)
    description, scores = draft.description, draft.having("score")
    groups = game_rows(draft, keys := draft.having(*KEY_FIELDS, "time"))
    games = [[p.cells[at] for at in group if p.cells[at]] for group in groups for p in scores]
    description.shares_scores = are_shared([game for game in games if len(game) > 3])
    if is_inferred and description.shares_scores and draft.options.sides is None:
        for profile in draft.having("team"):
            if not profile.field and not draft.having("player"):
                draft.give(profile, "player", side(1))
    kind = draft.options.rows or (PLAYERS if len(draft.having("player")) == 1 else SIDES)
    if draft.options.rows or len(description.sides) > 1 or not scores or len(scores) > 1:
        return kind
    is_keyed = bool(draft.having(*KEY_FIELDS, "date")) or scores[0].field == "score"
    fits = _share_in_games(draft, keys, _own_name(draft), scores[0]) > 0.75
    if (is_keyed and fits) or description.shares_scores or _are_paired_off(draft, scores[0]):
        return kind
    cause = (
        f"Column {scores[0].column} holds scores, but nothing says which rows are one game. "
        "A game may be two rows in turn (sides) or a table's rows (players), "
        "or these may be standings."
    )
    kinds = dict.fromkeys((kind, SIDES, PLAYERS, ROSTER))
    raise ambiguous(cause, "rows", kinds, draft.header_number)


def _are_paired_off(draft: Draft, score: Profile) -> bool:
    """Say whether the rows go in twos, each with exactly one side that reached the target."""
    figures = score.figures
    pairs = zip(figures[::2], figures[1::2], strict=False)
    fit = sum(min(pair) < draft.target <= max(pair) < draft.target + 300 for pair in pairs)
    return not draft.having("player") and is_most(2 * fit, len(figures), 0.9)
