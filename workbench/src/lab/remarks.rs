//! The sentences that stand round the figures: what was played, by whom, and for how long.

use super::lengths::Lengths;
use super::results::Results;
use super::settings::Study;
use super::setup::Setup;
use crate::show::count;
use sandtable_engine::playtest::Tally;
use sandtable_engine::text::join;

impl Results {
    pub(super) fn heading(&self) -> String {
        let games = self.tallies.first().map_or(0, |tally| tally.games);
        let each = if self.tallies.len() > 1 { " each way" } else { "" };
        let stopped = if self.interrupted { " before Ctrl-C" } else { "" };
        if self.saves.is_some() {
            return format!("{}: {}{stopped}", self.settings.name, count(games as usize, "saved game"));
        }
        let seed = self.front_end.choose("seed", "with luck");
        format!("{}: {games} games{each}{stopped}, {seed} {}", self.settings.name, self.settings.seed)
    }

    /// Which bots played.
    pub(super) fn bots_note(&self) -> String {
        if self.saves.is_some() {
            return "Counted from saves, without the commands that were undone.".to_owned();
        }
        let settings = &self.settings;
        let bots: &[String] = settings.bots.first().map(Vec::as_slice).unwrap_or_default();
        let who = match bots {
            [bot, others @ ..] if others.iter().all(|other| other == bot) => format!("{bot} bots"),
            _ if settings.bots.len() > 1 => format!("the bots {}, who changed seats", join(bots, "and")),
            _ => {
                let seated: Vec<String> =
                    bots.iter().zip(&settings.seats).map(|(bot, seat)| format!("{bot} as {seat}")).collect();
                format!("the bots {}", join(&seated, "and"))
            }
        };
        let smart = self.front_end.choose("`--bots smart`", "the smart bots");
        let tip =
            if settings.searches { String::new() } else { format!(" These do not try to win; {smart} do.") };
        let judging = self.judging_note().map(|note| format!(" {note}")).unwrap_or_default();
        format!("Played by {who}.{judging} Balance under bots is not balance under people.{tip}")
    }

    /// What the bots judged by, if any did.
    pub(super) fn judging_note(&self) -> Option<String> {
        let sentences =
            self.settings.judging.as_ref()?.sentences(self.settings.bots.first()?, self.front_end);
        if sentences.is_empty() { None } else { Some(sentences.join(" ")) }
    }

    /// What every version of the rules had.
    pub(super) fn shared_setup(&self) -> Option<Setup> {
        let mut shared = self.settings.versions.first()?.setup.clone()?;
        for version in &self.settings.versions {
            shared.keep_shared_with(version.setup.as_ref()?);
        }
        Some(shared)
    }

    /// Which rules, packs, options, line-ups and changes were played.
    pub(super) fn rules_note(&self) -> String {
        let settings = &self.settings;
        let mut note = match self.shared_setup() {
            Some(setup) => setup.sentence(&settings.game, self.front_end),
            None => format!("Rules: {}. These shards do not say with which packs or options.", settings.game),
        };
        let labels: Vec<&str> = settings.versions.iter().map(|version| version.label.as_str()).collect();
        if let Study::Sweep { subject, .. } = &settings.study {
            note.push_str(&format!(" Each game was played with {subject} at {}.", join(&labels, "and")));
        } else if labels.len() > 1 {
            note.push_str(&format!(" Each game was played {}.", labels.join(", and ")));
            if let [first, second] = &settings.versions[..]
                && let (Some(before), Some(after)) = (&first.setup, &second.setup)
                && before.edition != after.edition
            {
                note.push_str(&format!(" The second of those is edition {}.", after.edition));
            }
        }
        note
    }

    pub(super) fn length_note(&self, tally: &Tally) -> String {
        let Some(lengths) = Lengths::of(tally) else { return String::new() };
        let Lengths { shortest, lower_quartile, median, upper_quartile, longest, .. } = lengths;
        let unit = &self.settings.unit;
        let draws = tally.draws;
        let finished = tally.finished();
        let lost = match tally.seats.first() {
            Some(seat) if self.settings.teams == 1 => {
                format!("{} were lost, ", seat.games.saturating_sub(seat.wins).saturating_sub(seat.draws))
            }
            _ => String::new(),
        };
        let distinct = tally.distinct.count().min(finished);
        let about = if tally.distinct.is_exact() { "" } else { "about " };
        format!(
            "The median game took {median} {unit}; half took {lower_quartile} to {upper_quartile}, \
             and all {shortest} to {longest}. \
             {lost}{draws} were drawn, and {about}{distinct} of {finished} were distinct."
        )
    }
}
