from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from scorekeeper.store.migrate import alembic_config, known_revisions
from scorekeeper.store.tables import metadata


def test_the_migrations_make_exactly_the_tables_of_the_models(backend):
    with backend.database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, metadata) == []


def test_the_migrations_are_one_chain_in_the_order_of_their_file_names():
    scripts = ScriptDirectory.from_config(alembic_config(None)).walk_revisions()
    assert [script.revision for script in scripts][::-1] == known_revisions()
