// Commands given at the very same instant (WT-R19).

fn toss() {
    game.priority = toss::winner("priority");
    raise("tossed", game.priority);
}

fn resolve(orders) {
    let holder = game.priority;
    let first = [];
    let second = [];
    for order in orders {
        if order.player == holder { first.push(order); } else { second.push(order); }
    }
    if first.len > 0 && second.len > 0 { game.priority = holder.opponent; }
    if option.same_instant != "trade_blows" { return alternate(first, second); }

    game.volley = true;
    alternate(attacks(first, true), attacks(second, true));
    then("end_volley");
    alternate(attacks(first, false), attacks(second, false));
}

// The basic Attacks, or with `false` everything else.
fn attacks(orders, wanted) {
    let found = [];
    for order in orders {
        if (order.action == "attack") == wanted { found.push(order); }
    }
    found
}

// Each is checked against the board as it stands when its moment comes (WT-R18).
fn alternate(first, second) {
    for turn in 0..max(first.len, second.len) {
        if turn < first.len { then_play(first[turn]); }
        if turn < second.len { then_play(second[turn]); }
    }
}

fn end_volley() {
    game.volley = false;
    combat::settle();
}
