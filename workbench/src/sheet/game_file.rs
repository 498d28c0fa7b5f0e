//! Writes the game.toml of a game that is made from a sheet, with a comment on each thing that was decided.

use super::columns::Column;
use super::file::SheetFile;
use super::new_stat::is_plain_number;
use super::plan::{Plan, Role};
use super::quoting::{toml_key, toml_text};
use super::source::PLAIN_KIND;
use super::survey::{Sample, Survey};
use super::words::{composed, folded, signed_slug};
use crate::failure::Result;
use sandtable_engine::pack::{StatType, is_selector_word, printable};
use sandtable_engine::text::capitalised;

/// How many of the cards whose ids are not their names are listed.
const MOST_RENAMED: usize = 50;

/// How many characters of a cell are quoted.
const MOST_QUOTED: usize = 24;

const OPENING: &str = "\
# This game was made from a sheet, and its cards are still there: save that file, and the game changes.
# The comments say what was made of each column. All of it is yours to change.
";

const COLUMNS: &str = "\
# What each column is: a stat, or \"name\", \"text\", \"copies\" or \"picture\". \"-\" leaves one out.
# For a column that you add to the sheet, add a line under [stats] that has its heading as the `name`.
";

const STATS: &str = "\
# A stat is a figure on a card. One of the type \"text\" prints as it is typed: `4+`, `1.5` or a paragraph.
# With `printed = false` it is left off the printed cards.
";

const ASSUMED_ENCODING: &str = "\
# It is not UTF-8, so it is taken to be Windows-1252. To settle that, take off the `#` and name the right one.
# encoding = \"windows-1252\"
";

const RENAMED: &str = "\
# Commands and rules call a card by its id. These could not simply have their names as that:
";

const TO_PLAY: &str = "\
# So far these are cards to list and to print. To play with them, take the `#` off the lines below.
#
# [maps.board]
# size = [8, 8]
#
# [phases.play]
#
# [actions.end]
# text = \"End your turn.\"
# ends_phase = true
#
# [piles]
# deck = { shared = true, shuffled = true, copies_of = \"any\" }
#
# [victories.time]
# text = \"After ten rounds it is a draw.\"
# script = 'fn after_round_ended() { if game.round >= 10 { end_in_draw(\"time is up\"); } }'
";

/// What a new game is to be called, and how it is to name its sheet.
pub struct GameOrder<'a> {
    pub title: &'a str,
    /// The sheet's path from the game's folder.
    pub file: &'a str,
    pub encoding: Option<&'a str>,
    /// The headings that the designer has given a key.
    pub columns: &'a [(String, String)],
}

pub struct GameFile {
    /// All but the end, which [`GameFile::text`] adds.
    start: String,
    pub decisions: Vec<Decision>,
    /// The headings of the columns that are left out for holding only dates.
    pub dated: Vec<String>,
}

/// What was made of one column.
#[derive(serde::Serialize)]
pub struct Decision {
    pub heading: String,
    pub key: String,
    pub meaning: String,
}

fn meaning_of_key(key: Column) -> &'static str {
    match key {
        Column::Id => "what each card is called in commands and rules",
        Column::Name => "each card's name",
        Column::Copies => "how many there are of each card, to deal and to print",
        Column::Kind => "each card's kind",
        Column::Faction => "each card's faction",
        Column::Keywords => "each card's keywords",
        Column::Size => "how many cells each card's token covers",
        Column::Symbol => "the character that draws each card",
        Column::Picture => "the file of each card's picture",
        _ => "each card's text",
    }
}

/// Names the cell that made text of a column which looks like one of numbers.
fn why_text(sample: &Sample) -> String {
    let Some((place, text)) = &sample.first_other else { return String::new() };
    let numbers = sample.values.iter().filter(|value| is_plain_number(value)).count();
    let is_a_figure = text.starts_with(|first: char| first.is_ascii_digit());
    if numbers == 0 || (numbers * 2 < sample.values.len() && !is_a_figure) {
        return String::new();
    }
    let start: String = text.chars().take(MOST_QUOTED).collect();
    format!(", since `{}` in cell {place} is not a plain whole number", printable(&start))
}

fn decision(sample: &Sample, role: &Role) -> Decision {
    let mut key = "-".to_owned();
    let meaning = match role {
        Role::Key(column) => {
            key = column.headings()[0].to_owned();
            meaning_of_key(*column).to_owned()
        }
        Role::LeftOut(why) => format!("left out, since {why}"),
        Role::Dates => "left out, since it holds only dates".to_owned(),
        Role::Stat(stat) => {
            key.clone_from(&stat.id);
            let printed = if stat.is_printed { "" } else { "; not printed" };
            let renamed =
                stat.renaming.as_ref().map(|why| format!("; renamed, since {why}")).unwrap_or_default();
            let why = if matches!(stat.kind, StatType::Text) { why_text(sample) } else { String::new() };
            format!("a stat: {}{why}{printed}{renamed}", stat.type_words().1)
        }
    };
    Decision { heading: sample.label.clone(), key, meaning }
}

/// A line for each kind or faction that a column gives.
fn groups(plan: &Plan, key: Column) -> Vec<(String, String)> {
    let stats = plan.stats();
    let mut lines = Vec::new();
    for value in plan.values_of(key) {
        let mut id = signed_slug(value);
        let mut comment = String::new();
        if is_selector_word(&id) || stats.iter().any(|stat| stat.id == id) {
            comment = format!("    # renamed, since `{id}` means something else");
            id = format!("{id}_{}", key.headings()[0]);
        }
        let name = toml_text(&capitalised(&composed(&printable(value))));
        let line = format!("{} = {{ name = {name} }}{comment}\n", toml_key(&id));
        lines.push((id, line));
    }
    lines
}

fn sheet_section(plan: &Plan, sheet: &SheetFile, order: &GameOrder<'_>) -> String {
    let mut text = format!("[sheets.cards]\nfile = {}\n", toml_text(order.file));
    if let Some(encoding) = order.encoding {
        text.push_str(&format!("encoding = {}\n", toml_text(encoding)));
    } else if sheet.is_encoding_assumed() {
        text.push_str(ASSUMED_ENCODING);
    }
    if plan.is_numbered {
        text.push_str(
            "numbered = true    # no column holds names, so the cards are Card 1, Card 2 and so on\n",
        );
    }
    text
}

impl GameFile {
    pub fn new(sheet: &SheetFile, order: &GameOrder<'_>) -> Result<GameFile> {
        let chosen = order.columns.iter().find(|(_, key)| folded(key) == "name");
        let survey = Survey::of(sheet, chosen.map(|(heading, _)| heading.as_str()))?;
        let plan = Plan::new(survey, order.columns, sheet.front_end)?;
        let decisions: Vec<Decision> =
            plan.columns.iter().map(|(sample, role)| decision(sample, role)).collect();

        let mut text = format!("{OPENING}\n[game]\nname = {}\nformat = 2\n\n", toml_text(order.title));
        text.push_str(&sheet_section(&plan, sheet, order));
        text.push_str(&format!("\n{COLUMNS}[sheets.cards.columns]\n"));
        for Decision { heading, key, meaning } in &decisions {
            text.push_str(&format!("{} = {}    # {meaning}\n", toml_key(heading), toml_text(key)));
        }
        text.push_str(&format!("\n{STATS}[stats]\n"));
        for stat in plan.stats() {
            text.push_str(&format!("{} = {}\n", toml_key(&stat.id), stat.definition()));
        }
        text.push_str("\n[kinds]\n");
        let kinds = groups(&plan, Column::Kind);
        if kinds.iter().all(|(id, _)| id != PLAIN_KIND) {
            text.push_str(&format!("{PLAIN_KIND} = {{}}    # for a row that gives no kind\n"));
        }
        text.extend(kinds.into_iter().map(|(_, line)| line));
        let factions = groups(&plan, Column::Faction);
        if !factions.is_empty() {
            text.push_str("\n[factions]\n");
            text.extend(factions.into_iter().map(|(_, line)| line));
        }
        let dated = plan.columns.iter().filter(|(_, role)| matches!(role, Role::Dates));
        Ok(GameFile {
            start: text,
            decisions,
            dated: dated.map(|(sample, _)| sample.label.clone()).collect(),
        })
    }

    /// `renamed` is each name that has an id which its reader would not guess, with that id.
    pub fn text(&self, renamed: &[(String, String)]) -> String {
        let mut text = self.start.clone();
        if !renamed.is_empty() {
            text.push('\n');
            text.push_str(RENAMED);
        }
        for (name, id) in renamed.iter().take(MOST_RENAMED) {
            text.push_str(&format!("#   {} is {id}\n", printable(name)));
        }
        if renamed.len() > MOST_RENAMED {
            text.push_str(&format!(
                "#   and {} more, which `sandtable cards` lists\n",
                renamed.len() - MOST_RENAMED
            ));
        }
        format!("{text}\n{TO_PLAY}")
    }
}
