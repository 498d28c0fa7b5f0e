fn loot() { #{ coins: 2, gold: 5, bag: #{ gems: 1 }, cursed: false } }

fn grown() {
    let found = loot();
    found.coins += 3;
    found.bag.gems *= 4;
    found.keys_found = 1;
    found.coins * 100 + found.bag.gems * 10 + found.keys_found
}

fn tally() {
    let sides = #{};
    for unit in tokens("unit") { sides[unit.owner.name] = (sides[unit.owner.name] ?? 0) + unit.hp; }
    sides
}
