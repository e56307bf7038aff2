"""Serves the pages, their assets and their QR codes."""

from functools import cache, partial

from flask import Blueprint, Response, abort, jsonify, render_template, request

from scorekeeper.api.request import read_bytes
from scorekeeper.common.refusal import Refusal
from scorekeeper.web import assets, qr
from scorekeeper.web.assets import Asset
from scorekeeper.web.pages import PAGES, STRICT_POLICY

# A page opens from the cache with no signal; shared/fresh.js replaces it once it is out of date.
FOR_A_MONTH = "max-age=2592000"
FOR_GOOD = "max-age=31536000, immutable"
ALWAYS_CHECK = "no-cache"

blueprint = Blueprint("web", __name__, template_folder="templates")


def page(path: str) -> Response:
    return _send(_frame(path), FOR_A_MONTH, PAGES[path].policy)


for listed in PAGES:
    blueprint.add_url_rule(listed, f"page{listed.replace('/', '_')}", partial(page, listed))


@blueprint.get("/static/<build>/<path:name>")
def asset(build: str, name: str) -> Response:
    # A page cached before an upgrade asks under the old build, and needs enough to renew itself.
    caching = FOR_GOOD if build == assets.build() else ALWAYS_CHECK
    found = assets.find(name) or abort(404)
    # Of these files, only an SVG can be opened as a document, where a policy would matter.
    return _send(found, caching, STRICT_POLICY if name.endswith(".svg") else None)


@blueprint.get("/worker.js")
def worker() -> Response:
    return _send(assets.worker(), ALWAYS_CHECK, STRICT_POLICY)


@blueprint.post("/qr")
def qr_code() -> Response:
    """Answer a QR code for the link in the body. In an address, its token would reach logs."""
    if not (link := read_bytes(request, qr.MAX_LINK_LENGTH)):
        raise Refusal("invalid_text", "Send the link as the body of the request.")
    response = jsonify(rows=qr.rows(link))
    response.headers["Cache-Control"] = "no-store"
    return response


@cache
def _frame(path: str) -> Asset:
    bundle = assets.bundle_name(path)
    html = render_template("page.html", page=PAGES[path], build=assets.build(), bundle=bundle)
    return Asset("text/html", html.encode())


def _send(sent: Asset, caching: str, policy: str | None) -> Response:
    compress = request.accept_encodings.quality("gzip") > 0
    response = Response(sent.compressed if compress else sent.plain, mimetype=sent.media_type)
    if compress:
        response.content_encoding = "gzip"
    response.headers.update(
        {
            "Cache-Control": caching,
            # The service worker keeps only what has this: a proxy's error page does not.
            "Scorekeeper-Build": assets.build(),
            "Vary": "Accept-Encoding",
        }
    )
    if policy:
        response.headers["Content-Security-Policy"] = policy
        response.headers["Referrer-Policy"] = "no-referrer"
    response.set_etag(f"{sent.digest}-{assets.build()}", weak=True)
    response.make_conditional(request)
    return response
