"""An entry of the event log, as the API shows it."""

from datetime import datetime

from scorekeeper.common.json import Json, without_none
from scorekeeper.game.events import Change, Patch
from scorekeeper.game.hand_view import reported_view
from scorekeeper.game.record import Setup

# An event names no card, not even a played one: a rewind can put that back in a player's hand.
CARD_EVENT_TEXTS = {
    "card_played": "Seat {seat} made play {play} of hand {hand}.",
    "play_corrected": "Play {play} of hand {hand} was corrected.",
    "plays_rewound": "Hand {hand} was rewound to before play {play}.",
    "trick_recorded": "Trick {trick} of hand {hand} was entered.",
    "trick_corrected": "Trick {trick} of hand {hand} was corrected.",
    "cards_entered": "Seat {seat}'s cards in hand {hand} were entered.",
    "cards_corrected": "Seat {seat}'s cards in hand {hand} were corrected.",
    "cards_deleted": "Seat {seat}'s cards in hand {hand} were deleted.",
    "pass_recorded": "Seat {seat}'s pass in hand {hand} was entered.",
    "pass_corrected": "Seat {seat}'s pass in hand {hand} was corrected.",
    "pass_deleted": "Seat {seat}'s pass in hand {hand} was deleted.",
    "draw_recorded": "Seat {seat} made draw {draw} of hand {hand}.",
    "draw_corrected": "Draw {draw} of hand {hand} was corrected.",
    "draws_rewound": "The draft of hand {hand} was rewound to before draw {draw}.",
    "misdeal_claimed": "Seat {seat} claimed a misdeal in hand {hand}.",
}
EVENT_TEXTS = {
    "created": "The game was created.",
    "details_changed": "The game's details were changed.",
    "rules_changed": "The rules were corrected.",
    "abandoned": "The game was abandoned.",
    "resumed": "The game was resumed.",
    "rematch_started": "A rematch was started.",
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
    **CARD_EVENT_TEXTS,
    "undone": "The change of version {undoes} was undone.",
}


def event_view(setup: Setup, version: int, at: datetime, role: str, change: Change) -> Json:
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
        excerpt["hands"] = [reported_view(current.table(h.substitutions), h) for h in hands]
    return excerpt
