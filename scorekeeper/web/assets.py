"""The files that pages load, each read and compressed once."""

import gzip
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

from scorekeeper.web import bundles
from scorekeeper.web.pages import PAGES, Page

WEB = Path(__file__).parent
STATIC = WEB / "static"
SWAGGER_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


@dataclass(frozen=True)
class Asset:
    media_type: str
    plain: bytes

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.plain, compresslevel=9, mtime=0)

    @cached_property
    def digest(self) -> str:
        return sha256(self.plain).hexdigest()[:16]


def find(name: str) -> Asset | None:
    """Return a page's bundle, one of Swagger UI's files, or a file of `static` as it is."""
    folder, _, file = name.partition("/")
    if folder == "swagger" and file in SWAGGER_FILES:
        return _swagger(file)
    if name == "shared/fresh.js":
        return _fresh()
    for path, page in PAGES.items():
        if name == f"{bundle_name(path)}.js":
            return _script(page)
        if name == f"{bundle_name(path)}.css":
            return _styles(page)
    return own().get(name)


def bundle_name(path: str) -> str:
    """Name the script and the style sheet of the page at this path, less their endings."""
    return f"bundles/{path.strip('/') or 'home'}"


def source(name: str) -> str:
    if (asset := find(name)) is None:
        raise bundles.BundleError(f"There is no file {name}.")
    return asset.plain.decode()


@cache
def worker() -> Asset:
    script = bundles.without_comments(source("worker.js")).replace("%BUILD%", build())
    return Asset(MEDIA_TYPES[".js"], script.encode())


@cache
def _fresh() -> Asset:
    script = bundles.without_comments(own()["shared/fresh.js"].plain.decode())
    return Asset(MEDIA_TYPES[".js"], script.encode())


@cache
def _script(page: Page) -> Asset:
    return Asset(MEDIA_TYPES[".js"], bundles.join_modules(page.script, source).encode())


@cache
def _styles(page: Page) -> Asset:
    return Asset(MEDIA_TYPES[".css"], bundles.join_styles(map(source, page.styles)).encode())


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
    """Name this release of the pages. Assets have it in their addresses, to be cached for good."""
    makers = [*sorted(WEB.glob("*.py")), *sorted(WEB.glob("templates/*"))]
    parts = [
        version("flask-swagger-ui"),
        *(name + asset.digest for name, asset in own().items()),
        *(path.read_text(encoding="utf-8") for path in makers),
    ]
    return sha256(" ".join(parts).encode()).hexdigest()[:10]
