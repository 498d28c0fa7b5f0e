//! Carries out one command on a game in progress.

use super::command::Command;
use super::edit::edit;
use crate::notation;
use crate::pack::Rules;
use crate::play::{Cause, Play, Refusal};
use crate::script::Runtime;
use crate::state::{Millis, PlayerId, State, Value};
use crate::text::{Problem, Result};

/// Gives the value of an `eval`, nothing for any other command, or else why the rules refuse it.
pub(super) fn execute(
    play: &mut Play<'_>,
    runtime: &Runtime,
    command: &Command,
) -> Result<Result<Value, Refusal>> {
    let answer = carry_out(play, runtime, command)?;
    if matches!(command, Command::Remove(_) | Command::Clear | Command::All(_)) {
        play.hand_on_erased_turn()?;
    }
    Ok(answer)
}

fn carry_out(play: &mut Play<'_>, runtime: &Runtime, command: &Command) -> Result<Result<Value, Refusal>> {
    let refusal = match command {
        Command::Play { player, words } => play_action(play, player.as_deref(), words)?,
        Command::Together(actions) => play_together(play, actions)?,
        Command::Wait(time) => wait(play, *time)?,
        Command::Goto { player, phase } => {
            play.jump_to_named(player, phase)?;
            None
        }
        Command::Eval(code) => return evaluate(play, runtime, code).map(Ok),
        Command::All(commands) => execute_all(play, runtime, commands)?,
        _ => {
            play.outside_the_rules(|play| edit(play, command))?;
            None
        }
    };
    match refusal {
        Some(refusal) => Ok(Err(refusal)),
        None => Ok(Ok(Value::Nothing)),
    }
}

/// Stops at the first command that is refused.
fn execute_all(play: &mut Play<'_>, runtime: &Runtime, commands: &[Command]) -> Result<Option<Refusal>> {
    for command in commands {
        if let Err(refusal) = carry_out(play, runtime, command)? {
            return Ok(Some(refusal));
        }
    }
    Ok(None)
}

fn play_action(play: &mut Play<'_>, player: Option<&str>, words: &[String]) -> Result<Option<Refusal>> {
    let mut players = play.to_act();
    if let Some(word) = player {
        let player = play.rules.find_player(word)?;
        players.retain(|seat| *seat == player);
        if players.is_empty() && play.state.outcome.is_none() {
            let name = play.rules[player].name.clone();
            return Ok(Some(Refusal::plain(Cause::NotTheirTurn { player: name })));
        }
    }
    let chosen = match notation::resolve(&mut play.reader(), &players, words)? {
        Ok(chosen) => chosen,
        Err(refusal) => return Ok(Some(refusal)),
    };
    play.perform(&chosen)?;
    play.proceed()?;
    Ok(None)
}

/// Why neither the clock nor the phase can go on, if they cannot.
fn hold_up(state: &State) -> Option<Cause> {
    if state.outcome.is_some() {
        Some(Cause::GameOver)
    } else if state.question.is_some() {
        Some(Cause::WindowOpen)
    } else {
        None
    }
}

fn play_together(play: &mut Play<'_>, actions: &[Vec<String>]) -> Result<Option<Refusal>> {
    if let Some(cause) = hold_up(play.state) {
        return Ok(Some(Refusal::plain(cause)));
    }
    let is_simultaneous = play.state.turn.phase.is_some_and(|phase| play.rules[phase].simultaneous);
    if !is_simultaneous {
        return Ok(Some(Refusal::plain(Cause::NotSimultaneous)));
    }
    notation::together(play, actions)?;
    Ok(None)
}

fn wait(play: &mut Play<'_>, time: Option<Millis>) -> Result<Option<Refusal>> {
    if let Some(cause) = hold_up(play.state) {
        return Ok(Some(Refusal::plain(cause)));
    }
    let until = match time {
        Some(time) => play.state.now.plus(time),
        None => play
            .state
            .next_expiry()
            .ok_or_else(|| Problem::new("no timer is running, so there is nothing to wait for"))?,
    };
    play.wait_until(until)?;
    Ok(None)
}

/// Runs typed script. A value that means nothing once the script is over is given as nothing.
fn evaluate(play: &mut Play<'_>, runtime: &Runtime, code: &str) -> Result<Value> {
    play.run.reading.player = Some(acting_player(play.rules, play.state));
    play.note_what_players_have()?;
    let value = runtime.eval(play, code)?;
    play.resume()?;
    let is_forgotten = matches!(value, Value::Token(id) if !play.state.tokens.is_known(id));
    if value.lasts() && !is_forgotten { Ok(value) } else { Ok(Value::Nothing) }
}

/// Who `my` is in typed script: the first who may act, or failing that the player whose turn it is.
pub(crate) fn acting_player(rules: &Rules, state: &State) -> PlayerId {
    state.to_act(rules).first().copied().unwrap_or(state.turn.player)
}
