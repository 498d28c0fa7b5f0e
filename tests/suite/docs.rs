//! The manual says what the product does.

use crate::support::{Desk, ROOT, assert_file, library};
use sandtable::library::Extras;
use std::path::Path;

fn page(name: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join("docs").join(name)).unwrap().replace("\r\n", "\n")
}

#[test]
fn each_games_page_has_every_rule_by_id() {
    for game in ["attrition", "wild-spaces", "wartime", "lanternfall"] {
        let text = page(&format!("{game}.md"));
        for rule in &library().load(game, &Extras::default()).unwrap().rulebook {
            assert!(
                text.contains(&format!("- **{}** {}\n", rule.name, rule.text)),
                "{game}.md lacks {}",
                rule.name
            );
        }
    }
}

#[test]
fn the_script_reference_is_made_from_the_code() {
    const MARK: &str = "<!-- The rest is made from the code: UPDATE=1 cargo test docs -->\n";
    let mut text = page("scripts.md").split(MARK).next().unwrap().to_owned() + MARK;
    for group in sandtable_engine::game::api_reference().chunk_by(|a, b| a.group == b.group) {
        let (heading, rule) = if group[0].example.is_empty() { ("", "") } else { (" Example |", "---|") };
        text += format!("\n## {}\n\n| Form | Meaning |{heading}\n|---|---|{rule}\n", group[0].group).as_str();
        for it in group {
            let [form, meaning, example] =
                [&*it.form, it.text, it.example].map(|cell| cell.replace('|', "\\|"));
            let example = if example.is_empty() { example } else { format!(" `{example}` |") };
            text += format!("| `{form}` | {meaning} |{example}\n").as_str();
        }
    }
    assert_file(&Path::new(ROOT).join("docs/scripts.md"), &text);
}

/// Each example is run by `eval`, or if it is a hook, given to a token that is then put through its paces.
#[test]
fn each_function_has_an_example_that_runs() {
    const GIVEN: &str =
        r#"let unit = c3; let target = c4; let player = p1; let spot = d4; let units = tokens("my unit");"#;
    let mut scenarios = "game drill --blank\nput p1 scout c3\nput p1 scout b3\nput p2 scout c4\n".to_owned();
    scenarios += "put p1 scout in p1.deck\nput p1 scout in p1.deck\n";
    let (desk, mut hooks) = (Desk::empty(), String::new());
    for name in ["game.toml", "combat.rhai"] {
        desk.write(
            &format!("rules/drill/{name}"),
            std::fs::read(format!("{ROOT}/tests/api/drill/{name}")).unwrap(),
        );
    }
    desk.edit("rules/drill/game.toml", "[phases.play]", "[phases.play]\nsimultaneous = true");
    for (at, entry) in
        sandtable_engine::game::api_reference().iter().enumerate().filter(|(_, it)| it.form.contains('('))
    {
        let (name, example) =
            (entry.form.split('(').next().unwrap().replace("contains", " in "), entry.example);
        assert!(example.contains(&name), "{}", entry.form);
        scenarios += format!("scenario {}\n", entry.form).as_str();
        scenarios += match example.split(' ').next() {
            Some("fn") => {
                hooks += format!("[traits.t{at}]\nscript = '{example}'\n").as_str();
                let paces = r#"raise("damaged", c3, 1, ()); roll(6); c3.speed; c3.walk(route(c3), e3, 2)"#;
                format!("give c3 t{at}\ndice 1\neval {paces}\nexpect playing\n")
            }
            Some("for") => {
                assert!(desk.read("rules/drill/combat.rhai").contains(example));
                "together end ; end\nexpect game.turn > 1\n".to_owned()
            }
            _ => format!("eval {GIVEN} {example}\nexpect game.round = 1\n"),
        }
        .as_str();
    }
    desk.write("rules/drill/hooks.toml", hooks).write("all.scenario", scenarios);
    assert_eq!(
        desk.run("test all.scenario --coverage --json").succeeds().json()["coverage"]["drill"]["hooks"],
        serde_json::json!([])
    );
}
