// How the greedy and mcts bots judge a position.

fn score(player) {
    let total = 0;
    for other in game.players {
        total += if other in player.team { standing(other) } else { -standing(other) };
    }
    total
}

fn standing(player) {
    let units = player.tokens("my unit");
    let pieces = 30 * units.len + 10 * player.tokens("my piece").total("hp_left") + 4 * units.total("might");
    let ground = 2 * units.closeness("shrine", 7) + 50 * player.count("my unit in shrine") + 8 * player.count("my snare");
    let threats = 6 * player.count("enemy piece in front of (my unit) within 2 of (my unit)");
    80 * player.glory + pieces + ground + threats
}
