//! Says why the games that bots played did not end: nobody could act, or nothing ends the game.

use super::bot_game::{Ending, PlayedGame};
use crate::game::{Command, Logging, Referee};
use crate::pack::{Consequence, Count, Rules, Stuck};
use crate::play::{Aim, Asking, Reader};
use crate::script::Mentions;
use crate::state::{ActionId, Millis, PlayerId, State};
use crate::text::{Problem, Report, Result, Span, join};
use crate::words::Speaker;

/// The functions by which a script ends a game.
const ENDING_FUNCTIONS: [&str; 4] = ["win", "lose", "end_in_draw", "eliminate"];
/// A stage in which each player has had more turns than this is taken never to end.
const MOST_LAPS: u32 = 100;
/// How long to wait, in case an action's condition looks at the clock.
const LONG_WAIT: Millis = Millis(3_600_000);

/// Where and why a game stopped, if nobody could act and the clock could not help.
pub fn why_stuck(referee: &mut Referee, played: &PlayedGame) -> Option<Report> {
    let state = played.state.as_ref().filter(|state| state.outcome.is_none())?;
    if (state.question.is_none() && state.next_expiry().is_some()) || can_anyone_act(referee, state) {
        return None;
    }
    let mut later = state.clone();
    if referee.execute(&mut later, &Command::Wait(Some(LONG_WAIT))).is_ok() && can_anyone_act(referee, &later)
    {
        return None;
    }
    let problem = referee.read(state, Logging::Off, None, stuck_problem).ok()?;
    Some(referee.rules().sources.report(vec![problem], None))
}

fn can_anyone_act(referee: &mut Referee, state: &State) -> bool {
    let answer = referee.read(state, Logging::Off, None, |reader| {
        for player in reader.state.to_act(reader.rules) {
            for &id in reader.on_offer() {
                if reader.can_play(id, player)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    });
    answer.unwrap_or(true)
}

fn stuck_problem(reader: &mut Reader<'_>) -> Result<Problem> {
    let rules = reader.rules;
    let state = reader.state;
    let players = state.to_act(rules);
    let names: Vec<&str> = players.iter().map(|&player| rules[player].name.as_str()).collect();
    let who = if names.is_empty() {
        "nobody is to act".to_owned()
    } else {
        format!("{} cannot act", join(&names, "and"))
    };
    let mut problem = Problem::new(format!("the game gets stuck {}: {who}", whereabouts(rules, state)));
    problem = match (&state.question, state.turn.phase) {
        (Some(question), _) => problem
            .at(rules[question.window].about.span)
            .hint("give the window an answer that is always allowed, or take away its `must_answer`"),
        (None, phase) => problem.at(phase.map_or(rules.about.span, |phase| rules[phase].about.span)).hint(
            "no timer is running either; add an action with `ends_phase = true`, \
             or give the phase `stuck = \"skips\"`, `\"loses\"` or `\"draws\"`",
        ),
    };
    let Some(&player) = players.first() else { return Ok(problem) };
    for &id in reader.on_offer() {
        let (span, reason) = why_refused(reader, id, player)?;
        problem = problem.note(span, format!("`{}` is refused: {reason}", rules[id].about.name));
        // Bots leave a choice of any number empty, and a person need not.
        let has_open_choice = rules[id].choices.iter().any(|choice| matches!(choice.count, Count::Free));
        if has_open_choice && reader.why_hindered(id, player)?.is_none() {
            problem = problem.warning();
        }
    }
    Ok(problem)
}

fn why_refused(reader: &mut Reader<'_>, id: ActionId, player: PlayerId) -> Result<(Span, String)> {
    let rules = reader.rules;
    let span = rules[id].about.span;
    if let Some(refusal) = reader.why_hindered(id, player)? {
        return Ok((refusal.span.unwrap_or(span), refusal.cause.to_string()));
    }
    let Some(choice) = rules[id].choices.first() else { return Ok((span, "it is not allowed".to_owned())) };
    let name = &choice.name;
    let has_none = !matches!(choice.count, Count::Free)
        && reader.sift(id, Asking { player, given: &[] }, None, Aim::All)?.left.is_empty();
    if has_none {
        Ok((span, format!("there is nothing to choose as its `{name}`")))
    } else {
        Ok((span, format!("no choice of `{name}` lets it be finished")))
    }
}

/// As in "in round 3, in Red's `battle` phase".
fn whereabouts(rules: &Rules, state: &State) -> String {
    let turn = &state.turn;
    let period = match state.stage(rules) {
        Some(stage) if stage.is_once => format!("in the stage `{}`", stage.id),
        Some(stage) => format!("in round {}, in the stage `{}`", turn.round, stage.id),
        None => format!("in round {}", turn.round),
    };
    let whose = match state.active_token() {
        Some(token) => Speaker::new(rules, state).describe(&token.into()),
        None => rules[turn.player].name.clone(),
    };
    let mut text = match turn.phase {
        Some(phase) => format!("{period}, in {whose}'s `{}` phase", rules.names.phases.name(phase.index())),
        None if turn.progress.is_some() => period,
        None => "during set-up".to_owned(),
    };
    if let Some(question) = &state.question {
        text.push_str(&format!(", at the window `{}`", rules.names.windows.name(question.window.index())));
    }
    text
}

/// Whether anything in the rules could end a game. A call is taken to be reached.
pub fn has_an_ending(rules: &Rules) -> bool {
    let mentions = Mentions::in_rules(rules);
    rules.game_traits.iter().any(|attachment| rules[attachment.id].wins_with.is_some())
        || rules.phases.iter().any(|phase| matches!(phase.stuck, Some(Stuck::Loses | Stuck::Draws)))
        || rules.standing.iter().any(|rule| matches!(rule.consequence, Consequence::LosesWithout(_)))
        || ENDING_FUNCTIONS.iter().any(|name| mentions.has_native(name))
}

/// What to say if none of some games ended: a mistake if none can, and otherwise a warning.
pub fn why_unfinished(rules: &Rules, games: &[PlayedGame]) -> Option<Report> {
    if games.iter().any(|game| !matches!(game.ending, Ending::Unfinished)) {
        return None;
    }
    let last = games.last()?.state.as_ref()?;
    let place = whereabouts(rules, last);
    if let Some(stage) = last.stage(rules).filter(|stage| stage.turns.is_none())
        && last.turn.progress.as_ref().is_some_and(|progress| progress.laps > MOST_LAPS)
    {
        let problem =
            Problem::new(format!("the bots' turns went round and round {place}")).at(stage.about.span).hint(
                "some action can always be played; give it a `limit` or a `cost`, or give the stage `turns`",
            );
        return Some(rules.sources.report(vec![problem.warning()], None));
    }
    let problem = if has_an_ending(rules) {
        Problem::new(format!("the bots finished none of their games; the last was left {place}"))
            .hint("check that a way to win can be reached, or add a limit such as `endings::round_limit(50)`")
            .warning()
    } else {
        let message = format!(
            "the game cannot end: no victory has a `formation`, no phase has `stuck = \"loses\"` or \
             `\"draws\"`, and no script calls `win`, `eliminate` or `end_in_draw`; the bots left it {place}"
        );
        Problem::new(message).hint("add a way to win, in a [victories] section")
    };
    Some(rules.sources.report(vec![problem.at(rules.about.span)], None))
}

/// A warning if timers ran in some games, and the clock moved in none.
pub fn why_timeless(rules: &Rules, games: &[PlayedGame]) -> Option<Report> {
    let states = || games.iter().map(|game| game.state.as_ref());
    let may_time_have_passed = states().any(|state| state.is_none_or(|state| state.now.0 > 0));
    if may_time_have_passed || states().flatten().all(|state| state.next_expiry().is_none()) {
        return None;
    }
    let problem = Problem::new("timers ran in the bots' games, but no time passed")
        .at(rules.phases.first()?.about.span)
        .hint(
            "give a phase a length, as in `takes = \"15s\"`; \
             otherwise bots move the clock only when nobody can act",
        );
    Some(rules.sources.report(vec![problem.warning()], None))
}
