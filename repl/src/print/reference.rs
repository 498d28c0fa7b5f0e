//! The pages that say how the game is played, from its own texts.

use super::text::Paragraph;
use crate::view::count;
use sandtable_engine::pack::{About, GameOption, Rules};

/// Each heading with what goes under it.
pub fn sections(rules: &Rules) -> Vec<(String, Vec<Paragraph>)> {
    let entry = |lead: &str, about: &About| Paragraph::new(lead, about.text.replace('`', ""));
    let named = |about: &About| {
        entry(&format!("{}{}", about.name, if about.text.is_empty() { "" } else { ":" }), about)
    };
    let phases = rules.phases.iter().map(|phase| {
        let mut actions: Vec<&str> = phase.actions.iter().map(|&id| &*rules[id].about.name).collect();
        actions.sort_unstable();
        actions.dedup();
        let facts = [
            (!actions.is_empty()).then(|| format!("Actions: {}.", actions.join(", "))),
            phase.limit.map(|limit| format!("It closes after {}.", count(limit as usize, "action"))),
            phase.takes.map(|time| format!("It takes {time} on the clock.")),
        ];
        let text: Vec<String> =
            [phase.about.text.clone()].into_iter().chain(facts.into_iter().flatten()).collect();
        Paragraph::new(format!("{}:", phase.about.name), text.join(" ").trim())
    });
    let actions = rules.actions.iter().filter(|action| !action.about.text.is_empty());
    let timers = rules.map.timers.iter().map(|timer| {
        let owner = timer.owner.map_or(String::new(), |owner| format!("{}'s ", rules[owner].name));
        let length = Some(timer.length.to_string()).filter(|length| *length != *timer.name);
        Paragraph::new(format!("{owner}{}", timer.name), length.unwrap_or_default())
    });
    let standing = || rules.game_traits.iter().chain(&rules.player_traits).map(|it| &rules[it.id]);
    let zones = rules.zones.iter().filter(|zone| !zone.cells.is_empty() && !zone.about.text.is_empty());
    let options = rules
        .options
        .iter()
        .map(|it| entry(&format!("{} = {}:", it.about.name, GameOption::spell(&it.value)), &it.about));
    let all: [(&str, Vec<Paragraph>); 9] = [
        (&rules.about.name, vec![entry("", &rules.about)]),
        ("How it ends", standing().filter(|it| it.is_victory()).map(|it| named(&it.about)).collect()),
        ("A turn", phases.collect()),
        ("Actions", actions.map(|action| named(&action.about)).collect()),
        ("Always in force", standing().filter(|it| it.is_listable()).map(|it| named(&it.about)).collect()),
        ("Ground", zones.map(|zone| named(&zone.about)).collect()),
        ("Timers", timers.collect()),
        ("Options", options.collect()),
        ("Rules", rules.rulebook.iter().map(|rule| entry(&rule.name, rule)).collect()),
    ];
    all.into_iter()
        .filter(|(_, paragraphs)| !paragraphs.is_empty())
        .map(|(heading, paragraphs)| (heading.to_owned(), paragraphs))
        .collect()
}
