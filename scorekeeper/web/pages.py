"""The pages. Each is the same empty frame around its own script and styles."""

from typing import NamedTuple

# Trusted Types leave a script no way to turn text into markup.
STRICT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; manifest-src 'self'; "
    "require-trusted-types-for 'script'; trusted-types worker"
)
# Swagger UI draws icons from data: addresses, and writes descriptions as sanitised HTML.
DOCS_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "manifest-src 'self'"
)
SHARED_STYLES = ("shared/base.css", "shared/controls.css", "shared/table-setup.css")
GAME_STYLES = (*SHARED_STYLES, "game/totals.css")
LEAGUE_STYLES = (*SHARED_STYLES, "league/league.css", "league/forms.css")
SEASON_STYLES = (*LEAGUE_STYLES, "league/figures.css", "season/season.css")
PLAYER_STYLES = (*SEASON_STYLES, "table/table.css")


class Page(NamedTuple):
    title: str
    script: str
    styles: tuple[str, ...]
    libraries: tuple[str, ...] = ()
    policy: str = STRICT_POLICY


# What a page shows is named in its fragment, so one cached copy serves every game.
PAGES = {
    "/": Page("Spades scorekeeper", "home/main.js", (*SHARED_STYLES, "home/home.css")),
    "/pad": Page(
        "Score pad",
        "pad/main.js",
        (*GAME_STYLES, "pad/pad.css", "pad/sheet.css", "pad/ledger.css", "referee/referee.css"),
    ),
    "/picture": Page("Picture", "picture/main.js", (*SHARED_STYLES, "picture/picture.css")),
    "/board": Page("Scoreboard", "board/main.js", (*GAME_STYLES, "board/board.css")),
    "/league": Page(
        "League",
        "league/main.js",
        (
            *SEASON_STYLES,
            "season/cards.css",
            "league/highlights.css",
            "picture/picture.css",
            "league/import.css",
        ),
    ),
    "/table": Page("Your table", "table/main.js", PLAYER_STYLES),
    "/entrant": Page("Your games", "table/entrant.js", PLAYER_STYLES),
    "/signup": Page("Sign up", "table/sign-up.js", PLAYER_STYLES),
    "/screen": Page("Big screen", "screen/main.js", (*SEASON_STYLES, "screen/screen.css")),
    "/docs": Page(
        "scorekeeper API",
        "docs/main.js",
        ("swagger/swagger-ui.css", "docs/docs.css"),
        libraries=("swagger/swagger-ui-bundle.js",),
        policy=DOCS_POLICY,
    ),
}
