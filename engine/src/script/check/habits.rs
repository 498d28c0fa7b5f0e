//! What scripts do with properties and effects, for the probe to guess what to try. Comments do not count.

use crate::pack::Rules;
use crate::script::program;
use crate::script::tree::{Call, Callee, FunctionTree, Kind, Node, Operator};
use crate::state::Value;

/// A use of a property.
struct PropertyUse {
    script: Option<usize>,
    subject: String,
    property: String,
}

/// A call of `attach` or `bind`.
struct Attaching {
    script: Option<usize>,
    bearer: String,
    /// Empty unless it is written in quotes.
    effect: String,
}

/// A subject or bearer goes by its last name, so `unit.owner` is `owner`.
#[derive(Default)]
pub struct Habits {
    uses: Vec<PropertyUse>,
    attachings: Vec<Attaching>,
    /// The properties that something is taken from, with `-=`.
    reduced: Vec<String>,
}

fn last_name<'t>(node: &'t Node, function: &'t FunctionTree) -> &'t str {
    match &node.kind {
        Kind::Variable(slot) => &function.variables[slot.0].name,
        Kind::Constant { name, .. } => name,
        Kind::Property { property, .. } => &property.name,
        _ => "",
    }
}

impl Habits {
    pub fn in_rules(rules: &Rules) -> Self {
        let mut habits = Self::default();
        for tree in program::trees(rules) {
            for function in &tree.functions {
                let mut waiting = vec![&function.body];
                while let Some(node) = waiting.pop() {
                    waiting.extend(node.children());
                    habits.add(node, function, tree.index);
                }
            }
        }
        habits
    }

    fn add(&mut self, node: &Node, function: &FunctionTree, script: Option<usize>) {
        match &node.kind {
            Kind::Property { subject, property, .. } => {
                let subject = last_name(subject, function).to_owned();
                self.uses.push(PropertyUse { script, subject, property: property.name.clone() });
            }
            Kind::Assign { target, operator: Some(Operator::Subtract), .. } => {
                if let Kind::Property { property, .. } = &target.kind {
                    self.reduced.push(property.name.clone());
                }
            }
            Kind::Call(Call { name, callee: Callee::Native(_), arguments, .. })
                if name == "attach" || name == "bind" =>
            {
                let [bearer, effect, ..] = &arguments[..] else { return };
                let effect = match &effect.kind {
                    Kind::Literal(Value::Word(word)) => word.to_string(),
                    _ => String::new(),
                };
                self.attachings.push(Attaching {
                    script,
                    bearer: last_name(bearer, function).to_owned(),
                    effect,
                });
            }
            _ => {}
        }
    }

    /// Whether a script uses a property, of anything or of one subject.
    pub fn uses(&self, script: usize, subject: Option<&str>, property: &str) -> bool {
        self.uses.iter().any(|found| {
            found.script == Some(script)
                && found.property == property
                && subject.is_none_or(|subject| found.subject == subject)
        })
    }

    pub fn reduces(&self, property: &str) -> bool {
        self.reduced.iter().any(|reduced| reduced == property)
    }

    /// Whether any script attaches an effect to something of this name.
    pub fn attaches(&self, effect: &str, bearer: &str) -> bool {
        self.attachings.iter().any(|found| found.effect == effect && found.bearer == bearer)
    }

    /// Whether a script attaches anything to something of this name.
    pub fn attaches_in(&self, script: usize, bearer: &str) -> bool {
        self.attachings.iter().any(|found| found.script == Some(script) && found.bearer == bearer)
    }
}
