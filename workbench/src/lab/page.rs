//! `--report`: results as one page that needs no other file and runs no script.

use super::chart::{self, SweepPoint};
use super::remedy::Remedy;
use super::results::Results;
use super::section::{Section, SectionRow};
use super::settings::Study;
use super::version::Version;
use crate::files::REPORT_START;
use crate::host::FrontEnd;
use html_escape::{encode_double_quoted_attribute, encode_text as escaped};
use sandtable_engine::playtest::Tally;
use serde_json::json;

const KEY: &str = "Brackets and whiskers are 95% intervals, and a dashed line marks an even game. \
                   A score counts a win as 1 and a draw as a half.";

impl Results {
    pub fn page(&self, front_end: FrontEnd) -> String {
        self.clone().worded_for(front_end).html()
    }

    /// A paragraph that bears on the answer. The Lab panel knows these by their list of remedies.
    fn paragraph(&self, class: &str, text: &str, remedies: impl IntoIterator<Item = Remedy>) -> String {
        if self.front_end == FrontEnd::Terminal || text.is_empty() {
            return element("p", class, text);
        }
        let remedies: Vec<Remedy> = remedies.into_iter().collect();
        let remedies = json!(remedies).to_string();
        let remedies = encode_double_quoted_attribute(&remedies);
        format!("<p class=\"{class}\" data-remedies=\"{remedies}\">{}</p>\n", escaped(text))
    }

    fn opening_paragraphs(&self) -> String {
        let mut parts = vec![self.paragraph("verdict", &self.verdict(), self.verdict_remedy())];
        for warning in self.warnings() {
            parts.push(self.paragraph("caution", &warning.text, self.remedy_for(warning.kind)));
        }
        let checks = self.checks_note().unwrap_or_default();
        parts.push(self.paragraph("note", &checks.text, checks.remedies));
        parts.push(element("p", "note", &self.rules_note()));
        parts.push(if self.saves.is_some() {
            element("p", "note", &self.bots_note())
        } else if self.settings.searches {
            self.paragraph("note", &self.bots_note(), None)
        } else {
            self.paragraph("note", &self.bots_note(), [Remedy::PlayBots("smart".to_owned())])
        });
        parts.concat()
    }

    fn html(&self) -> String {
        let heading = self.heading();
        let mut parts = vec![element("h1", "title", &heading), self.opening_paragraphs()];
        if self.settings.study != Study::Sim {
            parts.push(section_html(&self.scores()));
        }
        if let Study::Sweep { subject, .. } = &self.settings.study {
            parts.push(self.sweep_chart(subject));
        }
        for (index, (version, tally)) in self.versions().enumerate() {
            if tally.finished() > 0 {
                parts.push(self.version_html(index, version, tally));
            }
        }
        parts.extend(self.saves.as_ref().map(|saves| section_html(&saves.notes_section())));
        parts.push(element("footer", "note", KEY));
        document(&heading, &parts.concat())
    }

    fn sweep_chart(&self, subject: &str) -> String {
        let mut points = Vec::new();
        for (version, tally) in self.versions() {
            let is_present = self.settings.is_present(version);
            points.push(SweepPoint { value: &version.label, score: tally.contender.score(), is_present });
        }
        chart::curve(&points, self.even_score(), self.nearest_even(), subject)
    }

    /// One version's figures. Where there are several, all but the one of most interest are folded away.
    fn version_html(&self, index: usize, version: &Version, tally: &Tally) -> String {
        let details = self.details(version, tally);
        let label = &version.label;
        match &self.settings.study {
            Study::Sim => details,
            Study::Compare => {
                let is_changed = index == 1;
                folding(&format!("The game {label}"), &details, is_changed)
            }
            Study::Sweep { subject, .. } => {
                let is_nearest_even = index == self.nearest_even().unwrap_or(0);
                folding(&format!("The game with {subject}={label}"), &details, is_nearest_even)
            }
        }
    }

    fn details(&self, version: &Version, tally: &Tally) -> String {
        let mut parts: Vec<String> = self.standings(tally).iter().map(section_html).collect();
        parts.push(element("h3", "title", "Game length"));
        parts.push(element("p", "note", &self.length_note(tally)));
        parts.push(chart::histogram(&tally.lengths, &self.settings.unit));
        parts.extend(version.usage_sections(tally).iter().map(section_html));
        parts.push(element("h3", "title", "The board"));
        parts.push(element("p", "note", "The darker a cell, the more actions were aimed at it."));
        parts.push(chart::heat_map(version, &tally.cells));
        parts.concat()
    }
}

fn document(title: &str, body: &str) -> String {
    let title = escaped(title);
    let style = include_str!("page.css");
    format!(
        "{REPORT_START}<title>{title}</title>\n<style>\n{style}</style>\n</head>\n\
         <body>\n{body}</body>\n</html>\n"
    )
}

/// An element that holds some text, or nothing if the text is empty.
fn element(name: &str, class: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    format!("<{name} class=\"{class}\">{}</{name}>\n", escaped(text))
}

fn folding(title: &str, html: &str, is_open: bool) -> String {
    let open = if is_open { " open" } else { "" };
    format!("<details{open}>{}{html}</details>\n", element("summary", "title", title))
}

/// A section, or nothing if it has no rows and no note.
fn section_html(section: &Section) -> String {
    if section.rows.is_empty() && section.note.is_empty() {
        return String::new();
    }
    let table = if section.rows.is_empty() { String::new() } else { table_html(section) };
    [element("h3", "title", &section.title), table, element("p", "note", &section.note)].concat()
}

fn table_html(section: &Section) -> String {
    let chart_heading = if section.rows.iter().all(|row| row.share.is_none()) {
        ""
    } else if section.even_score.is_some() {
        "score"
    } else {
        "share of games"
    };
    let mut headings: String = section.columns.iter().map(|name| column_heading(name)).collect();
    headings.push_str(&column_heading(chart_heading));
    let rows: String = section.rows.iter().map(|row| row_html(row, section)).collect();
    format!("<div class=\"scroll\"><table>\n<tr>{headings}</tr>\n{rows}</table></div>\n")
}

fn column_heading(name: &str) -> String {
    format!("<th scope=\"col\">{}</th>", escaped(name))
}

fn row_html(row: &SectionRow, section: &Section) -> String {
    let Some((name, figures)) = row.cells.split_first() else { return String::new() };
    let text = element("small", "text", &row.text);
    // On a phone there is no row of headings, so each figure carries its own.
    let mut cells = String::new();
    for (index, figure) in figures.iter().enumerate() {
        let heading = section.columns.get(index + 1).map_or("", String::as_str);
        let heading = encode_double_quoted_attribute(heading);
        cells.push_str(&format!("<td data-heading=\"{heading}\">{}</td>", escaped(figure)));
    }
    let bar = row.share.map(|share| chart::bar(share, section.even_score)).unwrap_or_default();
    let heading = if section.even_score.is_some() { "" } else { " data-heading=\"share of games\"" };
    format!("<tr><th scope=\"row\">{}{text}</th>{cells}<td{heading}>{bar}</td></tr>\n", escaped(name))
}
