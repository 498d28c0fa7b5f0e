//! Functions that find, start and stop timers.

use super::{Call, Native, reads, writes};
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean, normal};

pub(super) const NATIVES: &[Native] = &[
    reads("timer(name)", "One of the map's `clocks`.", r#"timer("dusk").ends_at"#, |call| {
        named(call, None, 0)
    }),
    reads(
        "timer(player, name)",
        "A player's timer, by its name or, if it has none, its length.",
        r#"player.timer("fuse")"#,
        |call| named(call, Some(call.player(0)?), 1),
    ),
    writes(
        "new_timer(owner, time)",
        "Adds a timer that is not yet running.",
        r#"player.new_timer("45s")"#,
        |call| {
            let (owner, length) = (call.owner(0)?, Millis(call.time(1)?.max(0) as u64).min(Millis::MAX));
            call.play().add_timer(&length.to_string(), owner, length).map(Value::from)
        },
    ),
    writes(
        "start(timer, token?)",
        "Starts a timer from full, even if it is running, tied to a token. Of several on one token, `token.timer` is the first.",
        r#"player.timer("fuse").start(unit)"#,
        |call| {
            let (timer, token) = (call.timer(0)?, call.optional(1, |call, at| call.token(at))?);
            call.play().start_timer(timer, token).map(Value::from)
        },
    ),
    writes(
        "stop(timer)",
        "Stops a timer, which then does not run out. Given nothing, it does nothing.",
        "unit.timer.stop()",
        |call| {
            let timer = call.optional(0, |call, at| call.timer(at))?;
            timer.map_or(Ok(()), |timer| call.play().stop_timer(timer)).map(Value::from)
        },
    ),
    writes(
        "delay(timer, time)",
        "Makes a running timer end later, or sooner but not before the next instant. Given nothing, it does nothing.",
        r#"timer("dusk").delay("-10s")"#,
        |call| {
            let (timer, by) = (call.optional(0, |call, at| call.timer(at))?, call.time(1)?);
            timer.map_or(Ok(()), |timer| call.play().delay_timer(timer, by)).map(Value::from)
        },
    ),
    reads("as_time(milliseconds)", "A time as it is written, such as `30s`.", "as_time(game.time)", |call| {
        Ok(Value::word(&Millis(call.number(0)?.max(0) as u64).to_string()))
    }),
];

fn named(call: &Call<'_>, owner: Option<PlayerId>, position: usize) -> Result<Value> {
    let name = call.word(position)?;
    let own = || call.state().timers.iter().enumerate().filter(|(_, timer)| timer.owner == owner);
    own()
        .find(|(_, timer)| normal(&timer.name) == normal(&name))
        .map(|(at, _)| TimerId::new(at).into())
        .ok_or_else(|| {
            Problem::new(format!("there is no timer `{name}`"))
                .hint(did_you_mean(&name, own().map(|(_, timer)| &*timer.name)))
        })
}
