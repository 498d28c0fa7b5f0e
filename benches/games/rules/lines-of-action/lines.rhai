// Where a checker can move.

fn destinations(piece) {
    let found = [];
    let ways = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
    for i in 0..8 {
        let ahead = piece.ray(ways[i]);
        let behind = piece.ray(ways[(i + 4) % 8]);
        let steps = 1 + checkers_on(ahead) + checkers_on(behind);
        if can_go(piece, ahead, steps) { found.push(ahead[steps - 1]); }
    }
    found
}

fn checkers_on(squares) {
    let number = 0;
    for square in squares {
        if square.token != () { number += 1; }
    }
    number
}

fn can_go(piece, squares, steps) {
    if steps > squares.len { return false; }
    for i in 0..steps - 1 {
        let jumped = squares[i].token;
        if jumped != () && jumped.owner != piece.owner { return false; }
    }
    let taken = squares[steps - 1].token;
    taken == () || taken.owner != piece.owner
}
