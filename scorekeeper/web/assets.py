"""The files that pages load, each read and compressed once."""

import gzip
import posixpath
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

STATIC = Path(__file__).parent / "static"
SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

_IMPORT = re.compile(r'^import\s[^;]*?"(\.[^"]+)";', re.MULTILINE)


@dataclass(frozen=True)
class Asset:
    media_type: str
    plain: bytes

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.plain, compresslevel=6, mtime=0)

    @cached_property
    def digest(self) -> str:
        return sha256(self.plain).hexdigest()[:16]


def find(name: str) -> Asset | None:
    folder, _, file = name.partition("/")
    if folder == "swagger" and file in SWAGGER_FILES:
        return _swagger(file)
    return own().get(name)


@cache
def own() -> dict[str, Asset]:
    return {
        path.relative_to(STATIC).as_posix(): Asset(MEDIA_TYPES[path.suffix], path.read_bytes())
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }


@cache
def _swagger(file: str) -> Asset:
    content = (files("flask_swagger_ui") / "dist" / file).read_bytes()
    return Asset(MEDIA_TYPES[Path(file).suffix], content)


@cache
def build() -> str:
    """Changes whenever any asset does. It is in their addresses, so they can be cached for good."""
    parts = [version("flask-swagger-ui"), *(name + asset.digest for name, asset in own().items())]
    return sha256(" ".join(parts).encode()).hexdigest()[:10]


def with_imports(scripts: Iterable[str]) -> list[str]:
    """The modules and all that they import, so that a browser can ask for them together."""
    found = list(scripts)
    for name in found:
        for target in _IMPORT.findall(own()[name].plain.decode()):
            module = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
            if module not in found:
                found.append(module)
    return found
