//! The last stage: conditions on the position that an action would leave.
//!
//! The action is tried out on its player's view. So whether it is legal never rests on a card that they
//! cannot see, and the real dice are not touched.

use super::asking::Asking;
use super::stages::{Pace, Sifting};
use crate::board::CellSet;
use crate::formation::Selector;
use crate::pack::{Action, AfterCondition, AfterTest, Afterwards, Capture};
use crate::play::access::{Play, Reader, Run};
use crate::play::read::candidates::Candidates;
use crate::play::refusal::{Cause, Refusal};
use crate::state::{Move, Place, Value, Viewer};
use crate::text::{Problem, Result};
use crate::work::cost;
use smallvec::SmallVec;

impl Reader<'_> {
    /// The stage that follows all the others of an action's last choice.
    #[inline(never)]
    pub(super) fn apply_afterwards(
        &mut self,
        sifting: &mut Sifting,
        action: &Action,
        asking: Asking<'_>,
    ) -> Result<()> {
        self.stage(
            sifting,
            Pace::OneByOne,
            |reader, left| reader.keep_sound_afterwards(left, action, asking),
            |reader, candidate| {
                let given = followed_by(asking, candidate);
                let refusal = reader.why_unsound(action, Asking { player: asking.player, given: &given })?;
                Ok(refusal.unwrap_or_else(|| Refusal::plain(Cause::NotAmongChoices)))
            },
        )
    }

    fn keep_sound_afterwards(
        &mut self,
        left: &mut Candidates,
        action: &Action,
        asking: Asking<'_>,
    ) -> Result<()> {
        if let Candidates::Cells(cells) = left
            && let Some(afterwards) = &action.afterwards
            && let Some(safe) = self.safe_without_trial(action, afterwards, asking, cells)?
        {
            *cells = safe;
            return Ok(());
        }
        left.retain(|candidate| {
            let given = followed_by(asking, candidate);
            self.is_sound_afterwards(action, Asking { player: asking.player, given: &given })
        })
    }

    /// Those of some cells to which a plain move may go, if that can be told from where the tokens stand.
    fn safe_without_trial(
        &mut self,
        action: &Action,
        afterwards: &Afterwards,
        asking: Asking<'_>,
        cells: &CellSet,
    ) -> Result<Option<CellSet>> {
        let state = self.state;
        let Some(scripts) = &afterwards.plain_move_scripts else { return Ok(None) };
        let &[Value::Token(id)] = asking.given else { return Ok(None) };
        let token = state.tokens.get(id);
        let Some(from) = token.cell else { return Ok(None) };
        self.meter.add_each(scripts.len(), cost::SCAN);
        let is_plain = token.place == Place::Board
            && state.effects.is_empty()
            && !state.may_have_secrets(self.rules)
            && (matches!(action.captures, Capture::LastCell) || !cells.meets(state.tokens.occupied(0)))
            && scripts.iter().all(|&function| self.scripts.only_writes_counters(function));
        if !is_plain {
            return Ok(None);
        }
        let mut safe = cells.clone();
        for condition in &afterwards.conditions {
            let AfterTest::Absent(selector) = &condition.test else { return Ok(None) };
            let Some(kept) = selector.safe_cells(self, asking.player, from, &safe)? else { return Ok(None) };
            safe = kept;
        }
        Ok(Some(safe))
    }

    /// Whether all of an action's `afterwards` would hold. `asking` has every choice.
    pub(in crate::play::read) fn is_sound_afterwards(
        &mut self,
        action: &Action,
        asking: Asking<'_>,
    ) -> Result<bool> {
        self.after_trial(action, asking, |after| Ok(after.first_broken(action, asking)?.is_none()))
    }

    /// The refusal, if not. Its words are worked out from the position that the action would leave.
    #[cold]
    pub(in crate::play::read) fn why_unsound(
        &mut self,
        action: &Action,
        asking: Asking<'_>,
    ) -> Result<Option<Refusal>> {
        self.after_trial(action, asking, |after| match after.first_broken(action, asking)? {
            Some(broken) => after.refusal(&broken.reason, known_to(broken, asking), None).map(Some),
            None => Ok(None),
        })
    }

    fn after_trial<T>(
        &mut self,
        action: &Action,
        asking: Asking<'_>,
        judge: impl FnOnce(&mut Reader<'_>) -> Result<T>,
    ) -> Result<T> {
        self.meter.spend(self.trial_cost())?;
        let mut state = self.state.view(self.rules, Viewer::Player(asking.player));
        let dice = state.dice.clone();
        // It has its own memo and no log, and never gets as far as an order.
        let mut run = Run::new(|_, _| Ok(()));
        let mut play = Play {
            rules: self.rules,
            scripts: self.scripts,
            meter: self.meter,
            state: &mut state,
            run: &mut run,
        };
        let chosen =
            Move { player: asking.player, action: action.id, values: asking.given.iter().cloned().collect() };
        play.play_trial(&chosen)?;
        if play.state.dice != dice {
            return Err(rests_on_chance(action));
        }
        judge(&mut play.reader())
    }

    /// The work of copying the position.
    fn trial_cost(&self) -> u64 {
        let state = self.state;
        let board = &self.rules.board;
        let things = state.tokens.alive().len() + state.effects.len() + state.agenda.len();
        let sets = 16 * state.tokens.layers() + state.tokens.by_card().len();
        16 * cost::ALLOCATION
            + things as u64 * cost::VISIT
            + sets as u64 * board.set_cost()
            + state.past_positions.len() as u64
    }

    fn first_broken<'r>(
        &mut self,
        action: &'r Action,
        asking: Asking<'_>,
    ) -> Result<Option<&'r AfterCondition>> {
        let Some(afterwards) = &action.afterwards else { return Ok(None) };
        for condition in &afterwards.conditions {
            let known = known_to(condition, asking);
            let holds = match &condition.test {
                AfterTest::Absent(selector) => !self.finds_anything(selector, known)?,
                AfterTest::Present(selector) => self.finds_anything(selector, known)?,
                AfterTest::If(function) => self.is_true(*function, known, None)?,
            };
            if !holds {
                return Ok(Some(condition));
            }
        }
        Ok(None)
    }

    fn finds_anything(&mut self, selector: &Selector, asking: Asking<'_>) -> Result<bool> {
        if selector.needs_token() {
            Ok(selector.count(self, asking.view())? > 0)
        } else {
            Ok(!selector.cells(self, asking.view())?.is_empty())
        }
    }
}

fn followed_by(asking: Asking<'_>, last: &Value) -> SmallVec<[Value; 4]> {
    asking.given.iter().chain([last]).cloned().collect()
}

fn known_to<'v>(condition: &AfterCondition, asking: Asking<'v>) -> Asking<'v> {
    if condition.knows_choices { asking } else { asking.before(0) }
}

#[cold]
fn rests_on_chance(action: &Action) -> Problem {
    Problem::new("this action rolls or shuffles before its `afterwards` can be judged")
        .at(action.about.span)
        .hint("put the roll in a step of its own, with `then`; such steps come after the judging")
}
