// Moving and fighting.

fn reachable(unit) {
    route(unit).blocked_by("rock or unit").reach(unit.speed)
}

fn move_unit(unit, to) {
    unit.moved = true;
    unit.move_to(to);
}

fn attack(unit, target) {
    unit.attacked = true;
    if roll(6, unit) >= 3 { damage(target, unit.power); }
}

// Traits hear of the damage first, and may change it.
fn damage(unit, amount) {
    let hit = raise("damaged", unit, amount);
    if hit.happened { unit.wounds += hit.amount; }
    destroy("unit hp_left <= 0");
}
