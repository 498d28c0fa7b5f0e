// When a synergy can be paid for, and on which units. What each one does is on its own card.

fn of_the_moment() {                                            // BA-R19
    cards("synergy window = " + (window.name ?? "battle"))
}

// In a window, the formation must hold the unit that the window is about (BA-R20).
fn formations_for(card) {                                       // BA-30, BA-R19
    if window.name == () { return matches(card.formation); }
    if window.member != () { return window.member.matches(card.formation); }
    let found = [];
    for group in window.standing {
        if group.name == card.formation { found.push(group); }
    }
    found
}

// An answer goes by where units stood when the attack was declared, since the target may be dead
// by then (BA-R31).
fn standing_with(unit) {
    let found = [];
    for card in cards("synergy window = answer") { found += unit.matches(card.formation); }
    found
}

fn is_carried(card, group) {                                    // BA-R19
    for unit in group {
        if unit.has(card) { return true; }
    }
    false
}

fn must_hold() {
    if window.name == () { "" } else { `, with ${window.member ?? window.target} among them` }
}
