//! Carries a position over to other rules, matching everything by name.

use crate::board::Cell;
use crate::pack::{CounterType, Rules};
use crate::state::*;
use crate::text::{Names, Problem, Result};

struct Migration<'a> {
    old: &'a Rules,
    new: &'a Rules,
}

fn lost(what: String) -> Problem {
    Problem::new(format!("the new rules do not fit this game: {what}"))
        .hint("the old rules stay in force; undo the edit, or `restart`")
}

/// The position under `new`. Whatever is on the agenda is not carried over.
pub(super) fn migrate(state: &State, old: &Rules, new: &Rules) -> Result<State> {
    if old.players.len() != new.players.len() {
        return Err(lost("the number of players differs".to_owned()));
    }
    if old.board.shape() != new.board.shape() {
        return Err(lost("the cells have another shape".to_owned()));
    }
    let (by, fresh) = (Migration { old, new }, State::new(new, 0));
    let mut next = State { tokens: by.tokens(&state.tokens, fresh.tokens.clone())?, ..fresh };
    by.counters(state, &mut next);
    for effect in &state.effects {
        next.effects.push(by.effect(effect)?);
    }
    let muted = |&(token, id): &(TokenId, TraitId)| {
        Some((token, TraitId::new(same(&old.names.traits, &new.names.traits, id.index())?)))
    };
    next.muted = state.muted.iter().filter_map(muted).collect();
    let action = |id: ActionId| same(&old.names.actions, &new.names.actions, id.index()).map(ActionId::new);
    let uses = state
        .uses
        .iter()
        .filter_map(|(&(id, bearer), &uses)| Some(((action(id)?, by.bearer(bearer).ok()?), uses)));
    Ok(State {
        uses: uses.collect(),
        turn: Turn { phase: state.turn.phase.map(|phase| by.phase(phase)).transpose()?, ..state.turn },
        effects_made: state.effects_made,
        timers: by.timers(state),
        now: state.now,
        dice: state.dice.clone(),
        forced_draws: state.forced_draws.iter().filter_map(|&card| by.card(card).ok()).collect(),
        eliminated: state.eliminated.clone(),
        outcome: state.outcome.clone(),
        ..next
    })
}

impl Migration<'_> {
    /// The timers as the new map has them, with those that scripts made. One that is running goes on.
    fn timers(&self, state: &State) -> Vec<Timer> {
        let is_same = |a: &Timer, b: &Timer| (a.owner, &a.name) == (b.owner, &b.name);
        let (mut was, mut is) = (self.old.map.timers.clone(), self.new.map.timers.clone());
        let take = |list: &mut Vec<Timer>, timer: &Timer| {
            list.iter().position(|it| is_same(it, timer)).map(|at| list.remove(at))
        };
        let after_now = |ends: Millis| ends.max(state.now.plus(Millis(1)));
        let carry = |timer: &Timer| {
            let Some(old) = take(&mut was, timer) else { return Some(timer.clone()) };
            let length = take(&mut is, timer)?.length;
            let ends = timer.ends.map(|ends| after_now(ends.plus(length).since(old.length)));
            Some(Timer { length, ends, ..timer.clone() })
        };
        let kept: Vec<Timer> = state.timers.iter().filter_map(carry).collect();
        kept.into_iter()
            .chain(is.into_iter().map(|timer| Timer { ends: timer.ends.map(after_now), ..timer }))
            .collect()
    }
}

/// The number in `new` of the thing that has this number in `old`.
fn same(old: &Names, new: &Names, index: usize) -> Option<usize> {
    new.get(old.qualified(index)).or_else(|| new.lookup(old.name(index), None).ok()?)
}

impl Migration<'_> {
    fn card(&self, card: CardId) -> Result<CardId> {
        let names = &self.old.names.cards;
        let found = same(names, &self.new.names.cards, card.index())
            .map(CardId::new)
            .filter(|&card| !self.new[card].removed);
        found.ok_or_else(|| {
            lost(format!("the card `{}` is in play, and they lack it", names.name(card.index())))
        })
    }

    fn cell(&self, cell: Cell) -> Result<Cell> {
        let name = self.old.board.name(cell);
        self.new.board.parse(&name).ok_or_else(|| lost(format!("{name} is in use, and their board lacks it")))
    }

    fn phase(&self, phase: PhaseId) -> Result<PhaseId> {
        let name = self.old.names.phases.name(phase.index());
        self.new
            .names
            .phases
            .get(name)
            .map(PhaseId::new)
            .ok_or_else(|| lost(format!("they have no phase `{name}`")))
    }

    fn bearer(&self, bearer: Bearer) -> Result<Bearer> {
        if let Bearer::Card(card) = bearer { self.card(card).map(Bearer::Card) } else { Ok(bearer) }
    }

    fn tokens(&self, old: &Tokens, fresh: Tokens) -> Result<Tokens> {
        let (mut tokens, board) = (old.lifted(fresh), &self.new.board);
        // Those off the board go last and in their own order, which is that of their piles.
        let on_board = old.alive().iter().filter(|&&id| !old.stored().contains(&id));
        for &id in on_board.chain(old.stored()) {
            let before = old.get(id);
            let card = self.card(before.card)?;
            let place = match before.place {
                Place::Pile(pile, owner) => {
                    let names = &self.old.names.piles;
                    let found = same(names, &self.new.names.piles, pile.index())
                        .map(PileId::new)
                        .filter(|&new| self.new[new].shared == owner.is_none());
                    Place::Pile(
                        found.ok_or_else(|| {
                            lost(format!(
                                "the pile `{}` is in use, and they lack it",
                                names.name(pile.index())
                            ))
                        })?,
                        owner,
                    )
                }
                place => place,
            };
            let cell = before
                .cell
                .map(|cell| self.cell(cell))
                .transpose()
                .or_else(|lost| if place == Place::Board { Err(lost) } else { Ok(None) })?;
            let after = Token {
                card,
                place,
                cell,
                layer: self.new[card].layer.unwrap_or(0),
                size: self.new[card].footprint(before.facing),
                ..*before
            };
            if let (Place::Board, Some(cell)) = (place, cell)
                && (self.new[card].layer.is_none() || tokens.room(board, &after, cell).is_none())
            {
                return Err(lost(format!(
                    "there is no longer room for {} on {}",
                    self.new[card].about.name,
                    board.name(cell)
                )));
            }
            tokens.update(board, id, |token| *token = after);
        }
        Ok(tokens)
    }

    /// Counters that both rules have keep their values; new ones start afresh.
    fn counters(&self, old: &State, new: &mut State) {
        for id in Scope::ALL.into_iter().flat_map(|scope| self.new.counter_ids(scope)) {
            let (counter, index) = (&self.new[id], id.index as usize);
            let from = self
                .old
                .counter(id.scope, self.new.counter_name(id))
                .filter(|&from| self.old[from].kind == counter.kind);
            let carried = |read: &dyn Fn(usize) -> i64| match (
                from.map(|from| read(from.index as usize)),
                counter.kind,
            ) {
                (None, _) => counter.start,
                (Some(raw @ 1..), CounterType::Cell) => {
                    self.cell(Cell((raw - 1) as u16)).map_or(0, |cell| cell.index() as i64 + 1)
                }
                (Some(raw), _) => raw,
            };
            match id.scope {
                Scope::Game => new.game_counters[index] = carried(&|at| old.game_counters[at]),
                Scope::Player => {
                    new.player_counters
                        .iter_mut()
                        .zip(&old.player_counters)
                        .for_each(|(new, old)| new[index] = carried(&|at| old[at]));
                }
                Scope::Token => {
                    old.tokens.alive().iter().for_each(|&token| {
                        new.tokens.set_counter(token, index, carried(&|at| old.tokens.counter(token, at)))
                    });
                }
                Scope::Card => {
                    for (&(card, _), &raw) in old
                        .card_counters
                        .iter()
                        .filter(|(key, _)| from.is_some_and(|from| from.index == key.1))
                    {
                        new.card_counters
                            .extend(self.card(card).ok().map(|card| ((card, id.index), carried(&|_| raw))));
                    }
                }
            }
        }
    }

    fn value(&self, value: &Value) -> Result<Value> {
        fn names(rules: &Rules) -> impl Iterator<Item = (Option<PlayerId>, &str)> {
            rules.map.timers.iter().map(|timer| (timer.owner, &*timer.name))
        }
        Ok(match value {
            Value::Card(card) => self.card(*card)?.into(),
            Value::Cell(cell) => self.cell(*cell)?.into(),
            Value::Cells(cells) => {
                Value::Cells(cells.iter().filter_map(|cell| self.cell(cell).ok()).collect())
            }
            Value::List(items) => {
                Value::List(items.iter().map(|item| self.value(item)).collect::<Result<_>>()?)
            }
            // Timers go by number, which holds only while the map lists the same ones.
            Value::Timer(_) if names(self.old).ne(names(self.new)) => {
                return Err(lost("an effect holds a timer, and the map's timers differ".to_owned()));
            }
            Value::Match(_)
            | Value::Face(..)
            | Value::Group(_)
            | Value::Route(_)
            | Value::Sight(_)
            | Value::Modifier(_)
            | Value::Trait(_) => {
                return Err(lost(format!("an effect holds {}, which cannot be carried over", value.noun())));
            }
            other => other.clone(),
        })
    }

    fn effect(&self, effect: &Effect) -> Result<Effect> {
        let (old, new) = (&self.old.names, &self.new.names);
        let trait_id = same(&old.traits, &new.traits, effect.trait_id.index()).map(TraitId::new);
        let trait_id = trait_id.ok_or_else(|| {
            lost(format!(
                "the effect `{}` is in play, and they lack it",
                old.traits.name(effect.trait_id.index())
            ))
        })?;
        let value = |(role, default): &(RoleId, Value)| {
            let named =
                |(it, _): &(RoleId, Value)| old.roles.name(it.index()) == new.roles.name(role.index());
            self.old[effect.trait_id]
                .values
                .iter()
                .position(named)
                .map_or(Ok(default.clone()), |at| self.value(&effect.values[at]))
        };
        Ok(Effect {
            trait_id,
            bearer: self.bearer(effect.bearer)?,
            values: self.new[trait_id].values.iter().map(value).collect::<Result<_>>()?,
            expiry: if let Expiry::Opening(phase) = effect.expiry {
                Expiry::Opening(self.phase(phase)?)
            } else {
                effect.expiry
            },
            ..effect.clone()
        })
    }
}
