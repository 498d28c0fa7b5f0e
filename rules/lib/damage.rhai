// For games with the event `damaged`, whose roles are `token`, `amount` and `source`.

// Lets traits change or cancel some damage, and gives how much of it lands.
fn landing(token, amount, source) {
    if !token.alive { return 0; }
    let hit = raise("damaged", token, amount, source);
    if hit.happened { max(hit.amount, 0) } else { 0 }
}
