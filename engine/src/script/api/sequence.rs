//! Functions that raise events, put things on the agenda, and end the game.

use super::{Call, Native, check_roles, writes};
use crate::pack::printable;
use crate::play::Heard;
use crate::state::*;
use crate::text::{Problem, Result};
use std::sync::Arc;

/// The most items that can wait on the agenda.
const LONGEST_AGENDA: usize = 10_000;

pub(super) const NATIVES: &[Native] = &[
    writes(
        "raise(event, ...)",
        "Raises an event with a value for each role. `before` hooks run at once; read what they left from the result.",
        r#"raise("damaged", unit, 2, target).happened"#,
        |call| {
            let (name, values) = (call.word(0)?, call.rest(1));
            let event = call.lookup().event(&name)?;
            check_roles(call.rules(), &name, &call.rules()[event].roles, values.len())?;
            Ok(match call.play().raise_with(event, values)? {
                Heard::Happened(occasion) | Heard::Cancelled(occasion) => Value::Occasion(occasion as u32),
                Heard::ByNobody => Value::Nothing,
            })
        },
    ),
    writes(
        "cancel(e)",
        "In a `before` hook, stops the event from happening.",
        "fn before_damaged(me, e) { e.cancel(); }",
        |call| {
            let &Value::Occasion(index) = call.get(0) else { return Err(call.wrong(0, "an event")) };
            let occasion = call.play().run.occasions.get_mut(index as usize).filter(|occasion| occasion.open);
            occasion.ok_or_else(|| Problem::new("only a `before` hook can cancel an event"))?.cancelled =
                true;
            Ok(Value::Nothing)
        },
    ),
    writes(
        "then(step, ...)",
        "Puts a call of a function on the agenda. It follows what this script has put there already, and comes before whatever was waiting.",
        r#"then("combat::settle")"#,
        |call| {
            let (name, values) = (call.word(0)?, call.lasting_values(1)?);
            let function = call.lookup().function(call.context.script.unwrap_or(0), &name, values.len())?;
            let player = call.context.play.run.player;
            call.schedule(Item::Step { function, values, player })
        },
    ),
    writes(
        "ask(player, window, ...)",
        "Puts a question on the agenda; it is skipped if the player could only pass.",
        r#"target.owner.ask("defend", unit, target)"#,
        |call| {
            let (player, name, values) =
                (call.optional(0, |call, at| call.player(at))?, call.word(1)?, call.lasting_values(2)?);
            let window = call.lookup().window(&name)?;
            check_roles(call.rules(), &name, &call.rules()[window].roles, values.len())?;
            player.map_or(Ok(Value::Nothing), |player| {
                call.schedule(Item::Ask(Question { window, player, values }))
            })
        },
    ),
    writes(
        "answer(player, action, ...)",
        "Straight after `ask`, answers it for the player; an illegal answer is an error.",
        r#"player.ask("defend", target, unit); player.answer("parry")"#,
        |call| {
            let (player, values) = (call.player(0)?, call.rest(1));
            let words = call.context.play.speaker().words(&Value::List(values));
            call.schedule(Item::Order(Arc::new(Order { player, words, chosen: None, position: None })))
        },
    ),
    writes(
        "then_play(order)",
        "In the game's `together`, puts one of the orders on the agenda.",
        "for order in orders { then_play(order); }",
        |call| {
            let Value::Order(order) = call.get(0).clone() else { return Err(call.wrong(0, "an order")) };
            call.schedule(Item::Order(order))
        },
    ),
    writes("end_phase()", "Closes the phase once the agenda is done.", "end_phase()", |call| {
        call.play().end_phase();
        Ok(Value::Nothing)
    }),
    writes(
        "win(player, way)",
        "Wins the game for a player's team. If every team wins in one step, it is a draw.",
        r#"win(player, "the hill is held")"#,
        |call| {
            let (player, way) = (call.player(0)?, call.way(1)?);
            call.play().claim(Some(player), way);
            Ok(Value::Nothing)
        },
    ),
    writes("end_in_draw(way)", "Ends the game with no winner.", r#"end_in_draw("night falls")"#, |call| {
        let way = call.way(0)?;
        call.play().claim(None, way);
        Ok(Value::Nothing)
    }),
    writes(
        "eliminate(player, way)",
        "Puts a player out. The last team standing wins; if none is, it is a draw.",
        r#"eliminate(target.owner, "the leader falls")"#,
        |call| {
            let (player, way) = (call.player(0)?, call.way(1)?);
            call.play().eliminate(player, way).map(Value::from)
        },
    ),
];

impl Call<'_> {
    fn way(&self, position: usize) -> Result<Arc<str>> {
        Ok(printable(&self.word(position)?).into())
    }

    fn lasting_values(&mut self, from: usize) -> Result<Vec<Value>> {
        match self.rest(from) {
            values if values.iter().all(Value::can_be_kept) => Ok(values),
            _ => Err(Problem::new("the agenda cannot keep an event, a window or a list of over 1000 things")
                .hint("pass the roles you need, such as `e.target`")),
        }
    }

    fn schedule(&mut self, item: Item) -> Result<Value> {
        if self.context.play.run.pushed.len() + self.state().agenda.len() >= LONGEST_AGENDA {
            return Err(Problem::new(format!("the agenda has more than {LONGEST_AGENDA} steps waiting")));
        }
        self.play().run.pushed.push(item);
        Ok(Value::Nothing)
    }
}
