import pytest
from click.testing import CliRunner

from scorekeeper.cli import main


@pytest.fixture
def command():
    """Runs `scorekeeper` on a database. It must succeed, or with `fails` end in a plain message."""

    def run(url, *arguments, fails=False, **environment):
        environment["SCOREKEEPER_DATABASE_URL"] = url
        result = CliRunner().invoke(
            main, [*map(str, arguments)], env=environment, catch_exceptions=False
        )
        assert bool(result.exit_code) == fails, result.output
        return result.output

    return run
