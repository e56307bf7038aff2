"""Tries each proposal on the first rows, and takes the one that works and is not in doubt."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import islice
from statistics import median_low

from msgspec import structs

from scorekeeper.common.pacing import paced
from scorekeeper.common.refusal import Refusal
from scorekeeper.sheets.reading.describing.columns import Columns
from scorekeeper.sheets.reading.describing.doubts import Doubts
from scorekeeper.sheets.reading.describing.draft import Draft, Proposal, Roles
from scorekeeper.sheets.reading.describing.finishing import finish
from scorekeeper.sheets.reading.describing.hands import assign_hands
from scorekeeper.sheets.reading.describing.profiles import is_most
from scorekeeper.sheets.reading.describing.row_kind import find_row_kinds
from scorekeeper.sheets.reading.description import UNUSED
from scorekeeper.sheets.reading.errors import Faults, ambiguous
from scorekeeper.sheets.reading.options import ADJACENT, PLAYERS, ROSTER, SCHEDULE, SIDES, Options
from scorekeeper.sheets.reading.readers.hands import Hands
from scorekeeper.sheets.reading.readers.reading import Found, Reading
from scorekeeper.sheets.reading.readers.side_rows import game_reader
from scorekeeper.sheets.reading.sums import MAX_HAND_POINTS

_MAX_TRIALS = 24
_MAX_CHOICES = 6
_MAX_GAMES = 400  # that a trial reads


@dataclass
class _Trial:
    draft: Draft  # with the roles that were proposed, and the likeliest kind of row that works
    kinds: list[str] = field(default_factory=list)  # of row, that work
    games: list[Found] = field(default_factory=list)
    misfit: Refusal | None = None  # if the roles lack something
    row_doubt: str = ""
    column_doubt: str = ""
    fails_check: bool = False  # it is in doubt for what it reads or leaves out
    is_unlikely: bool = False  # the games themselves look wrong

    @property
    def doubt(self) -> str:
        return "" if self.misfit else self.row_doubt or self.column_doubt

    @property
    def has_games(self) -> bool:
        return self.draft.description.rows not in (ROSTER, SCHEDULE)

    @property
    def is_plain(self) -> bool:
        """Say whether the headings of its names and scores are all words that we know."""
        used = self.draft.names + self.draft.having("score", "both scores")
        return not self.misfit and all(profile.field for profile in used)

    @property
    def outcome(self) -> object:
        """Return what tells two readings apart."""
        sides = ((game.request.sides, game.winner) for game in self.games)
        games = (frozenset((repr(s), at == won) for at, s in enumerate(own)) for own, won in sides)
        return tuple(games) or self.draft.roles_with({})


def choose(draft: Draft, proposals: Iterable[Proposal], found: Columns | None) -> None:
    """Give the draft the reading to take, or ask. `found` is None if its roles are settled."""
    trials = islice(_try_all(draft, proposals, found), _MAX_TRIALS)
    chosen = first = next(trials)
    working = [first] if first.kinds else []
    # Under plain headings, a reading that does not work is right, and the rows are at fault.
    if first.doubt or not (first.kinds or first.is_plain):
        working += [trial for trial in trials if trial.kinds and not trial.is_unlikely]
    if (
        working
        and not first.doubt
        and (working[0].has_games or (first.misfit and not working[0].doubt))
    ):
        chosen = working[0]
    # A list of roles may read as headings too. If it answers a question, do not ask that again.
    for trial in (t for t in working if t.draft.roles_with({}) == draft.options.columns):
        chosen, trial.column_doubt = trial, ""
    draft.description, draft.warnings = chosen.draft.description, chosen.draft.warnings
    if chosen.doubt and working:
        raise _question(draft, chosen, working)
    if chosen.misfit:
        raise chosen.misfit
    draft.is_guess = not (chosen.kinds or chosen.is_plain or found is None)
    bests = [max(filter(None, game.totals), default=0) for game in chosen.games]
    if len(bests) > 2 and (usual := median_low(bests)) >= draft.target:
        least = draft.target * is_most(sum(b >= draft.target for b in bests), len(bests), 0.66)
        draft.description.usual_best = range(least, 2 * usual + MAX_HAND_POINTS)


def find_partners(draft: Draft, other: Draft) -> None:
    """Seat partners side by side, if only then do the bids and tricks give the sheet's scores.

    `other` is the draft as it was before its bidders got their roles.
    """
    if "partners_assumed" in {warning.code for warning in draft.warnings} and _scores_differ(draft):
        other.options = structs.replace(draft.options, partners=ADJACENT)
        assign_hands(other)
        choose(other, [Proposal([{}])], None)
        if not _scores_differ(other):
            draft.description, draft.warnings = other.description, other.warnings


def _scores_differ(draft: Draft) -> bool:
    """Say whether the first hands fail, or score otherwise than the sheet says."""
    options = structs.replace(draft.options, year=2024, date_order=None, time_zone="UTC")
    roles = {
        c: UNUSED if r.field in ("date", "day") else r for c, r in draft.description.roles.items()
    }
    description = replace(draft.description, roles=roles, titles=[])
    reading = Reading(
        replace(draft.grid, kept=draft.first_rows[:3]), description, options, draft.target
    )
    with suppress(Refusal):
        games = list(Hands(reading).games())
        return not games or "score_differs" in {warning.code for warning in reading.warnings}
    return True


def _question(draft: Draft, doubted: _Trial, working: list[_Trial]) -> Refusal:
    if doubted.row_doubt:
        kinds = dict.fromkeys(kind for trial in working for kind in trial.kinds)
        return ambiguous(doubted.row_doubt, "rows", kinds, draft.header_number)
    # Roles do not tell a roster from a reading that was left incomplete.
    working = [t for t in working if t.kinds != [ROSTER] or not doubted.has_games] or working
    if doubted.fails_check:
        working.sort(key=lambda trial: not trial.has_games or bool(trial.column_doubt))
    draft.description = working[0].draft.description
    choices = list(dict.fromkeys(trial.draft.roles_with({}) for trial in working))
    return ambiguous(doubted.column_doubt, "columns", choices[:_MAX_CHOICES], draft.header_number)


def _try_all(
    draft: Draft, proposals: Iterable[Proposal], found: Columns | None
) -> Iterator[_Trial]:
    for choices, doubt in proposals:
        if doubt and not choices:
            yield _Trial(draft, misfit=draft.misfit(doubt))
        tier = [_try(draft, roles, found) for roles in paced(choices[:_MAX_CHOICES])]
        working = [trial for trial in tier if trial.kinds]
        if doubt and (len(choices) == 1 or len({trial.outcome for trial in working}) > 1):
            for trial in working:
                trial.column_doubt, trial.fails_check = doubt, False
        yield from working or tier[:1]


def _try(draft: Draft, roles: Roles, found: Columns | None) -> _Trial:
    proposed, trials = draft.with_roles(roles), []
    kinds, doubt = find_row_kinds(proposed)
    for kind in kinds:
        trials.append(trial := _Trial(proposed.with_roles({}), row_doubt=doubt))
        trial.draft.description.rows = kind
        trial.misfit = finish(trial.draft)
        is_read = trial.has_games and not trial.draft.description.bidders
        if not trial.misfit and (not is_read or _read(trial, draft.options)):
            trial.kinds = [kind]
    trial = next((trial for trial in trials if trial.kinds), trials[0])
    trial.kinds = [kind for each in trials for kind in each.kinds]
    doubts = Doubts(trial.draft, found, trial.games) if found and trial.kinds else None
    if doubts and trial.has_games:
        trial.is_unlikely = bool(unlikely := doubts.about_what_is_read())
        trial.column_doubt = unlikely or doubts.about_what_is_left()
        trial.fails_check = bool(trial.column_doubt)
    elif doubts and not draft.options.rows:
        trial.row_doubt = doubt or doubts.about_a_list()
    return trial


def _read(trial: _Trial, options: Options) -> bool:
    """Read the first rows, and say whether that works: whether games outnumber faults."""
    draft, description = trial.draft, trial.draft.description
    # Whatever is wrong with the dates is wrong in every reading, so it is left until the last.
    options = structs.replace(options, year=options.year or 2024, time_zone="UTC")
    grid = replace(
        draft.grid, kept=[*description.titles, *draft.first_rows] or [description.header]
    )
    faults = Faults(len(draft.first_rows) * len(draft.profiles) + 1)
    try:
        reader = game_reader(Reading(grid, description, options, draft.target, faults=faults))
        trial.games = list(islice(reader.games(), _MAX_GAMES))
        faults.refuse()
    except Refusal as refusal:
        if isinstance(orders := refusal.members.get("choices"), list) and not options.date_order:
            return _read(trial, structs.replace(options, date_order=orders[0]))
        dates = [column.letter for column in description.columns("date", "day")]
        if refusal.code != "invalid_row" or refusal.members.get("column") in dates:
            return True  # the whole reading meets it again
        # In the first part of a long sheet, a game's other rows may be missing.
        is_part = description.rows in (SIDES, PLAYERS) and draft.grid.lines > 2 * len(
            grid.kept or ()
        )
        return len(trial.games) >= (1 if is_part else len(refusal.faults))
    return True
