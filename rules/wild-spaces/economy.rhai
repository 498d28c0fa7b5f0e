// Income, claims on piles, and the spawn limit.

// Hidden units neither claim nor contest, and selectors do not see them (WS-R14).
fn claim() {                                                    // WS-30, WS-R15
    "pile adjacent to (my asset) not adjacent to (enemy unit)"
}

fn claimed_piles(player) {
    player.tokens(claim())
}

fn usual_income(me) {                                           // WS-26
    if me.fits("resource building") { 1 } else { 0 }
}

fn collect_income(player) {                                     // WS-29, WS-R2
    let due = claimed_piles(player).len + tokens("my asset").total("income");
    let income = raise("income", player, due);
    if income.happened { player.rp += income.amount; }
}

fn usual_supply(me) {                                           // WS-39, WS-R13
    if me.fits("core") { 10 } else if me.fits("spawn") { 5 } else { 0 }
}

fn within_limit(units) {                                        // WS-40
    units.only(`rp <= ${spawn_limit() - fielded()}`)
}

fn spawn_limit() {
    tokens("my building").total("supply")
}

// Units in terrain buildings are on the board; those inside anything else are not.
fn fielded() {                                                  // WS-38, WS-R14
    (tokens("my unit") | movement::inside("terrain")).total("rp")
}
