// The start of the game, and what happens by itself in each turn.

fn set_up() {
    for player in game.players {
        if player.lineup != () { armies::inspect(player); }
    }
    toss();
}

fn toss() {                                                     // BA-01
    game.first = toss::winner("the first turn");
    raise("tossed", game.first);
}

fn open_spawn(player) {
    player.energy += 1;                                         // BA-27, BA-R18
    player.due = min(3, room().len);                            // BA-03, BA-R5
}

fn room() {
    cells("empty in my base")
}

fn has_spawned(player) {
    player.due == 0 || room().is_empty
}

fn place_grunt(player, tile) {
    player.due -= 1;
    create(if player.lineup == () { "grunt" } else { armies::recruit(player) }, player, tile);
}

// Spawning is compulsory (BA-R5), so Grunts still due are placed, nearest the boundary first.
fn place_the_rest(player) {
    while player.due > 0 {
        let tile = cells("empty in my base adjacent to boundary").first ?? room().first;
        if tile == () { return; }
        place_grunt(player, tile);
    }
}

fn roll_for_classes() {                                         // BA-06, BA-R8
    for class in cards("unit") {
        class.roll = roll(10, class);
    }
}

fn after_turn_ended() {
    if !option.damage_persists {                                // BA-R11
        for unit in tokens("unit wounds") { unit.wounds = 0; }
    }
}
