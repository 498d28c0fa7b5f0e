//! The rules themselves: `games`, `actions`, `rule` and `option`.

use crate::failure::{Failure, Result};
use crate::library::{Extras, Library};
use crate::reply::Reply;
use crate::show::{Paint, cards, table, text_with_rules, to_json};
use sandtable_engine::game::View;
use sandtable_engine::pack::{GameOption, Rules};
use sandtable_engine::text::did_you_mean;
use serde_json::{Map, Value as Json, json};

pub fn games(library: &Library) -> Reply {
    let games = library.games();
    let mut rows = Vec::new();
    for name in &games {
        let about = match library.load(name, &Extras::default()) {
            Ok(rules) => format!("{}. {}", rules.about.name, rules.about.text),
            Err(_) => format!("(has mistakes; `sandtable check {name}` lists them)"),
        };
        rows.push(vec![name.clone(), about]);
    }
    Reply::new(json!(games), table(&rows))
}

pub(super) fn actions(rules: &Rules, paint: Paint) -> Reply {
    let (text, value) = cards::actions(rules, paint, |_| true);
    Reply::new(value, text)
}

/// The rule with an id, or else those that mention a phrase.
pub(super) fn rule(rules: &Rules, phrase: &str, typed: &str, paint: Paint) -> Result<Reply> {
    let wanted = phrase.to_lowercase();
    let found: Vec<_> = match rules.names.rules.get(&wanted) {
        Some(index) => vec![&rules.rulebook[index]],
        None => rules.rulebook.iter().filter(|rule| rule.text.to_lowercase().contains(&wanted)).collect(),
    };
    if found.is_empty() {
        let hint = did_you_mean(&wanted, rules.rulebook.iter().map(|rule| &rule.name));
        return Err(Failure::new(format!("no rule is called, or mentions, `{typed}`; {hint}")));
    }
    let value: Json = found.iter().map(|rule| (rule.name.clone(), rule.text.clone())).collect();
    let paragraphs: Vec<String> = found
        .iter()
        .map(|rule| format!("{}\n{}", paint.bold(&rule.name), paint.wrap(&rule.text, 4)))
        .collect();
    Ok(Reply::new(value, paragraphs.join("\n")))
}

fn describe_option(option: &GameOption, paint: Paint) -> String {
    let mut values: Vec<String> = option.values.iter().map(GameOption::spell).collect();
    if option.any_number {
        values.push("or any number".to_owned());
    }
    format!(
        "{} = {}  {}\n{}",
        paint.bold(&option.about.name),
        GameOption::spell(&option.value),
        paint.dim(&format!("({})", values.join(", "))),
        paint.wrap(&text_with_rules(&option.about), 4)
    )
}

/// One option, or all.
pub(super) fn options(view: &View, name: Option<&str>, paint: Paint) -> Result<Reply> {
    let rules = view.rules();
    let options = match name {
        Some(name) => std::slice::from_ref(&rules.options[rules.names.options.find(name, None)?]),
        None => &rules.options[..],
    };
    let mut values = Map::new();
    let mut paragraphs = Vec::new();
    for option in options {
        values.insert(option.about.name.clone(), to_json(view.speaker(), &option.value));
        paragraphs.push(describe_option(option, paint));
    }
    Ok(Reply::new(values, paragraphs.join("\n")))
}
