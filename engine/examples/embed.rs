//! The engine inside another program: `cargo run --example embed`.

use sandtable_engine::{Error, Files, Game, Value};

const GAME: &str = r#"
[game]
name = "Duel"
players = ["Red", "Blue"]

[maps.ring]
rows = "r b"
legend = { r = "Red fencer", b = "Blue fencer" }

[stats.hp]
less = "wounds"

[counters.token.wounds]

[cards.fencer]
hp = 8

[phases.bout]
actions = 1

[actions.lunge]
choices = [{ name = "target", pick = "token", among = "enemy", because = "it is on your side" }]
run = '''
target.wounds += roll(6);
if target.hp <= 0 { win(player, "a touch"); }
'''
"#;

fn main() -> Result<(), Error> {
    let files = Files::new("duel").file("game.toml", GAME);
    let rules = files.pack("hardy").file("hardy.toml", "[patch.fencer]\nhp = 10").load()?;
    let mut game = Game::new(&rules, 7)?;

    if let Err(refusal) = game.play("lunge a1") {
        println!("Refused: {refusal}");
    }
    while let Some(player) = game.status().to_act.first() {
        let Some(action) = game.suggest("random", player)? else { break };
        println!("{player}> {action}\n{}", game.play(&action)?.join("\n"));
    }
    for token in game.tokens() {
        if let Value::Number(hp) = game.get(&format!("{}.hp", token.word))? {
            println!("The {} on {} has {hp} hp.", token.card, token.word);
        }
    }
    Ok(())
}
