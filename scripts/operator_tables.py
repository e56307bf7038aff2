"""The tables of docs/settings.md, made from the commands, settings and limits themselves."""

from dataclasses import fields

import click

from scorekeeper.api import request, responses
from scorekeeper.api.schemas.batch import MAX_WRITES
from scorekeeper.cli import main
from scorekeeper.common import text
from scorekeeper.config import Settings, variable
from scorekeeper.game import game, rulings, setup
from scorekeeper.rules.house_rules import MAX_HANDS, MAX_TOTAL
from scorekeeper.server.master import IDLE_SECONDS, ORDINARY_CONNECTIONS
from scorekeeper.server.worker import STALLED_SECONDS
from scorekeeper.service import short_codes
from scorekeeper.service.games.lifecycle import MAX_PAGE_BYTES
from scorekeeper.service.games.rematches import MAX_SERIES_GAMES
from scorekeeper.service.games.write import MAX_GAME_BYTES
from scorekeeper.service.idempotency import KEPT_DAYS
from scorekeeper.service.webhooks.admin import MAX_WEBHOOKS
from scorekeeper.store.database import MAX_SILENCE_SECONDS, MAX_WAIT_SECONDS
from scorekeeper.store.webhooks import KEPT_DELIVERIES
from scripts.markdown import table

LIMITS = {
    "Hands in a game": f"{MAX_HANDS}",
    "Changes to a game, each card included": f"{game.MAX_CHANGES:,}",
    "A game's hands, with their notes": f"{MAX_GAME_BYTES:,} bytes as JSON",
    "Rulings on a hand": f"{rulings.MAX_RULINGS}",
    "A name": f"{text.MAX_NAME_LENGTH} characters, in any script",
    "A note": f"{text.MAX_NOTE_LENGTH} characters",
    "A starting total": f"±{MAX_TOTAL:,}",
    "Starting bags": f"Under the bag limit, or {setup.MAX_STARTING_BAGS:,} with none",
    "Games in a series' tally": f"The latest {MAX_SERIES_GAMES:,}",
    "Short codes": f"{short_codes.MAX_LIVE_CODES} at once from one role of a game or a league",
    f"Wrong short codes in {short_codes.CODE_MINUTES} minutes": (
        f"{short_codes.MAX_WRONG_FROM_ADDRESS} from an address, and "
        f"{short_codes.MAX_WRONG_IN_ALL:,} in all"
    ),
    "Webhooks": f"{MAX_WEBHOOKS} a league, each with its latest {KEPT_DELIVERIES} deliveries",
    "Writes in a batch": f"{MAX_WRITES:,}",
    "Items on a page": f"{responses.MAX_PAGE_SIZE:,}; {responses.PAGE_SIZE} unless `limit` says",
    "A page of a game's history": f"It ends with the event that passes {MAX_PAGE_BYTES:,} bytes",
    "A JSON body": f"{request.MAX_JSON_BYTES:,} bytes, nested {request.MAX_JSON_DEPTH} deep",
    "An idempotency key": f"{request.MAX_KEY_LENGTH} characters, kept for {KEPT_DAYS} days",
    "A request's head": "A first line of 4,094 bytes, and 100 headers of 8,190",
    "Connections to a worker, beside its streams": f"{ORDINARY_CONNECTIONS:,}",
    "An idle connection": f"Closed after {IDLE_SECONDS} seconds",
    "A client that stalls during a request": f"Dropped after {STALLED_SECONDS} seconds",
    "A write that waits for the database": f"503 after {MAX_WAIT_SECONDS} seconds",
    "A statement that PostgreSQL does not answer": f"503 after {MAX_SILENCE_SECONDS} seconds",
}


def tables() -> dict[str, str]:
    settings = (
        (f"`{variable(s.name)}`", s.metadata["default"], s.metadata["meaning"])
        for s in fields(Settings)
    )
    commands = (_command(name, command) for name, command in main.commands.items())
    return {
        "commands": table(("Command", "Does", "Options"), commands),
        "settings": table(("Variable", "Default", "Meaning"), settings),
        "limits": table(("What", "At most"), LIMITS.items()),
    }


def _command(name: str, command: click.Command) -> tuple[str, str, str]:
    arguments = [p.human_readable_name for p in command.params if isinstance(p, click.Argument)]
    options = [f"`{p.opts[0]}`: {p.help}" for p in command.params if isinstance(p, click.Option)]
    return (
        f"`{' '.join([name, *arguments])}`",
        command.get_short_help_str(200),
        "<br>".join(options),
    )
