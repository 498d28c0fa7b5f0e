//! The manual says what the product does.

use crate::support::{Desk, ROOT, assert_file, library};
use sandtable::files::Extras;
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
        text += &format!("\n## {}\n\n| Form | Meaning |\n|---|---|\n", group[0].group);
        text.extend(
            group.iter().map(|it| {
                format!("| `{}` | {} |\n", it.form.replace('|', "\\|"), it.text.replace('|', "\\|"))
            }),
        );
    }
    assert_file(&Path::new(ROOT).join("docs/scripts.md"), &text);
}

#[test]
fn the_scenario_in_the_manual_passes() {
    let (desk, text) = (Desk::new(), page("scenarios.md"));
    desk.write("a.scenario", text.split("```scenario\n").nth(1).unwrap().split("```").next().unwrap());
    assert_eq!(desk.run("test a.scenario --json").succeeds().json()["passed"], 1);
}
