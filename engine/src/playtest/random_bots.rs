//! The bots that choose by chance, without looking ahead. The searching bots use them in their trials.

use crate::dice::Random;
use crate::play::{Moves, Reader};
use crate::state::{ActionId, Move, PlayerId};
use crate::text::{Problem, Result};
use smallvec::SmallVec;

/// The most whole actions that may be listed.
const MOST_MOVES: usize = 1_000_000;

type Actions = SmallVec<[ActionId; 8]>;

/// Picks evenly among action names, then evenly at each choice.
#[inline]
pub(super) fn random_move(
    reader: &mut Reader<'_>,
    player: PlayerId,
    random: &mut Random,
) -> Result<Option<Move>> {
    let offered = reader.state.on_offer(reader.rules);
    reader.looking(|reader| pick_by_name(reader, player, Actions::from_slice(offered), random))
}

/// Like [`random_move`], but it seldom ends a phase or passes while there is something else to do.
#[inline]
pub(super) fn busy_move(
    reader: &mut Reader<'_>,
    player: PlayerId,
    random: &mut Random,
) -> Result<Option<Move>> {
    /// How often ending a phase is treated like any other action: one time in so many.
    const IDLE_ONE_IN: usize = 8;
    if random.below(IDLE_ONE_IN) == 0 {
        return random_move(reader, player, random);
    }
    let rules = reader.rules;
    let offered = reader.state.on_offer(rules);
    let (idle, busy): (Actions, Actions) =
        offered.iter().copied().partition(|&id| rules[id].ends_phase || rules[id].passes);
    reader.looking(|reader| match pick_by_name(reader, player, busy, random)? {
        Some(found) => Ok(Some(found)),
        None => pick_by_name(reader, player, idle, random),
    })
}

/// Lists every whole action in `moves`, and picks one evenly.
#[inline]
pub(super) fn uniform_move(
    reader: &mut Reader<'_>,
    player: PlayerId,
    random: &mut Random,
    moves: &mut Moves,
) -> Result<Option<Move>> {
    list_all(reader, player, moves)?;
    Ok(moves.get(random.below(moves.len())))
}

#[inline]
pub(super) fn list_all(reader: &mut Reader<'_>, player: PlayerId, moves: &mut Moves) -> Result<()> {
    if reader.list_moves(player, MOST_MOVES, moves)? {
        Ok(())
    } else {
        Err(Problem::new(format!("there are more than {MOST_MOVES} legal actions to list")))
    }
}

/// Picks a name evenly, then one of the actions that share it, until one can be played.
fn pick_by_name(
    reader: &mut Reader<'_>,
    player: PlayerId,
    mut untried: Actions,
    random: &mut Random,
) -> Result<Option<Move>> {
    let rules = reader.rules;
    let share_name = |a: ActionId, b: ActionId| a == b || rules[a].about.name == rules[b].about.name;
    while !untried.is_empty() {
        let mut one_of_each_name = Actions::new();
        for &id in &untried {
            if !one_of_each_name.iter().any(|&earlier| share_name(earlier, id)) {
                one_of_each_name.push(id);
            }
        }
        let picked = one_of_each_name[random.below(one_of_each_name.len())];
        let mut namesakes: SmallVec<[ActionId; 4]> =
            untried.iter().copied().filter(|&id| share_name(id, picked)).collect();
        while !namesakes.is_empty() {
            let action = namesakes.swap_remove(random.below(namesakes.len()));
            if reader.may_start(action, player)?
                && let Some(found) = reader.any_move(action, player, Some(random))?
            {
                return Ok(Some(found));
            }
        }
        untried.retain(|id| !share_name(*id, picked));
    }
    Ok(None)
}
