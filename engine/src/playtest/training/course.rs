//! The course of training: a survey, generations of self-play with a fit after each, a few more that tune
//! only the style, and a closing match.
//!
//! Its length is counted in work and not in time, so it repeats on any machine and any number of threads.

use super::fit::{Fit, Trace};
use super::rivals::Rivals;
use super::self_play::{Entrant, Tracer, play, result_for};
use super::style::{Report, Style};
use super::survey::Observations;
use crate::dice::Random;
use crate::game::{Error, Logging, Referee};
use crate::pack::Rules;
use crate::playtest::bots::Bot;
use crate::playtest::judging::{self, Basis, JudgeBy, Knowledge, Outlook, Roles, Weight, Weights};
use crate::playtest::probing::Workers;
use crate::playtest::smart::plans_of;
use crate::state::{PlayerId, State};
use crate::text::Problem;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The units of work that the usual course takes, which is about two minutes on two cores.
const USUAL_WORK: u64 = 105_000_000_000;
const GENERATIONS: u64 = 12;
/// After so many of them the fit stays as it is, so that the style is tuned to the weights that are kept.
const GENERATIONS_FITTED: u64 = 8;
const SURVEY_GAMES: u64 = 16;
/// The oldest games are forgotten once there are more positions than this.
const MOST_POSITIONS: usize = 80_000;
/// How much a game still counts after each later generation.
const DECAY: f32 = 0.8;
/// The weights are the mean of the last few fits.
const FITS_AVERAGED: usize = 2;
/// How far each game's weights stray from the fit, and how many actions in 1,000 are any at all.
const BOLDNESS: f64 = 0.5;
const CURIOSITY: usize = 10;
/// Each stage moves the progress bar on by so much.
const TICKS: u64 = 20;

/// What training came to.
pub struct Trained {
    /// The weights file.
    pub text: String,
    pub games: u64,
    /// The games of the closing match, and the weights' score in them against the bot without weights.
    pub match_games: u64,
    pub match_score: f64,
    pub keeps_weights: bool,
}

struct Course<'a> {
    workers: &'a Workers<'a>,
    rules: &'a Rules,
    seed: u64,
    /// How many games have been played, which numbers the next.
    games: u64,
    /// What a game of the last stage took.
    work_per_game: u64,
    rivals: Rivals,
}

/// Where the weights for a game come from, before the style is added.
#[derive(Clone, Copy)]
enum Source<'a> {
    Priors,
    Fit(&'a Fit),
    Settled(&'a Weights),
}

/// `effort` is a percentage of the usual. Gives `None` if it was interrupted.
pub fn train(workers: &Workers<'_>, seed: u64, effort: u64) -> Result<Option<Trained>, Error> {
    (workers.planned)((GENERATIONS + 2) * TICKS);
    let rules = &workers.rules;
    let rivals = Rivals::after(rules, &[]);
    let mut course = Course { workers, rules, seed, games: 0, work_per_game: 1, rivals };
    let trained = course.run(USUAL_WORK / 100 * effort / (GENERATIONS + 1));
    if workers.is_interrupted() { Ok(None) } else { trained.map(Some) }
}

impl Course<'_> {
    fn run(&mut self, work_per_stage: u64) -> Result<Trained, Error> {
        let rules = self.rules;
        let outlook = self.survey()?;
        let lambda = if rules.is_real_time() { 0.85 } else { 0.7 };
        let mut traces: Vec<Trace> = Vec::new();
        let mut fit = None;
        let mut fits = Vec::new();
        let mut style = Style::new(rules, &outlook);
        for _ in 0..GENERATIONS_FITTED {
            let source = fit.as_ref().map_or(Source::Priors, Source::Fit);
            let newest = self.generation(&outlook, source, &mut style, self.games_for(work_per_stage))?;
            for trace in &mut traces {
                trace.weight *= DECAY;
            }
            traces.extend(newest);
            forget_oldest(&mut traces);
            if traces.iter().all(|trace| trace.positions.is_empty()) {
                let message = "there is nothing to learn from, since no game lasted to the end of a turn";
                let problem = Problem::new(message).hint("`sandtable check` may say why");
                return Err(problem.hint_in_browser("the Files panel may say why").into());
            }
            fits.push(fit.insert(Fit::new(&outlook.features, &traces, lambda)).weights());
        }
        let mut weights = mean_of(&fits[fits.len() - FITS_AVERAGED..]);
        for _ in GENERATIONS_FITTED..GENERATIONS {
            self.generation(&outlook, Source::Settled(&weights), &mut style, self.games_for(work_per_stage))?;
        }
        style.apply(&mut weights, None);
        tidy(&mut weights, &outlook, &traces);
        let games = self.games;
        let trained =
            Knowledge { outlook: Arc::clone(&outlook), weights: weights.clone(), basis: Basis::Trained };
        let match_games = self.games_for(work_per_stage).clamp(24, 400);
        let match_score = self.closing_match(trained, match_games)?;
        let keeps_weights = match_score >= 0.5;
        let judge_by = if keeps_weights { JudgeBy::Weights } else { JudgeBy::Score };
        let text = judging::write(rules, &outlook.roles, &outlook.features, &weights, judge_by);
        Ok(Trained { text, games, match_games, match_score, keeps_weights })
    }

    /// A number that every count of seats from two to four divides.
    fn games_for(&self, work: u64) -> u64 {
        (work / self.work_per_game / 12).clamp(1, 100) * 12
    }

    /// Plays the games of one stage. `play_one` is given a game's number, and gives the work that it took.
    fn stage<T: Send>(
        &mut self,
        count: u64,
        play_one: impl Fn(&mut Referee, u64) -> Result<(T, u64), Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let finished = AtomicU64::new(0);
        let outer = self.workers.done;
        let done = || {
            let before = finished.fetch_add(1, Ordering::Relaxed);
            for _ in before * TICKS / count..(before + 1) * TICKS / count {
                outer();
            }
        };
        let rules = Arc::clone(&self.workers.rules);
        let watch = self.workers.watch.clone();
        let workers = Workers {
            rules: Arc::clone(&rules),
            watch: watch.clone(),
            planned: &|_| {},
            done: &done,
            ..*self.workers
        };
        let numbers: Vec<u64> = (self.games..self.games + count).collect();
        let new_referee = || Referee::new(Arc::clone(&rules), watch.clone());
        let mut results = Vec::new();
        let mut work = 0;
        for result in
            workers.each_with(&numbers, new_referee, |referee, _, &number| play_one(referee, number))
        {
            let (result, its_work) = result?;
            results.push(result);
            work += its_work;
        }
        if self.workers.is_interrupted() {
            return Err(Error::message("training was interrupted"));
        }
        self.games += count;
        self.work_per_game = (work / count).max(1);
        Ok(results)
    }

    fn outlook(&self, roles: Roles) -> Result<Arc<Outlook>, Error> {
        let mut referee = Referee::new(Arc::clone(&self.workers.rules), self.workers.watch.clone());
        let empty_table = State::new(self.rules, 0);
        referee.read(&empty_table, Logging::Off, None, |reader| Outlook::new(reader, roles)).map(Arc::new)
    }

    fn survey(&mut self) -> Result<Arc<Outlook>, Error> {
        let rules = self.rules;
        let seed = self.seed;
        let knowledge = Arc::new(untrained(self.outlook(Roles::guessed(rules))?));
        let mut all = Observations::default();
        let games = self.stage(SURVEY_GAMES, |referee, number| {
            // The first plan, if there is one, seeks a fight.
            let bot = if number % 2 == 0 && !plans_of(rules).is_empty() { Bot::Plan(1) } else { Bot::Smart };
            let entrants =
                vec![Entrant { bot, knowledge: Arc::clone(&knowledge), curiosity: 100 }; rules.players.len()];
            let mut seen = Observations::default();
            let mut random = Random::stream(seed, number);
            let played = play(referee, &entrants, (seed, number), &mut |reader, moves| {
                seen.see(rules, reader.state, moves, &mut random);
                Ok(())
            })?;
            Ok((seen, played.work))
        })?;
        for seen in games {
            all.add(seen);
        }
        self.outlook(all.roles(&self.workers.rules, &self.workers.watch))
    }

    fn generation(
        &mut self,
        outlook: &Arc<Outlook>,
        source: Source<'_>,
        style: &mut Style,
        games: u64,
    ) -> Result<Vec<Trace>, Error> {
        let rules = self.rules;
        let seed = self.seed;
        let rivals = self.rivals.clone();
        let games = self.stage(games, |referee, number| {
            // Each pair of games has the same dice, and opposite nudges.
            let mut random = Random::stream(!seed, number / 2);
            let player = PlayerId::new(random.below(rules.players.len()));
            let nudge = style.any_nudge(&mut random);
            let nudge = if number % 2 == 0 { nudge } else { nudge.opposite() };
            let plan = rivals.draw(&mut random);
            let mut entrants = Vec::new();
            for seat in rules.seats() {
                let is_opponent = outlook.side_of(seat) != outlook.side_of(player);
                let mut weights = match source {
                    Source::Priors => Weights::untrained(&outlook.features).jittered(1.0, &mut random),
                    Source::Fit(fit) => fit.plausible_weights(BOLDNESS, &mut random),
                    Source::Settled(weights) => weights.clone(),
                };
                style.apply(&mut weights, Some(&if is_opponent { nudge.opposite() } else { nudge.clone() }));
                weights.keep_within_bounds(&outlook.features);
                entrants.push(Entrant {
                    bot: plan.filter(|_| is_opponent).map_or(Bot::Smart, Bot::Plan),
                    knowledge: Arc::new(Knowledge {
                        outlook: Arc::clone(outlook),
                        weights,
                        basis: Basis::Trained,
                    }),
                    curiosity: if matches!(source, Source::Settled(_)) { 1 } else { CURIOSITY },
                });
            }
            let mut tracer = Tracer::new(outlook, player, random);
            let played =
                play(referee, &entrants, (seed, number / 2), &mut |reader, moves| tracer.see(reader, moves))?;
            let trace = tracer.finish(&played);
            let report = Report { nudge, result: trace.result.unwrap_or(0.5), plan };
            Ok(((trace, report), played.work))
        })?;
        let (traces, reports): (Vec<Trace>, Vec<Report>) = games.into_iter().unzip();
        style.learn(&reports);
        self.rivals = Rivals::after(rules, &reports);
        Ok(traces)
    }

    /// The weights' score against the bot without them. In a game with one team, each has half of the games.
    fn closing_match(&mut self, trained: Knowledge, games: u64) -> Result<f64, Error> {
        let rules = self.rules;
        let seed = self.seed;
        let outlook = Arc::clone(&trained.outlook);
        let entrant = |knowledge| Entrant { bot: Bot::Smart, knowledge: Arc::new(knowledge), curiosity: 0 };
        let without = entrant(Knowledge::without_weights(rules, Arc::clone(&outlook)));
        let with = entrant(trained);
        let margins = self.stage(games, |referee, number| {
            // Each pair of games has the same dice, and the two bots change places.
            let player = PlayerId::new((number / 2) as usize % rules.players.len());
            let is_trained = number % 2 == 0;
            let mut entrants = Vec::new();
            for seat in rules.seats() {
                let is_teammate = outlook.side_of(seat) == outlook.side_of(player);
                entrants.push(if is_teammate == is_trained { with.clone() } else { without.clone() });
            }
            let played = play(referee, &entrants, (seed, number / 2), &mut |_, _| Ok(()))?;
            let result = f64::from(result_for(&played, player).unwrap_or(0.5));
            Ok((if is_trained { result } else { 1.0 - result }, played.work))
        })?;
        Ok(margins.iter().sum::<f64>() / games as f64)
    }
}

fn untrained(outlook: Arc<Outlook>) -> Knowledge {
    Knowledge { weights: Weights::untrained(&outlook.features), outlook, basis: Basis::Untrained }
}

/// Makes weights as the file will have them: to three places unless they are tiny, and with none for what
/// play never met.
fn tidy(weights: &mut Weights, outlook: &Outlook, traces: &[Trace]) {
    weights.keep_within_bounds(&outlook.features);
    let mut was_met = vec![false; weights.0.len()];
    for entry in traces.iter().flat_map(|trace| &trace.positions).flat_map(|position| &position.entries) {
        was_met[entry.feature as usize] = true;
    }
    for (weight, was_met) in weights.0.iter_mut().zip(was_met) {
        let is_tiny = weight.figures_mut().iter().all(|figure| figure.abs() < 0.004);
        let places = if is_tiny { 100_000.0 } else { 1_000.0 };
        for figure in weight.figures_mut() {
            // Adding 0 turns -0 into 0.
            *figure = if was_met { (*figure * places).round() / places + 0.0 } else { 0.0 };
        }
    }
}

fn mean_of(all: &[Weights]) -> Weights {
    let mut mean = Weights(vec![Weight::default(); all[0].0.len()]);
    for weights in all {
        for (total, weight) in mean.0.iter_mut().zip(&weights.0) {
            total.own_turn += weight.own_turn / all.len() as f32;
            total.late += weight.late / all.len() as f32;
            total.other_turn += weight.other_turn / all.len() as f32;
        }
    }
    mean
}

fn forget_oldest(traces: &mut Vec<Trace>) {
    let mut positions = 0;
    let kept = traces.iter().rev().take_while(|trace| {
        positions += trace.positions.len();
        positions <= MOST_POSITIONS
    });
    let forgotten = traces.len() - kept.count();
    traces.drain(..forgotten);
}
