//! Sorts the files of a game and its packs into sections, formations and scripts.

use super::definition::Definition;
use super::fields::Fields;
use super::headers::{Header, name_packs, read_header};
use super::keys::{NESTED, SECTIONS, is_nested};
use super::mistakes::Mistakes;
use super::node::Node;
use super::overrides::Overrides;
use super::parse::parse_toml;
use crate::formation::{FormationSource, formation_sources};
use crate::pack::bundle::is_library;
use crate::pack::limits;
use crate::pack::rules::Rules;
use crate::pack::words::printable;
use crate::state::Scope;
use crate::text::{PackId, Problem, Span, Text, normal};
use crate::work::{LoadMeter, cost};
use std::collections::BTreeMap;

pub struct ScriptFile {
    /// The name that other scripts call it by.
    pub name: Text,
    pub source: Text,
}

/// Everything that the files define, less what is overridden.
#[derive(Default)]
pub struct Gathered {
    pub game: Option<Node>,
    headers: Vec<Header>,
    /// By section. Counters are under `counters.token` and the like.
    sections: BTreeMap<String, Vec<Definition>>,
    pub formations: Vec<FormationSource>,
    pub scripts: Vec<ScriptFile>,
    /// The scripts from `rules/lib`, which give way to any other script of the same name.
    pub library: Vec<ScriptFile>,
    pub overrides: Overrides,
    /// How many kinds the game itself declares, whatever packs add or override.
    pub own_kinds: usize,
    /// Whether enough could be parsed to go on. If not, a missing name may only be a name not read.
    pub parsed: bool,
}

impl Gathered {
    /// Reads the files of `rules.bundle`, and records them and their packs in `rules`.
    pub fn new(rules: &mut Rules, mistakes: &Mistakes, meter: &LoadMeter) -> Self {
        let mut gathered = Self { parsed: true, ..Self::default() };
        for (index, pack) in rules.bundle.packs.iter().enumerate() {
            let id = PackId(index as u16);
            rules.packs.push(printable(&pack.name));
            for file in &pack.files {
                let span = Span::new(rules.sources.files.len() as u32, 0..file.text.len());
                rules.sources.files.push(file.clone());
                rules.file_packs.push(id);
                // The cards of a sheet were held to the limit before they were marked with their cells.
                let most = if file.sheet().is_some() { limits::PACK_BYTES } else { limits::FILE_BYTES };
                if file.text.len() > most {
                    let message = format!("this file is larger than {} MB", most >> 20);
                    mistakes.add(Problem::new(message).at(span.part(0..0)).hint("split it into several"));
                    gathered.parsed = false;
                    continue;
                }
                meter.turn_to("", span.part(0..0));
                if mistakes.is_full() || !meter.affords(file.text.len() as u64 * cost::load::BYTE) {
                    gathered.parsed = false;
                    continue;
                }
                gathered.read_file(&file.path, Text { text: file.text.clone(), span }, id, mistakes, meter);
            }
        }
        // A header could name a pack whose own was not read.
        if mistakes.is_full() || !meter.may_go_on() {
            gathered.parsed = false;
            return gathered;
        }
        name_packs(&mut rules.packs, &gathered.headers);
        for header in &gathered.headers {
            read_header(header, &rules.packs, &mut gathered.overrides, mistakes);
        }
        if let Some(kinds) = gathered.sections.get("kinds") {
            gathered.own_kinds = kinds.iter().filter(|kind| kind.pack == PackId(0)).count();
        }
        gathered.apply_overrides(rules);
        gathered
    }

    pub fn section(&self, section: &str) -> &[Definition] {
        self.sections.get(section).map(Vec::as_slice).unwrap_or_default()
    }

    /// Takes one section's definitions.
    pub fn take(&mut self, section: &str) -> Vec<Definition> {
        self.sections.remove(section).unwrap_or_default()
    }

    fn read_file(&mut self, path: &str, file: Text, pack: PackId, mistakes: &Mistakes, meter: &LoadMeter) {
        let file_name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
        match extension.to_lowercase().as_str() {
            "rhai" => {
                let name = Text { text: stem.to_owned(), span: file.span.part(0..0) };
                let scripts = if is_library(path) { &mut self.library } else { &mut self.scripts };
                scripts.push(ScriptFile { name, source: file });
            }
            // Only a bot reads these, so that damaged ones keep nobody from playing.
            "weights" => {}
            "formations" => {
                let (sources, problems) = formation_sources(&file);
                self.formations.extend(sources);
                for problem in problems {
                    mistakes.add(problem);
                }
            }
            _ => {
                let toml = parse_toml(&file, mistakes);
                // What follows a mistake is read as well as it can be, unless the game's declarations are in
                // doubt.
                let declares_game = || toml.root.get("game").is_some() || file.text.contains("[game");
                if toml.is_abandoned || (toml.has_errors && declares_game()) {
                    self.parsed = false;
                }
                if pay_for_sections(&toml.root, meter) {
                    self.read_root(&toml.root, pack, mistakes);
                }
            }
        }
    }

    fn read_root(&mut self, root: &Node, pack: PackId, mistakes: &Mistakes) {
        let mut fields = Fields::of(root, "a file", mistakes);
        if let Some(game) = fields.node("game") {
            match &self.game {
                Some(first) => mistakes.add(
                    Problem::new("only the game itself has a [game] table, and only one")
                        .at(game.span)
                        .hint("a pack names its game with `game = \"...\"` under [pack]")
                        .note(first.span, "the game's is here"),
                ),
                None => self.game = Some(game.clone()),
            }
        }
        for section in SECTIONS.into_iter().chain(["patch"]) {
            if let Some(node) = fields.node(section) {
                self.read_section(section, node, pack, None, mistakes);
            }
        }
        // So that a one-file pack can bring formations too.
        let formations = fields.each_entry("formations", |id, node| Ok(inline_formation(id, node.text()?)));
        self.formations.extend(formations);
        if let Some(header) = fields.node("pack") {
            self.headers.push(Header { pack, node: header.clone() });
        }
        fields.finish();
    }

    /// `within` is the trait or card that holds the section, if one does.
    fn read_section(
        &mut self,
        section: &str,
        node: &Node,
        pack: PackId,
        within: Option<&Text>,
        mistakes: &Mistakes,
    ) {
        if section == "counters" {
            let mut scopes = Fields::of(node, "[counters]", mistakes);
            for scope in Scope::ALL {
                if let Some(node) = scopes.node(scope.name()) {
                    self.read_section(&format!("counters.{}", scope.name()), node, pack, within, mistakes);
                }
            }
            if let Some(node) = scopes.node("cell") {
                self.read_section("counters.cell", node, pack, within, mistakes);
            }
            scopes.finish();
            return;
        }
        for (id, node) in mistakes.ok(node.entries()).unwrap_or(&[]) {
            if !is_valid_id(&id.text, section) {
                let problem = Problem::new(format!("`{}` cannot be an id", printable(&id.text))).at(id.span);
                mistakes.add(problem.hint("use letters, digits and `_`; anything else can go in `name`"));
                continue;
            }
            let definition = Definition { id: id.clone(), pack, node: node.clone(), within: within.cloned() };
            if matches!(section, "cards" | "traits" | "victories") {
                self.read_nested_sections(section, &definition, mistakes);
            }
            self.sections.entry(section.to_owned()).or_default().push(definition);
        }
    }

    /// Reads the sections written inside `holder`, which is an entry of `section`.
    fn read_nested_sections(&mut self, section: &str, holder: &Definition, mistakes: &Mistakes) {
        for nested in NESTED {
            if let Some(node) = holder.node.get(nested)
                && (section != "cards" || is_nested(nested, node))
            {
                self.read_section(nested, node, holder.pack, Some(&holder.id), mistakes);
            }
        }
    }

    fn apply_overrides(&mut self, rules: &Rules) {
        self.overrides.apply_to_formations(&mut self.formations, rules);
        for (section, definitions) in &mut self.sections {
            if section != "patch" {
                self.overrides.apply_to_section(definitions);
            }
        }
    }
}

/// Counts the work of reading all that a file defines, and tells whether the load may go on.
fn pay_for_sections(root: &Node, meter: &LoadMeter) -> bool {
    for (_, section) in root.entries().unwrap_or(&[]) {
        for (id, node) in section.entries().unwrap_or(&[]) {
            meter.turn_to(&id.text, id.span);
            if !meter.affords(cost::load::DEFINITION + node.size() as u64 * cost::load::VALUE) {
                return false;
            }
        }
    }
    true
}

/// Only a patch may name its pack too, as in `pack.card`.
fn is_valid_id(id: &str, section: &str) -> bool {
    let is_allowed = |character: char| {
        character.is_alphanumeric()
            || character == '_'
            || (!character.is_ascii() && !character.is_control())
            || (character == '.' && section == "patch")
    };
    let id = normal(id);
    !id.is_empty() && id.chars().all(is_allowed)
}

/// A formation written under `[formations]`. Its roles are the words that follow `as`.
fn inline_formation(id: &Text, shape: &Text) -> FormationSource {
    let mut roles = Vec::new();
    for after_as in shape.text.split(" as ").flat_map(|part| part.split(" AS ")).skip(1) {
        if let Some(role) = after_as.split([',', ')', ' ', '\n', '\r']).next() {
            roles.push(shape.slice(role));
        }
    }
    FormationSource { name: id.clone(), condition: None, text: shape.clone(), roles }
}
