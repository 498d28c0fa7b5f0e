fn fight(attackers, hex) {
    hex.attacked = true;
    for unit in attackers { unit.has_fought = true; }

    let attack = attackers.total("attack");
    let defence = hex.stack.total("defence");
    let shift = 0;                                                                    // BR-07
    if hex.fits("wood or town") { shift -= 1; }
    if attackers.all(|unit| unit.has_edge(hex, "river")) { shift -= 1; }
    let result = look_up("combat_results", roll(6), [attack, defence], shift);
    raise("fought", hex, attack, defence, result);

    if result == "loss" || result == "exchange" { destroy(weakest(attackers)); }      // BR-08
    if result == "rout" || result == "exchange" { destroy(weakest(hex.stack)); }
    if result == "rout" || result == "retreat" { then("combat::fall_back", hex); }
    ask(game.player, "advance", hex, attackers);
}

fn weakest(units) {
    let weakest = units[0];
    for unit in units {
        if unit.attack + unit.defence < weakest.attack + weakest.defence { weakest = unit; }
    }
    weakest
}

// BR-09
fn fall_back(hex) {
    if hex.stack.is_empty { return; }
    if ways_out(hex).is_empty { destroy(hex.stack); } else { ask(hex.token.owner, "retreat", hex); }
}

fn ways_out(hex) {
    let open = hex.cells("adjacent except across (river not road) and room for self");
    open - hex.token.cells("adjacent to (enemy unit) except across (river not road)")
}

// BR-10
fn may_advance(attackers, hex) {
    attackers.filter(|unit| {
        unit.alive && hex.fits("adjacent and room for self", unit)
            && (unit.fords || !hex.fits("adjacent across (river not road)", unit))
    })
}
