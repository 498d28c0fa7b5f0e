// Moving, and going into and out of things.

fn ground(unit) {
    route(unit)
        .blocked_by("in obstacles")                             // WS-43
        .diagonals("diagonals")                                 // WS-42
        .costing("rubble", 2)                                   // WS-44, WS-R17
        .not_stopping_on("occupied")                            // WS-45
        .avoiding("hazard")                                     // WS-R16
}

fn reachable(unit) {                                            // WS-41
    ground(unit).reach("spd")
}

fn can_go_via(unit, to, tiles) {                                // WS-R16
    tiles.is_empty || ground(unit).via(tiles).path_to(to, "spd") != ()
}

// Why a tile is out of reach, with the figures.
fn shortfall(unit, to) {
    let cost = ground(unit).cost_to(to);
    if cost == () { "there is no way there" } else { `it costs ${cost}, and ${unit.name} has SPD ${unit.spd}` }
}

fn spend_move(unit) {                                           // WS-R16
    unit.moved = true;
    unit.owner.last_moved = unit;
}

fn move_unit(unit, to, tiles) {
    spend_move(unit);
    unit.walk(ground(unit).via(tiles), to, "spd");
}

fn go_inside(unit, holder) {                                    // WS-R22
    spend_move(unit);
    unit.put_inside(holder);
}

fn come_out(unit, to) {                                         // WS-R22
    spend_move(unit);
    unit.move_to(to);
}

// My units inside the things that a selector finds.
fn inside(holders) {
    let units = tokens("nothing");
    for unit in tokens("my unit held") {
        if unit.holder.fits(holders) { units |= unit; }
    }
    units
}

fn is_on_board(asset) {                                         // WS-R14
    asset.holder == () || asset.holder.fits("terrain")
}
