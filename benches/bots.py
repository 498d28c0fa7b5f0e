"""How well `smart` plays, against `greedy` and against the simple plans, and what it costs."""

import subprocess
from typing import Any

from measure import peak_megabytes, run, table

GAMES = ["wartime", "attrition", "wild-spaces", "lanternfall", "bridgehead"]
MATCH = 200
#: Every plan gets a few games, and the best two a whole match.
SCREENING = 24
MOST_PLANS = 8
#: How many games each bot's cost is taken from.
COST_GAMES = {"greedy": 48, "smart": 48, "smart:deep": 12}


def score(game: str, bot: str, rival: str, games: int, *flags: object) -> float:
    """A bot's score against another, with seats swapped."""
    result = run("sim", game, "--bots", f"{bot},{rival}", "--swap", "--games", games, "--seed", games, *flags)
    return float(result["by_bot"][bot]["score"]["value"])


def costs(game: str) -> list[str]:
    """What an action and a whole game take with each bot in every seat, as multiples of `greedy`'s."""
    times = 10 if game == "wartime" else 1
    results: dict[str, dict[str, Any]] = {
        bot: run("sim", game, "--bots", bot, "--games", games * times, "--no-checks")
        for bot, games in COST_GAMES.items()
    }

    def ratio(bot: str, unit: str) -> float:
        own, greedy = (results[name]["seconds"] / results[name][unit] for name in (bot, "greedy"))
        return float(own / greedy)

    return [f"{ratio(bot, 'actions'):.1f}, {ratio(bot, 'games'):.1f}" for bot in ("smart", "smart:deep")]


def best_plan(game: str) -> str:
    screened = []
    for number in range(1, MOST_PLANS + 1):
        try:
            screened.append((score(game, f"plan:{number}", "smart", SCREENING), f"plan:{number}"))
        except subprocess.CalledProcessError:
            break
    result, plan = max((score(game, plan, "smart", MATCH), plan) for _, plan in sorted(screened)[-2:])
    return f"{result:.0%} (`{plan}`)"


def report() -> None:
    rows = []
    for game in GAMES:
        strengths = [f"{score(game, bot, 'greedy', MATCH):.1%}" for bot in ("smart", "smart:deep")]
        rows.append([game, *strengths, *costs(game), best_plan(game)])
    head = ["Game", "`smart`", "`smart:deep`", "Cost of `smart`", "Of `smart:deep`", "The best simple plan"]
    table(head, rows)
    few, many = (
        peak_megabytes("sim", "wartime", "--bots", "smart", "--games", games) for games in (500, 5_000)
    )
    print(f"Memory under `smart` for 5,000 games, of 500: {many / few:.2f} ({many:.0f} MB)\n")
