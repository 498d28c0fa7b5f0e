// Moving through empty hexes.

fn ground(unit) {                                               // WT-16, WT-R5
    route(unit).blocked_by("in obstacles").not_stopping_on("unit")
}

fn reachable(unit) {                                            // WT-15
    ground(unit).reach("speed")
}

// Why a hex is out of reach, with the figures.
fn shortfall(unit, to) {
    let steps = ground(unit).cost_to(to);
    if steps == () { "there is no empty route to it" } else { `it is ${steps} steps away, and ${unit.name} has Speed ${unit.speed}` }
}

fn go_to(unit, to) {
    unit.walk(ground(unit), to, "speed");
}

fn move_unit(unit, to, timer) {                                 // WT-17
    go_to(unit, to);
    timers::finish_action(unit, timer);
}
