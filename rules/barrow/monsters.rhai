// BW-09
fn hunt(monster) {
    if dungeon::in_sight(monster, "hero").is_empty {
        let terms = dungeon::terms(monster);
        let prey = terms.nearest_of("hero");
        if prey == () { return; }
        let spot = terms.step_towards(prey, "speed");
        if spot != () { monster.walk(terms, spot, "speed"); }
    }
    then("monsters::attack", monster);
}

// BW-10
fn attack(monster) {
    if !monster.alive { return; }
    let prey = ();
    for hero in dungeon::in_sight(monster, "hero") {
        if prey == () || hero.hp_left < prey.hp_left { prey = hero; }
    }
    if prey != () { dungeon::strike(monster, prey); }
}
