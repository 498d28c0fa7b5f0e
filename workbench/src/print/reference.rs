//! The pages that say how the game is played, from its own texts.

use super::layout::Paragraph;
use crate::show::count;
use sandtable_engine::pack::{About, GameOption, Phase, Rules, Trait};

pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<Paragraph>,
}

fn entry(lead: &str, about: &About) -> Paragraph {
    Paragraph::new(lead, about.text.replace('`', ""))
}

fn named_entry(about: &About) -> Paragraph {
    let colon = if about.text.is_empty() { "" } else { ":" };
    entry(&format!("{}{colon}", about.name), about)
}

fn phase_entry(rules: &Rules, phase: &Phase) -> Paragraph {
    let mut actions: Vec<&str> = phase.actions.iter().map(|&id| rules[id].about.name.as_str()).collect();
    actions.sort_unstable();
    actions.dedup();
    let mut sentences = vec![phase.about.text.clone()];
    if !actions.is_empty() {
        sentences.push(format!("Actions: {}.", actions.join(", ")));
    }
    if let Some(limit) = phase.limit {
        sentences.push(format!("It closes after {}.", count(limit as usize, "action")));
    }
    if let Some(time) = phase.takes {
        sentences.push(format!("It takes {time} on the clock."));
    }
    Paragraph::new(format!("{}:", phase.about.name), sentences.join(" ").trim())
}

/// Those of the game's and the players' traits that `is_wanted` takes.
fn trait_entries(rules: &Rules, is_wanted: impl Fn(&Trait) -> bool) -> Vec<Paragraph> {
    let mut entries = Vec::new();
    for attachment in rules.game_traits.iter().chain(&rules.player_traits) {
        let definition = &rules[attachment.id];
        if is_wanted(definition) {
            entries.push(named_entry(&definition.about));
        }
    }
    entries
}

fn timer_entries(rules: &Rules) -> Vec<Paragraph> {
    let mut entries = Vec::new();
    for timer in &rules.map.timers {
        let lead = match timer.owner {
            Some(owner) => format!("{}'s {}", rules[owner].name, timer.name),
            None => timer.name.to_string(),
        };
        let length = timer.length.to_string();
        let is_named_by_length = length == *timer.name;
        entries.push(Paragraph::new(lead, if is_named_by_length { String::new() } else { length }));
    }
    entries
}

fn option_entry(option: &GameOption) -> Paragraph {
    entry(&format!("{} = {}:", option.about.name, GameOption::spell(&option.value)), &option.about)
}

/// The sections that have anything in them.
pub fn sections(rules: &Rules) -> Vec<Section> {
    let section =
        |heading: &str, paragraphs: Vec<Paragraph>| Section { heading: heading.to_owned(), paragraphs };
    let actions = rules.actions.iter().filter(|action| !action.about.text.is_empty());
    let zones = rules.zones.iter().filter(|zone| !zone.cells.is_empty() && !zone.about.text.is_empty());
    let mut sections = vec![
        section(&rules.about.name, vec![entry("", &rules.about)]),
        section("How it ends", trait_entries(rules, Trait::is_victory)),
        section("A turn", rules.phases.iter().map(|phase| phase_entry(rules, phase)).collect()),
        section("Actions", actions.map(|action| named_entry(&action.about)).collect()),
        section("Always in force", trait_entries(rules, Trait::is_listable)),
        section("Ground", zones.map(|zone| named_entry(&zone.about)).collect()),
        section("Timers", timer_entries(rules)),
        section("Options", rules.options.iter().map(option_entry).collect()),
        section("Rules", rules.rulebook.iter().map(|rule| entry(&rule.name, rule)).collect()),
    ];
    sections.retain(|section| !section.paragraphs.is_empty());
    sections
}
