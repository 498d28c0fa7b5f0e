//! What traits add to a query, and what they rule out.

use super::{Aim, Asking, Pace, Refusal, Sifting};
use crate::pack::*;
use crate::play::events::{Listener, Listeners, Occasion, Subject};
use crate::play::{Candidates, Play, Use};
use crate::state::*;
use crate::text::Result;

impl<'a> Play<'a> {
    pub(super) fn widen(
        &mut self,
        offered: &mut Candidates,
        pick: Pick,
        asking: Asking<'_>,
        hooks: &[Listener],
        occasion: usize,
    ) -> Result<()> {
        for &listener in hooks {
            if self.attends(listener, asking.given.first())? {
                let more = self.call_hook(listener, occasion)?;
                self.gather(offered, pick, more).map_err(|problem| problem.at(self.hook(listener).span))?;
            }
        }
        Ok(())
    }

    pub(super) fn sift_query(
        &mut self,
        sifting: &mut Sifting,
        id: QueryId,
        asking: Asking<'_>,
    ) -> Result<()> {
        let (rules, outer, occasion) =
            (self.rules, self.run.player.replace(asking.player), self.run.occasions.len());
        let query = &rules[id];
        if query.widened.anyone || query.restricted.anyone || query.forbidden.anyone {
            let values = asking.given.to_vec();
            self.run.occasions.push(Occasion {
                subject: Subject::Query(id),
                values,
                cancelled: false,
                open: false,
            });
        }
        let sifted = self.nested(
            || format!("the query `{}`", rules.names.queries.name(id.index())),
            |play| {
                let widening = play.listeners(Topic::Widen(id), query.widened, asking.given);
                play.draw_on(sifting, &query.sieve, asking, &widening, occasion)?;
                play.apply_conditions(sifting, &query.sieve.conditions, asking)?;
                if sifting.is_over() {
                    Ok(())
                } else {
                    play.apply_restrictions(sifting, id, asking, occasion)
                }
            },
        );
        self.run.occasions.truncate(occasion);
        self.run.player = outer;
        sifted
    }

    pub(super) fn apply_restrictions(
        &mut self,
        sifting: &mut Sifting,
        id: QueryId,
        asking: Asking<'_>,
        occasion: usize,
    ) -> Result<()> {
        let (rules, query) = (self.rules, &self.rules[id]);
        let blame = |play: &mut Self, listener, candidate: &Value| {
            let (refusal, (borne, _)) =
                (play.refusal(&play.hook(listener).reason, asking, Some(candidate))?, listener);
            let by = if rules[borne.id].is_general() {
                String::new()
            } else {
                format!("{}: ", rules[borne.id].about.name)
            };
            Ok(Refusal { because: by + refusal.because.as_str(), ..refusal })
        };
        for listener in self.listeners(Topic::Restrict(id), query.restricted, asking.given) {
            if sifting.is_over() || !self.attends(listener, asking.given.first())? {
                continue;
            }
            let narrow = |play: &mut Self, left: &mut Candidates| match &play.hook(listener).body {
                HookBody::Selector(selector) => {
                    let (me, before) = (Value::from(listener.0.bearer), left.len());
                    play.keep_fitting(left, selector, play.view(&me, asking.given), false)?;
                    if left.len() < before {
                        play.exercise(selector.span);
                        play.tally(Use::Fired(listener.0.id));
                    }
                    Ok(())
                }
                HookBody::Script(_) => {
                    let taken = play.call_hook(listener, occasion)?;
                    play.keep_in(left, &taken, false)
                }
            };
            self.stage(sifting, Pace::AllAtOnce, narrow, |play, candidate| blame(play, listener, candidate))?;
        }
        if !query.forbidden.anyone {
            return Ok(());
        }
        let first_ban = std::cell::Cell::new(None);
        let narrow = |play: &mut Self, left: &mut Candidates| {
            let of_effects = play.effect_marks();
            left.retain(|candidate| {
                let marked =
                    |&bearer: &Bearer| (play.printed_marks(bearer) | of_effects).meets(query.forbidden.mark);
                let Some(bearer) = candidate.bearer().filter(marked) else { return Ok(true) };
                let ban = play.ban_on(bearer, id, asking, occasion)?;
                first_ban.set(first_ban.get().or(ban));
                Ok(ban.is_none())
            })
        };
        self.stage(sifting, Pace::AllAtOnce, narrow, |play, candidate| {
            first_ban.get().map_or(Ok(Refusal::plain("")), |ban| blame(play, ban, candidate))
        })
    }

    /// The first of a candidate's own hooks that keeps it from being chosen.
    pub(super) fn ban_on(
        &mut self,
        bearer: Bearer,
        id: QueryId,
        asking: Asking<'_>,
        occasion: usize,
    ) -> Result<Option<Listener>> {
        let (rules, candidate, mut bans) = (self.rules, &Value::from(bearer), Listeners::new());
        self.each_trait(bearer, |borne| {
            let hooks = rules[borne.id].hooks.iter().zip(0..);
            bans.extend(
                hooks
                    .filter(|(hook, _)| hook.topic == Topic::Forbid(id))
                    .map(|(_, position)| (borne, position)),
            );
        });
        for ban in bans {
            let banned = self.is_working(ban.0)?
                && match (&self.hook(ban).body, asking.given.first()) {
                    (HookBody::Selector(by), Some(asker)) => {
                        self.fits(asker, by, self.view(candidate, asking.given))?
                    }
                    (HookBody::Selector(_), None) => true,
                    (HookBody::Script(_), _) => self.call_hook(ban, occasion)?.is_set(),
                };
            if banned {
                self.exercise(self.hook(ban).span);
                self.tally(Use::Fired(ban.0.id));
                return Ok(Some(ban));
            }
        }
        Ok(None)
    }

    /// A query's answer for a script: all of it, or just what it allows of `within`.
    pub fn query(&mut self, id: QueryId, given: &[Value], within: Option<Value>) -> Result<Candidates> {
        let pick = self.rules[id].sieve.pick;
        let owner = given.first().and_then(Value::bearer).and_then(|bearer| self.owner(bearer));
        let asking = Asking { player: owner.or(self.run.player).unwrap_or(self.state.turn.player), given };
        let mut left = Candidates::none(pick);
        let within = within.map(|within| self.gather(&mut left, pick, within)).transpose()?;
        let mut sifting = Sifting::new(within.map(|()| left), Aim::All);
        self.sift_query(&mut sifting, id, asking)?;
        Ok(sifting.left)
    }
}
