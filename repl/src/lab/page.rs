//! `--report`: results as one page that needs no other file and runs no script.

use super::chart;
use super::figures::Section;
use super::results::{Results, Study, Version};
use html_escape::encode_text as escaped;
use sandtable_engine::playtest::Tally;

fn tag(name: &str, class: &str, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("<{name} class=\"{class}\">{}</{name}>\n", escaped(text))
    }
}

fn table(section: &Section) -> String {
    let heads: String =
        section.columns.iter().map(|name| format!("<th scope=\"col\">{}</th>", escaped(name))).collect();
    let rows = section.rows.iter().filter_map(|line| {
        let (name, rest) = line.cells.split_first()?;
        let cells: String = rest.iter().map(|cell| format!("<td>{}</td>", escaped(cell))).collect();
        let bar = line.share.map(|share| chart::bar(share, section.even)).unwrap_or_default();
        let text = tag("small", "text", &line.text);
        Some(format!("<tr><th scope=\"row\">{}{text}</th>{cells}<td>{bar}</td></tr>\n", escaped(name)))
    });
    let charted = match section.even {
        _ if section.rows.iter().all(|line| line.share.is_none()) => "",
        Some(_) => "score",
        None => "share of games",
    };
    let body = match rows.collect::<String>() {
        none if none.is_empty() && section.note.is_empty() => return none,
        none if none.is_empty() => none,
        rows => format!(
            "<div class=\"scroll\"><table>\n<tr>{heads}<th scope=\"col\">{charted}</th></tr>\n{rows}</table></div>\n"
        ),
    };
    [tag("h3", "title", &section.title), body, tag("p", "note", &section.note)].concat()
}

impl Results {
    fn details(&self, version: &Version, tally: &Tally) -> String {
        let tables = |sections: Vec<Section>| sections.iter().map(table).collect::<String>();
        [
            tables(self.standings(tally)),
            tag("h3", "title", "Game length"),
            tag("p", "note", &self.length_note(tally)),
            chart::histogram(&tally.lengths, &self.setup.unit),
            tables(Self::uses(version, tally)),
            tag("h3", "title", "The board"),
            tag("p", "note", "The darker a cell, the more actions were aimed at it."),
            chart::heat_map(version, &tally.cells),
        ]
        .concat()
    }

    pub fn page(&self) -> String {
        let versions = || self.setup.versions.iter().zip(&self.tallies);
        let mut body = tag("h1", "title", &self.heading()) + tag("p", "note", &self.players()).as_str();
        body.extend(self.verdict().map(|verdict| tag("p", "verdict", &verdict)));
        body.extend(self.cautions().iter().map(|caution| tag("p", "caution", caution)));
        let mut shown = 0;
        if self.setup.study != Study::Sim {
            (body, shown) = (body + table(&self.scores()).as_str(), 1);
        }
        if let Study::Sweep { subject, .. } = &self.setup.study {
            let points: Vec<_> =
                versions().map(|(version, tally)| (&*version.label, tally.side.score())).collect();
            body += &chart::curve(&points, self.even(), self.nearest_even(), subject);
            shown = self.nearest_even().unwrap_or(0);
        }
        for (at, (version, tally)) in versions().enumerate().filter(|(_, (_, tally))| tally.finished() > 0) {
            let (details, open) = (self.details(version, tally), if at == shown { " open" } else { "" });
            let title = match &self.setup.study {
                Study::Sim => {
                    body += &details;
                    continue;
                }
                Study::Compare => format!("The game {}", version.label),
                Study::Sweep { subject, .. } => format!("The game with {subject}={}", version.label),
            };
            body += &format!("<details{open}>{}{details}</details>\n", tag("summary", "title", &title));
        }
        let key = "Brackets and whiskers are 95% intervals, and a dashed line marks an even game. \
                   A score counts a win as 1 and a draw as a half.";
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n{body}{}</body>\n</html>\n",
            escaped(&self.heading()),
            include_str!("page.css"),
            tag("footer", "note", key),
        )
    }
}
