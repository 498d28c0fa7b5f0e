"""How soon a click at the table shows its result. It needs what `.ci/run` installs for the browser tests."""

import json
import os
import statistics
import subprocess

from measure import PROGRAM, ROOT, table

FRAME_MS = 1000 / 60


def report() -> None:
    environment = {**os.environ, "SANDTABLE": str(PROGRAM)}
    printed = subprocess.check_output(["node", ROOT / "benches/clicks.mjs"], env=environment)
    rows = []
    for run in json.loads(printed):
        shares = statistics.quantiles(run["times"], n=20)
        frames = [f"{shares[at] / FRAME_MS:.1f}" for at in (9, 18)]
        rows.append([run["game"], str(run["spectators"]), *frames])
    table(["Game", "Spectators", "Median click, in frames", "95th percentile"], rows)
