"""A season's JSON, as it is stored and exported. A large one goes a few fixtures at a time."""

from collections.abc import Iterator

from msgspec import Raw, json
from msgspec.structs import asdict, replace

from scorekeeper.common.long_json import GAP
from scorekeeper.common.pacing import paced
from scorekeeper.common.sharing import Sharing
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.season import Season, Stage

MAX_DECODED_AT_ONCE = 256 * 1024  # bytes
FIXTURES_AT_ONCE = 100  # that are encoded


class _LazyStage(Stage, frozen=True):
    fixtures: tuple[Raw, ...] = ()  # type: ignore[assignment]


class _LazySeason(Season, frozen=True):
    stages: tuple[_LazyStage, ...] = ()


_SEASON, _LAZY_SEASON = json.Decoder(Season), json.Decoder(_LazySeason)
_FIXTURE = json.Decoder(Fixture)


def encode_season(season: Season) -> Iterator[bytes]:
    """Yield a season's JSON in pieces."""
    stages = tuple(replace(stage, fixtures=(Raw(GAP),)) for stage in season.stages)
    *heads, tail = json.encode(replace(season, stages=stages)).split(GAP)
    for head, stage in zip(heads, season.stages, strict=True):
        yield head
        for at in paced(range(0, len(stage.fixtures), FIXTURES_AT_ONCE)):
            yield b"," * bool(at) + json.encode(stage.fixtures[at : at + FIXTURES_AT_ONCE])[1:-1]
    yield tail


def decode_season(text: bytes | bytearray | Raw) -> Season:
    """Decode a season: a large one a fixture at a time, with pauses, and into less memory."""
    if len(text) <= MAX_DECODED_AT_ONCE:
        return _SEASON.decode(text)
    lazy, shared = _LAZY_SEASON.decode(text), Sharing()

    def decoded(raw: Raw) -> Fixture:
        return _FIXTURE.decode(raw).sharing_parts(shared)

    stages = (
        replace(Stage(**asdict(stage)), fixtures=tuple(map(decoded, paced(stage.fixtures))))
        for stage in lazy.stages
    )
    return replace(Season(**asdict(lazy)), stages=tuple(stages))
