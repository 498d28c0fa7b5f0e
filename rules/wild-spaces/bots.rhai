// How the greedy and mcts bots judge a position. It reads only stats, so it also knows homebrew cards.

fn score(player) {
    if game.phase == () { return blueprints(player); }
    standing(player) - standing(player.opponent) + advance(player)
}

// In the set-up: bring something that spawns, and something that earns.
fn blueprints(player) {
    let brought = player.pile("blueprints");
    2 * min(brought.only("spawn").len, 2) + min(brought.only("resource").len, 1)
}

fn standing(player) {
    let buildings = player.tokens("my building");
    let piles = economy::claimed_piles(player).len;
    let economy = (piles + buildings.total("income")) * 6 * (10 - game.round) + 6 * min(buildings.total("supply"), 20);
    let army = 20 * player.tokens("my unit anywhere").total("rp");
    let base = 12 * buildings.total("rp") + 2 * buildings.total("sp") + 12 * buildings.only("core").total("sp");
    economy + army + base + 12 * piles * game.round + 10 * player.rp
}

// Units make for the piles that are not theirs and for the enemy, and ride while those are far off.
fn advance(player) {
    let goals = cells("pile not adjacent to (my asset) or enemy asset");
    let riders = movement::inside("my unit") - goals.within(3);
    2 * tokens("my unit anywhere").closeness(goals, 22, "terrain") + 8 * riders.len
}
