// How the bots judge a position, which is the same for the whole party.

fn score() {
    let total = 4 * tokens("hero").total("hp_left") + 30 * count("hero");
    total -= 12 * tokens("monster").total("hp_left") + 20 * count("monster");
    let master = tokens("master").first;
    if master == () { return total; }
    for hero in tokens("hero") {
        total -= 2 * (route(hero).not_across("wall").costing_across("door", 3).cost_to(master) ?? 0);
    }
    total
}
