// For games with the event `damaged`, whose roles are `token`, `amount` and `source`.

// Lets traits change or cancel some damage, and gives how much of it lands.
fn landing(token, amount, source) {
    if !token.alive { return 0; }
    let hit = raise("damaged", token, amount, source);
    if !hit.happened || hit.amount <= 0 { return 0; }
    if hit.token != token { throw "to move damage to another token, cancel it and deal it again"; }
    token.blame(source);
    hit.amount
}
