// How the greedy and mcts bots judge a position. It reads only stats, so it also knows homebrew cards.

fn score(player) {
    let mine = player.tokens("my unit");
    let theirs = player.tokens("enemy unit");
    let lead = 60 * (mine.len - theirs.len) + 20 * (mine.total("tokens") - theirs.total("tokens"));
    lead + mine.closeness(theirs, 20, "blocks_movement")
}
