//! Results as text for a terminal.

use super::results::Results;
use super::section::Section;
use super::settings::Study;
use crate::show::{Paint, table, wrap};

const KEY: &str = "Brackets are 95% intervals. A score counts a win as 1 and a draw as a half.";

impl Results {
    pub fn text(&self, paint: Paint) -> String {
        let mut paragraphs = vec![format!("{}\n{}", paint.bold(&self.heading()), wrap(&self.bots_note(), 0))];
        if self.settings.study != Study::Sim {
            // The title is too long to head the first column.
            let mut scores = self.scores();
            paragraphs.push(paint.bold(&std::mem::take(&mut scores.title)));
            add_sections(&mut paragraphs, [scores], paint);
        } else if let Some((version, tally)) = self.versions().next()
            && tally.finished() > 0
        {
            add_sections(&mut paragraphs, self.standings(tally), paint);
            paragraphs.push(wrap(&self.length_note(tally), 0));
            add_sections(&mut paragraphs, version.usage_sections(tally), paint);
        }
        for caution in self.cautions() {
            paragraphs.push(wrap(&caution, 0));
        }
        if let Some(verdict) = self.verdict() {
            paragraphs.push(wrap(&verdict, 0));
        }
        let actions: u64 = self.tallies.iter().map(|tally| tally.actions).sum();
        paragraphs.push(paint.dim(&format!("{KEY}\n{actions} actions in {:.2} s", self.seconds)));
        paragraphs.join("\n\n")
    }
}

fn add_sections(paragraphs: &mut Vec<String>, sections: impl IntoIterator<Item = Section>, paint: Paint) {
    paragraphs.extend(sections.into_iter().filter_map(|section| section_text(section, paint)));
}

/// A section, with its title at the head of the first column. One with no rows and no note is left out.
fn section_text(section: Section, paint: Paint) -> Option<String> {
    let mut headings = vec![section.title.clone()];
    headings.extend(section.columns.into_iter().skip(1));
    let mut rows = vec![headings];
    for mut row in section.rows {
        if let Some(name) = row.cells.first_mut() {
            name.insert_str(0, "  ");
        }
        rows.push(row.cells);
    }
    let text = table(&rows);
    let (head, body) = text.split_once('\n').unwrap_or((&section.title, ""));

    let mut parts = vec![body.to_owned(), wrap(&section.note, 2)];
    parts.retain(|part| !part.is_empty());
    if parts.is_empty() { None } else { Some(format!("{}\n{}", paint.bold(head), parts.join("\n"))) }
}
