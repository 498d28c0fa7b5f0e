//! Turns what was asked into the rules and bots of every game. Whatever is wrong is refused before play.

use super::changed_cards::ChangedCards;
use super::contender::playing_contender;
use super::earlier::{Earlier, earlier_label, needs_present_weights, with_weights_of};
use super::judging::{Judging, uses_weights};
use super::question::{Arrangement, Edits, Question};
use super::seating::Seating;
use super::settings::Settings;
use crate::failure::{Failure, Result};
use crate::host::Host;
use crate::library::{Extras, Library, apply_changes, require_all_in_play};
use sandtable_engine::game::{Referee, Start};
use sandtable_engine::pack::{Bundle, Rules};
use sandtable_engine::playtest::{Batch, Row, SeatedRules, Tally, Variant};
use std::sync::Arc;

pub struct Plan {
    pub batch: Batch,
    /// What the game was opened by.
    pub game: String,
    pub(super) settings: Settings,
    /// For each variant, how the files of each of its seatings were found.
    extras: Vec<Vec<Extras>>,
}

fn other_number_of_players(host: &dyn Host) -> Failure {
    let advice = host
        .front_end()
        .choose("run `sim` with each --players", "ask “How balanced is it now?” of each version");
    Failure::new(format!("a change cannot alter the number of players; {advice}"))
}

impl Plan {
    pub fn new(library: &Library, seating: &Seating, question: &Question) -> Result<Plan> {
        let unedited = library.load_seating(&seating.game, &seating.extras)?;
        let bots = seating.bots(&unedited)?;
        let (study, mut versions) = question.versions()?;
        let arrangements = question.arrangements(&unedited, &seating.extras, &bots)?;

        let loader = Loader { library, seating, unedited };
        let mut variants = Vec::new();
        let mut extras = Vec::new();
        for edits in &versions {
            let (variant, variant_extras) = loader.variant(edits, &arrangements)?;
            variants.push(variant);
            extras.push(variant_extras);
        }
        let mut baseline = Arc::clone(&loader.unedited);
        let mut changed = ChangedCards::all(&baseline, &variants, &question.changes);
        if let Some(path) = &question.since {
            let earlier = Earlier::find(library, path, &loader.unedited)?;
            let moves_lineups =
                question.swap || !question.lineups.is_empty() || question.challenger.is_some();
            let mut variant = loader.as_it_was(&earlier, &variants[0], &extras[0], moves_lineups)?;
            baseline = Arc::clone(&variant.0[0].rules);
            let unchanged = &variants[0].0[0].rules;
            versions[0].label = earlier_label(&baseline, unchanged);
            changed.extend(ChangedCards::between(&baseline, unchanged));
            if bots.iter().any(|&bot| uses_weights(bot)) && needs_present_weights(&baseline, unchanged) {
                for seated in &mut variant.0 {
                    seated.rules = with_weights_of(library, &seated.rules, unchanged)?;
                }
                baseline = Arc::clone(unchanged);
            }
            variants[0] = variant;
        }
        if variants.iter().any(|variant| variant.0[0].rules.players.len() != bots.len()) {
            return Err(other_number_of_players(library.host()));
        }
        let mut changes = seating.extras.parsed_changes()?;
        changes.extend_from_slice(&question.changes);
        require_all_in_play(&changes, &rules_of(&variants[variants.len() - 1]))?;
        let present =
            if question.is_sweep { loader.present_value(&versions[0], &arrangements) } else { None };

        let side = question.side.as_deref().or(question.challenger.as_deref());
        let contender = playing_contender(&variants[0], side.unwrap_or("p1"))?;
        let batch = Batch {
            variants,
            contender,
            seed: seating.seed,
            games: seating.games,
            shard: (1, 1),
            threads: library.host().cores(),
            watch: library.host().watch(),
        };
        let labels = versions.into_iter().map(|edits| edits.label).collect();
        let mut settings = Settings::new(study, &batch, labels);
        settings.judging = Some(Judging::of(&baseline, &batch.variants)?);
        settings.changed = changed;
        settings.is_until_sure = question.is_until_sure;
        settings.present = present;
        if question.challenger.is_some() {
            settings.challenger = Some(name_of(&batch.variants[0].0[0].rules, &settings.side));
        }
        Ok(Plan { batch, game: seating.game.clone(), settings, extras })
    }

    /// Plays the games as [`Batch::run`] does, or only as many as it takes to be sure.
    pub fn play(&self, host: &dyn Host, done: &(dyn Fn(&[Row]) + Sync)) -> Vec<Tally> {
        if self.settings.is_until_sure {
            self.batch.run_until_sure(&|copies, work| host.in_parallel(copies, work), done)
        } else {
            self.batch.run(&|copies, work| host.in_parallel(copies, work), done)
        }
    }

    /// Whether these are the results of all the games that were to be played.
    pub(super) fn is_played_out(&self, tallies: &[Tally]) -> bool {
        if self.settings.is_until_sure {
            return self.batch.needs_no_more(tallies);
        }
        let numbers = self.batch.numbers();
        tallies[0].games >= numbers.end - numbers.start
    }

    /// How the files of one game were found.
    pub fn extras(&self, variant: usize, number: u64) -> &Extras {
        &self.extras[variant][self.batch.variants[variant].seating_index(number)]
    }

    /// The files of every version of the rules, in every seating.
    pub fn bundles(&self) -> impl Iterator<Item = &Bundle> {
        self.batch.variants.iter().flat_map(|variant| &variant.0).map(|seated| &seated.rules.bundle)
    }

    pub fn label(&self, variant: usize) -> &str {
        &self.settings.versions[variant].label
    }
}

/// What a faction or a line-up is called. Any other side goes by the words that it has.
fn name_of(rules: &Rules, side: &str) -> String {
    if let Some(faction) = rules.names.factions.get(side) {
        return rules.factions[faction].name.clone();
    }
    match rules.names.lineups.get(side) {
        Some(lineup) => rules.lineups[lineup].about.name.clone(),
        None => side.to_owned(),
    }
}

/// A variant's rules in each of its seatings.
pub(super) fn rules_of(variant: &Variant) -> Vec<&Rules> {
    variant.0.iter().map(|seated| &*seated.rules).collect()
}

/// Loads the rules of each seating.
struct Loader<'a> {
    library: &'a Library,
    seating: &'a Seating,
    /// The game with the seating's own extras.
    unedited: Arc<Rules>,
}

impl Loader<'_> {
    /// One version of the rules in every arrangement, and the extras of each. Those that differ only in
    /// their bots share their rules.
    fn variant(&self, edits: &Edits, arrangements: &[Arrangement]) -> Result<(Variant, Vec<Extras>)> {
        let mut seatings: Vec<SeatedRules> = Vec::new();
        let mut loaded: Vec<Extras> = Vec::new();
        for arrangement in arrangements {
            let mut extras = arrangement.extras.clone();
            extras.packs.extend_from_slice(&edits.packs);
            let rules = match loaded.iter().position(|earlier| *earlier == extras) {
                Some(index) => Arc::clone(&seatings[index].rules),
                None => self.rules(&extras, edits)?,
            };
            seatings.push(SeatedRules { rules, bots: arrangement.bots.clone() });
            loaded.push(extras);
        }
        Ok((Variant(seatings), loaded))
    }

    /// An earlier version in each seating of the `present` one, whose `extras` these are.
    fn as_it_was(
        &self,
        earlier: &Earlier,
        present: &Variant,
        extras: &[Extras],
        moves_lineups: bool,
    ) -> Result<Variant> {
        let mut seatings = Vec::new();
        for (seated, extras) in present.0.iter().zip(extras) {
            let lineups = if moves_lineups { Some(&seated.rules.bundle.lineups[..]) } else { None };
            let rules = earlier.rules(self.library, extras, lineups)?;
            Referee::new(Arc::clone(&rules), self.library.host().watch()).start(Start::default(), false)?;
            seatings.push(SeatedRules { rules, bots: seated.bots.clone() });
        }
        Ok(Variant(seatings))
    }

    /// What the subject of a sweep is without it. `edits` are those for one of its values.
    fn present_value(&self, edits: &Edits, arrangements: &[Arrangement]) -> Option<String> {
        let (swept, others) = edits.changes.split_last()?;
        let unswept = Edits { packs: edits.packs.clone(), changes: others.to_vec(), ..Edits::default() };
        let (variant, _) = self.variant(&unswept, arrangements).ok()?;
        swept.present_value(&rules_of(&variant)).ok()
    }

    fn rules(&self, extras: &Extras, edits: &Edits) -> Result<Arc<Rules>> {
        let unedited = if *extras == self.seating.extras {
            Arc::clone(&self.unedited)
        } else {
            self.library.load_seating(&self.seating.game, extras)?
        };
        let rules = apply_changes(unedited, &edits.changes, self.library.host().watch())?;
        // A set-up that cannot be played, such as an illegal line-up, is the input's fault and not a result.
        Referee::new(Arc::clone(&rules), self.library.host().watch()).start(Start::default(), false)?;
        Ok(rules)
    }
}
