//! Sorts the files of a game and its packs into definitions, and settles what overrides what.

use super::node::{Data, Fields, Mistakes, Node, parse_toml, printable};
use super::{Rules, limits};
use crate::formation::{FormationSource, formation_sources};
use crate::text::{PackId, Problem, Result, Span, Text, did_you_mean, normal};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The newest pack format that this release reads.
pub const FORMAT: i64 = 1;

/// Whether a file is one of the scripts that games share.
pub fn is_library(path: &str) -> bool {
    path.rsplit(['/', '\\']).skip(1).take(2).map(str::to_lowercase).eq(["lib", "rules"])
}

/// Checks the `format` of a game or a pack.
pub fn format(node: &Node) -> Result<()> {
    match node.number()? {
        ..1 => Err(node.wrong("a format number from 1 up")),
        1..=FORMAT => Ok(()),
        format => Err(Problem::new(format!(
            "this pack is in format {format}, and this Sandtable reads up to {FORMAT}"
        ))
        .hint("upgrade Sandtable")),
    }
}

/// The tables whose entries each define one thing.
const SECTIONS: [&str; 19] = [
    "rules",
    "options",
    "stats",
    "counters",
    "zones",
    "piles",
    "dice",
    "phases",
    "windows",
    "events",
    "queries",
    "kinds",
    "factions",
    "cards",
    "traits",
    "victories",
    "actions",
    "maps",
    "lineups",
];

/// The sections that a trait or card may hold itself, so that it all lives in one place.
pub const NESTED: [&str; 7] = ["actions", "windows", "options", "piles", "dice", "events", "counters"];

/// Whether a key of a card is such a section. Anything but a table is a stat, such as `dice = 3`.
pub fn is_nested(key: &str, node: &Node) -> bool {
    NESTED.contains(&key) && matches!(node.data, Data::Table(_))
}

/// One entry of a section.
#[derive(Clone, Debug)]
pub struct Definition {
    pub id: Text,
    pub pack: PackId,
    pub node: Node,
    /// The trait or card in whose table it is written.
    pub within: Option<Text>,
}

#[derive(Default)]
pub struct Gathered {
    pub game: Option<Node>,
    /// By section. Counters are under `counters.token` and the like.
    sections: BTreeMap<String, Vec<Definition>>,
    pub formations: Vec<FormationSource>,
    /// Each script file, with the name that other scripts call it by.
    pub scripts: Vec<(Text, Text)>,
    /// Those from `rules/lib`, which give way to any other script of the same name.
    pub library: Vec<(Text, Text)>,
    /// Pairs in which the first pack overrides the second.
    overrides: Vec<(PackId, PackId)>,
    /// Whether enough could be parsed to go on. If not, a missing name may only be a name not read.
    pub parsed: bool,
}

impl Gathered {
    pub fn new(rules: &mut Rules, mistakes: &Mistakes) -> Self {
        let mut gathered = Self { parsed: true, ..Self::default() };
        let mut headers = Vec::new();
        for (index, pack) in rules.bundle.packs.iter().enumerate() {
            let id = PackId(index as u16);
            rules.packs.push(printable(&pack.name));
            for file in &pack.files {
                let span = Span::new(rules.sources.files.len() as u32, 0..file.text.len());
                rules.sources.files.push(file.clone());
                rules.file_packs.push(id);
                if file.text.len() > limits::FILE_BYTES {
                    let message = format!("this file is larger than {} MB", limits::FILE_BYTES >> 20);
                    mistakes.add(Problem::new(message).at(span.part(0..0)).hint("split it into several"));
                    gathered.parsed = false;
                    continue;
                }
                let text = Text { text: file.text.clone(), span };
                let header = gathered.read_file(&file.path, text, id, mistakes);
                headers.extend(header.map(|header| (id, header)));
            }
        }
        gathered.read_headers(rules, &headers, mistakes);
        gathered.apply_overrides(rules);
        gathered
    }

    /// Files one file's contents. Returns its `[pack]` header, if it has one.
    fn read_file(&mut self, path: &str, file: Text, pack: PackId, mistakes: &Mistakes) -> Option<Node> {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        match &*extension.to_lowercase() {
            "rhai" => {
                let scripts = if is_library(path) { &mut self.library } else { &mut self.scripts };
                scripts.push((Text { text: stem.to_owned(), span: file.span.part(0..0) }, file));
            }
            "formations" => self.read_formations(&file, mistakes),
            _ => {
                let (root, parsed) = parse_toml(&file, mistakes);
                // What follows a slip is read as well as it can be, unless the game's declarations are in doubt.
                self.parsed &= parsed || root.get("game").is_none() && !file.text.contains("[game");
                return self.read_root(&root, pack, mistakes).cloned();
            }
        }
        None
    }

    fn read_formations(&mut self, text: &Text, mistakes: &Mistakes) {
        let (sources, problems) = formation_sources(text);
        self.formations.extend(sources);
        problems.into_iter().for_each(|problem| mistakes.add(problem));
    }

    fn read_root<'a>(&mut self, root: &'a Node, pack: PackId, mistakes: &'a Mistakes) -> Option<&'a Node> {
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
        fields.each_entry("formations", |id, node| {
            let shape = node.text()?;
            let roles = shape
                .text
                .split(" as ")
                .flat_map(|part| part.split(" AS "))
                .skip(1)
                .filter_map(|after| after.split([',', ')', ' ', '\n', '\r']).next());
            let roles = roles.map(|role| shape.slice(role)).collect();
            self.formations.push(FormationSource {
                name: id.clone(),
                condition: None,
                text: shape.clone(),
                roles,
            });
            Ok(())
        });
        let header = fields.node("pack");
        fields.finish();
        header
    }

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
            for scope in crate::state::Scope::ALL {
                if let Some(node) = scopes.node(scope.name()) {
                    self.read_section(&format!("counters.{}", scope.name()), node, pack, within, mistakes);
                }
            }
            return scopes.finish();
        }
        for (id, node) in mistakes.ok(node.entries()).unwrap_or(&[]) {
            let bare = normal(&id.text);
            let usable = |c: char| {
                c.is_alphanumeric()
                    || c == '_'
                    || !c.is_ascii() && !c.is_control()
                    || c == '.' && section == "patch"
            };
            if bare.is_empty() || !bare.chars().all(usable) {
                let problem = Problem::new(format!("`{}` cannot be an id", printable(&id.text))).at(id.span);
                mistakes.add(problem.hint("use letters, digits and `_`; anything else can go in `name`"));
                continue;
            }
            if matches!(section, "cards" | "traits" | "victories") {
                for nested in NESTED {
                    node.get(nested)
                        .filter(|node| section != "cards" || is_nested(nested, node))
                        .into_iter()
                        .for_each(|node| self.read_section(nested, node, pack, Some(id), mistakes));
                }
            }
            self.sections.entry(section.to_owned()).or_default().push(Definition {
                id: id.clone(),
                pack,
                node: node.clone(),
                within: within.cloned(),
            });
        }
    }

    fn read_headers(&mut self, rules: &mut Rules, headers: &[(PackId, Node)], mistakes: &Mistakes) {
        for (pack, header) in headers.iter().filter(|(pack, _)| pack.0 > 0) {
            if let Some(name) = header.get("name").and_then(|name| name.word().ok()) {
                rules.packs[pack.0 as usize] = printable(&name.text);
            }
        }
        for index in 1..rules.packs.len() {
            // Two files of one name, from different folders, are still two packs.
            if rules.packs[..index].iter().any(|earlier| normal(earlier) == normal(&rules.packs[index])) {
                rules.packs[index] += &format!("_{index}");
            }
        }
        let packs = &rules.packs;
        let find = |name: &Text| {
            packs.iter().position(|pack| normal(pack) == normal(&name.text)).map(|at| PackId(at as u16))
        };
        for (pack, header) in headers {
            let mut fields = Fields::of(header, "a pack header", mistakes);
            ["name", "version", "author", "text"].into_iter().for_each(|key| _ = fields.prose(key));
            fields.read("format", format);
            fields.read("game", |node| match node.word()? {
                game if find(&game) == Some(PackId(0)) => Ok(()),
                game => Err(Problem::new(format!("this pack is for `{}`, not `{}`", game.text, packs[0]))),
            });
            fields.each("needs", |node| {
                let name = node.word()?;
                let hint = format!(
                    "add it with another --with; of those loaded, {}",
                    did_you_mean(&name.text, packs)
                );
                find(&name).ok_or_else(|| {
                    Problem::new(format!("this pack needs `{}`, which is not loaded", name.text)).hint(hint)
                })
            });
            for other in fields.each("overrides", |node| Ok((find(&node.word()?), node.span))) {
                match other {
                    (Some(other), span) if other == *pack || self.overrides(other, *pack) => {
                        mistakes.add(Problem::new("packs cannot override each other both ways").at(span));
                    }
                    (Some(other), _) => self.overrides.push((*pack, other)),
                    (None, span) => mistakes.add(
                        Problem::new("no pack of this name is loaded, so nothing is overridden")
                            .at(span)
                            .hint(format!("those loaded are {}", packs.join(", ")))
                            .warning(),
                    ),
                }
            }
            fields.finish();
        }
    }

    pub fn overrides(&self, winner: PackId, loser: PackId) -> bool {
        self.overrides.contains(&(winner, loser))
    }

    /// Puts each overriding definition in the place of the one it overrides.
    fn apply_overrides(&mut self, rules: &Rules) {
        let overrides = self.overrides.clone();
        let place = |it: &FormationSource| {
            (rules.pack_of(it.name.span).unwrap_or_default(), normal(&it.name.text).into_owned())
        };
        let formations: Vec<_> = self.formations.iter().map(place).collect();
        self.formations.retain(|it| {
            let (pack, name) = place(it);
            !overrides
                .iter()
                .any(|&(winner, loser)| loser == pack && formations.contains(&(winner, name.clone())))
        });
        for (_, definitions) in self.sections.iter_mut().filter(|(section, _)| *section != "patch") {
            for &(winner, loser) in &overrides {
                let of = |pack: PackId| definitions.iter().enumerate().filter(move |(_, it)| it.pack == pack);
                let winners: FxHashMap<String, usize> =
                    of(winner).map(|(at, it)| (normal(&it.id.text).into_owned(), at)).collect();
                let pairs: Vec<(usize, usize)> = of(loser)
                    .filter_map(|(at, it)| Some((at, *winners.get(&*normal(&it.id.text))?)))
                    .collect();
                let mut dropped = vec![false; definitions.len()];
                for (lost, won) in pairs {
                    definitions.swap(lost, won);
                    dropped[won] = true;
                }
                let mut dropped = dropped.into_iter();
                definitions.retain(|_| dropped.next() == Some(false));
            }
        }
    }

    /// Takes one section's definitions.
    pub fn take(&mut self, section: &str) -> Vec<Definition> {
        self.sections.remove(section).unwrap_or_default()
    }
}

impl Definition {
    /// Replaces or adds a field of the definition's table.
    pub fn set(&mut self, key: &Text, value: Node) {
        if let Data::Table(entries) = &mut self.node.data {
            match entries.iter_mut().find(|(name, _)| normal(&name.text) == normal(&key.text)) {
                Some(entry) => *entry = (key.clone(), value),
                None => entries.push((key.clone(), value)),
            }
        }
    }
}
