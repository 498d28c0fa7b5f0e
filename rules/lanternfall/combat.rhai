// Attacks, collisions and casualties.

fn advantage(attacker, target) {                                // LF-15
    if !target.fits("unit") || attacker.fits("in front", target) { return 0; }
    if attacker.fits("in rear", target) { 2 } else { 1 }
}

fn attack(attacker, target) {                                   // LF-14
    let faces = roll_dice(attacker.might + advantage(attacker, target), "battle", attacker);
    let blow = raise("attacked", attacker, target, faces.showing("hit"), faces.showing("shove"));
    if !blow.happened { return; }
    target = blow.target;                                       // a trait may have changed it
    wound(target, blow.hits, attacker.owner, attacker);
    if target.hp != () && target.hp_left <= 0 { return; }
    shove(target, direction(attacker, target), blow.shoves, attacker.owner);
}

fn shove(piece, way, steps, player) {                           // LF-16
    if piece.fits("unit") && steps > 0 {
        piece.hurt_by = player;
        piece.push(way, steps);
    }
}

fn after_collided(e) {                                          // LF-17
    damage(e.token, 1, e.token.hurt_by);
    if e.obstacle != () { damage(e.obstacle, 1, e.token.hurt_by); }
}

fn damage(piece, amount, player) {
    wound(piece, amount, player, player);
}

// The player earns the glory, and the cause is the token, card or player that did it.
fn wound(piece, amount, player, cause) {                        // LF-18
    if amount <= 0 || !piece.alive || piece.hp == () || piece.hp_left <= 0 { return; }
    let hit = raise("damaged", piece, amount, player, cause);
    if hit.happened {
        piece = hit.token;
        piece.wounds += hit.amount;
        piece.hurt_by = player;
        piece.blame(cause);
    }
}

// The standing rule `the_dead_go` removes the dead. This does so at once.
fn settle() {
    destroy("hp_left <= 0");
}

fn after_destroyed(e) {                                         // LF-18
    let fallen = e.token;
    if fallen.fits("unit") { fallen.put_in_pile("discard"); }
    if fallen.hurt_by != () && fallen.fits("enemy", fallen.hurt_by) { turns::honour(fallen.hurt_by, `felling ${fallen}`); }
}
