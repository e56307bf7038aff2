"""An entry of the event log, as the API shows it."""

from datetime import datetime

from scorekeeper.common.json import Json, without_none
from scorekeeper.game.differences import hand_differences, setup_differences
from scorekeeper.game.events import Change, Patch
from scorekeeper.game.hand_view import reported_view
from scorekeeper.game.record import Record, Setup

_HAND, _CORRECTED = "Hand {hand}", "Hand {hand} was corrected"
# How each kind of event begins its sentence. What it changed follows.
CARD_EVENT_TEXTS = {
    "card_played": _HAND,
    "play_corrected": _CORRECTED,
    "plays_rewound": _HAND,
    "trick_recorded": _HAND,
    "trick_corrected": _CORRECTED,
    "cards_entered": _HAND,
    "cards_corrected": _CORRECTED,
    "cards_deleted": _HAND,
    "pass_recorded": _HAND,
    "pass_corrected": _CORRECTED,
    "pass_deleted": _HAND,
    "draw_recorded": _HAND,
    "draw_corrected": _CORRECTED,
    "draws_rewound": _HAND,
    "misdeal_claimed": _HAND,
}
EVENT_TEXTS = {
    "created": "The game was created",
    "details_changed": "The game's details were changed",
    "rules_changed": "The rules were corrected",
    "abandoned": "The game was abandoned",
    "resumed": "The game was resumed",
    "rematch_started": "A rematch was started",
    "hand_recorded": _HAND,
    "hand_corrected": _CORRECTED,
    "hand_deleted": _HAND,
    "bid_recorded": _HAND,
    "bid_corrected": _CORRECTED,
    "ruling_made": _HAND,
    "ruling_corrected": _CORRECTED,
    "ruling_withdrawn": _HAND,
    "substitution_made": _HAND,
    "substitution_corrected": _CORRECTED,
    "substitution_withdrawn": _HAND,
    **CARD_EVENT_TEXTS,
    "undone": "A change was undone",
}


def event_view(record: Record, version: int, at: datetime, role: str, change: Change) -> Json:
    """Show an event. It calls people by the names that they have in `record`."""
    setup = record.setup
    about = without_none(
        hand=None if change.patch.setup or change.patch.carried else change.patch.hands[0].number,
        seat=change.seat,
        ruling=change.ruling,
        play=change.play,
        trick=change.trick,
        draw=change.draw,
        undoes=change.undoes,
    )
    return without_none(
        version=version,
        at=at,
        role=role,
        kind=change.kind,
        text=_text(record, change, about.get("hand")),
        **about,
        before=_excerpt(setup, change.inverse) or None,
        after=_excerpt(setup, change.patch) or None,
    )


def _text(record: Record, change: Change, hand: int | None) -> str:
    opening = EVENT_TEXTS[change.kind].format(hand=hand)
    if change.kind == "undone" and hand:
        opening += f" in hand {hand}"
    clauses = "; ".join(_clauses(record, change))
    return f"{opening}: {clauses}." if clauses else f"{opening}."


def _clauses(record: Record, change: Change) -> list[str]:
    old, new = change.inverse.setup, change.patch.setup
    if old and new:
        status = "the game was abandoned" if new.abandoned else "the game was resumed"
        says_status = change.kind not in ("abandoned", "resumed") and old.abandoned != new.abandoned
        return [status] * says_status + list(setup_differences(old, new))
    if new or change.patch.carried:
        return []
    was, now = change.inverse.hands[0], change.patch.hands[0]
    index = record.index_of(now.number)
    # A splice holds no hand, so the hand's own substitutions come from the record too.
    earlier = record.hands if index is None else record.hands[: index + bool(now.plays)]
    table = record.setup.table(tuple(taken for hand in earlier for taken in hand.substitutions))
    return hand_differences(record.setup, table, was, now)


def _excerpt(current: Setup, patch: Patch) -> Json:
    """Return the parts of the game that a patch sets."""
    excerpt: Json = {}
    if setup := patch.setup:
        excerpt.update(
            players=[{"seat": seat, "name": name} for seat, name in enumerate(setup.players)],
            sides=[
                {
                    "side": place,
                    "name": setup.side_name(place),
                    "starting_total": side.starting_total,
                    "starting_bags": side.starting_bags,
                }
                for place, side in enumerate(setup.sides)
            ],
            played_at=setup.played_at,
            rules=setup.rules,
        )
    hands = [placement.hand for placement in patch.hands if placement.hand]
    if hands:
        excerpt["hands"] = [reported_view(current.table(h.substitutions), h) for h in hands]
    return excerpt
