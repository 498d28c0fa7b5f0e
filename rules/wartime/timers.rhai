// Sand timers: every action ends by starting one.

// The effect always comes first, so the timer waits its turn on the agenda (WT-09).
fn finish_action(unit, timer) {
    then("turn_over", timer, unit);
}

fn turn_over(timer, unit) {                                     // WT-11
    timer.start(unit);
}

// When a unit and a timer will both be free, for a refusal to say (WT-R20).
fn next_chance(unit) {
    let soonest = ();
    for timer in unit.owner.timers {
        soonest = min(soonest ?? timer.ends_at, timer.ends_at);
    }
    if soonest == () { return "its side has no timers"; }
    let time = max(soonest, unit.timer?.ends_at ?? game.time);
    if time == game.time { `${unit} is still free to act now` } else { `${unit} can next act at ${as_time(time)}` }
}
