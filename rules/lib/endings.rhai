// Common ways for a game to end. Call them from a victory's hooks.

// Of those still in, whoever finds the most tokens with a selector wins. If they tie with an opponent, it is a draw.
fn most(selector, way, level) {
    let leader = ();
    let best = -1;
    for player in game.players {
        if player.eliminated { continue; }
        let found = player.count(selector);
        if found > best {
            leader = player;
            best = found;
        } else if found == best && leader != () && leader in player.opponents {
            leader = ();
        }
    }
    if leader == () { end_in_draw(level); } else { win(leader, way); }
}

// The owner of a token is out, if it has one.
fn owner_loses(token, way) {
    if token.owner != () { eliminate(token.owner, way); }
}

// The same, but only if a selector finds no other token for them.
fn last_one_lost(token, selector, way) {
    if token.owner != () && token.owner.count(selector) == 0 { eliminate(token.owner, way); }
}

// A draw, once so many rounds have ended. A limit of 0 is none.
fn round_limit(rounds) {
    if rounds > 0 && game.round >= rounds { end_in_draw("the round limit"); }
}
