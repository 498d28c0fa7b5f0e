const OPEN_RIVER = "river not road";
const ENEMY_ZONE = "adjacent to (enemy unit) except across (river not road)";   // BR-05

fn terms(unit) {
    let terms = route(unit)
        .blocked_by("enemy unit")
        .costing("wood", 4).costing("any", 2).costing_along("road", 1)          // BR-03
        .stopped_by(ENEMY_ZONE).not_from(ENEMY_ZONE, ENEMY_ZONE);               // BR-05
    if unit.fords { terms.costing_across(OPEN_RIVER, 4) } else { terms.not_across(OPEN_RIVER) }   // BR-04
}

// The hexes that every one of some units can get to.
fn destinations(units) {
    let hexes = cells("any");
    for unit in units { hexes = hexes & terms(unit).reach("movement"); }
    hexes
}

fn send(units, hex) {
    for unit in units {
        unit.has_moved = true;
        unit.move_to(hex);
    }
}
