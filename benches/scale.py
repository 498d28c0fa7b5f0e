"""How cost grows with threads, games, the board and the cards."""

import re
import tempfile
from collections.abc import Callable
from itertools import cycle
from pathlib import Path

from measure import ROOT, best, cores, peak_megabytes, rate, runs_a_second, table


def large_breakthrough(folder: Path) -> Path:
    """A root whose Breakthrough has 640 cells and 320 pawns, in place of 64 and 32."""
    rows = "".join(" ".join(symbol * 32) + "\n" for symbol in "o" * 5 + "." * 10 + "x" * 5)
    rules = (ROOT / "rules/breakthrough/game.toml").read_text()
    for path, text in [
        ("rules/breakthrough/game.toml", re.sub(r"(?s)rows = '''.*?'''", f"rows = '''\n{rows}'''", rules)),
        ("cards/breakthrough/pieces.toml", "[cards.pawn]\n"),
    ]:
        (folder / path).parent.mkdir(parents=True)
        (folder / path).write_text(text)
    return folder


def pack(folder: Path, parent: str, counter: str, cards: int) -> Path:
    """A pack of so many cards, each with a script, that nothing brings into play."""
    card = "[cards.c{0}]\nextends = '{1}'\nscript = 'fn after_moved(me) {{ me.{2} += {0}; }}'\n"
    path = folder / f"{parent}-{cards}.toml"
    path.write_text("".join(card.format(number, parent, counter) for number in range(cards)))
    return path


def chain(folder: Path, cards: int) -> Path:
    """A pack of so many cards, each of which extends the one before it and adds a keyword."""
    card = "[cards.c{0}]\nextends = '{1}'\nkeywords = {{ add = ['k{0}'] }}\n"
    parents = ["engineer_team", *(f"c{number}" for number in range(cards - 1))]
    path = folder / f"chain-{cards}.toml"
    path.write_text("".join(card.format(number, parent) for number, parent in enumerate(parents)))
    return path


def sheet(folder: Path, cards: int, cost: int = 1) -> Path:
    path = folder / f"sheet-{cards}-{cost}.csv"
    rows = "".join(f"Card {number},unit,{cost},1M,1,2,agile\n" for number in range(cards))
    path.write_text("name,kind,rp,atk,def,spd,traits\n" + rows)
    return path


def afresh(folder: Path, task: list[str], cards: Path) -> Callable[[], float]:
    """Runs a second of `import` or `print` on a sheet, with no earlier output there."""
    output = folder / ("out.toml" if task[0] == "import" else "out.pdf")
    run = runs_a_second(*task, *([] if task[0] == "import" else ["--with"]), cards, "-o", output)

    def measure() -> float:
        output.unlink(missing_ok=True)
        return run()

    return measure


def over_its_output(folder: Path, cards: int) -> Callable[[], float]:
    """Runs a second of `import` over what it wrote before, with every card changed each time."""
    output = folder / f"again-{cards}.toml"
    runs = cycle(
        [runs_a_second("import", "wild-spaces", sheet(folder, cards, cost), "-o", output) for cost in (1, 2)]
    )
    next(runs)()
    return lambda: next(runs)()


def report() -> None:
    rows = []
    for game, bot in [("breakthrough", "uniform"), ("wild-spaces", "random")] if cores() > 1 else []:
        one, two = best([rate(game, bot), rate(game, bot, threads=2)])
        rows.append([f"Two threads, of one: {game}", f"{two / one:.2f}", "2"])
    for game in ["breakthrough", "wartime"]:
        few, many = (peak_megabytes("sim", game, "--games", games) for games in (10_000, 100_000))
        rows.append(
            [
                f"Memory for 100,000 games, of 10,000: {game} ({many:.0f} MB)",
                f"{many / few:.2f}",
                "1, and 100 MB",
            ]
        )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        boards = [
            ("breakthrough", ["--root", str(large_breakthrough(folder))]),
            ("hex", ["--set", "size=35"]),
        ]
        for game, flags in boards:
            for bot in ["random", "uniform"]:
                small, large = best([rate(game, bot), rate(game, bot, *flags)])
                rows.append(
                    [
                        f"An action with ten times the cells and tokens: {game}, `{bot}`",
                        f"{small / large:.1f}",
                        "12",
                    ]
                )
        packs = [pack(folder, "engineer_team", "damage", cards) for cards in (500, 5000)]
        few, many = best([runs_a_second("cards", "wild-spaces", "--with", path) for path in packs])
        rows.append(["Loading and listing 5,000 cards, of 500", f"{few / many:.1f}", "12"])
        # `odds` loads the game and does little else. A list of these cards would itself grow as their square.
        chains = [chain(folder, cards) for cards in (500, 5000)]
        few, many = best(
            [runs_a_second("odds", "d6", "--game", "wild-spaces", "--with", path) for path in chains]
        )
        rows.append(["Loading a chain of 5,000 `extends`, of 500", f"{few / many:.1f}", "12"])
        few, many = best([over_its_output(folder, cards) for cards in (500, 5000)])
        rows.append(["Importing 5,000 cards over their file, of 500", f"{few / many:.1f}", "12"])
        sheets = [sheet(folder, cards) for cards in (500, 5000)]
        for label, task in [
            ("Importing", ["import", "wild-spaces"]),
            ("Printing", ["print", "wild-spaces", "--changed"]),
        ]:
            few, many = best([afresh(folder, task, path) for path in sheets])
            rows.append([f"{label} 5,000 cards, of 500", f"{few / many:.1f}", "12"])
        for game, parent, counter in [
            ("wild-spaces", "engineer_team", "damage"),
            ("wartime", "archer", "wounds"),
        ]:
            plain, padded = best(
                [rate(game, "random"), rate(game, "random", "--with", pack(folder, parent, counter, 1000))]
            )
            rows.append(
                [f"An action with 1,000 more cards out of play: {game}", f"{plain / padded:.2f}", "1"]
            )
    table(["Scale", "Ratio", "Aim"], rows)
