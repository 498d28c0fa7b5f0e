// Choosing a player by chance.

// Rolls a die with a side for each player. The log says what it was for.
fn winner(purpose) {
    game.players[roll(game.players.len, purpose) - 1]
}
