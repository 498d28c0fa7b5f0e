//! Results as titled tables, which the terminal and the report page both show.

use super::results::{Results, Study, Thing, Version};
use crate::view::{Paint, table, wrap};
use sandtable_engine::playtest::{CardUse, Interval, Record, Tally, Usage};
use sandtable_engine::text::join;
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Section {
    pub title: String,
    pub columns: Vec<String>,
    pub rows: Vec<Line>,
    pub note: String,
    /// Where a chart of it marks an even game.
    pub even: Option<f64>,
}

#[derive(Default)]
pub(super) struct Line {
    pub cells: Vec<String>,
    /// The card's or trait's own text.
    pub text: String,
    /// The share to chart.
    pub share: Option<Interval>,
}

pub(super) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

pub(super) fn spread(interval: Interval) -> String {
    format!("{:>6} ({:.1} to {:.1})", percent(interval.value), 100.0 * interval.low, 100.0 * interval.high)
}

fn section(title: &str, columns: &[&str], rows: impl IntoIterator<Item = Line>) -> Section {
    let columns = columns.iter().map(|&name| name.to_owned()).collect();
    Section { title: title.to_owned(), columns, rows: rows.into_iter().collect(), ..Section::default() }
}

fn records<'r>(title: &str, even: f64, all: impl IntoIterator<Item = (&'r String, &'r Record)>) -> Section {
    let line = |(name, record): (&String, &Record)| {
        let counts = [record.games, record.wins].map(|count| count.to_string());
        let rates = [record.win_rate(), record.score()].map(spread);
        Line {
            cells: [&[name.clone()][..], &counts, &rates].concat(),
            share: Some(record.score()),
            ..Line::default()
        }
    };
    let lines = all.into_iter().map(line);
    Section { even: Some(even), ..section(title, &["", "games", "wins", "win rate", "score"], lines) }
}

/// The shortest, lower quartile, median, upper quartile and longest game, and the mean.
pub(super) fn lengths(tally: &Tally) -> Option<([u64; 5], f64)> {
    let games: u64 = tally.lengths.values().sum();
    let quartile = |quarters: u64| {
        let (wanted, mut seen) = ((games * quarters).div_ceil(4), 0);
        let reaches = |(_, count): &(&u64, &u64)| {
            seen += *count;
            seen >= wanted
        };
        tally.lengths.iter().find(reaches).map_or(0, |(&length, _)| length)
    };
    let total: f64 = tally.lengths.iter().map(|(&length, &count)| length as f64 * count as f64).sum();
    (games > 0).then(|| ([0, 1, 2, 3, 4].map(quartile), total / games as f64))
}

impl Version {
    /// Each card, with how it was played and how often what is written on it fired.
    pub fn card_uses<'v>(&'v self, tally: &'v Tally) -> impl Iterator<Item = (&'v Thing, CardUse, Usage)> {
        self.cards.iter().map(|(at, card)| {
            let fired = card.own_trait.and_then(|own| tally.traits.get(&own));
            (card, tally.cards.get(at).copied().unwrap_or_default(), fired.copied().unwrap_or_default())
        })
    }

    pub fn trait_uses<'v>(&'v self, tally: &'v Tally) -> impl Iterator<Item = (&'v Thing, Usage)> {
        self.traits.iter().map(|(at, it)| (it, tally.traits.get(at).copied().unwrap_or_default()))
    }

    /// How often each action was played. Those that share a name count as one.
    pub fn action_uses<'v>(&'v self, tally: &Tally) -> BTreeMap<&'v str, u64> {
        let mut times = BTreeMap::new();
        for (at, action) in &self.actions {
            *times.entry(&*action.id).or_default() += tally.deeds.get(at).map_or(0, |usage| usage.times);
        }
        times
    }

    /// The cards, and the traits, that were never played and never fired.
    pub fn never_used<'v>(&'v self, tally: &'v Tally) -> [Vec<&'v str>; 2] {
        let cards = self.card_uses(tally).filter(|(_, played, fired)| played.usage.games + fired.games == 0);
        let traits = self.trait_uses(tally).filter(|(_, fired)| fired.games == 0);
        [cards.map(|(card, ..)| &*card.id).collect(), traits.map(|(it, _)| &*it.id).collect()]
    }

    fn use_sections(&self, tally: &Tally) -> [Section; 3] {
        let games = tally.finished();
        let share = |usage: Usage| Interval::of_share(usage.games as f64, games);
        let each = |times: u64| {
            if times == 0 { "-".to_owned() } else { format!("{:.2}", times as f64 / games as f64) }
        };
        let card = |(card, played, fired): (&Thing, CardUse, Usage)| {
            let seen = if played.usage.games > 0 { played.usage } else { fired };
            let score = if played.record.games > 0 { spread(played.record.score()) } else { String::new() };
            let (name, kind) = (card.name.clone(), card.kind.clone());
            let cells = vec![
                name,
                kind,
                percent(share(seen).value),
                each(played.usage.times),
                each(fired.times),
                score,
            ];
            (seen.games > 0).then(|| Line { cells, text: card.text.clone(), share: Some(share(seen)) })
        };
        let fired = |(it, usage): (&Thing, Usage)| {
            let is_shared = self.traits.values().any(|other| other.name == it.name && other.id != it.id);
            let name = if is_shared { format!("{} ({})", it.name, it.id) } else { it.name.clone() };
            let cells = vec![name, percent(share(usage).value), each(usage.times)];
            (usage.games > 0).then(|| Line { cells, text: it.text.clone(), share: Some(share(usage)) })
        };
        let action = |(name, times): (&str, u64)| Line {
            cells: vec![name.to_owned(), each(times)],
            ..Line::default()
        };
        let [cards, traits] = self.never_used(tally).map(|ids| {
            if ids.is_empty() || games == 0 {
                String::new()
            } else {
                format!("Never used: {}.", ids.join(", "))
            }
        });
        let columns = ["", "kind", "in games", "played a game", "fired a game", "its player's score"];
        [
            Section { note: cards, ..section("Cards", &columns, self.card_uses(tally).filter_map(card)) },
            Section {
                note: traits,
                ..section(
                    "Traits",
                    &["", "in games", "fired a game"],
                    self.trait_uses(tally).filter_map(fired),
                )
            },
            section("Actions", &["", "a game"], self.action_uses(tally).into_iter().map(action)),
        ]
    }
}

fn matchups(tally: &Tally) -> Section {
    let line = |(own, other, record): (&String, &String, &Record)| Line {
        cells: vec![own.clone(), other.clone(), record.games.to_string(), spread(record.score())],
        share: Some(record.score()),
        ..Line::default()
    };
    let all = tally
        .matchups
        .iter()
        .flat_map(|(own, others)| others.iter().map(move |(other, it)| (own, other, it)));
    let once = all.filter(|(own, other, _)| own < other).map(line);
    Section { even: Some(0.5), ..section("Match-ups", &["", "against", "games", "score"], once) }
}

impl Results {
    pub(super) fn even(&self) -> f64 {
        1.0 / self.setup.teams.max(1) as f64
    }

    pub(super) fn heading(&self) -> String {
        let (setup, games) = (&self.setup, self.tallies.first().map_or(0, |tally| tally.games));
        let each = if self.tallies.len() > 1 { " each way" } else { "" };
        let stopped = if self.interrupted { " before Ctrl-C" } else { "" };
        format!("{}: {games} games{each}{stopped}, seed {}", setup.name, setup.seed)
    }

    /// Which bots played.
    pub(super) fn players(&self) -> String {
        let bots = self.setup.bots.first().map_or(&[][..], |bots| bots);
        let seated = bots.iter().zip(&self.setup.seats).map(|(bot, seat)| format!("{bot} as {seat}"));
        let who = match bots {
            [bot, ..] if bots.iter().all(|other| other == bot) => format!("{bot} bots"),
            _ if self.setup.bots.len() > 1 => format!("the bots {}, who changed seats", join(bots, "and")),
            _ => format!("the bots {}", join(&seated.collect::<Vec<_>>(), "and")),
        };
        let tip = if self.setup.searches { "" } else { " These do not try to win; `--bots greedy` do." };
        format!("Played by {who}. Balance under bots is not balance under people.{tip}")
    }

    /// What could make the figures mislead.
    pub(super) fn cautions(&self) -> Vec<String> {
        let mut cautions = Vec::new();
        for (version, tally) in self.setup.versions.iter().zip(&self.tallies) {
            let under = if self.tallies.len() > 1 { format!(" ({})", version.label) } else { String::new() };
            let (distinct, finished) = (tally.distinct.count(), tally.finished());
            if tally.errors + tally.unfinished > 0 {
                let (errors, unfinished) = (tally.errors, tally.unfinished);
                cautions.push(format!(
                    "{errors} games hit an error and {unfinished} never ended{under}. They are left out of every rate."
                ));
            }
            if (distinct as f64) < 0.9 * finished as f64 {
                cautions.push(format!(
                    "Only {distinct} of {finished} games were distinct{under}. The intervals hold for these bots, \
                     but repeats say less about the game than they suggest."
                ));
            }
        }
        cautions
    }

    fn endings(&self, tally: &Tally) -> Section {
        let line = |(way, seats): (&String, &Vec<Record>)| {
            let games = seats.first().map_or(0, |seat| seat.games);
            let share = Interval::of_share(games as f64, tally.finished());
            let wins =
                seats.iter().map(|seat| spread(Interval::of_share(seat.wins as f64, tally.finished())));
            let cells = [way.clone(), games.to_string()].into_iter().chain(wins).collect();
            Line { cells, share: Some(share), ..Line::default() }
        };
        let wins: Vec<String> = self.setup.seats.iter().map(|seat| format!("{seat} wins")).collect();
        let columns: Vec<&str> = ["", "games"].into_iter().chain(wins.iter().map(String::as_str)).collect();
        section("Ways of ending", &columns, tally.ways.iter().map(line))
    }

    pub(super) fn length_note(&self, tally: &Tally) -> String {
        let about = if tally.distinct.is_exact() { "" } else { "about " };
        lengths(tally).map_or(String::new(), |([shortest, low, median, high, longest], _)| {
            format!(
                "The median game took {median} {}; half took {low} to {high}, and all {shortest} to {longest}. \
                 {} were drawn, and {about}{} of {} were distinct.",
                self.setup.unit,
                tally.draws,
                tally.distinct.count().min(tally.finished()),
                tally.finished()
            )
        })
    }

    /// Who won, and how, under one version of the rules.
    pub(super) fn standings(&self, tally: &Tally) -> Vec<Section> {
        let (even, first) = (self.even(), "whoever goes first".to_owned());
        let first = (tally.seats.first() != Some(&tally.first)).then_some((&first, &tally.first));
        let apart = |title: &str, all: &BTreeMap<String, Record>| {
            let is_partial = all.values().any(|record| record.games < tally.finished());
            let note = if is_partial { "Each counts only its games against a different one." } else { "" };
            Section { note: note.to_owned(), ..records(title, even, all) }
        };
        vec![
            records("Seats", even, self.setup.seats.iter().zip(&tally.seats).chain(first)),
            apart("Bots", &tally.bots),
            apart("Factions", &tally.factions),
            apart("Line-ups", &tally.lineups),
            matchups(tally),
            self.endings(tally),
        ]
    }

    pub(super) fn uses(version: &Version, tally: &Tally) -> Vec<Section> {
        version.use_sections(tally).into()
    }

    /// The side's score under each version of the rules.
    pub(super) fn scores(&self) -> Section {
        let labels = self.setup.versions.iter().map(|version| &version.label);
        let sides = labels.zip(self.tallies.iter().map(|tally| &tally.side));
        let mut scores = records(&format!("The score of {}", self.setup.side), self.even(), sides);
        scores.columns.push(format!("median {}", self.setup.unit));
        for (line, tally) in scores.rows.iter_mut().zip(&self.tallies) {
            line.cells.push(lengths(tally).map_or("-".to_owned(), |(quartiles, _)| quartiles[2].to_string()));
        }
        if let Study::Sweep { subject, besides } = &self.setup.study {
            scores.title +=
                &format!(" for each {subject}{}{besides}", if besides.is_empty() { "" } else { ", with " });
        }
        scores
    }

    pub fn text(&self, paint: Paint) -> String {
        let shown = |section: Section| {
            let heads =
                [section.title.clone()].into_iter().chain(section.columns.into_iter().skip(1)).collect();
            let indent = |mut line: Line| {
                line.cells.iter_mut().take(1).for_each(|name| name.insert_str(0, "  "));
                line.cells
            };
            let rows: Vec<Vec<String>> =
                [heads].into_iter().chain(section.rows.into_iter().map(indent)).collect();
            let text = table(&rows);
            let (head, body) = text.split_once('\n').unwrap_or((&section.title, ""));
            let parts = [body.to_owned(), wrap(&section.note, 2)].into_iter().filter(|part| !part.is_empty());
            parts.reduce(|a, b| format!("{a}\n{b}")).map(|rest| format!("{}\n{rest}", paint.bold(head)))
        };
        let mut parts = vec![format!("{}\n{}", paint.bold(&self.heading()), wrap(&self.players(), 0))];
        match (&self.setup.study, self.setup.versions.first().zip(self.tallies.first())) {
            (Study::Sim, Some((version, tally))) if tally.finished() > 0 => {
                parts.extend(self.standings(tally).into_iter().filter_map(shown));
                parts.push(wrap(&self.length_note(tally), 0));
                parts.extend(Self::uses(version, tally).into_iter().filter_map(shown));
            }
            (Study::Sim, _) => {}
            _ => {
                let scores = self.scores();
                parts.push(paint.bold(&scores.title));
                parts.extend(shown(Section { title: String::new(), ..scores }));
            }
        }
        parts.extend(self.cautions().iter().chain(&self.verdict()).map(|text| wrap(text, 0)));
        let actions: u64 = self.tallies.iter().map(|tally| tally.actions).sum();
        let key = "Brackets are 95% intervals. A score counts a win as 1 and a draw as a half.";
        parts.push(paint.dim(&format!("{key}\n{actions} actions in {:.2} s", self.seconds)));
        parts.join("\n\n")
    }
}
