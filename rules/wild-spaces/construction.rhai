// Constructing buildings. Each of the three allowances has its builder: the core, a claimed pile,
// or a build unit (WS-R9).

// A test position has had no set-up, so there every card may be built.
fn blueprints() {                                               // WS-R3
    let brought = [];
    for blueprint in pile("blueprints") { brought.push(blueprint.card); }
    if brought.is_empty { cards("building") } else { brought }
}

fn builders(card) {                                             // WS-31, WS-32, WS-33
    let piles = if card.fits("resource") { economy::claimed_piles(game.player) } else { () };
    tokens("my core") | piles | tokens("my build_unit")
}

fn has_allowance(player, builder) {
    if builder.fits("pile") { !player.built_by_pile } else { !builder.built }
}

fn sites(card, builder) {
    let beside_builder = card.covering(builder.adjacent());
    if !builder.fits("unit") { return beside_builder; }         // WS-25, WS-31, WS-32
    let allowed = cells("adjacent to (my core)");               // WS-33
    if card.fits("resource") {                                  // WS-34
        allowed |= cells("adjacent to (pile adjacent to (my unit) not adjacent to (enemy unit))");
    }
    beside_builder & card.covering(allowed)
}

fn sites_in_words(card, builder) {
    if !builder.fits("unit") { return `it is not adjacent to ${builder}`; }
    let pile = if card.fits("resource") { " or a pile that one of your units claims" } else { "" };
    `it is not adjacent both to ${builder} and to your core${pile}`
}

fn rubble_under(card, site) {
    tokens("rubble") & card.footprint(site)
}

fn surcharge(card, site) {                                      // WS-66, WS-R10
    if rubble_under(card, site).is_empty { 0 } else { 1 }
}

fn build(player, card, builder, site) {
    if builder.fits("pile") { player.built_by_pile = true; } else { builder.built = true; }
    remove(rubble_under(card, site));                           // WS-R10
    create(card, player, site);
}
