// How the greedy and mcts bots judge a position. It reads only stats, so it also knows homebrew cards.

fn score(player) {
    standing(player) - standing(player.opponent)
}

fn standing(player) {
    let army = player.tokens("my unit");
    let hill = player.count("my unit in hill");
    let strength = 40 * army.total("hp_left", "damage");
    let advance = 2 * army.closeness(player.cells("hill or enemy home"), 24, "wall_tile");
    strength + advance + 150 * hill * (1 + player.hill_turns) + 10 * player.energy
}
