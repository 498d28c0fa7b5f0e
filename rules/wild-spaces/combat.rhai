// Attacks, damage and casualties.

fn declare(attacker, target) {                                  // WS-46
    if raise("declared", attacker, target).happened { attacker.target = target; }
}

// Damage only marks, so every attack meets the board as the phase opened (WS-R26).
fn resolve_attacks() {
    game.attacks_landing = true;
    for attacker in tokens("my target anywhere") { strike(attacker, attacker.target); }
    then("wipe_unit_damage");                                   // WS-52
}

fn strike(attacker, target) {                                   // WS-51, WS-67
    let power = max(attacker.atk - targeting::rubble_penalty(attacker, target), 0);
    let attack = raise("attacked", attacker, target, power);
    if attack.happened { damage(attack.target, attack.power, attacker); }
}

fn damage(asset, amount, source) {
    let landed = damage::landing(asset, amount, source);
    if landed > 0 { asset.damage += landed; }
}

fn casualties() {                                               // WS-52, WS-53
    tokens("damage > 0 (damage >= def or sp <= 0) anywhere")
}

// Whatever is inside goes with its holder (WS-65).
fn settle() {
    destroy(casualties());
}

// The living heal as the dead go, so a DEF bonus lost with the dead kills nobody (WS-R26).
fn wipe_unit_damage() {                                         // WS-52, WS-55
    let dead = casualties();
    for unit in tokens("unit damage > 0 anywhere") - dead { unit.damage = 0; }
    game.attacks_landing = false;
    destroy(dead);
}

fn after_destroyed(e) {                                         // WS-54, WS-R29
    if e.token.fits("asset not unit") {
        for tile in e.token.cells - cells("ground") { create("rubble", (), tile); }
    }
}
