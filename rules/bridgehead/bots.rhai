// How the bots judge a position.

fn score(player) {
    standing(player) - standing(player.opponent)
}

fn standing(player) {
    let units = player.tokens("my unit");
    let strength = 6 * units.total("attack") + 6 * units.total("defence");
    strength + 60 * player.cells("my control").len + 3 * units.closeness("town", 12) + 5 * player.count("my unit in town")
}
