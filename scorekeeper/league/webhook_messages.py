"""What a webhook is told: which lines of a league's history, in what form, and how often."""

from datetime import datetime
from typing import NamedTuple

from scorekeeper.common.json import Json, without_none
from scorekeeper.game.game import FINISHED
from scorekeeper.league.chat_text import (
    discord_payload,
    fixture_line,
    isolated,
    result_line,
    slack_payload,
)
from scorekeeper.league.events import LeagueEvent
from scorekeeper.league.webhook_addresses import DISCORD, JSON, SLACK

GAME_FINISHED, GAME_CORRECTED, ROUND_DRAWN = "game.finished", "game.corrected", "round.drawn"
TEST = "webhook.test"
_TYPES_BY_KIND = {
    "round_ready": ROUND_DRAWN,
    "result_disputed": "result.disputed",
    "dispute_settled": "result.upheld",
    "season_finished": "season.finished",
    "imported": "import.finished",
}
MESSAGE_TYPES = (GAME_FINISHED, GAME_CORRECTED, *_TYPES_BY_KIND.values())

RETRY_SECONDS = (1, 4, 10, 60, 5 * 60, 30 * 60, 2 * 3600, 5 * 3600, 10 * 3600, 24 * 3600)
MAX_RETRY_AFTER = 24 * 3600
SECONDS_BETWEEN = {JSON: 0, DISCORD: 2, SLACK: 1}
PENDING, DELIVERED, FAILED = DELIVERY_STATUSES = ("pending", "delivered", "failed")


class Message(NamedTuple):
    type: str
    at: datetime
    text: str
    data: Json


class NextStep(NamedTuple):
    """What follows an attempt to deliver a message."""

    status: str  # of the message
    wait: float | None  # seconds until the next attempt, or None to give up on the address


def message_type(event: LeagueEvent) -> str | None:
    """Return the type of message that a line of history makes, if it makes one."""
    if not event.kind.startswith("game_"):
        return _TYPES_BY_KIND.get(event.kind)
    was, now = _result_in(event.before), _result_in(event.after)
    if was == now or event.by_import or event.kind in ("game_locked", "game_unlocked"):
        return None
    return GAME_CORRECTED if was else GAME_FINISHED


def _result_in(game: Json | None) -> object:
    """Return what people are told of a game, which is nothing unless it is a result."""
    if game and game["status"] == FINISHED and not game.get("set_aside"):
        return game["sides"], game["outcome"], game["played_at"]
    return None


def message_of(event: LeagueEvent) -> Message | None:
    type = message_type(event)
    if type is None:
        return None
    data = without_none(
        version=event.version, season_id=event.season_id, fixture_id=event.fixture_id
    )
    if type in (GAME_FINISHED, GAME_CORRECTED):
        data |= without_none(
            game_id=event.game_id, game=event.after, before=event.before, match=event.match
        )
        return Message(type, event.at, _game_text(event) + _match_text(event), data)
    details = event.after or {}
    tables = (
        fixture_line([side["name"] for side in fixture["sides"]], fixture.get("table"))
        for fixture in details.get("fixtures", ())
    )
    return Message(type, event.at, "\n".join([event.text, *tables]), data | details)


def _game_text(event: LeagueEvent) -> str:
    was, now = (
        result_line(game) if game and _result_in(game) else None
        for game in (event.before, event.after)
    )
    if not was:
        stage = (event.after or {}).get("stage")
        return f"{now} ({isolated(stage)})." if stage else f"{now}."
    if not now:
        fate = event.kind.removeprefix("game_").replace("_", " ")
        return f"This no longer stands, as the game was {fate}: {was}."
    return f"Corrected: {now}." + ("" if was == now else f" Before that, {was}.")


def _match_text(event: LeagueEvent) -> str:
    """Say how a game's match stands, as a sentence to follow its result."""
    match, game = event.match, event.after or event.before
    if not (match and game):
        return ""
    won = match["games_won"]
    score, ahead = f"{max(won)}-{min(won)}", isolated(game["sides"][won.index(max(won))]["name"])
    if "winner" in match:
        return f" {ahead} won the match {score}."
    return f" The match is {score}" + ("." if won[0] == won[1] else f" to {ahead}.")


def new_test_message(at: datetime) -> Message:
    return Message(TEST, at, "This is a test. Results will appear here.", {})


def payload(format: str, message: Message, league_id: str, league_name: str) -> Json:
    """Build the body that is posted for a message."""
    if format == JSON:
        about = {"league_id": league_id, "league_name": league_name, "text": message.text}
        return {"type": message.type, "timestamp": message.at, "data": about | message.data}
    text = f"{isolated(league_name)} · {message.text}"
    return discord_payload(text) if format == DISCORD else slack_payload(text)


def next_step(format: str, status: int | None, retry_after: float, failures: int) -> NextStep:
    """Decide what to do after a reply's `status`, or none. `failures` came before it, in a row."""
    asked, is_chat = min(retry_after, MAX_RETRY_AFTER), format != JSON
    if status and 200 <= status < 300:
        return NextStep(DELIVERED, max(SECONDS_BETWEEN[format], asked))
    if is_chat and status in (400, 413):  # it will never take this message, but may take the next
        return NextStep(FAILED, SECONDS_BETWEEN[format])
    # A chat says so when a webhook was deleted. Another server may say the same during a deploy.
    is_gone = status == 410 or (is_chat and status in (401, 403, 404))
    if is_gone or failures >= len(RETRY_SECONDS):
        return NextStep(PENDING, None)
    return NextStep(PENDING, max(RETRY_SECONDS[failures], asked))
