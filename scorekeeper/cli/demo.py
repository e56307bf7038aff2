"""`scorekeeper demo`."""

import json

import click

from scorekeeper.cli.opening import opened_backend


@click.command()
@click.option(
    "--games", default=120, type=click.IntRange(1, 10_000), help="The last is unfinished."
)
@click.option("--seed", default=1, help="The same seed gives the same play.")
def demo(games: int, seed: int) -> None:
    """Add a league of simulated play, and print its id and tokens as JSON."""
    from scorekeeper.service.leagues.demo import make_demo

    with opened_backend(create=True) as backend:
        click.echo(json.dumps(make_demo(backend, games, seed), indent=2))
