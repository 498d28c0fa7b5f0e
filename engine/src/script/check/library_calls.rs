//! Calls of the functions of lists, maps, words, numbers and sets.

use super::hints::fix;
use super::types::Type;
use super::walker::{Operand, Operands, Walker};
use crate::script::api::natives;
use crate::script::api::sorts::{ANY, FLAG, FUNCTION, LIST, MAP, NOTHING, NUMBER, RANGE, SETS, Sorts, WORD};
use crate::script::library;
use crate::script::tree::{Call, Kind};
use crate::text::{Problem, Span};

const LISTS_AND_SETS: Sorts = Sorts::of(&[LIST, SETS]);

impl<'a> Walker<'a, '_> {
    pub fn library_call(&mut self, call: &'a Call, span: Span) -> Type<'a> {
        let name = call.name.as_str();
        let Some((first, others)) = call.arguments.split_first() else { return Type::ANY };
        let subject = self.operand(first);
        if library::CHANGING.contains(&name) && subject.sorts().meets(LIST | MAP) {
            self.check_is_no_copy(first);
        }
        let mut given = Operands::new();
        // What the closure among its values gives.
        let mut answer = Type::ANY;
        for node in others {
            if let Kind::Closure { parameters, body } = &node.kind {
                answer = self.closure(parameters, body, &callback_values(name, subject.found.member()));
                self.check_callback(name, answer.sorts, node.span);
            } else {
                given.push(self.operand(node));
            }
        }
        if matches!(name, "min" | "max" | "abs" | "sign") {
            self.check_number(subject);
            for &operand in &given {
                self.check_number(operand);
            }
            return Type::of(NUMBER);
        }
        if name == "type_of" {
            self.note_mode(first);
        }
        self.check_subject(call, subject, &given, span);
        self.note_additions(name, subject, &given);
        library_result(name, subject.found, answer)
    }

    fn check_callback(&mut self, name: &str, answer: Sorts, span: Span) {
        if matches!(name, "filter" | "some" | "all" | "find" | "retain" | "drain" | "index_of")
            && self.is_wrong(answer, FLAG)
        {
            let message =
                format!("the test of `{name}` should give true or false, but gives {}", answer.noun());
            self.report(Problem::new(message).hint("end it with a comparison, such as `x.hp > 1`"), span);
        }
    }

    fn check_subject(&mut self, call: &Call, subject: Operand<'a>, given: &[Operand<'a>], span: Span) {
        let name = call.name.as_str();
        let wanted = subjects_of(name);
        let found = subject.sorts();
        self.need(subject.node, Type::of(wanted));
        if self.is_wrong(found, wanted) {
            let hint = match natives().find(|native| native.form.name() == name) {
                Some(native) if !found.is_only(SETS) => format!("the form is `{}`", native.form.text),
                _ if found.is_only(SETS) => {
                    "`|` adds to a set and `-` takes from it; `.to_list()` makes a list of it".to_owned()
                }
                _ => fix(found, wanted).unwrap_or("docs/scripts.md says what it takes").to_owned(),
            };
            self.report(
                Problem::new(format!("`{name}` cannot be used with {}", found.noun())).hint(hint),
                span,
            );
        } else if let [test] = given
            && found.is_only(SETS)
            && matches!(name, "filter" | "some" | "all" | "find" | "map")
            && self.is_wrong(test.sorts(), FUNCTION)
        {
            let message = format!("`{name}` needs a `|x| ...`, but was given {}", test.sorts().noun());
            let hint = "`.only(\"...\")` gives the members that fit a selector";
            self.report(Problem::new(message).hint(hint), test.node.span);
        }
    }

    /// Notes what a function may put into the list or map that it is given first.
    fn note_additions(&mut self, name: &str, subject: Operand<'a>, given: &[Operand<'a>]) {
        let last = given.last().map_or(Type::ANY, |operand| operand.found);
        match name {
            "push" | "insert" | "pad" => self.add_item(subject, last),
            "append" | "splice" => self.add_item(subject, last.member()),
            "for_each" => self.add_item(subject, Type::ANY),
            "set" => {
                self.add_item(subject, last);
                let key = given.first().and_then(|key| key.found.quote());
                self.note_key(subject.sorts(), key.map(|quote| quote.text));
            }
            _ => {}
        }
    }
}

/// What a function gives its closure, for a subject with such items.
fn callback_values<'a>(name: &str, item: Type<'a>) -> [Type<'a>; 2] {
    match name {
        "sort" | "sort_by" | "order" | "order_by" | "dedup" => [item, item],
        "filter" | "map" | "some" | "all" | "find" | "retain" | "drain" | "index_of" => [item, Type::ANY],
        _ => [Type::ANY, Type::ANY],
    }
}

/// What a function takes as its first value.
fn subjects_of(name: &str) -> Sorts {
    match name {
        "len" | "is_empty" => LISTS_AND_SETS | MAP | WORD | RANGE,
        "filter" | "map" => LISTS_AND_SETS | MAP,
        "some" | "all" | "find" | "index_of" | "order" | "order_by" | "to_list" => LISTS_AND_SETS,
        "push" | "append" | "insert" | "pop" | "shift" | "reverse" | "sort" | "sort_by" | "sort_desc"
        | "dedup" | "truncate" | "chop" | "extract" | "reduce" | "for_each" => LIST,
        "remove" | "clear" | "get" | "set" | "retain" | "drain" => LIST | MAP,
        "keys" | "values" => MAP,
        "is_odd" | "is_even" | "is_zero" => NUMBER,
        _ => ANY,
    }
}

/// `answer` is what the function's closure gives.
fn library_result<'a>(name: &str, subject: Type<'a>, answer: Type<'a>) -> Type<'a> {
    match name {
        "len" | "index_of" => Type::of(NUMBER),
        "is_empty" | "some" | "all" | "is_odd" | "is_even" | "is_zero" => Type::of(FLAG),
        "to_string" | "type_of" => Type::of(WORD),
        "print" | "push" | "append" | "insert" | "reverse" | "sort" | "sort_by" | "clear" => {
            Type::of(NOTHING)
        }
        "keys" => Type::of(WORD).listed(),
        _ if subject.sorts.meets(MAP) => Type::ANY,
        "filter" => subject.subset(),
        "map" => answer.listed(),
        "order" | "order_by" | "to_list" => subject.member().listed(),
        "find" | "pop" | "shift" | "get" => subject.member().or_nothing(),
        _ => Type::ANY,
    }
}
