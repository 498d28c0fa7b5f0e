// An attack, from its declaration to its follow-up.

fn attack(attacker, target) {                                   // the steps of BA-R20
    attacker.attacks += 1;
    attacker.spent = attacker.movement;                         // BA-R8
    if !raise("declared", attacker, target).happened { return; }
    ask(target.owner, "defend", attacker, target, target);
    then("begin_blow", attacker, target);
    then("end_blow");
    ask(target.owner, "answer", attacker, target, synergies::standing_with(target));
    then("regroup", attacker, target);
    then("offer_follow_up", attacker, target);
}

// The dead stay until whatever the blow sets off has happened too.
fn begin_blow(attacker, target) {
    game.blow_landing = true;
    strike(attacker, target);
}

fn end_blow() {
    game.blow_landing = false;
    settle();
}

fn strike(attacker, target) {                                   // BA-R9
    let blow = raise("attacked", attacker, target, attacker.damage);
    if blow.happened { damage(blow.target, blow.damage, attacker); }
}

// Damage only marks. The standing rule `the_dead_go` removes the dead, and `settle` does so at once.
fn damage(unit, amount, source) {
    let landed = damage::landing(unit, amount, source);
    if landed > 0 { unit.wounds += landed; }
}

fn settle() {
    destroy("unit (doomed or hp_left <= 0)");
}

fn regroup(attacker, target) {
    for member in [attacker, target] {
        if member.alive { ask(member.owner, "regroup", attacker, target, member); }
    }
}

fn offer_follow_up(attacker, target) {                          // BA-20, BA-21, BA-R13
    if attacker.alive && !target.alive && attacker.attacks <= attacker.follow_ups {
        let distance = if option.reposition_distance == "one_tile" { 1 } else { attacker.roll };
        ask(attacker.owner, "follow_up", attacker, distance);
    }
}

fn reposition(unit, to) {                                       // BA-R12
    movement::go_to(unit, to, window.distance);
    ask(unit.owner, "follow_up", unit, 0);
}
