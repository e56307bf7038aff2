"""An entry of the event log, as the API shows it."""

from datetime import datetime

from scorekeeper.game.changes import Change, Patch
from scorekeeper.game.pages import Json, present, reported_page
from scorekeeper.game.record import Setup

EVENT_TEXTS = {
    "created": "The game was created.",
    "details_changed": "The game's details were changed.",
    "rules_changed": "The rules were corrected.",
    "abandoned": "The game was abandoned.",
    "resumed": "The game was resumed.",
    "hand_recorded": "Hand {hand} was entered.",
    "hand_corrected": "Hand {hand} was corrected.",
    "hand_deleted": "Hand {hand} was struck out.",
    "bid_recorded": "Seat {seat} bid in hand {hand}.",
    "bid_corrected": "Seat {seat}'s bid in hand {hand} was corrected.",
    "ruling_made": "Ruling {ruling} was made in hand {hand}.",
    "ruling_corrected": "Ruling {ruling} of hand {hand} was corrected.",
    "ruling_withdrawn": "Ruling {ruling} of hand {hand} was withdrawn.",
    "substitution_made": "A substitute took seat {seat} from hand {hand}.",
    "substitution_corrected": "The substitute in seat {seat} from hand {hand} was corrected.",
    "substitution_withdrawn": "The substitution in seat {seat} from hand {hand} was withdrawn.",
    "undone": "The change of version {undoes} was undone.",
}


def event_page(setup: Setup, version: int, at: datetime, role: str, change: Change) -> Json:
    about = present(
        hand=None if change.patch.setup else change.patch.hands[0].number,
        seat=change.seat,
        ruling=change.ruling,
        undoes=change.undoes,
    )
    return present(
        version=version,
        at=at,
        role=role,
        kind=change.kind,
        text=EVENT_TEXTS[change.kind].format(**about),
        **about,
        before=_excerpt(setup, change.inverse) or None,
        after=_excerpt(setup, change.patch) or None,
    )


def _excerpt(current: Setup, patch: Patch) -> Json:
    """The parts of the game that a patch sets."""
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
        excerpt["hands"] = [reported_page(current.table(h.substitutions), h) for h in hands]
    return excerpt
