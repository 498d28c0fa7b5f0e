//! The manual says what the product does.

use crate::support::{Desk, ROOT, assert_file, library};
use sandtable_engine::game::{ApiEntry, api_reference};
use sandtable_workbench::library::Extras;
use serde_json::json;
use std::path::Path;

/// The scenarios in `tests/api` that hold the examples of the script API.
const EXAMPLES: [&str; 5] = ["examples", "ground", "shapes", "stacks", "turns"];

fn read(path: &str) -> String {
    std::fs::read_to_string(Path::new(ROOT).join(path)).unwrap().replace("\r\n", "\n")
}

#[test]
fn each_games_page_has_every_rule_by_id() {
    for game in ["attrition", "wild-spaces", "wartime", "lanternfall", "bridgehead", "barrow"] {
        let page = read(&format!("docs/{game}.md"));
        for rule in &library().load(game, &Extras::default()).unwrap().rulebook {
            let line = format!("- **{}** {}\n", rule.name, rule.text);
            assert!(page.contains(&line), "{game}.md lacks {}", rule.name);
        }
    }
}

#[test]
fn the_script_reference_is_made_from_the_code() {
    const MARK: &str = "<!-- The rest is made from the code: UPDATE=1 cargo test docs -->\n";
    let mut page = read("docs/scripts.md").split(MARK).next().unwrap().to_owned() + MARK;
    for group in api_reference().chunk_by(|a, b| a.group == b.group) {
        page.push_str(&reference_section(group));
    }
    assert_file(&Path::new(ROOT).join("docs/scripts.md"), &page);
}

fn reference_section(entries: &[ApiEntry]) -> String {
    let escape = |cell: &str| cell.replace('|', "\\|");
    let mut section = format!("\n## {}\n\n", entries[0].group);
    if entries[0].example.is_empty() {
        section.push_str("| Form | Meaning |\n|---|---|\n");
    } else {
        section.push_str("| Form | Meaning | Example |\n|---|---|---|\n");
    }
    for entry in entries {
        section.push_str(&format!("| `{}` | {} |", escape(&entry.form), escape(entry.text)));
        if !entry.example.is_empty() {
            section.push_str(&format!(" `{}` |", escape(entry.example)));
        }
        section.push('\n');
    }
    section
}

#[test]
fn each_function_has_a_scenario_that_expects_the_result_of_its_example() {
    let scenarios = EXAMPLES.map(|name| read(&format!("tests/api/{name}.scenario"))).concat();
    for entry in api_reference() {
        let Some((name, _)) = entry.form.split_once('(') else { continue };
        let form = &entry.form;
        let written = if name == "contains" { " in " } else { name };
        assert!(entry.example.contains(written), "the example of `{form}` does not use it");

        let lines = scenario_lines(&scenarios, form);
        assert!(!lines.is_empty(), "tests/api has no scenario titled `{form}`");
        assert!(
            lines.iter().any(|line| line.contains(entry.example)),
            "the scenario `{form}` lacks the example `{}`",
            entry.example
        );
        let mut from_its_use = lines.iter().skip_while(|line| !uses_example(line, entry.example));
        assert!(
            from_its_use.any(|line| line.starts_with("expect ")),
            "the scenario `{form}` must run its example, and then expect the result"
        );
    }
}

/// The lines of the scenario with a title, or none if there is no such scenario.
fn scenario_lines<'a>(scenarios: &'a str, title: &str) -> Vec<&'a str> {
    let heading = format!("scenario {title}");
    let after_heading = scenarios.lines().skip_while(|line| *line != heading).skip(1);
    after_heading.take_while(|line| !line.starts_with("scenario ")).collect()
}

/// Whether a line of a scenario brings an example into play. A hook cannot be typed, so it is given as a
/// trait; the loop over orders is in the game's own script, which `together` runs.
fn uses_example(line: &str, example: &str) -> bool {
    let words: Vec<&str> = line.split(' ').collect();
    match words[..] {
        ["#", ..] | ["expect", "error", ..] => false,
        ["give", _, name] => {
            read("tests/api/examples.toml").contains(&format!("\n{name}.script = '{example}'\n"))
        }
        ["together", ..] => read("tests/api/drill/combat.rhai").contains(example),
        _ => line.contains(example),
    }
}

#[test]
fn the_examples_give_their_results_and_every_hook_among_them_runs() {
    let results = Desk::empty()
        .run(&format!("test \"{ROOT}/tests/api/examples.scenario\" --coverage --json"))
        .succeeds()
        .json();
    assert_eq!(results["coverage"]["drill"]["hooks"], json!([]));
}
