// Range and line of fire.

fn usual_reach(me) {                                            // WS-47
    switch me.range { "M" => 1, "S" => 3, "L" => 5, _ => 0 }
}

fn is_indoors(asset) {
    asset.holder != ()
}

fn same_side_of_the_walls(attacker) {                           // WS-62, WS-64, WS-R24
    if is_indoors(attacker) { attacker.holder.contents } else { tokens("asset") }
}

fn walls_in_words(attacker) {
    if is_indoors(attacker) {
        "an occupant attacks only enemy units in the same building"
    } else {
        "it is inside something, and cannot be targeted from outside"
    }
}

// The tiles that are attacked with no line of fire and no rubble test.
fn point_blank(attacker) {
    if is_indoors(attacker) { return attacker.cells; }          // WS-63
    if option.melee_diagonal && attacker.range == "M" { attacker.adjacent() } else { cells("nothing") }   // WS-R8
}

fn in_range(attacker) {                                         // WS-47, WS-48
    attacker.within(attacker.reach) | point_blank(attacker)
}

fn lines() {                                                    // WS-50, WS-58, WS-R27
    let lines = sight().blocked_by("asset").with_cover("rubble");
    if option.line_of_fire == "centre_to_centre" { lines.from_centres() } else { lines }
}

fn in_line_of_fire(attacker) {
    let near = tokens("asset not friendly") & attacker.within(attacker.reach);
    point_blank(attacker) | lines().seen(attacker, near, attacker.reach)
}

fn rubble_penalty(attacker, target) {                           // WS-67, WS-R28
    if target in point_blank(attacker) { return 0; }
    let tiles = lines().cover(attacker, target, attacker.reach) ?? 0;
    if option.rubble_penalty == "per_tile" { tiles } else { min(tiles, 1) }
}
