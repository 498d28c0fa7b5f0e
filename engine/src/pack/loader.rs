//! The state of a load in progress, and what the readers of all sections need: declaring and finding names,
//! descriptions, selectors and pieces of script.

use super::lookup::Lookup;
use super::model::{About, Catalogue, Function, Script, ScriptReader};
use super::rules::Rules;
use super::source::{Definition, Fields, Mistakes, Node};
use super::words::printable;
use crate::formation::{Selector, Setting};
use crate::state::{FunctionId, RoleId};
use crate::text::{Names, Problem, Result, Span, Text, capitalised, did_you_mean, normal};
use crate::work::{LoadMeter, cost};
use rustc_hash::FxHashSet;

pub struct Loader<'a> {
    /// The rules as far as they have been read.
    pub rules: Rules,
    pub mistakes: &'a Mistakes,
    pub meter: &'a LoadMeter,
    pub reader: &'a dyn ScriptReader,
    /// The roles of the windows that the action in hand answers.
    pub window_roles: Vec<RoleId>,
    /// The chosen map's `edges` and `figures`, with what it inherits and what patches give it.
    pub map_edges: Option<Node>,
    pub map_figures: Option<Node>,
    /// The kind of a card that names none, if the game itself has only one.
    pub default_kind: Option<usize>,
}

/// Whether two packs may each have their own thing of one name.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    PerPack,
    Global,
}

/// The roles of an event, a query or a window.
pub struct Roles {
    pub ids: Vec<RoleId>,
    pub names: Vec<String>,
}

impl<'a> Loader<'a> {
    pub fn new(
        rules: Rules,
        mistakes: &'a Mistakes,
        meter: &'a LoadMeter,
        reader: &'a dyn ScriptReader,
    ) -> Self {
        Self {
            rules,
            mistakes,
            meter,
            reader,
            window_roles: vec![],
            map_edges: None,
            map_figures: None,
            default_kind: None,
        }
    }
}

impl Loader<'_> {
    /// Counts some work. If the load must stop, that is noted as a mistake, and the work is not to be done.
    pub fn affords(&self, units: u64) -> bool {
        self.mistakes.ok(self.meter.spend(units)).is_some()
    }

    /// `None` if the load has been stopped, or has found more mistakes than can be shown.
    pub fn unless_given_up(&self) -> Option<()> {
        if self.mistakes.is_full() || !self.meter.may_go_on() { None } else { Some(()) }
    }

    /// Names definitions, dropping any whose name is taken.
    pub fn declare(
        &mut self,
        list: impl Fn(&mut Catalogue) -> &mut Names,
        mut definitions: Vec<Definition>,
        sharing: Sharing,
    ) -> Vec<Definition> {
        definitions.retain(|definition| self.declare_one(&list, &definition.id, sharing));
        definitions
    }

    /// Adds a name to a list, and returns whether it could.
    pub fn declare_one(
        &mut self,
        list: impl Fn(&mut Catalogue) -> &mut Names,
        id: &Text,
        sharing: Sharing,
    ) -> bool {
        let pack = self.rules.pack_of(id.span).unwrap_or_default();
        let names = list(&mut self.rules.names);
        let pack_name = &self.rules.packs[pack.0 as usize];
        if let Some(first) = names.get(&format!("{pack_name}.{}", id.text)).or_else(|| names.get(&id.text)) {
            let problem = Problem::new(format!("`{}` is defined twice", id.text))
                .at(id.span)
                .note(names.span(first), "it is also defined here");
            if names.pack(first) == pack {
                self.mistakes.add(problem);
                return false;
            }
            let other = &self.rules.packs[names.pack(first).0 as usize];
            let replace = format!("to replace the other, put `overrides = [\"{other}\"]` under [pack]");
            if sharing == Sharing::Global {
                let hint = format!("all packs share these names, so rename one; or, {replace}");
                self.mistakes.add(problem.hint(hint));
                return false;
            }
            let spellings =
                format!("`{}.{}` or `{}`", normal(pack_name), normal(&id.text), names.qualified(first));
            let hint = format!("each pack keeps its own; elsewhere write {spellings}; or, {replace}");
            self.mistakes.add(problem.hint(hint).warning());
        }
        names.add(&id.text, pack, pack_name, id.span);
        true
    }

    /// The names as they are seen by the pack whose file a span is in.
    pub fn lookup(&self, span: Span) -> Lookup<'_> {
        self.rules.lookup(self.rules.pack_of(span))
    }

    /// The number of a name, as the pack that wrote it sees it.
    pub fn find(&self, names: &Names, name: &Text) -> Result<usize> {
        let pack = self.rules.pack_of(name.span);
        names.find(&name.text, pack).map_err(|problem| problem.at(name.span))
    }

    /// The number of the name that a TOML value holds.
    pub fn find_named(&self, names: &Names, node: &Node) -> Result<usize> {
        self.find(names, &node.word()?)
    }

    /// Compiles a selector, which may mention the names in `given`.
    pub fn selector(&self, node: &Node, given: &[String]) -> Result<Selector> {
        self.compile_selector(
            node,
            Setting { given, window_roles: &self.window_roles, may_have_origin: true },
        )
    }

    /// Compiles a selector whose origin is the first of `given`, so that it has none if there are none.
    pub fn choice_selector(&self, node: &Node, given: &[String]) -> Result<Selector> {
        let setting = Setting { given, window_roles: &self.window_roles, may_have_origin: !given.is_empty() };
        self.compile_selector(node, setting)
    }

    fn compile_selector(&self, node: &Node, setting: Setting<'_>) -> Result<Selector> {
        let text = node.text()?;
        self.meter.spend(cost::load::selector(&text.text))?;
        unless_contradictory(Selector::compile_in(text, &self.lookup(text.span), setting)?)
    }

    /// The rule ids under `rule`.
    pub fn rule_ids(&self, fields: &mut Fields<'_>) -> Vec<String> {
        fields.each("rule", |node| self.rule_id(node))
    }

    /// A rule id as the rulebook spells it. A game with no rulebook may use any.
    fn rule_id(&self, node: &Node) -> Result<String> {
        let id = node.word()?.text;
        let rulebook = &self.rules.rulebook;
        if rulebook.is_empty() {
            return Ok(printable(&id));
        }
        if let Some(index) = self.rules.names.rules.get(&id) {
            return Ok(rulebook[index].name.clone());
        }
        let hint = did_you_mean(&id, rulebook.iter().map(|rule| &rule.name));
        Err(Problem::new(format!("the rulebook has no rule `{id}`"))
            .hint(format!("{hint} A pack adds its own under [rules]")))
    }

    /// Reads `name`, `text` and `rule`. The name defaults to the id with a capital and spaces.
    pub fn about(&self, fields: &mut Fields<'_>, id: &Text) -> About {
        self.meter.turn_to(&id.text, id.span);
        // A stop becomes a mistake in each thing that is left, until there are enough to end the reading.
        self.mistakes.ok(self.meter.spend(0));
        let mut name = fields.prose("name");
        if name.is_empty() {
            name = capitalised(&id.text.replace(['_', '-'], " "));
        }
        About { name, text: fields.prose("text"), rules: self.rule_ids(fields), span: fields.span() }
    }

    /// Checks that scripts can use a name as a variable or property, and gives their spelling of it.
    pub fn script_name(&self, name: &Text) -> String {
        let word = normal(&name.text).into_owned();
        if self.reader.is_reserved(&word) {
            let hint = if self.reader.is_reserved(&format!("the_{word}")) {
                "use only the letters a to z, digits and `_`; a `name` beside it may be in any letters"
                    .to_owned()
            } else {
                format!("the script language reserves or rejects it; try `the_{word}`")
            };
            let problem =
                Problem::new(format!("scripts cannot use the name `{word}`")).at(name.span).hint(hint);
            self.mistakes.add(problem);
        }
        word
    }

    /// The id of a role, which is declared if it is new.
    pub fn role(&mut self, name: &Text) -> RoleId {
        let word = self.script_name(name);
        RoleId::new(self.rules.names.roles.intern(&word, name.span))
    }

    pub fn role_name(&self, role: RoleId) -> &str {
        self.rules.names.roles.name(role.index())
    }

    /// Reads `roles`.
    pub fn roles(&mut self, fields: &mut Fields<'_>) -> Roles {
        let written = fields.each("roles", Node::word);
        self.roles_named(&written)
    }

    pub fn roles_named(&mut self, written: &[Text]) -> Roles {
        let names: Vec<String> = written.iter().map(|name| normal(&name.text).into_owned()).collect();
        let mut seen = FxHashSet::default();
        for (role, name) in written.iter().zip(&names) {
            if !seen.insert(name.clone()) {
                let problem = Problem::new(format!("the role `{}` is given twice", role.text));
                self.mistakes.add(problem.at(role.span));
                break;
            }
        }
        let ids = written.iter().map(|name| self.role(name)).collect();
        Roles { ids, names }
    }

    /// Makes a function of a piece of script in a TOML value.
    pub fn snippet(&mut self, node: &Node, parameters: &[String]) -> Result<FunctionId> {
        Ok(self.inline_function(node.text()?, parameters, "", "\n}"))
    }

    /// Makes a function that gives a text with its `${...}` gaps filled.
    pub fn interpolation(&mut self, text: &Text, parameters: &[String]) -> FunctionId {
        self.inline_function(text, parameters, "`", "`\n}")
    }

    /// `opening` starts the function's body, and `after` ends it and closes the function.
    fn inline_function(
        &mut self,
        source: &Text,
        parameters: &[String],
        opening: &str,
        after: &'static str,
    ) -> FunctionId {
        let id = FunctionId::new(self.rules.functions.len());
        let name = "inline".to_owned();
        let script = self.rules.scripts.len();
        self.rules.scripts.push(Script {
            source: source.clone(),
            before: format!("fn {name}({}) {{ {opening}", parameters.join(", ")),
            after,
            pack: self.rules.pack_of(source.span).unwrap_or_default(),
            functions: vec![id],
        });
        self.rules.functions.push(Function {
            script,
            name,
            parameters: parameters.to_vec(),
            span: source.span,
        });
        id
    }
}

fn unless_contradictory(selector: Selector) -> Result<Selector> {
    if let Some(why) = selector.contradiction() {
        return Err(Problem::new(format!("`{}` can never fit: {why}", selector.text)).at(selector.span));
    }
    Ok(selector)
}
