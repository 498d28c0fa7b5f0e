//! Works out what a trait listens to, from its `restrict` table and the names of its functions.

use super::node::Fields;
use super::{Change, Loader, Reason, Rules, StatHook, Trait};
use crate::formation::Selector;
use crate::state::{EventId, FunctionId, QueryId, RoleId, StatId};
use crate::text::{Problem, Span, did_you_mean, nearest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Before(EventId),
    After(EventId),
    /// Adds to what the bearer may choose.
    Widen(QueryId),
    /// Takes from what the bearer may choose.
    Restrict(QueryId),
    /// Keeps the bearer from being chosen.
    Forbid(QueryId),
}

/// Whose doings a hook hears of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listening {
    /// Its bearer's, in the role at this position.
    As(usize),
    /// Anyone's that the trait `watches`.
    Anyone,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there are few, and they are read far more than moved")]
pub enum HookBody {
    Script(FunctionId),
    /// For a restriction, what is taken away; for a ban, whom it holds against.
    Selector(Selector),
}

#[derive(Clone, Debug)]
pub struct Hook {
    pub topic: Topic,
    pub listening: Listening,
    pub body: HookBody,
    /// Why it refuses what it refuses.
    pub reason: Reason,
    pub span: Span,
}

const PREFIXES: [&str; 6] = ["before_", "after_", "modify_", "widen_", "restrict_", "forbid_"];

/// What a function's name asks for.
#[derive(Clone, Copy)]
enum Meaning {
    Hook(Topic, Listening),
    Modify(StatId),
}

impl Rules {
    /// Every name that a hook can have.
    fn hook_meanings(&self) -> Vec<(String, Meaning)> {
        let mut all = Vec::new();
        let mut add = |prefix: &str, name: &str, topic: Topic, roles: &[RoleId]| {
            all.push((format!("{prefix}_{name}"), Meaning::Hook(topic, Listening::As(0))));
            if !matches!(topic, Topic::Forbid(_)) {
                all.push((format!("{prefix}_any_{name}"), Meaning::Hook(topic, Listening::Anyone)));
                for (position, role) in roles.iter().enumerate() {
                    let role = self.names.roles.name(role.index());
                    all.push((
                        format!("{prefix}_{name}_as_{role}"),
                        Meaning::Hook(topic, Listening::As(position)),
                    ));
                }
            }
        };
        for (index, event) in self.events.iter().enumerate() {
            let (id, name) = (EventId::new(index), self.names.events.name(index));
            add("before", name, Topic::Before(id), &event.roles);
            add("after", name, Topic::After(id), &event.roles);
        }
        for (index, query) in self.queries.iter().enumerate() {
            let (id, name) = (QueryId::new(index), self.names.queries.name(index));
            add("widen", name, Topic::Widen(id), &query.roles);
            add("restrict", name, Topic::Restrict(id), &query.roles);
            add("forbid", name, Topic::Forbid(id), &query.roles);
        }
        all.extend(
            self.names
                .stats
                .iter()
                .enumerate()
                .map(|(index, name)| (format!("modify_{name}"), Meaning::Modify(StatId::new(index)))),
        );
        all
    }

    /// A hook as its function would be called.
    pub fn hook_name(&self, hook: &Hook) -> String {
        match (&hook.body, hook.topic) {
            (HookBody::Script(function), _) => self[*function].name.clone(),
            (_, Topic::Restrict(query) | Topic::Forbid(query) | Topic::Widen(query)) => {
                format!("restrict.{}", self.names.queries.name(query.index()))
            }
            _ => String::new(),
        }
    }
}

impl Loader<'_> {
    /// `of_game` says that the trait is the game's, whose hooks take no `me` and hear everything.
    pub(super) fn read_hooks(&mut self, read: &mut Trait, fields: &mut Fields<'_>, of_game: bool) {
        let about = &read.about;
        let usual = Reason::fixed(
            if about.text.is_empty() { &about.name } else { &about.text },
            about.rules.clone(),
            about.span,
        );
        let mut reasons: Vec<(QueryId, Reason)> = Vec::new();
        let mistakes = self.mistakes;
        fields.each_entry("restrict", |name, node| {
            let query = QueryId::new(self.find(&self.rules.names.queries, name)?);
            let given: Vec<String> = self.rules[query]
                .roles
                .iter()
                .map(|role| self.rules.names.roles.name(role.index()).to_owned())
                .collect();
            for node in node.items() {
                let mut fields = Fields::of(node, "a restriction", mistakes);
                let (because, rules) = (fields.prose("because"), self.rule_ids(&mut fields));
                let mut reason = if because.is_empty() {
                    usual.clone()
                } else {
                    Reason::fixed(&because, usual.rules.clone(), node.span)
                };
                reason.rules = if rules.is_empty() { reason.rules } else { rules };
                for (key, topic) in [("of", Topic::Restrict(query)), ("by", Topic::Forbid(query))] {
                    if let Some(selector) = fields.read(key, |node| self.selector(node, &given)) {
                        let (span, body) = (selector.span, HookBody::Selector(selector));
                        read.hooks.push(Hook {
                            topic,
                            listening: Listening::As(0),
                            body,
                            reason: reason.clone(),
                            span,
                        });
                    }
                }
                fields.finish();
                if read.script.is_none()
                    && node.get("of").or(node.get("by")).is_none()
                    && node.entries().is_ok()
                {
                    mistakes.add(Problem::new("a restriction needs `of` or `by`").at(node.span).hint(
                        "`of` is what the bearer may not choose, and `by` is who may not choose the bearer",
                    ));
                }
                reasons.push((query, reason));
            }
            Ok(())
        });
        let Some(script) = read.script else { return };
        let is_hook = |name: &str| {
            let first = name.split_inclusive('_').next().unwrap_or("");
            PREFIXES.contains(&first)
                || first.ends_with('_')
                    && PREFIXES.iter().any(|prefix| strsim::osa_distance(first, prefix) == 1)
        };
        let rules = &self.rules;
        let functions: Vec<FunctionId> =
            rules.scripts[script].functions.iter().copied().filter(|&id| is_hook(&rules[id].name)).collect();
        if functions.is_empty() {
            return;
        }
        let meanings = rules.hook_meanings();
        for id in functions {
            let function = &rules[id];
            let Some(&(_, meaning)) = meanings.iter().find(|(name, _)| *name == function.name) else {
                let names = || meanings.iter().map(|(name, _)| name);
                let exact_prefix = PREFIXES.iter().find(|prefix| function.name.starts_with(*prefix));
                if exact_prefix.is_some() || nearest(&function.name, names()).is_some() {
                    let plain = names().filter(|name| {
                        exact_prefix.is_none_or(|prefix| name.starts_with(prefix))
                            && !name.contains("_any_")
                            && !name.contains("_as_")
                    });
                    let hint = nearest(&function.name, names())
                        .map_or_else(|| did_you_mean("", plain), |name| format!("did you mean `{name}`?"));
                    mistakes.add(
                        Problem::new(format!("there is no hook `{}`", function.name))
                            .at(function.span)
                            .hint(hint),
                    );
                }
                continue;
            };
            let takes = match meaning {
                Meaning::Modify(_) if read.affects.is_some() && of_game => &["other"][..],
                Meaning::Modify(_) if read.affects.is_some() => &["me", "other"],
                Meaning::Modify(_) => &["me"],
                Meaning::Hook(Topic::Before(_) | Topic::After(_), _) => &["me", "e"][usize::from(of_game)..],
                Meaning::Hook(..) => &["me", "q"][usize::from(of_game)..],
            };
            // `fn after_moved(e)` on a token's trait would be handed the token, not the event.
            let misplaced = function
                .parameters
                .first()
                .is_some_and(|first| matches!(&**first, "e" | "q" | "me") && first != takes[0]);
            if function.parameters.len() > takes.len() || misplaced {
                let problem = Problem::new(format!(
                    "`{}` is not given `({})`",
                    function.name,
                    function.parameters.join(", ")
                ));
                mistakes.add(problem.at(function.span).hint(format!(
                    "write `fn {}({})`",
                    function.name,
                    takes.join(", ")
                )));
                continue;
            }
            match meaning {
                Meaning::Modify(stat) => {
                    read.modifiers.push(StatHook { stat, change: Change::Script(id), span: function.span })
                }
                Meaning::Hook(Topic::Forbid(_), _) if of_game => mistakes.add(
                    Problem::new("the game itself is never chosen")
                        .at(function.span)
                        .hint("use `restrict_` and return what to take away"),
                ),
                Meaning::Hook(topic, listening) => {
                    let given = reasons.iter().find(|(query, _)| {
                        topic == Topic::Restrict(*query) || topic == Topic::Forbid(*query)
                    });
                    let reason =
                        Reason { span: function.span, ..given.map_or(&usual, |(_, reason)| reason).clone() };
                    read.hooks.push(Hook {
                        topic,
                        listening,
                        body: HookBody::Script(id),
                        reason,
                        span: function.span,
                    });
                }
            }
        }
    }
}
