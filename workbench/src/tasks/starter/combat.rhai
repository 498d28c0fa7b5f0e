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
    if roll(6, unit) >= 3 { damage(target, unit.power, unit); }
}

// Traits hear of the damage first, and may change it.
fn damage(unit, amount, source) {
    unit.wounds += damage::landing(unit, amount, source);
}
