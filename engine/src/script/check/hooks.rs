//! Hooks that can never run. The loader has reported those whose names or parameters are wrong.

use super::declared::is_built_in;
use super::entries::{hearers, is_held_by_game};
use super::facts::{Fact, Facts};
use super::findings::Findings;
use super::types::Type;
use crate::pack::{Hook, HookBody, Listening, Rules, Topic};
use crate::script::api::sorts::{GAME, TOKEN};
use crate::state::{QueryId, RoleId, TraitId};
use crate::text::Problem;

/// Knows who raises and asks what, which takes every script to have been read.
pub(super) struct HookChecker<'a, 'c> {
    pub rules: &'a Rules,
    pub facts: &'c Facts<'a>,
    pub findings: &'c Findings<'a>,
}

impl HookChecker<'_, '_> {
    pub fn check(&self) -> Vec<Problem> {
        let mut problems = Vec::new();
        for (index, declared) in self.rules.traits.iter().enumerate() {
            for hook in &declared.hooks {
                let HookBody::Script(function) = hook.body else { continue };
                if let Some(Excuse { why, hint }) = self.excuse(TraitId::new(index), hook) {
                    let message = format!("`{}` can never run: {why}", self.rules[function].name);
                    problems.push(Problem::new(message).at(hook.span).hint(hint).tolerated());
                }
            }
        }
        problems
    }

    fn excuse(&self, owner: TraitId, hook: &Hook) -> Option<Excuse> {
        let rules = self.rules;
        let topic = match hook.topic {
            Topic::Before(id) | Topic::After(id) => {
                let name = rules.names.events.name(id.index());
                if !is_built_in(&rules[id]) && !self.findings.raised.contains(&id) {
                    let hint = format!("write `raise(\"{name}\", ...)` where it happens");
                    return Some(Excuse { why: format!("nothing raises `{name}`"), hint });
                }
                Heard { name, roles: &rules[id].roles }
            }
            Topic::Widen(id) | Topic::Restrict(id) | Topic::Forbid(id) => {
                let name = rules.names.queries.name(id.index());
                if !self.is_asked(id) {
                    let hint = "name it in the `query` of a choice, or ask it in a script".to_owned();
                    return Some(Excuse { why: format!("nothing asks the query `{name}`"), hint });
                }
                Heard { name, roles: &rules[id].roles }
            }
        };
        if is_held_by_game(rules, owner) {
            return None;
        }
        self.wrong_bearer(owner, hook, &topic)
    }

    fn is_asked(&self, id: QueryId) -> bool {
        let mut choices = self.rules.actions.iter().flat_map(|action| &action.choices);
        self.findings.asked.contains(&id)
            || choices.any(|choice| choice.query.as_ref().is_some_and(|(query, _)| *query == id))
    }

    /// A hook without `any` in its name runs only when its bearer fills a role, or is a candidate.
    fn wrong_bearer(&self, owner: TraitId, hook: &Hook, topic: &Heard<'_>) -> Option<Excuse> {
        let rules = self.rules;
        let Listening::As(position) = hook.listening else { return None };
        let bearers = self.facts.known(Fact::Bearer(owner)).sorts | self.facts.known(Fact::AnyBearer).sorts;
        if bearers.is_empty() || bearers.meets(GAME) {
            return None;
        }
        let (prefix, role) = match hook.topic {
            Topic::Before(id) => ("before", Fact::EventRole(id, position)),
            Topic::After(id) => ("after", Fact::EventRole(id, position)),
            Topic::Widen(id) => ("widen", Fact::QueryRole(id, position)),
            Topic::Restrict(id) => ("restrict", Fact::QueryRole(id, position)),
            Topic::Forbid(id) => {
                let pick = rules[id].sieve.pick;
                if Type::picked(pick).sorts.meets(bearers) {
                    return None;
                }
                let why =
                    format!("the query picks a {}, and this trait is on {}", pick.noun(), bearers.noun());
                return Some(Excuse { why, hint: "use `restrict_` and return what to take away".to_owned() });
            }
        };
        let filling = self.facts.known(role);
        let why = match topic.roles.get(position) {
            None => format!("`{}` has no role for the bearer to fill", topic.name),
            Some(_) if filling.is_blank() || hearers(filling.sorts).meets(bearers) => return None,
            Some(role) => format!(
                "the `{}` of `{}` is {}, and this trait is on {}",
                rules.names.roles.name(role.index()),
                topic.name,
                filling.sorts.noun(),
                bearers.noun()
            ),
        };
        let hint = if bearers.meets(TOKEN) {
            format!("write `{prefix}_any_{}`, which hears of everyone's", topic.name)
        } else {
            "put the hook in one of the game's own scripts, which hear everything".to_owned()
        };
        Some(Excuse { why, hint })
    }
}

/// Why a hook never runs, and what to do about it.
struct Excuse {
    why: String,
    hint: String,
}

/// An event or a query.
struct Heard<'a> {
    name: &'a str,
    roles: &'a [RoleId],
}
