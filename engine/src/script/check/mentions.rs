//! The words, keys and functions that scripts mention anywhere. Comments do not count.

use crate::pack::{Rules, Script};
use crate::script::program;
use crate::script::tree::{Call, Callee, Kind, Node, ScriptTree};
use crate::state::{FunctionId, Value};
use crate::text::normal;
use rustc_hash::FxHashSet;

/// What the lints of unused things go by.
#[derive(Default)]
pub struct Mentions {
    /// Every phrase in quotes and every key of a map, in its normal spelling.
    phrases: FxHashSet<String>,
    keys: FxHashSet<String>,
    properties: FxHashSet<String>,
    called: FxHashSet<FunctionId>,
    /// The functions of the API that are called.
    natives: FxHashSet<&'static str>,
    /// The names that may stand for a function without calling it, as a step's does.
    function_names: FxHashSet<String>,
}

impl Mentions {
    /// What a game's scripts mention.
    pub fn in_rules(rules: &Rules) -> Self {
        Self::of(rules, program::trees(rules))
    }

    pub(super) fn of<'a>(rules: &Rules, trees: impl IntoIterator<Item = &'a ScriptTree>) -> Self {
        let mut mentions = Self::default();
        for tree in trees {
            let script = tree.index.and_then(|index| rules.scripts.get(index));
            let mut constants_read = FxHashSet::default();
            let mut waiting: Vec<&Node> = tree.functions.iter().map(|function| &function.body).collect();
            while let Some(node) = waiting.pop() {
                waiting.extend(node.children());
                if let Kind::Constant { name, .. } = &node.kind
                    && !constants_read.insert(name)
                {
                    continue;
                }
                mentions.add_node(node, script);
            }
        }
        mentions
    }

    /// Whether a script has this phrase, which is in its normal spelling, in quotes.
    pub fn has_phrase(&self, phrase: &str) -> bool {
        self.phrases.contains(phrase)
    }

    /// Whether a script uses a property of this name, of anything.
    pub fn has_property(&self, name: &str) -> bool {
        self.properties.contains(name)
    }

    /// Whether a script calls a function, or names it.
    pub fn has_function(&self, rules: &Rules, id: FunctionId) -> bool {
        self.called.contains(&id) || self.function_names.contains(&rules[id].name)
    }

    /// Whether a script calls a function of the API.
    pub fn has_native(&self, name: &str) -> bool {
        self.natives.contains(name)
    }

    /// Whether a script writes out a map with this key.
    pub(super) fn has_key(&self, key: &str) -> bool {
        self.keys.contains(key)
    }

    fn add_node(&mut self, node: &Node, script: Option<&Script>) {
        match &node.kind {
            Kind::Literal(value) | Kind::Constant { value, .. } => self.add_value(value),
            Kind::Map(entries) => {
                for (key, _) in entries {
                    self.add_key(key);
                }
            }
            Kind::Call(Call { callee: Callee::Own(id) | Callee::Other(id), .. }) => {
                self.called.insert(*id);
            }
            Kind::Call(Call { callee: Callee::Native(native), .. }) => {
                self.natives.insert(native.form.name());
            }
            Kind::Property { property, .. } => {
                self.properties.insert(property.name.clone());
            }
            Kind::Opaque(_) => {
                // Of a function that is used as a value, the tree keeps only where its name is.
                let Some(Script { source, .. }) = script else { return };
                let start = node.span.start.saturating_sub(source.span.start) as usize;
                let end = node.span.end.saturating_sub(source.span.start) as usize;
                if let Some(name) = source.text.get(start..end) {
                    self.function_names.insert(name.to_owned());
                }
            }
            _ => {}
        }
    }

    fn add_value(&mut self, value: &Value) {
        let mut waiting = vec![value];
        while let Some(value) = waiting.pop() {
            match value {
                Value::Word(word) => {
                    self.phrases.insert(normal(word).into_owned());
                    self.function_names.insert(word.rsplit("::").next().unwrap_or("").to_owned());
                }
                Value::List(items) => waiting.extend(items),
                Value::Map(map) => {
                    for (key, item) in map.iter() {
                        self.add_key(key);
                        waiting.push(item);
                    }
                }
                _ => {}
            }
        }
    }

    fn add_key(&mut self, key: &str) {
        self.keys.insert(key.to_owned());
        self.phrases.insert(normal(key).into_owned());
    }
}
