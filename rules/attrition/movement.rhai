// Where units can go, and what it costs.

fn steps(units) {                                               // BA-R1, BA-R6
    let way = route(units).blocked_by("in obstacles");
    if option.diagonal_steps { way.diagonals().no_slipping() } else { way }
}

fn ground(units) {                                              // BA-23, BA-R7
    steps(units).steps_costing("backward", 2)
}

fn reachable(unit, budget) {
    ground(unit).reach(budget)
}

fn one_step(unit) {
    steps(unit).in_range(1)
}

// Passes through friends, but never stops on one.
fn go_to(unit, to, budget) {
    unit.walk(ground(unit).not_stopping_on("unit"), to, budget);
}

fn spend_on(unit, to) {                                         // BA-R8
    let way = ground(unit).not_stopping_on("unit");
    let cost = way.cost_to(to);
    unit.spent += cost;
    unit.walk(way, to, cost);
}

// Why a tile is out of reach, with the figures.
fn shortfall(unit, to, budget) {
    let cost = ground(unit).cost_to(to);
    if cost == () { "there is no way there" } else { `it costs ${cost}, and the ${unit.name} has ${budget}` }
}
