//! Sets up one position, and plays a few actions in it.

use super::ability::Ability;
use super::bench::{Bench, Playout};
use super::focus::{Chooser, Focus};
use super::staging::{Arrangement, stage};
use super::survey::{Base, Survey};
use super::trial::Step;
use crate::dice::Random;
use crate::game::Command;
use crate::play::Reader;
use crate::state::{Bearer, PlayerId, StatId};
use crate::text::Result;
use crate::words::Speaker;

/// How many actions are played in a position.
const ACTIONS: usize = 24;
/// How often, in real time, the clock is moved on though someone could act: one time in so many.
const WAIT_ONE_IN: usize = 5;

/// What was done from a position that bots reached.
pub(super) struct Walk<'a> {
    pub base: &'a Base,
    pub playout: Playout,
}

/// Plays the position with some number, of those that a seed gives for some abilities.
/// `None` if the bots reached no position to build on.
pub(super) fn walk<'a>(
    bench: &mut Bench,
    survey: &'a Survey,
    abilities: &[&Ability],
    seed: u64,
    number: u64,
) -> Option<Walk<'a>> {
    let mut random = Random::stream(seed, number);
    let base = survey.bases.get(random.below(survey.bases.len()))?;
    let (mut playout, focus) = stage(bench, survey, base, abilities, Arrangement::nth(number), &mut random);
    for _ in 0..ACTIONS {
        if playout.failure.is_some() || playout.state().outcome.is_some() || bench.is_interrupted() {
            break;
        }
        read_stats(bench, &mut playout, &focus);
        if !play_one(bench, &mut playout, &focus, &mut random) {
            break;
        }
    }
    Some(Walk { base, playout })
}

/// Works out what traits do to the figures of the tokens that were placed, as showing their cards would.
fn read_stats(bench: &mut Bench, playout: &mut Playout, focus: &Focus) {
    let mut latest = None;
    let result = bench.read(playout.state(), |reader| {
        let rules = reader.rules;
        for &token in &focus.placed {
            for (index, stat) in rules.stats.iter().enumerate() {
                let id = StatId::new(index);
                let may_be_modified = stat.modified || stat.modified_by_others;
                if may_be_modified
                    && reader.state.tokens.is_alive(token)
                    && reader.base_of(Bearer::Token(token), id).is_some()
                {
                    latest = Some((token, id));
                    reader.stat(Bearer::Token(token), id)?;
                }
            }
        }
        Ok(())
    });
    if let (Err(_), Some((token, stat))) = (result, latest) {
        let word = Speaker::new(&bench.rules, playout.state()).token_word(token);
        playout.take(bench, Step::Get(word, stat));
    }
}

/// Plays an action or moves the clock. Returns whether there is any point in going on.
fn play_one(bench: &mut Bench, playout: &mut Playout, focus: &Focus, random: &mut Random) -> bool {
    let state = playout.state();
    let can_wait = state.question.is_none() && state.next_expiry().is_some();
    let mut players = state.to_act(&bench.rules);
    random.shuffle(&mut players);
    if can_wait && bench.rules.is_real_time() && random.below(WAIT_ONE_IN) == 0 {
        players.clear();
    }
    for player in players {
        let mut chooser = Chooser::new(focus, random, player);
        match bench.read(playout.state(), |reader| command_of(reader, &mut chooser, player)) {
            Ok(Some(command)) => {
                playout.take(bench, Step::Do(command));
                return true;
            }
            Ok(None) => {}
            Err(_) => {
                // No action is at fault, so the scenario must ask a question that fails alike.
                playout.take(bench, Step::Choices(chooser.latest_words));
                playout.take(bench, Step::Legal);
                return false;
            }
        }
    }
    can_wait && playout.take(bench, Step::Do(Command::Wait(None)))
}

fn command_of(
    reader: &mut Reader<'_>,
    chooser: &mut Chooser<'_>,
    player: PlayerId,
) -> Result<Option<Command>> {
    let Some(chosen) = reader.looking(|reader| chooser.choose(reader))? else { return Ok(None) };
    let is_one_of_several = reader.state.to_act(reader.rules).len() > 1;
    let player = if is_one_of_several { Some(player.to_string()) } else { None };
    Ok(Some(Command::Play { player, words: reader.speaker().spell(&chosen, true) }))
}
