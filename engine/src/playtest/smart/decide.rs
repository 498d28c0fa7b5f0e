//! Chooses one action, or to do nothing.

use super::search::{Candidate, Footing, Reach, Tried};
use super::thinker::{TINY, Thinker};
use crate::pack::Pick;
use crate::playtest::lookahead::Trial;
use crate::state::{ActionId, Move, PhaseId, Secrecy, State, Value};
use crate::text::Result;

/// An action with its first choice, which is mostly the piece that acts.
#[derive(Clone, PartialEq)]
struct Stem {
    action: ActionId,
    first: Option<Value>,
}

/// What a bot keeps through a phase, so as not to try everything again after each action.
#[derive(Default)]
pub struct Memory {
    phase: (u32, Option<PhaseId>),
    is_last_turn: bool,
    /// The priority that each stem had when it was last tried.
    priorities: Vec<(Stem, f64)>,
    /// The rest of the actions that make a formation, the last first. `None` until one has been looked for.
    gathering: Option<Vec<Move>>,
}

/// How a decision is to be made.
#[derive(Clone, Copy)]
pub struct Care {
    pub reach: Reach,
    /// Whether the rest of the turn may be played out, to tell what a card or a word is for.
    pub may_play_on: bool,
    /// An action that is not to be played.
    pub barred: Option<ActionId>,
    /// How often in 100 the next best action is taken instead.
    pub whim: usize,
}

impl Care {
    /// For the action that is really to be played.
    pub const USUAL: Care = Care {
        reach: Reach { depth: 2, is_brief: false, is_again: false, piece: None },
        may_play_on: true,
        barred: None,
        whim: 0,
    };
    /// For one that is only imagined.
    pub const QUICK: Care = Care {
        reach: Reach { depth: 1, is_brief: true, is_again: false, piece: None },
        may_play_on: false,
        barred: None,
        whim: 0,
    };
}

pub struct Verdict {
    /// `None` is to wait, or that nothing can be played.
    pub chosen: Option<Move>,
    /// `None` if there was no choice to make.
    pub was_blind: Option<bool>,
    /// The other actions that were tried in this position, the best first.
    pub others: Vec<Candidate>,
}

impl Verdict {
    pub fn forced(chosen: Option<Move>) -> Verdict {
        Verdict { chosen, was_blind: None, others: Vec::new() }
    }
}

/// A stem, and what is known of it.
struct Row {
    stem: Stem,
    priority: f64,
    /// `None` until it has been tried in this position.
    tried: Option<Tried>,
}

impl Row {
    fn best(&self) -> Option<&Candidate> {
        self.tried.as_ref()?.best.as_ref()
    }
}

impl Thinker<'_, '_> {
    pub fn decide(&mut self, trial: &Trial, memory: &mut Memory, care: Care) -> Result<Verdict> {
        let state = &trial.state;
        let idle = match self.idle_move(trial)? {
            Some((winning, true)) => return Ok(Verdict::forced(Some(winning))),
            other => other.map(|(idle, _)| idle),
        };
        let stems = self.stems(state, care)?;
        let is_out_of_patience = state.turn.actions as usize > 100 + 4 * state.tokens.alive().len();
        if stems.is_empty() || is_out_of_patience && !self.rules.is_real_time() {
            return Ok(Verdict::forced(idle));
        }
        let is_in_real_time = self.rules.is_real_time() && state.question.is_none();
        let is_own_turn = idle.is_some() && state.question.is_none() && !is_in_real_time;
        if is_own_turn && self.wins_by_ending_the_turn(trial, memory)? {
            return Ok(Verdict::forced(idle));
        }
        if is_own_turn
            && let Some(next) = memory.gathering.as_mut().and_then(Vec::pop)
            && self.lookahead.look(state, |reader, _| reader.still_stands(&next))? == Some(true)
        {
            return Ok(Verdict::forced(Some(next)));
        }
        let may_rest = idle.is_some() || is_in_real_time && self.can_afford_to_wait(trial)?;

        let mut footing = self.footing(trial.clone())?;
        if state.secrecy() == Secrecy::Choosing
            && let Some(idle) = &idle
            && let Some(revealed) = self.after(trial, idle, self.dice_seed)?
        {
            // What the others have chosen happens whatever the bot does.
            footing.base = self.closed_value(&revealed)?;
        }
        // An attack that was no use may be now.
        let peaceful = &self.knowledge.outlook.roles.peaceful_actions;
        memory.priorities.retain(|(stem, priority)| {
            *priority > 0.0 || peaceful.contains(&stem.action) || peaceful.is_empty()
        });
        let mut rows = Vec::with_capacity(stems.len());
        for stem in stems {
            let remembered = memory.priorities.iter().find(|known| is_own_turn && known.0 == stem);
            rows.push(Row { priority: remembered.map_or(f64::MAX, |known| known.1), stem, tried: None });
        }
        self.try_the_likeliest(&mut footing, &mut rows, care, may_rest)?;
        if is_own_turn {
            memory.priorities = rows.iter().map(|row| (row.stem.clone(), row.priority)).collect();
        }
        let was_blind = was_blind(&rows, may_rest);
        rows.sort_by(|a, b| b.priority.total_cmp(&a.priority));
        let mut found: Vec<Candidate> = rows.into_iter().filter_map(|row| row.tried?.best).collect();
        let worth_playing = found.iter().take_while(|candidate| !may_rest || candidate.gain > TINY).count();
        if worth_playing == 0 {
            return Ok(Verdict { chosen: idle, was_blind, others: found });
        }
        let mut place = 0;
        while place + 1 < worth_playing && self.lookahead.random.below(100) < care.whim {
            place += 1;
        }
        if is_own_turn && place == 0 && !care.reach.is_brief {
            place = self.first_in_order(&found[..worth_playing])?;
        }
        let best = found.remove(place);
        if is_own_turn && !care.reach.is_brief && memory.gathering.is_none() {
            memory.gathering = self.gather(&footing, &best)?;
            if let Some(first) = memory.gathering.as_mut().and_then(Vec::pop) {
                return Ok(Verdict { chosen: Some(first), was_blind, others: found });
            }
        }
        let chosen = best.chosen;
        memory.priorities.retain(|(stem, _)| stem.first.as_ref() != chosen.values.first());
        Ok(Verdict { chosen: Some(chosen), was_blind, others: found })
    }

    fn stems(&mut self, state: &State, care: Care) -> Result<Vec<Stem>> {
        const MOST_NUMBERS: usize = 12;
        let player = self.player;
        let mut stems = Vec::new();
        for &action in state.on_offer(self.rules) {
            if self.rules[action].is_idle()
                || care.barred == Some(action)
                || self.lookahead.look(state, |reader, _| reader.may_start(action, player))? != Some(true)
            {
                continue;
            }
            let pick = self.rules[action].choices.first().map(|choice| choice.sieve.pick);
            if pick.is_none_or(|pick| pick == Pick::Cell) {
                stems.push(Stem { action, first: None });
                continue;
            }
            let mut firsts = self.next_values(state, action, &[])?;
            if pick == Some(Pick::Number) {
                firsts.truncate(MOST_NUMBERS);
            }
            stems.extend(firsts.into_iter().map(|first| Stem { action, first: Some(first) }));
        }
        Ok(stems)
    }

    /// Tries stems, the best remembered first, until the best of all is one that has been tried just now.
    /// Before it gives up on the phase, it has tried every one.
    fn try_the_likeliest(
        &mut self,
        footing: &mut Footing,
        rows: &mut [Row],
        care: Care,
        may_rest: bool,
    ) -> Result<()> {
        let mut without = Vec::new();
        loop {
            let tried = rows.iter().filter(|row| row.best().is_some_and(|best| best.gain > TINY));
            let to_beat = tried.map(|row| row.priority).fold(f64::MIN, f64::max);
            let has_good = to_beat > f64::MIN;
            let has_any = rows.iter().any(|row| row.best().is_some());
            let untried = rows.iter_mut().filter(|row| row.tried.is_none() && row.priority > to_beat);
            let Some(row) = untried.max_by(|a, b| a.priority.total_cmp(&b.priority)) else { return Ok(()) };
            if self.is_tired() && (has_good || has_any && !may_rest) {
                return Ok(());
            }
            let mut tried = self.try_stem(
                footing,
                &row.stem,
                Care { reach: Reach { is_again: row.priority <= 0.0, ..care.reach }, ..care },
            )?;
            if let Some(best) = &mut tried.best
                && care.may_play_on
                && (best.gain <= TINY || !may_rest)
                && self.is_only_preparation(footing, best)
            {
                self.judge_by_playing_on(footing, best, may_rest, &mut without)?;
                if tried.count == 1 {
                    tried.worst = best.gain;
                }
            }
            row.priority = match &tried.best {
                Some(best) if may_rest && best.gain <= TINY => best.gain.min(0.0),
                Some(best) => best.priority,
                None => -1.0,
            };
            row.tried = Some(tried);
        }
    }

    fn try_stem(&mut self, footing: &mut Footing, stem: &Stem, care: Care) -> Result<Tried> {
        let is_setting_up = footing.trial.state.turn.phase.is_none();
        let choices = &self.rules[stem.action].choices;
        if !is_setting_up || choices.len() < 2 {
            return self.try_action(footing, stem.action, stem.first.iter().cloned().collect(), care.reach);
        }
        // A set-up may have very many ways to lay a thing, of which few matter.
        let player = self.player;
        let state = &footing.trial.state;
        let given: Vec<Value> = stem.first.iter().cloned().collect();
        let drawn = self
            .lookahead
            .look(state, |reader, random| reader.any_ending(stem.action, player, given, random))?;
        match drawn.flatten() {
            Some(chosen) if self.brings_nothing(footing, &chosen)? => {
                self.try_action(footing, stem.action, chosen.values.to_vec(), care.reach)
            }
            Some(_) => {
                self.try_action(footing, stem.action, stem.first.iter().cloned().collect(), care.reach)
            }
            None => Ok(Tried::default()),
        }
    }

    /// Whether an action leaves the player with the pieces that they had, where they were.
    fn brings_nothing(&mut self, footing: &mut Footing, chosen: &Move) -> Result<bool> {
        Ok(self.try_move(footing, chosen.clone(), Care::QUICK.reach)?.is_none_or(|it| it.arrival.is_none()))
    }

    /// Also notes, once in each phase, whether the game ends with this turn.
    fn wins_by_ending_the_turn(&mut self, trial: &Trial, memory: &mut Memory) -> Result<bool> {
        let phase = (trial.state.turn.number, trial.state.turn.phase);
        let is_new_phase = memory.phase != phase;
        let mut wins = false;
        if is_new_phase || memory.is_last_turn {
            let ended = self.end_turn(trial)?.state;
            wins = self.has_won(&ended) && ended.dice == trial.state.dice;
            if is_new_phase {
                *memory = Memory { phase, is_last_turn: ended.outcome.is_some(), ..Memory::default() };
            }
        }
        self.is_last_turn = memory.is_last_turn;
        Ok(wins)
    }

    /// In real time, whether the game goes on or is won if nobody does anything until the next timer runs
    /// out.
    pub fn can_afford_to_wait(&mut self, trial: &Trial) -> Result<bool> {
        let Some(expiry) = trial.state.next_expiry() else { return Ok(false) };
        let mut later = trial.clone();
        self.lookahead.attempt(&mut later, |play, _| play.wait_until(expiry))?;
        Ok(later.state.outcome.is_none() || self.has_won(&later.state))
    }

    /// Which of some good actions to play first: the best, unless that shuts out another that would not shut
    /// it out.
    fn first_in_order(&mut self, good: &[Candidate]) -> Result<usize> {
        let best = &good[0];
        let Some(place) = good.iter().position(|other| other.chosen.action != best.chosen.action) else {
            return Ok(0);
        };
        let other = &good[place];
        let mut is_left = |chosen: &Move, after: &Option<Trial>, is_whole: bool| -> Result<bool> {
            let Some(after) = after.as_ref().filter(|after| !after.is_over()) else { return Ok(false) };
            let found = self.lookahead.look(&after.state, |reader, _| {
                if is_whole {
                    reader.still_stands(chosen)
                } else {
                    reader.may_start(chosen.action, chosen.player)
                }
            })?;
            Ok(found == Some(true))
        };
        let goes_first =
            !is_left(&other.chosen, &best.after, false)? && is_left(&best.chosen, &other.after, true)?;
        Ok(if goes_first { place } else { 0 })
    }
}

fn was_blind(rows: &[Row], may_rest: bool) -> Option<bool> {
    let mut count = 0;
    let mut lowest = if may_rest { 0.0 } else { f64::MAX };
    let mut highest = if may_rest { 0.0 } else { f64::MIN };
    for tried in rows.iter().filter_map(|row| row.tried.as_ref()) {
        if let Some(best) = &tried.best {
            count += tried.count;
            lowest = lowest.min(tried.worst);
            highest = highest.max(best.gain);
        }
    }
    // Declining one or two things that do nothing is no guess.
    if count < if may_rest { 3 } else { 2 } { None } else { Some(highest - lowest <= TINY) }
}
