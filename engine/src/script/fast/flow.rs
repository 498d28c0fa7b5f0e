//! Blocks, choices and loops.

use super::code::{Arm, Code, For, If, Loop, Over, Range, Switch, Test, UnlessNothing};
use super::frame::{Exit, Flow, Frame, Place, failed};
use crate::script::api::members;
use crate::script::convert::is_handle;
use crate::state::Value;
use crate::text::{Problem, Span};
use std::ops::ControlFlow;

/// Has Rhai list whatever else `for` can go through, or say why it cannot.
const LISTING: &str = "let all = []; for item in this { all.push(item); } all";

impl Frame<'_, '_> {
    #[inline(never)]
    pub fn block(&mut self, statements: &[Code], slots: &mut [Value]) -> Flow {
        let Some((last, earlier)) = statements.split_last() else { return Ok(Value::Nothing) };
        for statement in earlier {
            self.run(statement, slots)?;
        }
        self.work_out(last, slots)
    }

    #[inline(never)]
    pub fn choose(&mut self, choice: &If, slots: &mut [Value]) -> Flow {
        for (condition, body) in &choice.branches {
            if self.holds(condition, slots)? {
                return self.work_out(body, slots);
            }
        }
        self.value(&choice.otherwise, slots)
    }

    #[inline(never)]
    pub fn coalesce(&mut self, parts: &[Code], slots: &mut [Value]) -> Flow {
        for part in parts {
            let value = self.value(part, slots)?;
            if !matches!(value, Value::Nothing) {
                return Ok(value);
            }
        }
        Ok(Value::Nothing)
    }

    #[inline(never)]
    pub fn unless_nothing(&mut self, chain: &UnlessNothing, slots: &mut [Value]) -> Flow {
        let subject = self.value(&chain.subject, slots)?;
        if matches!(subject, Value::Nothing) {
            return Ok(subject);
        }
        slots[chain.slot].replace_with(subject);
        self.work_out(&chain.rest, slots)
    }

    #[inline(never)]
    pub fn leave(&mut self, exit: Exit, value: &Code, slots: &mut [Value]) -> Flow {
        self.carried = Some(self.value(value, slots)?);
        Err(exit)
    }

    #[inline(never)]
    pub fn throw(&mut self, thrown: &Test, slots: &mut [Value]) -> Flow {
        let value = self.value(&thrown.code, slots)?;
        self.ask("throw this", &value, &[]).place(thrown.span)
    }

    /// As in Rhai, the arms with a label for the subject are tried before those with a range.
    #[inline(never)]
    pub fn switch(&mut self, switch: &Switch, slots: &mut [Value]) -> Flow {
        let subject = self.value(&switch.subject, slots)?;
        let label = self.label(switch, &subject)?;
        let labelled = switch.arms.iter().filter(|arm| label.is_some_and(|label| arm.labels.contains(label)));
        let is_in_range = |arm: &&Arm| match &subject {
            Value::Number(number) => arm.ranges.iter().any(|range| range.contains(number)),
            _ => false,
        };
        for arm in labelled.chain(switch.arms.iter().filter(is_in_range)) {
            match &arm.guard {
                Some(guard) if !self.holds(guard, slots)? => {}
                _ => return self.work_out(&arm.body, slots),
            }
        }
        self.value(&switch.otherwise, slots)
    }

    fn label<'s>(&mut self, switch: &'s Switch, subject: &Value) -> Flow<Option<&'s Value>> {
        for label in switch.arms.iter().flat_map(|arm| &arm.labels) {
            let is_match =
                if is_handle(subject) || matches!((subject, label), (Value::List(_), Value::List(_))) {
                    self.equal(subject, label, &[]).place(switch.span)?
                } else {
                    subject == label
                };
            if is_match {
                return Ok(Some(label));
            }
        }
        Ok(None)
    }

    /// One turn of a loop. It breaks with the loop's value.
    #[inline(always)]
    fn turn(&mut self, body: &Code, cost: u64, span: Span, slots: &mut [Value]) -> Flow<ControlFlow<()>> {
        self.spend(cost, span)?;
        match self.work_out(body, slots) {
            Ok(value) => value.discard(),
            Err(Exit::Continue) => {}
            Err(Exit::Break) => return Ok(ControlFlow::Break(())),
            Err(other) => return Err(other),
        }
        Ok(ControlFlow::Continue(()))
    }

    fn broken_off(&mut self) -> Value {
        self.carried.take().unwrap_or_default()
    }

    #[inline(never)]
    pub fn repeat(&mut self, repeat: &Loop, slots: &mut [Value]) -> Flow {
        let mut must_test = repeat.tests_first;
        loop {
            if must_test
                && let Some(condition) = &repeat.condition
                && !self.holds(condition, slots)?
            {
                return Ok(Value::Nothing);
            }
            must_test = true;
            if self.turn(&repeat.body, repeat.cost, repeat.span, slots)?.is_break() {
                return Ok(self.broken_off());
            }
        }
    }

    #[inline(never)]
    pub fn visit(&mut self, visit: &For, slots: &mut [Value]) -> Flow {
        let over = match &visit.over {
            Over::Range(range) => {
                let (from, to) = self.ends(range, slots)?;
                return if range.is_inclusive {
                    self.visit_each(visit, (from..=to).map(Value::Number), slots)
                } else {
                    self.visit_each(visit, (from..to).map(Value::Number), slots)
                };
            }
            Over::Items(over) => over,
        };
        let items = match self.value(&over.code, slots)? {
            Value::Tokens(tokens) => {
                return self.visit_each(visit, tokens.iter().copied().map(Value::Token), slots);
            }
            Value::Cells(cells) => return self.visit_each(visit, cells.iter().map(Value::Cell), slots),
            Value::List(items) => items,
            handle if is_handle(&handle) => members(handle).place(over.span)?,
            other => self.ask(LISTING, &other, &[]).and_then(members).place(over.span)?,
        };
        self.visit_each(visit, items.into_iter(), slots)
    }

    fn visit_each(&mut self, visit: &For, items: impl Iterator<Item = Value>, slots: &mut [Value]) -> Flow {
        for (index, item) in items.enumerate() {
            slots[visit.item].replace_with(item);
            if let Some(counter) = visit.counter {
                slots[counter].replace_with(index.into());
            }
            if self.turn(&visit.body, visit.cost, visit.span, slots)?.is_break() {
                return Ok(self.broken_off());
            }
        }
        Ok(Value::Nothing)
    }

    pub fn ends(&mut self, range: &Range, slots: &mut [Value]) -> Flow<(i64, i64)> {
        let from = self.value(&range.from, slots)?;
        let to = self.value(&range.to, slots)?;
        if let (Value::Number(from), Value::Number(to)) = (&from, &to) {
            return Ok((*from, *to));
        }
        self.ask(range.written, &from, &[&to]).place(range.span)?;
        Err(failed(Problem::new("a range runs from one number to another"), range.span))
    }
}
