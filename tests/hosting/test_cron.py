"""The manual's line of cron, run as cron would run it."""

import os
import re
import shlex
import subprocess

from tests.support.server import COMMAND, ROOT, environment


def test_the_nightly_backup_deletes_old_ones_only_after_it_has_made_a_new_one(command, tmp_path):
    url, folder = f"sqlite:///{tmp_path}/scores.db", tmp_path / "backups"
    manual = (ROOT / "docs/deploying.md").read_text(encoding="utf-8")
    [line] = re.findall(r"```crontab\n(?:\S+ ){5}(.+)", manual)
    assert "%" not in line.replace(r"\%", "")  # cron would end the command there
    line = line.replace(r"\%", "%").replace("/var/backups/scorekeeper", str(folder))
    line = line.replace("/opt/scorekeeper/bin/scorekeeper", shlex.join(COMMAND))
    folder.mkdir()
    (old := folder / "1970-01-01.db").touch()
    os.utime(old, (0, 0))

    def night():
        return subprocess.run(["sh", "-c", line], env=environment(url)).returncode

    assert (night(), list(folder.iterdir())) == (1, [old])  # there is no database yet
    command(url, "migrate")
    assert night() == 0
    [new] = folder.iterdir()
    command(f"sqlite:///{new}", "verify")
