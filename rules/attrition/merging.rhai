// Merging. The recipes are on the cards: `made_from`, `in_base` and `in_field`.

fn recipes(in_field) {
    let mergeable = if in_field { "unit made_from in_field" } else { "unit made_from in_base" };
    if game.player.lineup == () { cards(mergeable) } else { armies::own(game.player, mergeable) }   // BA-R38
}

fn needed(class, in_field) {
    if in_field { class.in_field } else { class.in_base }
}

// Any exact number of one class will do, so long as the unit on `to` is among them.
fn groups(units, to, in_field) {                                // BA-14, BA-15, BA-17
    let groups = [];
    for class in recipes(in_field) {
        groups.push(units.only(class.made_from).any_of(needed(class, in_field)).including(to.token));
    }
    groups
}

// One that may not move can still be merged onto (BA-R17).
fn gathering(units) {                                           // BA-16
    movement::ground(units).pinning(units - query("mover"))
}

fn tiles() {                                                    // BA-R15
    let points = cells("nothing");
    for class in recipes(true) {
        let units = tokens("my not attacks").only(class.made_from);
        if units.len >= class.in_field {
            points |= gathering(units).meeting_points(class.in_field, "moves_left");
        }
    }
    points
}

fn arrivals(to) {                                               // BA-16
    gathering(tokens("my unit")).reaching(to, "moves_left")
}

fn merge(player, to, units, in_field) {                         // BA-R16
    for class in recipes(in_field) {
        if class.made_from == units.first.card && needed(class, in_field) == units.len {
            remove(units);
            raise("merged", create(class, player, to), units, in_field);
            return;
        }
    }
}

fn recipes_in_words(in_field) {
    let words = "";
    for class in recipes(in_field) {
        words += `${if words == "" { "" } else { " or " }}${needed(class, in_field)} ${class.made_from}s for a ${class}`;
    }
    if words == "" { "units that your army has a recipe for" } else { words }
}
