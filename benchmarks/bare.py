"""The limit: Flask returning constant JSON."""

from flask import Flask


def create_app() -> Flask:
    app = Flask(__name__)

    @app.get("/healthz")
    def constant() -> dict[str, str]:
        return {"status": "ok"}

    return app
