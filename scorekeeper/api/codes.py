"""Every code that a refusal can carry. The table in docs/errors.md comes from here."""

from typing import NamedTuple


class Code(NamedTuple):
    status: int
    title: str
    meaning: str


# fmt: off
CODES = {
    "bad_request": Code(400, "Unreadable request", "The request is not well-formed HTTP, or broke off."),
    "invalid_json": Code(400, "Not JSON", "The body is empty or broken, repeats a field, or is nested too deeply."),
    "invalid_request": Code(400, "Wrong shape", "A field or parameter is unknown, missing, or of the wrong type."),
    "invalid_header": Code(400, "Unusable header", "An `Idempotency-Key` is missing where it is needed, or is unfit."),
    "unauthorized": Code(401, "No valid token", "The token is missing, wrong or rotated, or the resource does not exist."),
    "forbidden": Code(403, "Not with this token", "The token is valid, but has no right to do this."),
    "game_locked": Code(403, "The game is locked", "The league's admin has locked this game, and alone can change it."),
    "not_found": Code(404, "Not found", "There is no such route, or no such part of the resource."),
    "method_not_allowed": Code(405, "Method not allowed", "`Allow` lists the methods that this route takes."),
    "hand_conflict": Code(409, "Contradicts the record", "The hand is recorded otherwise, and comes back as `hand`. Send a correction if the record is wrong."),
    "out_of_sequence": Code(409, "Out of sequence", "A number was skipped, an earlier hand is not finished, or a card came before the last bid."),
    "game_over": Code(409, "The game is over", "The game is finished or abandoned."),
    "nothing_to_undo": Code(409, "Nothing to undo", "Every change has been taken back already."),
    "name_taken": Code(409, "Name taken", "The league has a player or a team of that name, whose id comes back as `player_id` or `team_id`."),
    "cannot_merge": Code(409, "Cannot be merged", "The two are one already, or were both in the game that comes back as `game_id`."),
    "retired": Code(409, "Retired", "A retired player or team cannot be put in a new game."),
    "in_another_league": Code(409, "In another league", "A game can be in only one league."),
    "league_busy": Code(409, "The league is busy", "An import is under way, or the league changed during a long request. Nothing was done; send it again."),
    "precondition_failed": Code(412, "Changed meanwhile", "`If-Match` or `base_version` is stale. Read again, and decide again."),
    "too_large": Code(413, "Too large", "The body is past its limit."),
    "address_too_long": Code(414, "Address too long", "The request line is past its limit."),
    "out_of_range": Code(422, "Out of range", "A number is outside its range, or a word is not one of the choices."),
    "limit_reached": Code(422, "Limit reached", "A count is past its stated limit."),
    "invalid_text": Code(422, "Unusable text", "A name or note is blank, too long, or has a control character."),
    "listed_twice": Code(422, "Listed twice", "Two entries of a list name the same thing."),
    "wrong_player_count": Code(422, "Wrong number of players", "The variant is for another number of players."),
    "unplayable_rules": Code(422, "Unplayable rules", "House rules clash with each other or with the variant."),
    "unknown_card": Code(422, "Not a card", "The text does not name a card."),
    "illegal_bid": Code(422, "Illegal bid", "The game's rules do not allow this bid."),
    "blind_not_allowed": Code(422, "Too close to go blind", "The side is not far enough behind to bid blind."),
    "hand_bids_itself": Code(422, "This hand has no bids", "The first hand bids itself, so it takes only tricks."),
    "missing_bid": Code(422, "A bid is missing", "Tricks came before every bid was in, or a bid has no number."),
    "missing_tricks": Code(422, "Tricks are missing", "A seat's or a side's count is needed."),
    "wrong_trick_total": Code(422, "Tricks do not add up", "The counts do not total the tricks of a hand."),
    "seats_and_sides_disagree": Code(422, "Seats and sides disagree", "A side's number is not the sum of its seats'."),
    "invalid_ruling": Code(422, "Incomplete ruling", "The ruling lacks a field that its kind needs, or has one that it does not take."),
    "not_on_roster": Code(422, "Not on the roster", "The league has no player or team with that id."),
    "side_not_named": Code(422, "Who played?", "A side has neither a team nor players."),
    "missing_total": Code(422, "A total is missing", "In a final score, a side that did not forfeit needs its total."),
    "no_winner": Code(422, "No winner", "The totals are tied and no `winner` is named, or the named one forfeited."),
    "scored_by_hand": Code(422, "Scored hand by hand", "This game's score comes from its hands, so correct those."),
    "wrong_game_token": Code(422, "Not that game's token", "Bringing a game into a league needs the game's own score token."),
    "invalid_export": Code(422, "Not a league's export", "The file is damaged, was edited, or is from a later release."),
    "out_of_turn": Code(422, "Out of turn", "That play or draw is another seat's."),
    "card_already_played": Code(422, "Card already played", "The card is gone; `play` says when. If that was a slip, correct it."),
    "card_not_in_deck": Code(422, "Not in this deck", "The game's rules leave the card out."),
    "card_not_held": Code(422, "Card not held", "By the cards entered, the seat does not have it."),
    "card_dealt_twice": Code(422, "Card entered twice", "The card is among those entered already, for another seat or in another draw."),
    "wrong_card_count": Code(422, "Wrong number of cards", "A seat's cards, a pass or a trick has too many or too few."),
    "must_follow_suit": Code(422, "Follow suit", "The seat holds the suit led. The scorer can send it again with `stands`."),
    "spades_not_broken": Code(422, "Spades are not broken", "The seat has another suit to lead. The scorer can send it again with `stands`."),
    "must_lead_lowest_club": Code(422, "The lowest club leads", "The hand opens with that card. The scorer can send another with `stands`."),
    "missing_leader": Code(422, "Who led?", "The lowest club leads and its holder is not known, so a whole first trick needs `leader`."),
    "no_pass": Code(422, "Nothing to pass", "The bids and the rules call for no pass from this seat."),
    "no_draft": Code(422, "No draft", "Only the two-player game has draws."),
    "no_misdeal": Code(422, "Not a misdeal", "The rules allow no misdeal, or the seat's cards do not qualify or are not entered."),
    "idempotency_key_reused": Code(422, "Key already used", "The `Idempotency-Key` belongs to a different request."),
    "precondition_required": Code(428, "Version needed", "This write overwrites something, so it needs `If-Match`."),
    "rate_limited": Code(429, "Too many requests", "This address is past its rate. Wait for `Retry-After` seconds."),
    "headers_too_large": Code(431, "Headers too large", "There are too many headers, or one is too long."),
    "internal_error": Code(500, "Server fault", "A bug in scorekeeper. The log has it under the `X-Request-Id`."),
    "unavailable": Code(503, "Try again shortly", "The database is down, full or busy. The write was applied whole or not at all; send it again."),
    "too_many_streams": Code(503, "No room for a stream", "The worker has its limit of streams, or is stopping."),
}
# fmt: on
