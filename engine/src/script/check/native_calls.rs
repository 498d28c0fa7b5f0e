//! Calls of the API's functions: their values against their rows, and what they give.

use super::entries::query_candidate;
use super::hints::fix;
use super::links::Named;
use super::quotes::ANY_USAGE;
use super::release;
use super::types::{Detail, Type};
use super::walker::{Operand, Walker};
use crate::formation::{Subject, Usage};
use crate::pack::{Function, built_in};
use crate::script::api::sorts::{
    BEARERS, CARD, EVENT, FACE, FLAG, LIST, MAP, NONE, NOTHING, NUMBER, PLACES, PLAYER, RANGE, Sorts, TOKENS,
    TRAIT, WORD,
};
use crate::script::api::{Gives, Naming, Native, Words};
use crate::script::library;
use crate::script::tree::{Call, CallStyle, Kind};
use crate::text::{Problem, Span};

/// A call of one of the API's functions.
#[derive(Clone, Copy)]
struct Site<'a, 's> {
    native: &'static Native,
    given: &'s [Operand<'a>],
    span: Span,
}

impl<'a> Site<'a, '_> {
    fn found(&self, position: usize) -> Type<'a> {
        self.given.get(position).map_or(Type::NONE, |operand| operand.found)
    }
}

impl<'a> Walker<'a, '_> {
    pub fn native_call(&mut self, call: &'a Call, native: &'static Native, span: Span) -> Type<'a> {
        let given = self.operands(&call.arguments);
        let site = Site { native, given: &given, span };
        if let [set, member] = given[..]
            && call.name == "contains"
        {
            self.membership(set, member, span);
            return Type::of(FLAG);
        }
        if site.found(0).sorts.meets(LIST | MAP | RANGE) && library::has(&call.name, given.len()) {
            return Type::ANY;
        }
        let mut named = Named::Unknown;
        for (position, &argument) in given.iter().enumerate() {
            let takes = native.takes(position);
            self.need(argument.node, Type::with(takes.sorts, Detail::Naming(takes.naming)));
            if self.is_reporting() {
                self.check_argument(site, position);
            }
            if matches!(takes.naming, Naming::Event | Naming::Window | Naming::Query | Naming::Step) {
                let end = given.len().saturating_sub(native.form.parameters_after_ellipsis());
                let values = given.get(position + 1..end).unwrap_or(&[]);
                named = self.link(takes.naming, argument, values);
            }
        }
        if native.changes() {
            self.note_change(&call.name, span);
        }
        if self.is_reporting() {
            self.check_event_is_open(site);
            self.check_has_one_meaning(call, site);
        }
        self.result(site, named)
    }

    fn check_argument(&mut self, site: Site<'a, '_>, position: usize) {
        let Some(&argument) = site.given.get(position) else { return };
        let native = site.native;
        let takes = native.takes(position);
        let found = argument.found;
        if found.sorts == NOTHING && position >= *native.form.arities().start() {
            return;
        }
        let lists_others = takes.naming == Naming::Selector
            && found.sorts.is_only(LIST)
            && found.items.is_never(PLACES | LIST | NOTHING);
        if found.sorts.is_never(takes.sorts) || lists_others {
            let mut problem = wrong_argument(site, position);
            if let (Naming::Step, Kind::Call(call)) = (takes.naming, &argument.node.kind) {
                problem = problem.hint(format!(
                    "this calls `{0}` at once; to put it off, write `then(\"{0}\", ...)`",
                    call.name
                ));
            }
            self.report(problem, argument.node.span);
        } else if let Some(quote) = found.quote()
            && takes.naming != Naming::Free
        {
            let was_refused = matches!(argument.node.kind, Kind::Literal(_))
                && release::checked_word(takes.naming, native.form.parameter(position));
            self.check_given_quote(quote, takes.naming, selector_usage(site), site.span, was_refused);
        }
    }

    /// `cancel` and `reroll` are for an event whose `before` hooks are running.
    fn check_event_is_open(&mut self, site: Site<'a, '_>) {
        if site.native.takes(0).sorts != EVENT {
            return;
        }
        let is_reroll = site.native.form.name() == "reroll";
        let is_allowed = match site.found(0).detail {
            Detail::Event { id, is_open } => is_open && (id == built_in::ROLLED || !is_reroll),
            _ => true,
        };
        if is_allowed {
            return;
        }
        let problem = if is_reroll {
            Problem::new("only a `before_rolled` hook can reroll a die").hint("`roll` rolls another")
        } else {
            Problem::new("only a `before` hook can cancel an event")
                .hint("by now it has happened; cancel it in a `before_` hook")
        };
        self.report(problem, site.span);
    }

    /// `a.f(b)` and `f(a, b)` are the same call, unless the script has an `f(a, b)` of its own.
    fn check_has_one_meaning(&mut self, call: &Call, site: Site<'a, '_>) {
        if call.style == CallStyle::Function {
            return;
        }
        let is_twin =
            |function: &Function| function.name == call.name && function.parameters.len() == site.given.len();
        // A function that wraps the API's own means to reach it.
        if self.rules.functions.get(self.here.id.index()).is_some_and(is_twin) {
            return;
        }
        if let Some(own) = self.own_functions().find(|function| is_twin(function)) {
            let form = site.native.form.text;
            let message = format!("with a dot this calls `{form}`, not this script's own `{}`", call.name);
            let problem = Problem::new(message)
                .hint("give your function another name")
                .note(own.span, "it is defined here");
            self.doubt(problem, site.span);
        }
    }

    fn result(&mut self, site: Site<'a, '_>, named: Named) -> Type<'a> {
        let first = site.found(0);
        match (site.native.gives, named) {
            (Gives::First, _) => Type { sorts: first.sorts & site.native.takes(0).sorts, ..first },
            (Gives::Subset, _) if site.found(1).sorts.meets(CARD) => first.subset().or(Type::of(TOKENS)),
            (Gives::Subset, _) => first.subset(),
            (Gives::Member, _) => first.member().or_nothing(),
            (Gives::Event, Named::Event(id)) => Type::with(EVENT, Detail::Event { id, is_open: false }),
            (Gives::Candidates, Named::Query(id)) => query_candidate(self.rules, id).gathered(),
            (Gives::Event | Gives::Candidates, Named::NotYet) => Type::NONE,
            (Gives::Event, _) => Type::of(EVENT),
            (Gives::Effect, _) => self.effect(site.found(1)),
            (Gives::Effects, _) => {
                self.link_effect(site.given);
                let effect = self.effect(site.found(1));
                if first.sorts.is_only(BEARERS) { effect } else { effect.or(effect.listed()) }
            }
            (Gives::Entry, _) => self.table_entry(first),
            (Gives::Roll, _) => rolled(first.sorts),
            (Gives::Rolls, _) => rolled(site.found(1).sorts).listed(),
            (gives, _) => Type::stated(gives),
        }
    }

    fn table_entry(&self, name: Type<'a>) -> Type<'a> {
        let Some(index) = name.quote().and_then(|quote| self.lookup().table(quote.text).ok()) else {
            return if name.sorts.is_empty() { Type::NONE } else { Type::of(NUMBER | WORD | FLAG) };
        };
        let mut sorts = NONE;
        for entry in self.rules.tables[index].entries.iter().flatten() {
            sorts |= Sorts::of_value(entry);
        }
        if sorts.meets(WORD) {
            Type::with(sorts, Detail::Words(Words::OfTable(index)))
        } else {
            Type::of(sorts)
        }
    }

    fn effect(&self, name: Type<'a>) -> Type<'a> {
        Type::with(TRAIT | NOTHING, self.named_trait(name).map_or(Detail::Unknown, Detail::Trait))
    }
}

/// What a die that is given as these sorts can show.
fn rolled<'a>(die: Sorts) -> Type<'a> {
    Type::of((die & NUMBER) | (if die.meets(WORD) { FACE } else { NONE }))
}

fn wrong_argument(site: Site<'_, '_>, position: usize) -> Problem {
    let form = &site.native.form;
    let takes = site.native.takes(position);
    let found = site.found(position).sorts;
    let message = format!(
        "`{}` needs {} for `{}`, but was given {}",
        form.name(),
        takes.noun,
        form.parameter(position),
        found.noun()
    );
    let is_swapped_with = |other: usize| {
        site.found(other).sorts.is_only(takes.sorts)
            && site.found(other).sorts.is_never(site.native.takes(other).sorts)
    };
    let advice = if (0..site.given.len()).any(is_swapped_with) {
        Some("its values seem to be in another order")
    } else if found.is_only(LIST) && takes.sorts.meets(LIST) {
        Some("this list holds other things")
    } else {
        fix(found, takes.sorts)
    };
    Problem::new(message).hint(match advice {
        Some(advice) => format!("the form is `{}`; {advice}", form.text),
        None => format!("the form is `{}`", form.text),
    })
}

/// What is known of how a function reads a selector.
fn selector_usage(site: Site<'_, '_>) -> Usage {
    let subject = match site.native.form.name() {
        "cells" => Subject::Cells,
        "tokens" | "count" | "near" => Subject::Tokens,
        "cards" => Subject::Cards,
        _ => return ANY_USAGE,
    };
    Usage { subject, may_have_origin: site.given.len() > 1 && site.found(0).sorts != PLAYER }
}
