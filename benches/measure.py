"""Runs the release build of Sandtable and times it."""

import json
import os
import subprocess
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
#: The program to measure, if it is built already.
GIVEN_PROGRAM = os.environ.get("SANDTABLE")
PROGRAM = Path(GIVEN_PROGRAM).resolve() if GIVEN_PROGRAM else ROOT / "target" / "release" / "sandtable"
MAIN_GAMES = ["attrition", "wild-spaces", "wartime"]
ROUNDS = 7
#: How long one timed run should last, in seconds.
SPELL = 0.4

Measure = Callable[[], float]
#: A program, and any flags that go with all its commands.
Program = Sequence[object]


def build() -> None:
    if not GIVEN_PROGRAM:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)


def output(program: Program, *words: object) -> bytes:
    command = [str(word) for word in [program[0], *words, *program[1:]]]
    return subprocess.run(command, cwd=ROOT, check=True, input=b"", stdout=subprocess.PIPE).stdout


def run(*words: object, program: Program = (PROGRAM,)) -> dict[str, Any]:
    """What a command prints with `--json`."""
    return dict(json.loads(output(program, *words, "--json")))


def rates(
    programs: Sequence[Program], game: str, bot: str, *flags: object, threads: int = 1
) -> list[Measure]:
    """Measures of the actions a second of `sim`. All play as many games as last the first about a spell."""

    def sim(program: Program, games: int) -> dict[str, Any]:
        return run(
            "sim", game, "--bots", bot, "--games", games, "--threads", threads, *flags, program=program
        )

    games = 2
    while (seconds := sim(programs[0], games)["seconds"]) < SPELL / 4:
        games *= 4
    games = max(2, round(games * SPELL / seconds))

    def measure(program: Program) -> float:
        result = sim(program, games)
        return float(result["actions"] / result["seconds"])

    return [partial(measure, program) for program in programs]


def rate(game: str, bot: str, *flags: object, threads: int = 1) -> Measure:
    """The same, for the program being measured alone."""
    return rates([[PROGRAM]], game, bot, *flags, threads=threads)[0]


def runs_a_second(*words: object) -> Measure:
    """A measure of how often a whole command can be run."""

    def measure() -> float:
        started = time.perf_counter()
        run(*words)
        return 1 / (time.perf_counter() - started)

    return measure


def best(measures: Sequence[Measure]) -> list[float]:
    """The highest of each measure. They take turns, so a slow spell of the machine falls on all."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [max(column) for column in zip(*rounds, strict=True)]


def peak_megabytes(*words: object) -> float:
    """The most memory that a command holds, read from Linux's /proc while it runs."""
    peak = 0.0
    with subprocess.Popen([PROGRAM, *map(str, words)], cwd=ROOT, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            lines = Path(f"/proc/{process.pid}/status").read_text().splitlines()
            peak = max([peak, *(int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM:"))])
            time.sleep(0.02)
    return peak


def table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in [head, ["---"] * len(head), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)


def cores() -> int:
    return os.cpu_count() or 1
