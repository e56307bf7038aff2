"""What a developer would otherwise write: ORM rows, eagerly loaded, and dumped by marshmallow.

It keeps less than scorekeeper does (no rules, no prompts), and only reads.
"""

import hmac
import os
from typing import Any

from flask import Flask, abort, request
from flask_sqlalchemy import SQLAlchemy
from marshmallow import Schema, fields
from sqlalchemy import ForeignKey, create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship


class Row(DeclarativeBase):
    id: Mapped[int] = mapped_column(primary_key=True)


def _parent(table: str) -> Mapped[int]:
    return mapped_column(ForeignKey(f"plain_{table}.id"), index=True)


class Line(Row):
    __tablename__ = "plain_lines"
    score_id: Mapped[int] = _parent("scores")
    reason: Mapped[str]
    points: Mapped[int]
    text: Mapped[str]


class Score(Row):
    __tablename__ = "plain_scores"
    hand_id: Mapped[int] = _parent("hands")
    side: Mapped[int]
    points: Mapped[int]
    total_after: Mapped[int]
    bags_after: Mapped[int]
    lines: Mapped[list[Line]] = relationship(lazy="joined")


class Seat(Row):
    __tablename__ = "plain_seats"
    hand_id: Mapped[int] = _parent("hands")
    seat: Mapped[int]
    kind: Mapped[str]
    bid: Mapped[int]
    tricks: Mapped[int]


class Hand(Row):
    __tablename__ = "plain_hands"
    game_id: Mapped[int] = _parent("games")
    number: Mapped[int]
    dealer: Mapped[int]
    seats: Mapped[list[Seat]] = relationship(lazy="selectin")
    sides: Mapped[list[Score]] = relationship(lazy="selectin")


class Player(Row):
    __tablename__ = "plain_players"
    game_id: Mapped[int] = _parent("games")
    seat: Mapped[int]
    name: Mapped[str]


class Game(Row):
    __tablename__ = "plain_games"
    token: Mapped[str]
    players: Mapped[list[Player]] = relationship(lazy="joined")
    hands: Mapped[list[Hand]] = relationship(lazy="selectin")


def _own_columns(model: type[Row]) -> list[Any]:
    return [c for c in model.__table__.columns if c.name.split("_")[-1] not in ("id", "token")]


def _schema(model: type[Row]) -> Schema:
    shown: dict[str, fields.Field[Any]] = {
        column.name: fields.Integer() if column.type.python_type is int else fields.String()
        for column in _own_columns(model)
    }
    for name, children in model.__mapper__.relationships.items():
        shown[name] = fields.Nested(_schema(children.mapper.class_), many=True)
    return Schema.from_dict(shown)()


def _row(model: type[Row], document: dict[str, Any], **more: object) -> Row:
    for name, children in model.__mapper__.relationships.items():
        more[name] = [_row(children.mapper.class_, child) for child in document[name]]
    return model(**{column.name: document[column.name] for column in _own_columns(model)}, **more)


def _url(text: str) -> str:
    return text.replace("postgresql://", "postgresql+psycopg://")


def fill(database_url: str, document: dict[str, Any], token: str, games: int) -> None:
    """With copies of one of scorekeeper's games, numbered from 1."""
    engine = create_engine(_url(database_url))
    Row.metadata.create_all(engine)
    with Session(engine) as session, session.begin():
        session.add_all(_row(Game, document, token=token) for _ in range(games))
    engine.dispose()


def create_app() -> Flask:
    app = Flask(__name__)
    app.config["SQLALCHEMY_DATABASE_URI"] = _url(os.environ["SCOREKEEPER_DATABASE_URL"])
    db, schema = SQLAlchemy(app, metadata=Row.metadata), _schema(Game)
    app.add_url_rule("/healthz", "health", lambda: {"status": "ok"})

    @app.get("/games/<int:game_id>")
    def read(game_id: int) -> Any:
        game = db.get_or_404(Game, game_id)
        if not hmac.compare_digest(
            request.headers.get("Authorization", ""), f"Bearer {game.token}"
        ):
            abort(401)
        return schema.dump(game)

    return app
