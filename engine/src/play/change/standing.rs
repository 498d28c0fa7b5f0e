//! Applies the game's standing rules: all that hold at once, and again until none does.

use crate::formation::{Selector, View};
use crate::pack::{Consequence, StandingRule, built_in};
use crate::play::access::Play;
use crate::play::pending::StandingMemory;
use crate::play::record::Happening;
use crate::state::{Holdings, TokenId, TokenList, Value};
use crate::text::{Problem, Result, Runaway};

/// The most times in a row that standing rules may be applied.
const MOST_ROUNDS: u32 = 1_000;

/// A rule that holds, and the token or player that it holds of.
struct Holding {
    rule: usize,
    subject: Value,
}

impl Play<'_> {
    /// Notes who has what a `loses_without` asks for. Only they can lose it, so a position that is half built
    /// is not a finished game. It is called before a command changes anything.
    #[inline]
    pub fn note_what_players_have(&mut self) -> Result<()> {
        if !self.rules.standing.is_empty() {
            self.holdings()?;
        }
        Ok(())
    }

    /// Who now has what each `loses_without` asks for. That is also noted as what they have had.
    fn holdings(&mut self) -> Result<Holdings> {
        let holdings = match &self.state.tokens.watchlist.holdings {
            Some(known) => known.clone(),
            None => self.work_out_holdings()?,
        };
        let had = &mut self.run.changing.standing.had;
        for holding in &holdings {
            if !had.contains(holding) {
                had.push(*holding);
            }
        }
        Ok(holdings)
    }

    fn work_out_holdings(&mut self) -> Result<Holdings> {
        let mut holdings = Holdings::new();
        let mut can_be_kept = true;
        for (index, rule) in self.rules.standing.iter().enumerate() {
            let Consequence::LosesWithout(needed) = &rule.consequence else { continue };
            can_be_kept &= needed.is_about_identity();
            for seat in self.rules.seats() {
                if needed.count(&mut self.reader(), View::of(Some(seat)))? > 0 {
                    holdings.push((index as u16, seat));
                }
            }
        }
        if can_be_kept {
            self.state.tokens.watchlist.holdings = Some(holdings.clone());
        }
        Ok(holdings)
    }

    /// Applies the rules that hold, if anything has changed since they were looked at. Returns whether any
    /// did.
    #[inline(always)]
    pub(super) fn apply_standing_rules(&mut self) -> Result<bool> {
        if self.rules.standing.is_empty() || self.state.outcome.is_some() {
            return Ok(false);
        }
        self.apply_any_that_hold()
    }

    fn apply_any_that_hold(&mut self) -> Result<bool> {
        let changing = &mut self.run.changing;
        let moment = Some((self.state.turn.number, self.state.turn.phase, self.state.now));
        let has_changed = std::mem::take(&mut changing.counter_changed) || changing.board_changed;
        if !has_changed && changing.standing.looked_at == moment && changing.standing.rounds == 0 {
            return Ok(false);
        }
        changing.standing.looked_at = moment;
        let holding = self.rules_that_hold()?;
        let memory = &mut self.run.changing.standing;
        let Some(first) = holding.first() else {
            memory.rounds = 0;
            memory.spared.clear();
            return Ok(false);
        };
        memory.rounds += 1;
        if memory.rounds > MOST_ROUNDS {
            return Err(never_settles(&self.rules.standing[first.rule]));
        }
        self.apply_together(&holding)?;
        Ok(true)
    }

    /// Lets go of what was noted for the command that is now over.
    #[inline]
    pub(super) fn forget_standing(&mut self) {
        if !self.rules.standing.is_empty() {
            self.run.changing.standing = StandingMemory::default();
        }
    }

    fn rules_that_hold(&mut self) -> Result<Vec<Holding>> {
        let mut holding = Vec::new();
        let mut still_spared = TokenList::new();
        let tokens = &mut self.state.tokens;
        let mut watched = tokens.watchlist.take().unwrap_or_else(|| tokens.alive().into());
        watched.retain(|id| tokens.is_alive(*id));
        tokens.sort_by_age(&mut watched);
        for (index, rule) in self.rules.standing.iter().enumerate() {
            for subject in self.subjects(index, rule, &watched)? {
                let decided = &self.run.changing.standing.decided;
                let has_decided = decided.iter().any(|(rule, about)| *rule == index && *about == subject);
                if has_decided || !self.reader().meets_standing_condition(rule, &subject)? {
                    continue;
                }
                match (&rule.consequence, subject) {
                    (Consequence::Destroy(_), Value::Token(id))
                        if self.run.changing.standing.spared.contains(&id) =>
                    {
                        still_spared.push(id);
                    }
                    (_, subject) => holding.push(Holding { rule: index, subject }),
                }
            }
        }
        self.run.changing.standing.spared = still_spared;
        Ok(holding)
    }

    /// What a rule is about, before its `if` is asked.
    fn subjects(&mut self, index: usize, rule: &StandingRule, watched: &[TokenId]) -> Result<Vec<Value>> {
        let mut subjects = Vec::new();
        match &rule.consequence {
            Consequence::Destroy(selector) | Consequence::Run { each: Some(selector), .. } => {
                for &id in watched {
                    if self.fits_rule(rule, selector, id)? {
                        subjects.push(id.into());
                    }
                }
            }
            Consequence::Run { each: None, .. } => subjects.push(Value::Nothing),
            Consequence::LosesWithout(_) => {
                let holdings = self.holdings()?;
                for seat in self.rules.seats() {
                    let holding = (index as u16, seat);
                    if self.run.changing.standing.had.contains(&holding)
                        && !holdings.contains(&holding)
                        && !self.state.eliminated.contains(&seat)
                    {
                        subjects.push(seat.into());
                    }
                }
            }
        }
        Ok(subjects)
    }

    /// Whether a token fits a rule's selector, as its owner sees it. It stays on the watchlist unless only a
    /// change to itself could make it fit.
    fn fits_rule(&mut self, rule: &StandingRule, selector: &Selector, id: TokenId) -> Result<bool> {
        let view = View::of(self.state.tokens.get(id).owner.or(Some(self.state.turn.player)));
        if !selector.fits_parts(&mut self.reader(), view, id, &rule.steady_parts)? {
            return Ok(false);
        }
        self.state.tokens.watchlist.add(id);
        selector.finds(&mut self.reader(), view, id)
    }

    /// The tokens are destroyed first, and all at once.
    fn apply_together(&mut self, holding: &[Holding]) -> Result<()> {
        let rules = self.rules;
        let mut doomed = TokenList::new();
        let mut first_destroying = None;
        for Holding { rule, subject } in holding {
            self.run.recorder.exercise(rules.standing[*rule].about.span);
            if let Some(id) = rules.standing[*rule].part_of {
                self.run.recorder.exercise(rules[id].about.span);
            }
            if let (Consequence::Destroy(_), &Value::Token(id)) =
                (&rules.standing[*rule].consequence, subject)
            {
                doomed.push(id);
                first_destroying = first_destroying.or(Some(*rule));
            }
        }
        if let Some(rule) = first_destroying {
            self.under_rule(rule, |play| play.take_out(&doomed, built_in::DESTROYED, None))?;
            let spared = doomed.into_iter().filter(|&id| self.state.tokens.is_alive(id));
            self.run.changing.standing.spared.extend(spared);
        }
        for Holding { rule, subject } in holding {
            match (&rules.standing[*rule].consequence, subject) {
                (Consequence::LosesWithout(_), &Value::Player(seat)) => {
                    let way = rules.standing[*rule].about.name.as_str().into();
                    self.under_rule(*rule, |play| play.eliminate(seat, way))?;
                }
                (Consequence::Run { .. }, &Value::Token(id)) if !self.state.tokens.is_alive(id) => {}
                (Consequence::Run { script, .. }, _) => {
                    let player = self.reader().standing_player(subject);
                    let claims = self.run.changing.claims.len();
                    self.under_rule(*rule, |play| play.call(*script, None, player, &[subject]))?;
                    if self.run.changing.claims.len() > claims {
                        self.run.changing.standing.decided.push((*rule, subject.clone()));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn under_rule<T>(&mut self, rule: usize, apply: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.meter.step()?;
        let entry = self.reader().note_script(|_| Happening::StandingRuleApplied { rule });
        self.under(entry, apply)
    }
}

#[cold]
fn never_settles(rule: &StandingRule) -> Problem {
    let message = format!(
        "the standing rule `{}` still holds after {MOST_ROUNDS} rounds of applying the rules",
        rule.about.name
    );
    Problem::new(message)
        .at(rule.about.span)
        .hint("what it does must put an end to what it looks for, and no hook may bring that back for ever")
        .runaway(Runaway::StandingRule)
}
