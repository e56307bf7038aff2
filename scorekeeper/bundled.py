"""Files that a wheel carries inside the package, and a checkout beside it."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "openapi.yaml").exists() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
OPENAPI = _ROOT / "openapi.yaml"
