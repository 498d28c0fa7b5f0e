// Drawing cards, holding the shrine, and gaining glory.

fn deal() {                                                     // LF-04
    game.first = toss::winner("the first turn");
    for player in game.players { refill(player); }
}

fn refill(player) {                                             // LF-05
    let wanted = 4 - player.pile("hand").len;
    player.draw_cards(min(wanted, player.can_draw("deck")), "deck", "hand");
}

fn begin(player) {
    refill(player);
    if count("my unit in shrine") > 0 {                         // LF-06
        honour(player, "holding the shrine");
        player.draw_cards(min(1, player.can_draw("relics")), "relics", "hand");
    }
}

fn honour(player, deed) {                                       // LF-20
    if raise("honoured", player, deed).happened { player.glory += 1; }
}

// What a tactic does is on its own card, which hears `after_played`.
fn play_tactic(player, card, target) {                          // LF-10
    card.put_in_pile(if card.fits("relic") { "spent" } else { "discard" });
    raise("played", card, target, player);
}
