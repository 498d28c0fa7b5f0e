// The set-up: cards, the toss, terrain and cores. A line-up or an option answers for the players.

fn begin() {
    // Line-ups come first, so that an illegal one is refused before anyone is asked anything.
    for player in game.players {
        if player.lineup != () { bring_lineup(player); }
    }
    for player in game.players {
        if player.lineup == () { ask(player, "choose_faction"); }
    }
    then("toss");
    then("lay_terrain");
    then("place_cores");
}

fn factions() {                                                 // WS-01
    let playable = [];
    for faction in game.factions {
        if cards(`${faction} building core`).len >= 1 && cards(`${faction} building not core`).len >= 4 {
            playable.push(faction);
        }
    }
    playable
}

fn choose_cards(player, faction) {                              // WS-01, WS-02
    for card in 0..5 { ask(player, "choose_card", faction); }
}

fn bring_lineup(player) {
    if player.lineup.len != 5 {
        throw `${player}'s line-up has ${player.lineup.len} cards, not a core and four others (WS-01)`;
    }
    let faction = player.lineup[0].faction;
    if faction != () && faction !in factions() {
        throw `${player} cannot play ${faction}, which needs one core and at least four other buildings (WS-01)`;
    }
    for card in player.lineup {
        ask(player, "choose_card", faction);
        answer(player, "bring", card);
    }
}

fn has_room_for(card) {                                         // WS-01
    let brought = pile("blueprints");
    if card.fits("core") { brought.only("core").is_empty } else { brought.only("not core").len < 4 }
}

fn toss() {                                                     // WS-04
    game.toss_winner = toss::winner("the toss");
    raise("tossed", game.toss_winner);
}

fn lay_terrain() {                                              // WS-R4
    switch option.terrain_setup {
        "players" => ask(game.toss_winner, "choose_counts"),
        "preset" => lay_preset(),
        "random" => lay_at_random(),
    }
}

// Terrain first, then piles, in one unbroken alternation.
fn take_turns_laying(pieces, piles) {                           // WS-04, WS-R4
    let player = game.toss_winner;
    for laid in 0..pieces + piles {
        if laid < pieces { ask(player, "lay_terrain"); } else { ask(player, "lay_pile"); }
        player = player.opponent;
    }
}

fn pieces(are_piles) {                                          // WS-05
    cards(if are_piles { "pile or special" } else { "(terrain or ground) not pile" })
}

// A square piece is the same whichever way it faces.
fn facings(piece) {                                             // WS-R6
    let is_square = piece.footprint("a1", "north") == piece.footprint("a1", "east");
    if is_square { ["north"] } else { ["north", "east"] }
}

fn keeps_corners_linked(piece, facing, tile) {                  // WS-R5
    let corners = cells("corner");
    (corners - corners.first.flood(cells("empty") - piece.footprint(tile, facing))).is_empty
}

// This project's own layout, the same after a half turn.
fn lay_preset() {
    for tile in ["e6", "h7"] { create("small_building", (), tile); }
    for tile in ["b7", "k5"] { create("medium_building", (), tile); }
    for tile in ["f3", "g10"] { create("rubble", (), tile); }
    for tile in ["f7", "g6"] { create("hazardous_rubble", (), tile); }
    for tile in ["d4", "i9", "d10", "i3"] { create("resource_pile", (), tile); }
}

fn lay_at_random() {
    for laid in 0..at_random(5..=10) { lay_anywhere(at_random(pieces(false))); }
    for laid in 0..at_random(3..=6) { lay_anywhere(at_random(pieces(true))); }
}

fn lay_anywhere(piece) {
    let facing = at_random(facings(piece));
    create(piece, (), at_random(query("terrain_site", piece, facing)), facing);
}

// With both line-ups given and the preset layout, nothing is asked: the quick start.
fn place_cores() {                                              // WS-06
    let chooser = game.toss_winner;
    if option.terrain_setup == "preset" && chooser.lineup != () && chooser.opponent.lineup != () {
        deploy(chooser.opponent, cell(if chooser.opponent == "p1" { "a1" } else { "l12" }));
    } else {
        ask(chooser, "choose_deployer");
    }
}

fn deploy(player, corner) {                                     // WS-07, WS-08, WS-09
    place_core(player, corner);
    for other in cells("corner") {
        if other.file != corner.file && other.rank != corner.rank { place_core(player.opponent, other); }
    }
    game.first = player.opponent;
}

fn place_core(player, corner) {
    let core = player.pile("blueprints").only("core").first.card;
    create(core, player, (core.covering(corner) & core.fitting("empty")).first);
}
