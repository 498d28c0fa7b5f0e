// Whether a side's checkers form one group, touching by sides or corners.

fn is_united(player) {
    let pieces = player.tokens("my checker");
    let group = [pieces.first];
    let next = 0;
    while next < group.len {
        for piece in pieces {
            if touches(piece, group[next]) && !group.contains(piece) { group.push(piece); }
        }
        next += 1;
    }
    group.len == pieces.len
}

fn touches(a, b) {
    abs(a.cell.file - b.cell.file) <= 1 && abs(a.cell.rank - b.cell.rank) <= 1
}
