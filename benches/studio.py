"""The Studio's size and speed. It needs what `.ci/run` installs, and the file that `studio/build` makes."""

import json
import os
import statistics
import subprocess

from measure import PROGRAM, ROOT, table


def report() -> None:
    environment = {**os.environ, "SANDTABLE": str(PROGRAM)}
    printed = subprocess.check_output(["node", ROOT / "benches/studio.mjs"], cwd=ROOT, env=environment)
    found = json.loads(printed)
    print(f"The file is {found['bytes'] / 1e6:.1f} MB.\n")
    rows = []
    for run in found["games"]:
        edit = statistics.median(run["edits"])
        rows.append([run["game"], f"{run['opening'] / 1000:.1f}", f"{edit:.0f}", f"{run['speed']:.2f}"])
    table(["Game", "Seconds until it can be played", "Milliseconds for an edit", "Speed of `smart`"], rows)
    moves = found["moves"]
    early = statistics.median(moves["early"])
    late = statistics.median(moves["late"])
    print(f"\nAfter {moves['count']} moves, one takes {late:.1f} ms: {late / early:.2f} times an early one.")
