//! What a game offers to packs: its events, queries, stats and procedures, each with an example.

use super::{Paint, text_with_rules, wrap};
use sandtable_engine::pack::{Function, Pick, Rules, StatType, printable};
use sandtable_engine::state::RoleId;
use serde_json::{Value as Json, json};

/// One thing that a pack can use.
pub struct Offer {
    pub name: String,
    pub roles: Vec<String>,
    pub text: String,
    pub example: String,
}

fn role_names(rules: &Rules, roles: &[RoleId]) -> Vec<String> {
    roles.iter().map(|role| rules.names.roles.name(role.index()).to_owned()).collect()
}

fn events(rules: &Rules) -> Vec<Offer> {
    let offer = |(event, name): (&sandtable_engine::pack::Event, &str)| {
        let roles = role_names(rules, &event.roles);
        let shown = roles.last().map_or("me".to_owned(), |role| format!("e.{role}"));
        let hook = if roles.first().is_some_and(|role| role != "player" && role != "round") {
            name.to_owned()
        } else {
            format!("any_{name}")
        };
        Offer {
            name: name.to_owned(),
            text: text_with_rules(&event.about),
            example: format!("fn after_{hook}(me, e) {{ print({shown}); }}"),
            roles,
        }
    };
    rules.events.iter().zip(rules.names.events.iter()).map(offer).collect()
}

fn queries(rules: &Rules) -> Vec<Offer> {
    let offer = |(query, name): (&sandtable_engine::pack::Query, &str)| {
        let example = match (query.sieve.pick, query.roles.is_empty()) {
            (Pick::Token | Pick::Card, _) => {
                format!("restrict.{name} = {{ by = \"any\", because = \"it cannot be chosen\" }}")
            }
            (Pick::Cell, false) => format!(
                "restrict.{name} = {{ of = \"adjacent to (enemy)\", because = \"an enemy is too near\" }}"
            ),
            _ => format!("fn restrict_any_{name}(me, q) {{ me.owner != game.player }}"),
        };
        Offer {
            name: name.to_owned(),
            roles: role_names(rules, &query.roles),
            text: text_with_rules(&query.about),
            example,
        }
    };
    rules.queries.iter().zip(rules.names.queries.iter()).map(offer).collect()
}

fn stats(rules: &Rules) -> Vec<Offer> {
    let offer = |(stat, name): (&sandtable_engine::pack::Stat, &str)| {
        let change = match (stat.kind, stat.words.first()) {
            (StatType::Number, _) => "+1".to_owned(),
            (StatType::Cells, _) => "- friendly".to_owned(),
            (StatType::Numbers, _) => "+ 1".to_owned(),
            (StatType::Flag, _) => "= true".to_owned(),
            (StatType::Card | StatType::Cards, _) => format!("= {}", rules.names.cards.iter().next()?),
            (StatType::Formation, _) => format!("= {}", rules.names.formations.iter().next()?),
            (StatType::Word | StatType::Words, word) => format!("= {}", word.map_or("word", |word| word)),
        };
        Some(Offer {
            name: name.to_owned(),
            roles: vec![],
            text: text_with_rules(&stat.about),
            example: format!("modify = {{ {name} = \"{change}\" }}"),
        })
    };
    rules.stats.iter().zip(rules.names.stats.iter()).filter_map(offer).collect()
}

/// The functions of the general scripts that are not hooks, with the comments beside them.
pub fn procedures(rules: &Rules) -> Vec<Offer> {
    let offer = |script: usize, function: &Function| {
        let line = rules.sources.locate(function.span)?.line;
        let lines: Vec<&str> = rules.scripts[script].source.text.lines().take(line).collect();
        let (header, above) = lines.split_last()?;
        let above = above.iter().rev().map_while(|line| line.trim().strip_prefix("//")).collect::<Vec<_>>();
        let beside = header.split_once("//").map(|(_, comment)| format!("({})", comment.trim()));
        let roles: Vec<String> = header
            .split(['(', ')'])
            .nth(1)?
            .split(',')
            .map(printable)
            .filter(|name| !name.is_empty())
            .collect();
        let name = format!("{}::{}", rules.names.modules.name(script), function.name);
        let text = printable(&above.into_iter().rev().chain(beside.as_deref()).collect::<Vec<_>>().join(" "));
        Some(Offer { example: format!("{name}({})", roles.join(", ")), name, roles, text })
    };
    let scripts = rules.traits.iter().filter(|it| it.is_general()).filter_map(|it| it.script);
    let functions = scripts
        .flat_map(|script| rules.scripts[script].functions.iter().map(move |&id| (script, &rules[id])));
    let plain = functions.filter(|(_, function)| {
        !function.name.starts_with("before_") && !function.name.starts_with("after_")
    });
    plain.filter_map(|(script, function)| offer(script, function)).collect()
}

pub fn list(rules: &Rules, paint: Paint) -> (String, Json) {
    let groups = [
        (
            "events",
            "A trait hears `before_EVENT` or `after_EVENT` when its bearer has the first role, `after_EVENT_as_ROLE` for another role, and `after_any_EVENT` as a bystander.",
            events(rules),
        ),
        (
            "queries",
            "`by` keeps the bearer from being chosen and `of` narrows its own choices. In script they are `forbid_QUERY` and `restrict_QUERY`, and `widen_QUERY` adds choices.",
            queries(rules),
        ),
        ("stats", "A trait changes these with `modify`, or in script with `modify_STAT`.", stats(rules)),
        ("procedures", "Any script can call these.", procedures(rules)),
    ];
    let (mut lines, mut value) = (Vec::new(), json!({}));
    for (group, advice, offers) in groups.into_iter().filter(|(_, _, offers)| !offers.is_empty()) {
        lines.push(format!("\n{}\n{}", paint.bold(&group.to_uppercase()), wrap(advice, 0)));
        for Offer { name, roles, text, example } in &offers {
            let roles = if roles.is_empty() { String::new() } else { format!("({})", roles.join(", ")) };
            lines.push(format!("  {}{roles}", paint.bold(name)));
            lines.extend((!text.is_empty()).then(|| wrap(text, 6)));
            lines.extend((group != "procedures").then(|| format!("      {}", paint.dim(example))));
        }
        value[group] = offers
            .iter()
            .map(|it| json!({ "name": it.name, "roles": it.roles, "text": it.text, "example": it.example }))
            .collect();
    }
    (lines.join("\n").trim_start().to_owned(), value)
}
