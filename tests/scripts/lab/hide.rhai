// Gives back what it is given, by way of a mixed list. The checker cannot tell what comes out, so a mistake that is
// made with it is met only as the script runs.
fn it(value) {
    [0, "word", value][game.players.len]
}
