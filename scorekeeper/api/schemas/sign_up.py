"""A season's sign-up, its entries, and its entrants' own tokens."""

from scorekeeper.api.fields import (
    Answer,
    Body,
    flag,
    integer,
    many,
    moment,
    one,
    text,
    word,
)
from scorekeeper.api.schemas.fixture import Fixture
from scorekeeper.api.schemas.late_result import OldPairing
from scorekeeper.api.schemas.season import ENTRANT_ID, Entrant, NamedEntrant, entrant_ids
from scorekeeper.league.results import UNITS
from scorekeeper.season.sign_up import ENTRY_STATUSES, EntryRequest


class OwnEntrant(Entrant):
    """What one entrant needs, all night and all season."""

    league_name = text(required=True)
    season_id = text(required=True)
    season_name = text(required=True)
    withdrawn = flag(required=True)
    next = one(Fixture, "The one that it is playing, or is to play next.")
    last = one(Fixture, "The latest that has a result.")
    fixtures = many(Fixture, "By stage and round.", required=True)
    old_pairings = many(
        OldPairing, "Those drawn away while in play, or reported late.", required=True
    )


class EntrantToken(NamedEntrant):
    token = text(required=True)


class SeasonTokens(Answer):
    sign_up = text("Adds entries, and checks them in.", required=True)
    entrants = many(EntrantToken, required=True)


class SeasonTokensInput(Body):
    sign_up = flag("Replaces the sign-up token. The entries' own stay.")
    entrant_ids = entrant_ids("Whose tokens to replace.")


class SignUp(Answer):
    league_name = text(required=True)
    season_name = text(required=True)
    by = word("Who signs up.", UNITS, required=True)
    open = flag(required=True)
    capacity = integer("Entries beyond it go on the waiting list.", required=True)
    entries = integer("How many there are, with the waiting list.", required=True)
    present = integer("How many have checked in.", required=True)
    waiting = integer("How many are on the waiting list.", required=True)
    places_left = integer(required=True)


class SignUpChange(Body):
    ignored = tuple(SignUp().fields)

    open = flag("True at first.")
    capacity = integer("256 at first.")


class Entry(Answer):
    number = integer(required=True)
    name = text(required=True, example="Aces")
    players = many(text(), "A team's players, by name.", required=True)
    status = word("", ENTRY_STATUSES, required=True)
    waiting_place = integer("From 1.")
    present = flag(required=True)
    created_at = moment(required=True)
    entrant_id = text("Once it is admitted.")
    league_name = text(required=True)
    season_name = text(required=True)
    note = text("For the admin alone.")
    match = one(NamedEntrant, "For the admin alone: who on the roster has this name.")
    known_players = many(text(), "For the admin alone: a new team's players who are on the roster.")


class EntryWithToken(Entry):
    token = text("Reads the entry, and is the entrant's once it is admitted.")


class EntryList(Answer):
    items = many(Entry, "In the order of signing up.", required=True)


class EntryChange(Body):
    """Only what is given changes."""

    makes = EntryRequest
    ignored = tuple(Entry().fields)

    name = text("A pair that gives none is named after its `players`.", example="Aces")
    players = many(text(), "A team's players, by name.")
    note = text("Such as a phone number. Only the admin can read it.")
    present = flag()


class EntryInput(EntryChange):
    entrant_id = text("For the admin: someone on the roster, who is admitted at once.")


class AdmissionInput(Body):
    entrant_id = text(f"{ENTRANT_ID} Left out, the entry's name joins the roster.")


class CheckInInput(Body):
    token = text("The entry's own.", required=True)


class StageDrawInput(Body):
    link_names = flag("An entry with a name that is on the roster is that player or team.")
