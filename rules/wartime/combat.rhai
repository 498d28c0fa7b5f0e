// Range, damage and elimination.

// There is no sight line: obstacles only lengthen the route (WT-R7).
fn shots(unit) {                                                // WT-18, WT-19, WT-20
    route(unit).blocked_by("in screens")
}

fn hexes_in_range(unit) {
    shots(unit).in_range(unit.damage.len)
}

fn damage_to(unit, target) {                                    // WT-21, WT-R8
    unit.damage[shots(unit).cost_to(target) - 1]
}

fn range_in_words(unit, target) {
    let range = shots(unit).cost_to(target);
    if range == () { "there is no empty route to it" } else { `it is at range ${range}, where ${unit.name} has no attack` }
}

fn attack(unit, target, timer) {                                // WT-22
    strike(unit, target, damage_to(unit, target));
    timers::finish_action(unit, timer);
}

fn strike(attacker, target, amount) {
    let attack = raise("attacked", attacker, target, amount);
    if attack.happened { damage(attack.target, attack.damage, attacker); }
}

// Damage only marks. The standing rule `the_dead_go` removes the dead, and `settle` does so at once.
fn damage(unit, amount, source) {                               // WT-04, WT-R11
    let landed = damage::landing(unit, amount, source);
    if landed > 0 { unit.wounds += min(landed, unit.tokens); }
}

fn settle() {                                                   // WT-05
    destroy("unit tokens <= 0");
}
