// BW-05
fn terms(figure) {
    route(figure)
        .blocked_by(if figure.kind == "hero" { "monster" } else { "hero" })
        .not_stopping_on("occupied")
        .not_across("wall or door")
        .climbing("height", 1)
        .steepest("height", 1, 2)
}

// BW-07
fn in_sight(figure, targets) {
    sight().not_across("wall or door").over_heights("height").seen(figure, targets, figure.range)
}

// BW-08
fn strike(attacker, target) {
    let dice = attacker.might;
    if attacker.cell.height > target.cell.height { dice += 1; }
    let hits = roll_dice(dice, 6, attacker).filter(|die| die >= target.guard).len;
    if hits > 0 { target.wounds += damage::landing(target, hits, attacker); }
}
