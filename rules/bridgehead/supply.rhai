// BR-11
fn trace(player) {
    let closed = player.cells("enemy unit or adjacent to (enemy unit) except across (river not road) and not my unit");
    let supplied = cells("nothing");
    for depot in player.cells("in my depot") - closed {
        // Add the depot and every hex that it can reach. `|` joins sets of hexes, and 99 stands for any distance.
        supplied = supplied | depot | route(depot).blocked_by(closed).not_across("river not road").reach(99);
    }
    for unit in player.tokens("my unit") { unit.cut_off = !(unit.cell in supplied); }
}
