// The classes of a side that brings a line-up.

// Those of the line-up's cards that fit a selector, in its order.
fn own(player, selector) {                                      // BA-R38
    let fitting = cards(selector);
    let found = [];
    for card in player.lineup ?? [] {
        if card in fitting && card !in found { found.push(card); }
    }
    found
}

// The class that arrives in place of Grunts.
fn recruit(player) {                                            // BA-R39
    own(player, "unit not made_from")[0]
}

fn inspect(player) {                                            // BA-R39
    if own(player, "unit not made_from").is_empty {
        throw `${player}'s line-up has no class to spawn; add the Grunt, or one with no made_from (BA-R39)`;
    }
    for class in own(player, "unit made_from") {
        if class.made_from !in own(player, "unit") {
            throw `${player}'s line-up has ${class}, but not the ${class.made_from} it is made from (BA-R39)`;
        }
    }
}
