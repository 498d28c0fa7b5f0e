fn of_card(card) { switch card { "pawn" => 1, "ox" | "giant" => 2, _ => 0 } }

fn of_seat(player) { switch player { "p1" => 1, "p2" => 2, _ => 0 } }

fn of_side(player) { switch player { "Red" => 1, "Blue" => 2, _ => 0 } }

fn of_cell(cell) { switch cell { "a1" => 1, "c3" => 2, _ => 0 } }

fn of_direction(way) { switch way { "north" => 1, "east" => 2, _ => 0 } }

fn of_face(face) { switch face { "hit" => 1, "shove" => 2, _ => 0 } }

fn of_plain(value) { switch value { 1 => "one", "two" => "word", true => "flag", () => "gap", 3..6 => "few", _ => "other" } }

fn guarded(unit) { switch unit.card { "ox" if unit.wounds > 0 => 1, "ox" => 2, _ => 0 } }

fn unmatched(unit) { switch unit.card { "pawn" => 1 } }

fn nested(unit) {
    switch unit.card {
        "ox" => switch unit.owner { "Red" => 1, _ => 2 },
        _ => switch unit.cell { "c3" => 3, _ => 4 },
    }
}

fn rolled() { switch roll("battle") { "hit" => 1, "shove" => 2, "blank" => 3 } }
