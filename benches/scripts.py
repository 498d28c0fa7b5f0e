"""Scripted games beside the release, and beside the same program with every script on Rhai.

`SANDTABLE_RELEASE` names the release's program. This builds one, as old/target/release/sandtable:

    mkdir old && git archive f7f15a7 | tar -x -C old && (cd old && cargo build --release --locked)
"""

import os
import statistics
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from measure import MAIN_GAMES, PROGRAM, ROOT, Program, best, output, rates, run, table

#: Under this root each program has Lines of Action, and its own built-in copies of the other games.
GAMES = ["--root", ROOT / "benches" / "games"]
LOOPING_GAME = "lines-of-action"
#: The next is 44,952, which takes the release a minute.
PUBLISHED_PERFT = [36, 1244]
OPENINGS = 10

MEAN_AIM = 2.5
LEAST_AIM = 2.2
LOOPING_AIM = 5
OPENING_AIM = 1.3


def rivals() -> dict[str, Program]:
    """What the program is compared with, by name."""
    on_rhai: dict[str, Program] = {"`--rhai`": [PROGRAM, "--rhai", *GAMES]}
    if release := os.environ.get("SANDTABLE_RELEASE"):
        return {"the release": [Path(release).resolve(), *GAMES], **on_rhai}
    print("The aims are against the release, which SANDTABLE_RELEASE must name: see benches/scripts.py.\n")
    return on_rhai


def check_rules(program: Program) -> None:
    """A ratio means nothing unless both sides play the real game."""
    nodes = run("perft", LOOPING_GAME, len(PUBLISHED_PERFT), program=program)["nodes"]
    if nodes != PUBLISHED_PERFT:
        raise SystemExit(f"{program[0]} counts {nodes} in Lines of Action, and not {PUBLISHED_PERFT}")


def openings_a_second(program: Program, game: str) -> float:
    """How often the REPL can be started on a game and left at once."""
    started = time.perf_counter()
    for _ in range(OPENINGS):
        output(program, "repl", game, "--seed", 0)
    return OPENINGS / (time.perf_counter() - started)


def ratios(figures: Sequence[float]) -> list[str]:
    """The first figure over each of the others."""
    return [f"{figures[0] / other:.2f}" for other in figures[1:]]


def play_rows(programs: Sequence[Program]) -> list[list[str]]:
    rows, measured = [], []
    for game in MAIN_GAMES:
        for bot in ["random", "greedy"]:
            speeds = best(rates(programs, game, bot))
            measured.append(speeds)
            rows.append([game, bot, f"{speeds[0]:,.0f}", *ratios(speeds), f"{LEAST_AIM}"])
    means = [statistics.geometric_mean(column) for column in zip(*measured, strict=True)]
    rows.append(["geometric mean", "", "", *ratios(means), f"{MEAN_AIM}"])
    speeds = best(rates(programs, LOOPING_GAME, "uniform"))
    rows.append([LOOPING_GAME, "uniform", f"{speeds[0]:,.0f}", *ratios(speeds), f"{LOOPING_AIM}"])
    return rows


def opening_rows(programs: Sequence[Program]) -> list[list[str]]:
    rows = []
    for game in MAIN_GAMES:
        speeds = best([partial(openings_a_second, program, game) for program in programs])
        times = [1000 / speed for speed in speeds]
        rows.append([game, f"{times[0]:.1f}", *ratios(times), f"at most {OPENING_AIM}"])
    return rows


def report() -> None:
    others = rivals()
    programs: list[Program] = [[PROGRAM, *GAMES], *others.values()]
    for program in programs:
        check_rules(program)
    aim = "Aim, against the release"
    table(["Game", "Bot", "Actions a second", *(f"Over {name}" for name in others), aim], play_rows(programs))
    table(["Opening", "Milliseconds", *(f"Over {name}" for name in others), aim], opening_rows(programs))
