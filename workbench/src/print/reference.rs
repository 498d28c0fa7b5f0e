//! The pages that say how the game is played, from its own texts.

use super::layout::Paragraph;
use super::table_row::TableRow;
use crate::show::count;
use sandtable_engine::pack::{
    About, GameOption, Phase, Rules, StageRules, Table, Takers, Trait, TurnOrder, Until,
};

/// The most columns of a table that fit side by side, besides the labels of its rows.
const MOST_COLUMNS: usize = 8;

pub struct Section {
    pub heading: String,
    pub paragraphs: Vec<Paragraph>,
    /// A table, which comes after the paragraphs.
    pub rows: Vec<TableRow>,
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
    if phase.is_secret {
        sentences.push("Each player chooses one in secret, and then all are revealed.".to_owned());
    }
    if let Some(limit) = phase.limit {
        sentences.push(format!("It closes after {}.", count(limit as usize, "action")));
    }
    if let Some(time) = phase.takes {
        sentences.push(format!("It takes {time} on the clock."));
    }
    Paragraph::new(format!("{}:", phase.about.name), sentences.join(" ").trim())
}

/// Who has a stage's turns, in what order, and for how long. Empty if it has none.
fn order_of_play(stage: &StageRules) -> String {
    let who = match &stage.takers {
        Takers::Players => "Each player has".to_owned(),
        Takers::Tokens(selector) => format!("Each token that fits \"{}\" has", selector.text),
        Takers::Everyone => "All the players share".to_owned(),
        Takers::Nobody => return String::new(),
    };
    let turns = match stage.turns {
        Some(turns) if stage.until.is_some() => format!("up to {}", count(turns as usize, "turn")),
        Some(turns) => count(turns as usize, "turn"),
        None => "turns".to_owned(),
    };
    let initiative = match stage.initiative {
        Some(_) if stage.is_lowest_first => ", from the lowest initiative up",
        Some(_) => ", from the highest initiative down",
        None => "",
    };
    let order = match stage.order {
        TurnOrder::Forward => "",
        TurnOrder::Backward => ", in reverse order",
        TurnOrder::Snake => ", reversing the order each time round",
    };
    let until = match stage.until {
        Some(Until::AllHavePassed) => ", until all have passed. Whoever passes has no more turns",
        Some(Until::AllPassInARow) => ", until all pass in a row",
        Some(Until::NobodyCanAct) => ", until nobody can act",
        None => "",
    };
    format!("{who} {turns}{initiative}{order}{until}.")
}

/// The stages that happen once, or else those of a round, each followed by its phases.
fn stage_entries(rules: &Rules, is_once: bool) -> Vec<Paragraph> {
    let mut entries = Vec::new();
    for stage in rules.stages.iter().filter(|stage| stage.is_once == is_once) {
        let text = format!("{} {}", stage.about.text.replace('`', ""), order_of_play(stage));
        let mut entry = Paragraph::new(format!("{}:", stage.about.name), text.trim());
        let mut phases: Vec<Paragraph> =
            stage.phases.iter().map(|&id| phase_entry(rules, &rules[id])).collect();
        if phases.len() == 1 && phases[0].lead == entry.lead {
            entry.text = format!("{} {}", entry.text, phases.remove(0).text);
        }
        entries.push(entry);
        entries.extend(phases);
    }
    entries
}

/// A table that is too wide is printed in parts, one under another.
fn table_section(table: &Table) -> Section {
    let lines = table.lines();
    let has_heading = !table.columns.is_empty() || !table.corner.is_empty();
    let mut rows = Vec::new();
    for first in (1..lines[0].len()).step_by(MOST_COLUMNS) {
        for (number, line) in lines.iter().enumerate().skip(usize::from(!has_heading)) {
            let mut cells = vec![line[0].clone()];
            cells.extend(line.iter().skip(first).take(MOST_COLUMNS).cloned());
            rows.push(TableRow { cells, is_heading: number == 0 });
        }
    }
    Section { heading: table.about.name.clone(), paragraphs: vec![entry("", &table.about)], rows }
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
    let section = |heading: &str, paragraphs: Vec<Paragraph>| Section {
        heading: heading.to_owned(),
        paragraphs,
        rows: vec![],
    };
    let phases = rules.phases.iter().filter(|_| rules.stages.is_empty());
    let actions = rules.actions.iter().filter(|action| !action.about.text.is_empty());
    let zones = rules.zones.iter().filter(|zone| !zone.cells.is_empty() && !zone.about.text.is_empty());
    let mut sections = vec![
        section(&rules.about.name, vec![entry("", &rules.about)]),
        section("How it ends", trait_entries(rules, Trait::is_victory)),
        section("Before the first round", stage_entries(rules, true)),
        section("A round", stage_entries(rules, false)),
        section("A turn", phases.map(|phase| phase_entry(rules, phase)).collect()),
        section("Actions", actions.map(|action| named_entry(&action.about)).collect()),
        section("Always in force", trait_entries(rules, Trait::is_listable)),
        section("Ground", zones.map(|zone| named_entry(&zone.about)).collect()),
        section("Timers", timer_entries(rules)),
        section("Options", rules.options.iter().map(option_entry).collect()),
        section("Rules", rules.rulebook.iter().map(|rule| entry(&rule.name, rule)).collect()),
    ];
    sections.retain(|section| !section.paragraphs.is_empty());
    sections.extend(rules.tables.iter().map(table_section));
    sections
}
