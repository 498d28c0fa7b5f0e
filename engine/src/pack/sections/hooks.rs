//! Works out what a trait listens to, from its `restrict` table and the functions of its script.

use super::hook_names::{HookKind, HookNames, looks_like_hook};
use super::trait_sources::Holder;
use crate::pack::loader::Loader;
use crate::pack::model::{
    About, Change, Function, Hook, HookBody, Listening, Reason, StatHook, Topic, Trait,
};
use crate::pack::source::{Fields, Node};
use crate::state::{FunctionId, QueryId};
use crate::text::{Problem, Result};

/// The reasons that one trait gives for what it refuses.
struct Reasons {
    /// The trait's text, or else its name.
    default: Reason,
    /// The reason of each restriction in its `restrict` table.
    by_query: Vec<(QueryId, Reason)>,
}

impl Reasons {
    fn new(about: &About) -> Self {
        let text = if about.text.is_empty() { &about.name } else { &about.text };
        Self { default: Reason::fixed(text, about.rules.clone(), about.span), by_query: Vec::new() }
    }

    fn for_topic(&self, topic: Topic) -> &Reason {
        for (query, reason) in &self.by_query {
            if topic == Topic::Restrict(*query) || topic == Topic::Forbid(*query) {
                return reason;
            }
        }
        &self.default
    }
}

impl Loader<'_> {
    /// Adds to the `hooks` and `modifiers` of a trait that is being read.
    pub(super) fn read_hooks(
        &self,
        owner: &mut Trait,
        fields: &mut Fields<'_>,
        holder: Holder,
        names: &HookNames,
    ) {
        let mut reasons = Reasons::new(&owner.about);
        fields.each_entry("restrict", |name, restrictions| {
            let query = QueryId::new(self.find(&self.rules.names.queries, name)?);
            for node in restrictions.items() {
                let reason = self.read_restriction(owner, query, node, &reasons.default);
                reasons.by_query.push((query, reason));
            }
            Ok(())
        });
        if let Some(script) = owner.script {
            self.read_script_hooks(owner, script, holder, &reasons, names);
        }
    }

    /// Adds the hooks of one restriction, and returns its reason.
    fn read_restriction(&self, owner: &mut Trait, query: QueryId, node: &Node, default: &Reason) -> Reason {
        let mut fields = Fields::of(node, "a restriction", self.mistakes);
        let reason = self.restriction_reason(&mut fields, default);
        let roles: Vec<String> =
            self.rules[query].roles.iter().map(|&role| self.role_name(role).to_owned()).collect();
        for (key, topic) in [("of", Topic::Restrict(query)), ("by", Topic::Forbid(query))] {
            if let Some(selector) = fields.read(key, |node| self.selector(node, &roles)) {
                owner.hooks.push(Hook {
                    topic,
                    listening: Listening::As(0),
                    span: selector.span,
                    body: HookBody::Selector(Box::new(selector)),
                    reason: reason.clone(),
                });
            }
        }
        fields.finish();
        let has_selector = node.get("of").is_some() || node.get("by").is_some();
        if owner.script.is_none() && !has_selector && node.entries().is_ok() {
            let problem = Problem::new("a restriction needs `of` or `by`")
                .at(node.span)
                .hint("`of` is what the bearer may not choose, and `by` is who may not choose the bearer");
            self.mistakes.add(problem);
        }
        reason
    }

    /// Reads `because` and `rule`, each of which falls back on `default`.
    fn restriction_reason(&self, fields: &mut Fields<'_>, default: &Reason) -> Reason {
        let because = fields.prose("because");
        let mut rules = self.rule_ids(fields);
        if rules.is_empty() {
            rules.clone_from(&default.rules);
        }
        if because.is_empty() {
            Reason { rules, ..default.clone() }
        } else {
            Reason::fixed(&because, rules, fields.span())
        }
    }

    fn read_script_hooks(
        &self,
        owner: &mut Trait,
        script: usize,
        holder: Holder,
        reasons: &Reasons,
        names: &HookNames,
    ) {
        for &id in &self.rules.scripts[script].functions {
            let function = &self.rules[id];
            if let Some(kind) = names.get(&function.name) {
                self.mistakes.ok(self.add_script_hook(owner, id, kind, holder, reasons));
            } else if looks_like_hook(&function.name)
                && !self.mistakes.is_full()
                && let Some(problem) = names.misnamed(function, |units| self.affords(units))
            {
                self.mistakes.add(problem);
            }
        }
    }

    fn add_script_hook(
        &self,
        owner: &mut Trait,
        id: FunctionId,
        kind: HookKind,
        holder: Holder,
        reasons: &Reasons,
    ) -> Result<()> {
        let function = &self.rules[id];
        let span = function.span;
        check_parameters(function, hook_parameters(kind, owner, holder))?;
        match kind {
            HookKind::Modify(stat) => {
                owner.modifiers.push(StatHook { stat, change: Change::Script(id), span });
            }
            HookKind::Listen(Topic::Forbid(_), _) if holder == Holder::Game => {
                let problem = Problem::new("the game itself is never chosen").at(span);
                return Err(problem.hint("use `restrict_` and return what to take away"));
            }
            HookKind::Listen(topic, listening) => {
                let reason = Reason { span, ..reasons.for_topic(topic).clone() };
                owner.hooks.push(Hook { topic, listening, body: HookBody::Script(id), reason, span });
            }
        }
        Ok(())
    }
}

/// What a hook of this kind is called with.
fn hook_parameters(kind: HookKind, owner: &Trait, holder: Holder) -> &'static [&'static str] {
    match (kind, holder) {
        (HookKind::Modify(_), _) if owner.affects.is_none() => &["me"],
        (HookKind::Modify(_), Holder::Game) => &["other"],
        (HookKind::Modify(_), _) => &["me", "other"],
        (HookKind::Listen(Topic::Before(_) | Topic::After(_), _), Holder::Game) => &["e"],
        (HookKind::Listen(Topic::Before(_) | Topic::After(_), _), _) => &["me", "e"],
        (HookKind::Listen(..), Holder::Game) => &["q"],
        (HookKind::Listen(..), _) => &["me", "q"],
    }
}

fn check_parameters(function: &Function, expected: &[&str]) -> Result<()> {
    let Function { name, parameters, span, .. } = function;
    // `fn after_moved(e)` on a token's trait would be handed the token, not the event.
    let is_misplaced = parameters
        .first()
        .is_some_and(|first| matches!(first.as_str(), "e" | "q" | "me") && first != expected[0]);
    if parameters.len() > expected.len() || is_misplaced {
        return Err(Problem::new(format!("`{name}` is not given `({})`", parameters.join(", ")))
            .at(*span)
            .hint(format!("write `fn {name}({})`", expected.join(", "))));
    }
    Ok(())
}
