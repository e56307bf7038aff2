"""Tokens are derived, never stored: `<role>_<HMAC of the resource, the role and a generation>`.

The derivation is permanent: people keep tokens for years.
"""

import hashlib
import hmac
from collections.abc import Iterable

from msgspec import json

MAX_REMEMBERED = 4096  # tokens that a worker has accepted
_GENERATIONS = json.Decoder(dict[str, int])


def generation(generations: str, role: str) -> int:
    return _GENERATIONS.decode(generations).get(role, 0)


def rotated(generations: str, roles: Iterable[str]) -> str:
    counts = _GENERATIONS.decode(generations)
    return json.encode(counts | {role: counts.get(role, 0) + 1 for role in roles}).decode()


def claimed_role(token: str) -> str:
    return token.rpartition("_")[0]


def same_secret(given: str, expected: str) -> bool:
    return hmac.compare_digest(_bytes(given), _bytes(expected))


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


class Signer:
    def __init__(self, secret: str) -> None:
        self._keyed = hmac.new(_bytes(secret), digestmod="sha256")
        self._accepted: set[tuple[str, str, str]] = set()

    def derive(self, resource: str, role: str, generation: int) -> str:
        mac = self._keyed.copy()  # quicker than starting from the key
        mac.update(_bytes(f"{resource}\n{role}\n{generation}"))
        return f"{role}_{mac.hexdigest()[:32]}"

    def token(self, resource: str, role: str, generations: str) -> str:
        return self.derive(resource, role, generation(generations, role))

    def seal(self, token: str, occasion: str) -> str:
        """Encrypt a token that must be stored. No two tokens may share an `occasion`."""
        return self._masked(_bytes(token), occasion).hex()

    def unseal(self, sealed: str, occasion: str) -> str:
        """Decrypt a sealed token. Under another secret the result is noise, which opens nothing."""
        return self._masked(bytes.fromhex(sealed), occasion).decode(errors="replace")

    def _masked(self, data: bytes, occasion: str) -> bytes:
        pad = hashlib.shake_256(_bytes(self.derive(occasion, "seal", 0))).digest(len(data))
        return bytes(a ^ b for a, b in zip(data, pad, strict=True))

    def accepts(self, token: str, resource: str, generations: str) -> bool:
        """Say whether a token is the resource's own for its role, at these generations.

        A table sends the same few all evening, so one that passes is not derived again.
        """
        claim = token, resource, generations
        if claim in self._accepted:
            return True
        if not same_secret(token, self.token(resource, claimed_role(token), generations)):
            return False
        if len(self._accepted) >= MAX_REMEMBERED:
            self._accepted.clear()
        self._accepted.add(claim)
        return True
