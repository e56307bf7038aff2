"""Whether this server can do its work."""

from scorekeeper.rules.refusal import Refusal
from scorekeeper.service.backend import Backend
from scorekeeper.store.revisions import known_revisions, revision_of


def check_ready(backend: Backend) -> None:
    with backend.database.reading() as connection:
        found, needed = revision_of(connection), known_revisions()[-1]
    if found != needed:
        detail = f"The database's schema is {found or 'missing'}, and this release needs {needed}."
        raise Refusal("unavailable", detail)
