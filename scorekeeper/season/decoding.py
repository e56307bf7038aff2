"""Decodes a season's JSON, as it is stored and exported."""

from msgspec import Raw, json
from msgspec.structs import asdict, replace

from scorekeeper.common.pacing import paced
from scorekeeper.common.sharing import Sharing
from scorekeeper.season.fixtures import Fixture
from scorekeeper.season.season import Season, Stage

MAX_DECODED_AT_ONCE = 256 * 1024  # bytes


class _LazyStage(Stage, frozen=True):
    fixtures: tuple[Raw, ...] = ()  # type: ignore[assignment]


class _LazySeason(Season, frozen=True):
    stages: tuple[_LazyStage, ...] = ()


_SEASON, _LAZY_SEASON = json.Decoder(Season), json.Decoder(_LazySeason)
_FIXTURE = json.Decoder(Fixture)


def decode_season(text: bytes | Raw) -> Season:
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
