"""What the searching bots cost, and how long a comparison takes."""

from measure import best, cores, peak_megabytes, rate, run, table

CHANGES = {
    "attrition": "p1:grunt.hp=3",
    "wild-spaces": "p1:engineer_team.spd=3",
    "wartime": "goblin.health=5",
}


def report() -> None:
    rows = []
    for game, change in CHANGES.items():
        plain, greedy = best([rate(game, "random"), rate(game, "greedy")])
        seconds = run("compare", game, "--bots", "greedy", "--games", 200, "--change", change)["seconds"]
        rows.append([game, f"{plain / greedy:.0f}", f"{5 * seconds / 60:.1f}"])
    table(
        [
            "Game",
            "A `greedy` action, of a `random` one",
            f"Minutes for a 1,000-game `compare` on {cores()} cores",
        ],
        rows,
    )
    few, many = (
        peak_megabytes("compare", "wartime", "--change", CHANGES["wartime"], "--games", games)
        for games in (3_000, 30_000)
    )
    print(f"Memory of `compare` for 30,000 games, of 3,000: {many / few:.2f} ({many:.0f} MB)\n")
