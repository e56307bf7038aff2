"""Runs the shell examples of a page against a real server.

A block fenced as `sh` that calls curl is run, in one shell with the page's earlier ones. If a block
fenced as `text` or `json` follows it, each of that block's lines must appear in what it printed,
in order and whatever the spacing; `...` stands for anything.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.server import ROOT

_BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_MARK = "-- end of block --"


def examples(page):
    blocks = _BLOCK.findall((ROOT / page).read_text(encoding="utf-8"))
    for (kind, code), (next_kind, shown) in zip(blocks, [*blocks[1:], ("", "")], strict=True):
        if kind == "sh" and ("curl" in code or code.startswith("api ")):
            yield code, shown if next_kind in ("text", "json") else ""


def run_page(page, server, folder):
    """Returns what each block printed."""
    for tool in ("bash", "curl"):
        if not shutil.which(tool):
            pytest.skip(f"the examples of {page} need {tool}")
    found = list(examples(page))
    assert found, f"{page} has no examples"
    script = "set -eo pipefail\n" + "".join(f"{code}\necho '{_MARK}'\n" for code, _ in found)
    script = re.sub(r"(127\.0\.0\.1|localhost):8000", f"127.0.0.1:{server.port}", script)
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script],
        cwd=folder,
        env={**os.environ, "PATH": path, "no_proxy": "127.0.0.1"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    printed = done.stdout.split(_MARK)[:-1]
    for (code, shown), output in zip(found, printed, strict=True):
        rest = "".join(output.split())
        for piece in re.split(r"\n|\.\.\.", shown):
            wanted = "".join(piece.split())
            assert wanted in rest, f"{piece!r} is not in what this printed:\n{code}\n{output}"
            rest = rest[rest.index(wanted) + len(wanted) :]
    return printed
