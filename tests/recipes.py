"""Runs the `sh` and `python` blocks of a page of the docs, as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"


def follow(page, folder, store, **variables):
    """Run the page's blocks in order, in a folder, and return what they print."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "WSD_STORE": str(store)} | variables
    programs = {"sh": ["bash", "-e", "-o", "pipefail", "-c"], "python": [sys.executable, "-c"]}
    shown = []
    for language, code in re.findall(
        r"^```(sh|python)\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.S | re.M
    ):
        done = subprocess.run(
            [*programs[language], code],
            cwd=folder,
            env=environment,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{code}\n{done.stderr}"
        shown.append(done.stdout)
    return "".join(shown)
