"""The tables of docs/settings.md, made from the commands, settings and limits themselves."""

from dataclasses import fields

import click

from scorekeeper.api import bodies, calls, paging
from scorekeeper.api.schemas.batch import MOST_WRITES
from scorekeeper.cli import main
from scorekeeper.config import Settings, variable
from scorekeeper.game import details, ledger, rulings, text
from scorekeeper.rules.house_rules import MOST_HANDS, MOST_TOTAL
from scorekeeper.server.master import ORDINARY_CONNECTIONS
from scorekeeper.server.worker import STALLED_SECONDS
from scorekeeper.service.retries import KEPT_DAYS
from scorekeeper.store.database import LONGEST_WAIT
from scripts.markdown import table

LIMITS = {
    "Hands in a game": f"{MOST_HANDS}",
    "Changes to a game, each card included": f"{ledger.MOST_CHANGES:,}",
    "Rulings on a hand": f"{rulings.MOST_RULINGS}",
    "A name": f"{text.LONGEST_NAME} characters, in any script",
    "A note": f"{text.LONGEST_NOTE} characters",
    "A starting total": f"±{MOST_TOTAL:,}",
    "Starting bags": f"Under the bag limit, or {details.MOST_STARTING_BAGS:,} with none",
    "Writes in a batch": f"{MOST_WRITES:,}",
    "Items on a page": f"{paging.LARGEST_PAGE:,}; {paging.PAGE_SIZE} unless `limit` says",
    "A JSON body": f"{bodies.LARGEST_JSON:,} bytes, nested {bodies.DEEPEST_JSON} deep",
    "An idempotency key": f"{calls.LONGEST_KEY} characters, kept for {KEPT_DAYS} days",
    "A request's head": "A first line of 4,094 bytes, and 100 headers of 8,190",
    "Connections to a worker, beside its streams": f"{ORDINARY_CONNECTIONS:,}",
    "A client that stalls": f"Dropped after {STALLED_SECONDS} seconds",
    "A write that waits for the database": f"503 after {LONGEST_WAIT} seconds",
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
