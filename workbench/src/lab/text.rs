//! Results as text for a terminal.

use super::results::Results;
use super::section::Section;
use super::settings::Study;
use crate::show::{Paint, table, wrap};

const KEY: &str = "Brackets are 95% intervals. A score counts a win as 1 and a draw as a half.";

impl Results {
    pub fn text(&self, paint: Paint) -> String {
        let rules = wrap(&self.rules_note(), 0);
        let heading = format!("{}\n{rules}\n{}", paint.bold(&self.heading()), wrap(&self.bots_note(), 0));
        let verdict = paint.bold(&wrap(&self.verdict(), 0));
        let mut paragraphs = Vec::new();
        if self.settings.study == Study::Sim {
            paragraphs.push(verdict);
            paragraphs.extend(self.doubts());
            paragraphs.push(heading);
            self.add_figures(&mut paragraphs, paint);
        } else {
            paragraphs.push(heading);
            // The title is too long to head the first column.
            let mut scores = self.scores();
            paragraphs.push(paint.bold(&std::mem::take(&mut scores.title)));
            add_sections(&mut paragraphs, [scores], paint);
            paragraphs.push(verdict);
            paragraphs.extend(self.doubts());
        }
        paragraphs.extend(self.saves.as_ref().and_then(|saves| saves.notes_text(paint)));
        let actions: u64 = self.tallies.iter().map(|tally| tally.actions).sum();
        paragraphs.push(paint.dim(&format!("{KEY}\n{actions} actions in {:.2} s", self.seconds)));
        paragraphs.join("\n\n")
    }

    /// The paragraphs that qualify the verdict: the warnings, and what was checked.
    fn doubts(&self) -> Vec<String> {
        let mut paragraphs: Vec<String> =
            self.warnings().iter().map(|warning| wrap(&format!("Warning: {}", warning.text), 0)).collect();
        paragraphs.extend(self.checks_note().map(|note| wrap(&note.text, 0)));
        paragraphs
    }

    /// Adds all that is known of the first version of the rules.
    fn add_figures(&self, paragraphs: &mut Vec<String>, paint: Paint) {
        if let Some((version, tally)) = self.versions().next()
            && tally.finished() > 0
        {
            add_sections(paragraphs, self.standings(tally), paint);
            paragraphs.push(wrap(&self.length_note(tally), 0));
            add_sections(paragraphs, version.usage_sections(tally), paint);
        }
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
