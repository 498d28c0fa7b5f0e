//! Turns what was asked into the rules and bots of every table. Whatever is wrong is refused here, before play.

use super::change::{Change, find_side};
use super::results::{Setup, Study, Version};
use crate::failure::{Failure, Result};
use crate::files::shown;
use crate::library::{Extras, Library};
use crate::watch;
use sandtable_engine::game::{Error, Referee, Start, load};
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Arm, Batch, Bot, Side, Table};
use std::path::PathBuf;
use std::sync::Arc;

/// Who plays, and how many games.
#[derive(clap::Args)]
pub struct Seating {
    pub game: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    pub games: u64,
    /// Decides every game's dice and every bot's choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// A bot for each seat, or one for all: random, busy, uniform, greedy or mcts
    #[arg(long, value_name = "A,B", value_delimiter = ',', default_value = "random")]
    pub bots: Vec<String>,
    #[command(flatten)]
    pub extras: Extras,
}

impl Seating {
    /// A bot for each seat.
    pub fn bots(&self, rules: &Rules) -> Result<Vec<Bot>> {
        let bots: Vec<Bot> = self.bots.iter().map(|name| Bot::parse(name)).collect::<Result<_, _>>()?;
        match (bots.len(), rules.players.len()) {
            (1, seats) => Ok(vec![bots[0]; seats]),
            (given, seats) if given == seats => Ok(bots),
            (given, seats) => {
                Err(Failure::new(format!("this game has {seats} seats, but {given} bots were named")))
            }
        }
    }
}

/// What a batch is to find out.
#[derive(Default)]
pub struct Question {
    pub is_sweep: bool,
    pub changes: Vec<Change>,
    pub against: Vec<PathBuf>,
    pub side: Option<String>,
    pub swap: bool,
    pub lineups: Vec<String>,
}

pub struct Plan {
    pub batch: Batch,
    /// What the game was opened by.
    pub game: String,
    pub(super) setup: Setup,
    /// For each arm, how each of its tables' files were found.
    extras: Vec<Vec<Extras>>,
}

/// How one arm's rules differ from the files'.
#[derive(Default)]
struct Variant {
    label: String,
    packs: Vec<PathBuf>,
    changes: Vec<Change>,
}

impl Question {
    fn variants(&self) -> Result<(Study, Vec<Variant>)> {
        let (mut fixed, mut swept) = (Vec::new(), Vec::new());
        for change in &self.changes {
            match change.each_value()? {
                Some(values) => swept.push((change.subject(), values)),
                None => fixed.push(change.clone()),
            }
        }
        let variant = |label: String, more: Option<Change>| Variant {
            label,
            packs: self.against.clone(),
            changes: fixed.iter().cloned().chain(more).collect(),
        };
        let named = self.against.iter().map(|path| shown(path)).chain(fixed.iter().map(Change::to_string));
        let named = named.collect::<Vec<_>>().join(", ");
        let as_they_are = Variant { label: "as it is".to_owned(), ..Variant::default() };
        match (self.is_sweep, swept.pop(), swept.is_empty()) {
            (false, None, _) if named.is_empty() => Ok((Study::Sim, vec![as_they_are])),
            (false, None, _) => {
                Ok((Study::Compare, vec![as_they_are, variant(format!("with {named}"), None)]))
            }
            (false, Some((subject, _)), _) => Err(Failure::new(format!(
                "`{subject}` is given several values; `sandtable sweep` tries each"
            ))),
            (true, Some((subject, values)), true) => Ok((
                Study::Sweep { subject, besides: named },
                values.into_iter().map(|change| variant(change.value.clone(), Some(change))).collect(),
            )),
            (true, ..) => Err(Failure::new(
                "a sweep takes one change with several values: --change CARD.STAT=1..5, or CARD.STAT=2,4,8",
            )),
        }
    }

    /// The line-ups and bots of each table.
    fn tables(&self, rules: &Rules, extras: &Extras, bots: &[Bot]) -> Result<Vec<(Extras, Vec<Bot>)>> {
        const MOST_LINEUPS: usize = 12;
        let seats: Vec<String> = rules.seats().map(|seat| seat.to_string()).collect();
        let names: Vec<&str> = match &self.lineups[..] {
            [all] if all == "all" => rules.names.lineups.iter().collect(),
            named => named.iter().map(String::as_str).collect(),
        };
        if !self.lineups.is_empty() && !(2..=MOST_LINEUPS).contains(&names.len()) {
            let given = names.len();
            return Err(Failure::new(format!("--lineups takes 2 to {MOST_LINEUPS} line-ups, not {given}")));
        }
        let mut tables = Vec::new();
        for turn in 0..if self.swap { seats.len() } else { 1 } {
            let mut bots = bots.to_vec();
            bots.rotate_right(turn);
            let moved = |(seat, name): &(String, String)| {
                Ok((seats[(rules.find_player(seat)?.index() + turn) % seats.len()].clone(), name.clone()))
            };
            let pairs = names.iter().flat_map(|a| names.iter().map(move |b| [a, b])).filter(|[a, b]| a != b);
            let seated = |pair: [&&str; 2]| {
                seats.iter().cloned().zip(pair.into_iter().cycle().map(|name| (*name).to_owned())).collect()
            };
            let lineups: Vec<Vec<(String, String)>> = match names.is_empty() {
                true => vec![extras.lineups.iter().map(moved).collect::<Result<_>>()?],
                false => pairs.map(seated).collect(),
            };
            tables.extend(
                lineups.into_iter().map(|lineups| (Extras { lineups, ..extras.clone() }, bots.clone())),
            );
        }
        match tables.is_empty() {
            true => Err(Failure::new("--lineups takes different line-ups")),
            false => Ok(tables),
        }
    }
}

fn changed(rules: &Rules, change: &Change) -> Result<Arc<Rules>> {
    let blamed = |why: String| Failure::new(format!("--change {change}: {why}"));
    let bundle = change.apply(rules).map_err(|failure| match failure {
        Failure::Game(error) => blamed(error.to_string()),
        other => other,
    })?;
    load(bundle).map_err(|report| {
        let first = report.0.into_iter().find(|it| !it.warning);
        blamed(
            first
                .into_iter()
                .flat_map(|it| [it.message].into_iter().chain(it.hint))
                .collect::<Vec<_>>()
                .join("; "),
        )
    })
}

impl Plan {
    pub fn new(library: &Library, seating: &Seating, question: &Question) -> Result<Plan> {
        let plain = library.load(&seating.game, &seating.extras)?;
        let bots = seating.bots(&plain)?;
        let (study, variants) = question.variants()?;
        let tables = question.tables(&plain, &seating.extras, &bots)?;
        let (mut arms, mut extras) = (Vec::new(), Vec::new());
        for variant in &variants {
            let (mut arm, mut found): (Vec<Table>, Vec<Extras>) = Default::default();
            for (given, bots) in &tables {
                let given = Extras { packs: [&given.packs[..], &variant.packs].concat(), ..given.clone() };
                let rules = match found.iter().position(|known| *known == given) {
                    Some(same) => Arc::clone(&arm[same].rules),
                    None => {
                        let from_files = if given == seating.extras {
                            plain.clone()
                        } else {
                            library.load(&seating.game, &given)?
                        };
                        let rules = variant
                            .changes
                            .iter()
                            .try_fold(from_files, |rules, change| changed(&rules, change))?;
                        check(&rules)?;
                        rules
                    }
                };
                arm.push(Table { rules, bots: bots.clone() });
                found.push(given);
            }
            arms.push(Arm(arm));
            extras.push(found);
        }
        let first = Arc::clone(&arms[0].0[0].rules);
        if arms.iter().any(|arm| arm.0[0].rules.players.len() != bots.len()) {
            return Err(Failure::new(
                "a change cannot alter the number of players; run `sim` with each --players",
            ));
        }
        let side = find_side(&first, question.side.as_deref().unwrap_or("p1"))?;
        let setup = Setup::new(
            study,
            seating,
            &arms,
            variants
                .into_iter()
                .zip(&arms)
                .map(|(it, arm)| Version::new(it.label, &arm.0[0].rules))
                .collect(),
            match &side {
                Side::Seat(seat) => format!("{seat} {}", first[*seat].name),
                Side::Faction(name) | Side::Lineup(name) => name.clone(),
            },
        );
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        let (seed, games, watch) = (seating.seed, seating.games, watch::limits());
        Ok(Plan {
            batch: Batch { arms, side, seed, games, shard: (1, 1), threads, watch },
            game: seating.game.clone(),
            setup,
            extras,
        })
    }

    /// How the files of one game were found.
    pub fn extras(&self, arm: usize, number: u64) -> &Extras {
        &self.extras[arm][self.batch.arms[arm].position(number)]
    }

    pub fn label(&self, arm: usize) -> &str {
        &self.setup.versions[arm].label
    }
}

/// A set-up that cannot be played, such as an illegal line-up, is the input's fault and not a result.
fn check(rules: &Arc<Rules>) -> Result<(), Error> {
    Referee::new(Arc::clone(rules), watch::limits()).start(Start::default(), false).map(drop)
}
