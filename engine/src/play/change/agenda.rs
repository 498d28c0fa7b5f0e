//! Works through the agenda: steps, questions, moves, orders and the stages of play.

use crate::pack::Rules;
use crate::play::access::Play;
use crate::play::record::Happening;
use crate::state::{FunctionId, Item, Order, PlayerId, Question, Stage, Value};
use crate::text::{Problem, Result, Span};
use smallvec::SmallVec;

/// The most steps that one command may take before someone has a choice to make.
const MOST_STEPS: usize = 100_000;

impl Play<'_> {
    /// Works through the agenda until someone has a choice to make or the game is over.
    pub fn proceed(&mut self) -> Result<()> {
        let mut last_step = None;
        for _ in 0..MOST_STEPS {
            self.flush();
            self.drain_triggers()?;
            self.flush();
            if self.conclude()? {
                return Ok(());
            }
            let Some(item) = self.state.agenda.pop_front() else {
                self.forget_gone();
                return Ok(());
            };
            self.scripts.tick()?;
            self.run.reading.player = Some(self.state.turn.player);
            if let Item::Step { function, .. } = item {
                last_step = Some(self.rules[function].span);
            }
            self.take_item(item)?;
            if self.state.question.is_some() {
                return Ok(());
            }
        }
        Err(no_choice_came(self.rules, last_step))
    }

    /// Puts what has been pushed in front of the rest of the agenda, in the order it was pushed.
    #[inline]
    fn flush(&mut self) {
        while let Some(item) = self.run.changing.pushed.pop() {
            self.state.agenda.push_front(item);
        }
    }

    fn take_item(&mut self, item: Item) -> Result<()> {
        match item {
            Item::Step { function, values, player } => self.run_step(function, &values, player),
            Item::Ask(question) => self.open_window(question),
            Item::Walk(walk) => self.continue_walk(walk),
            Item::Order(order) => self.carry_out(&order),
            Item::Flow(stage) => self.run_stages(stage),
        }
    }

    fn run_step(&mut self, function: FunctionId, values: &[Value], player: Option<PlayerId>) -> Result<()> {
        let entry = self.reader().note_script(|_| Happening::StepRan { function });
        let values: SmallVec<[&Value; 4]> = values.iter().collect();
        self.under(entry, |play| play.call(function, None, player, &values))?;
        Ok(())
    }

    /// With nothing in between, one stage leads straight to the next. Each round still goes by way of
    /// the agenda, so that play without choices is counted and stopped.
    #[inline]
    fn run_stages(&mut self, mut stage: Stage) -> Result<()> {
        while let Some(next) = self.reach(stage)? {
            if !self.run.changing.is_quiet() || matches!(next, Stage::LeaveRound) {
                self.run.changing.pushed.push(Item::Flow(next));
                break;
            }
            stage = next;
            self.run.reading.player = Some(self.state.turn.player);
        }
        Ok(())
    }

    fn carry_out(&mut self, order: &Order) -> Result<()> {
        let carry_out = self.run.changing.carry_out;
        carry_out(self, order)
    }

    /// Opens a window, unless passing is all that its player could do. An order that the rules put
    /// straight after the question answers it.
    fn open_window(&mut self, question: Question) -> Result<()> {
        let player = question.player;
        self.state.question = Some(question);
        if let Some(Item::Order(order)) = self.state.agenda.front()
            && order.player == player
            && order.position.is_none()
        {
            let answer = order.clone();
            self.state.agenda.pop_front();
            return self.carry_out(&answer);
        }
        if self.state.eliminated.contains(&player) || !self.reader().can_act(player)? {
            self.state.question = None;
        }
        Ok(())
    }
}

#[cold]
fn no_choice_came(rules: &Rules, last_step: Option<Span>) -> Problem {
    if rules.phases.iter().all(|phase| phase.actions.is_empty()) {
        return Problem::new("no phase has an action yet, so there is nothing to play")
            .at(rules.about.span)
            .hint("add one, such as [actions.end] with `ends_phase = true`");
    }
    Problem::new(format!("the game took {MOST_STEPS} steps without anyone having a choice"))
        .at(last_step.unwrap_or(rules.about.span))
        .hint("some phase needs an action, and no step may put itself on the agenda for ever")
}
