"""How cost grows with auras and with the length of a game, and how soon a runaway or a pack is stopped."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from measure import PROGRAM, ROOT, best, table

AURAS = (ROOT / "tests/limits/aura-64/game.toml").read_text()
LARGEST_BOARD = (ROOT / "tests/limits/board-128/game.toml").read_text()
FILL = 'eval for spot in cells("any") {{ create("{}", p1, spot); }}'
LONG_GAME = 50_000
TIMED_MOVES = 500
LIST = "let list = []; list.pad(9000, 1);"

#: Each is typed on the largest board, with a token on every cell.
RUNAWAYS = {
    "Arithmetic": "let n = 0; loop { n += n % 7 + 1; }",
    "Copying a list": f"{LIST} loop {{ let copy = list; }}",
    "Joining words": 'let word = "x"; for i in 0..16 { word += word; } loop { let more = word + "y"; }',
    "Distances in selectors": 'loop { cell("a1").cells("within 100"); }',
    "Stats in selectors": 'loop { count("hp > 0"); }',
    "Sets of tokens": 'let army = tokens("u"); loop { let none = army - army; }',
    "Formations": 'loop { matches("pair"); }',
    "Reach": 'loop { route(cell("a1")).diagonals(9).reach(200); }',
    "Paths": 'loop { route(cell("a1")).path_to(cell("dx128"), 300); }',
    "Sight": 'loop { sight().with_cover("any").cover(cell("a1"), cell("dx127"), 300); }',
    "Changes": 'let unit = token("a1"); loop { unit.give_to(p2); unit.give_to(p1); }',
}


def numbered(text: str, count: int) -> str:
    return "".join(text.replace("#", str(number)) for number in range(count))


def scripted(name: str, script: str) -> str:
    return f"[traits.{name}]\nscript = '''\n{script}'''\n"


SHORT_FUNCTIONS = numbered("fn f#(a){ let x=a+#; x*2 }\n", 1000)
MISSPELLING_CARD = "[cards.c#]\nscript = 'fn after_moved(me) { create(\"cc#x\", me.owner, me.cell); }'\n"
AURA = "affects = 'my u'\nmodify.hp = '+1'\n"
LONG_SELECTOR = numbered("hp=# or ", 100) + "hp=0"
STATEMENTS = "fn f(a){" + "a+=1;" * 2000 + "}\n"
TABLE = f"columns = [{numbered('#,', 100)}]\n" + numbered("rows.r# = [" + "1," * 100 + "]\n", 1000)


def four_files(text: str, count: int) -> list[str]:
    """Each has so many copies of some text, in which `@` stands for a name that no other has."""
    return [numbered(text.replace("@", f"t{file}_#"), count) for file in range(4)]


#: The files of the packs that cost most to load.
LOADED_PACKS: dict[str, Callable[[], list[str]]] = {
    "Short functions": lambda: four_files(scripted("@", SHORT_FUNCTIONS), 40),
    "Statements": lambda: four_files(scripted("@", STATEMENTS), 110),
    "Traits": lambda: four_files("[traits.@]\n", 110_000),
    "Selectors": lambda: four_files(f"[traits.@]\nwhen = '{LONG_SELECTOR}'\n", 2_500),
    "One long selector": lambda: ["[traits.t]\nwhen = '" + "u " * 200_000 + "'"],
    "Lookup tables": lambda: four_files(f"[tables.@]\n{TABLE}", 17),
}

#: The files of packs that are too much to load, or are full of mistakes.
REFUSED_PACKS: dict[str, Callable[[], list[str]]] = {
    "Short functions": lambda: [numbered(scripted(f"t{file}_#", SHORT_FUNCTIONS), 110) for file in range(4)],
    "Variables": lambda: [scripted("t", "fn f(a) {\n" + "let b = a;\n" * 100_000 + "}")],
    "Traits": lambda: [numbered(f"[traits.t{file}_#]\n", 200_000) for file in range(4)],
    "Auras": lambda: four_files(f"[traits.@]\n{AURA}", 70_000),
    "Selectors": lambda: four_files(f"[traits.@]\nwhen = '{LONG_SELECTOR}'\n", 4_000),
    "Actions": lambda: four_files("[actions.@]\nrun = 'let a=#;'\n", 90_000),
    "No TOML": lambda: ["=\n" * 2_000_000],
    "Deep tables": lambda: four_files("[traits.@]\nvalues" + ".a" * 60 + " = 1\n", 25_000),
    "Maps": lambda: [numbered("[maps.m#]\nsize = [128, 128]\n", 40_000)],
    "Misspelt `extends`": lambda: [numbered("[cards.card_number_#]\nextends = 'card_numbr_#'\n", 19_000)],
    "Misspelt cards in scripts": lambda: [numbered(MISSPELLING_CARD, 19_000)],
}


class Repl:
    """A running REPL, which is given a line and timed until it answers."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        assert process.stdin and process.stdout
        self.input = process.stdin
        self.output = process.stdout
        self.status = Path(f"/proc/{process.pid}/status")

    def peak_megabytes(self) -> float:
        return int(self.status.read_text().split("VmHWM:")[1].split()[0]) / 1024

    def ask(self, line: str) -> dict[str, Any]:
        print(line, file=self.input, flush=True)
        return dict(json.loads(self.output.readline()))

    def seconds(self, lines: Sequence[str]) -> float:
        """How long some lines take, all of which must work."""
        started = time.perf_counter()
        for line in lines:
            reply = self.ask(line)
            assert reply["ok"], reply["error"]
        return time.perf_counter() - started

    def rate(self, lines: Sequence[str]) -> float:
        return 1 / self.seconds(lines)


@contextmanager
def repl(game: str, *flags: str) -> Iterator[Repl]:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "game.toml").write_text(game)
        command = [str(PROGRAM), "repl", folder, "--json", *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
            yield Repl(process)


def auras(reach: str, line: str) -> float:
    """How many times as long a line takes with 16,000 auras as with 1,600."""
    game = AURAS.replace("within 2", reach)
    with repl(game.replace("[64,64]", "[40,40]")) as few, repl(game.replace("[64,64]", "[128,125]")) as many:
        for each in few, many:
            each.seconds([FILL.format("a")])
        small, large = best([partial(each.rate, [line]) for each in (few, many)])
    return small / large


def late_move() -> float:
    """How many times as long a move takes after many as after few."""
    there_and_back = ["move a1 a2", "move a2 a1"]
    with repl(AURAS) as early, repl(AURAS) as late:
        for each in early, late:
            each.seconds(["put p1 u a1"])
        late.seconds(there_and_back * (LONG_GAME // 2))
        moves = there_and_back * (TIMED_MOVES // 2)
        first, last = best([partial(each.rate, moves) for each in (early, late)])
    return first / last


def seconds_to_stop(code: str, *flags: str) -> float:
    with repl(f"{LARGEST_BOARD}\n[formations]\npair = 'touching 2 my u'", *flags) as running:
        running.seconds([FILL.format("u")])
        started = time.perf_counter()
        reply = running.ask(f"eval {code}")
        assert "this was stopped" in reply["error"] or "too large" in reply["error"], reply
        return time.perf_counter() - started


def cost_of_pack(files: list[str], loads: bool) -> list[str]:
    """The seconds and megabytes that it takes to load a pack, or to refuse it."""
    with tempfile.TemporaryDirectory() as pack, repl(AURAS) as running:
        for number, text in enumerate(files):
            (Path(pack) / f"p{number}.toml").write_text(text)
        started = time.perf_counter()
        reply = running.ask(f"with {pack}")
        seconds = time.perf_counter() - started
        if loads:
            assert reply["ok"], reply
        else:
            assert "loading was stopped" in reply["error"] or "cut short" in reply["error"], reply
        return [f"{seconds:.2f}", f"{running.peak_megabytes():.0f}"]


def report() -> None:
    rows = []
    for reach in ["within 2", "adjacent"]:
        for task, line in [("Drawing", "board"), ("Reading", 'eval tokens("a").total("hp")')]:
            rows.append([f"{task} ten times the auras: `{reach}`", f"{auras(reach, line):.1f}", "12"])
    rows.append([f"A move after {LONG_GAME:,}, of an early one", f"{late_move():.2f}", "1"])
    table(["Growth", "Ratio", "Aim"], rows)

    rows = []
    for name, code in RUNAWAYS.items():
        rows.append([name, f"{seconds_to_stop(code):.2f}", f"{seconds_to_stop(code, '--rhai'):.2f}", "2"])
    table(["Runaway", "Seconds to stop", "On Rhai", "Aim"], rows)

    rows = [[name, *cost_of_pack(files(), loads=False), "2, 256"] for name, files in REFUSED_PACKS.items()]
    table(["Pack", "Seconds to refuse", "MB", "Aim"], rows)

    rows = [[name, *cost_of_pack(files(), loads=True)] for name, files in LOADED_PACKS.items()]
    table(["Pack", "Seconds to load", "MB"], rows)
