//! Turns the files of a game and its packs into checked, immutable [`Rules`].

mod actions;
mod cards;
mod chance;
mod choices;
mod flow;
mod gather;
mod hooks;
mod layering;
pub mod limits;
mod lookup;
mod maps;
mod node;
mod printing;
mod quantities;
mod rules;
mod seats;
mod traits;

pub use cards::Card;
pub use choices::*;
pub use flow::built_in;
pub use gather::is_library;
pub use hooks::{Hook, HookBody, Listening, Topic};
pub use lookup::Lookup;
pub use maps::{Map, MapToken};
pub use node::{printable, whole_number};
pub use printing::{Printing, rgb};
pub use rules::*;
pub(crate) use traits::Marks;
pub use traits::{Attachment, Audience, Change, StatHook, Trait};

use crate::formation::{Formation, FormationSource, Selector};
use crate::state::{FunctionId, RoleId};
use crate::text::{Names, PackId, Problem, Result, SourceFile, Span, Text, capitalised, normal};
use gather::{Definition, Gathered};
use node::{Fields, Mistakes, Node};
use serde::{Deserialize, Serialize};

/// The files of a game, or of one pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pack {
    pub name: String,
    pub files: Vec<SourceFile>,
}

/// Everything that decides a set of rules. The engine reads no file itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bundle {
    /// The game, then its packs in load order.
    pub packs: Vec<Pack>,
    /// Options and their values, as typed.
    pub options: Vec<(String, String)>,
    /// Seats and the names of their line-ups, as typed.
    pub lineups: Vec<(String, String)>,
}

/// A function that a script defines.
pub struct Signature {
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
}

/// What the loader needs to know about scripts, which it cannot parse itself.
pub trait ScriptReader {
    fn functions(&self, script: &Script) -> Result<Vec<Signature>>;
    /// Whether a name cannot be a variable or property.
    fn is_reserved(&self, name: &str) -> bool;
    /// Whether every token, card, player or game has a property of this name.
    fn is_property(&self, of: &str, name: &str) -> bool;
}

/// Rules as far as they could be read.
pub struct Loaded {
    pub rules: Rules,
    pub problems: Vec<Problem>,
    /// Whether everything was declared, so that scripts can be checked against the rules.
    pub whole: bool,
}

pub fn load(bundle: Bundle, reader: &dyn ScriptReader) -> Loaded {
    let mistakes = Mistakes::default();
    let mut rules = Rules::empty(bundle);
    let mut gathered = Gathered::new(&mut rules, &mistakes);
    let mut loader = Loader { rules, mistakes: &mistakes, reader };
    let whole = match gathered.game.take() {
        Some(game) if gathered.parsed => loader.read(&game, gathered).is_some(),
        None if gathered.parsed => {
            mistakes
                .add(Problem::new("the game has no [game] table").hint("it belongs in the game's game.toml"));
            false
        }
        _ => false,
    };
    Loaded { rules: loader.rules, problems: mistakes.take(), whole }
}

struct Loader<'a> {
    rules: Rules,
    mistakes: &'a Mistakes,
    reader: &'a dyn ScriptReader,
}

/// Whether two packs may each have their own thing of one name.
#[derive(Clone, Copy, PartialEq)]
enum Sharing {
    PerPack,
    Global,
}

impl<'a> Loader<'a> {
    /// Every name is declared before anything that could mention it is read.
    fn read(&mut self, game: &Node, mut all: Gathered) -> Option<()> {
        use Sharing::{Global, PerPack};
        let mut game = Fields::of(game, "[game]", self.mistakes);
        game.read("format", gather::format);
        let rulebook = self.declare(|names| &mut names.rules, all.take("rules"), Global);
        self.read_rulebook(&rulebook);
        self.rules.about = self.about(&mut game, &Text::typed(&self.rules.packs[0]));
        self.rules.printings.game = self.printing(&mut game);
        let options = self.declare(|names| &mut names.options, all.take("options"), Global);
        let mut maps = self.declare(|names| &mut names.maps, all.take("maps"), PerPack);
        let map = self.read_options(&options, &mut game);

        let stats = self.declare(|names| &mut names.stats, all.take("stats"), Global);
        let zones = self.declare(|names| &mut names.zones, all.take("zones"), Global);
        let piles = self.declare(|names| &mut names.piles, all.take("piles"), PerPack);
        let dice = self.declare(|names| &mut names.dice, all.take("dice"), Global);
        let phases = self.declare(|names| &mut names.phases, all.take("phases"), Global);
        let windows = self.declare(|names| &mut names.windows, all.take("windows"), PerPack);
        let events = self.declare_events(all.take("events"));
        let queries = self.declare(|names| &mut names.queries, all.take("queries"), Global);
        let kinds = self.declare(|names| &mut names.kinds, all.take("kinds"), Global);
        let factions = self.declare(|names| &mut names.factions, all.take("factions"), Global);
        let lineups = self.declare(|names| &mut names.lineups, all.take("lineups"), PerPack);
        let actions = self.declare(|names| &mut names.actions, all.take("actions"), PerPack);
        let mut cards = self.declare(|names| &mut names.cards, all.take("cards"), PerPack);
        if cards.len() > limits::CARDS {
            self.mistakes.add(
                Problem::new(format!("there are more than {} cards", limits::CARDS))
                    .at(cards[limits::CARDS].id.span),
            );
            return None;
        }
        let (map_patches, patches): (Vec<_>, Vec<_>) =
            all.take("patch").into_iter().partition(|it| self.patched_map(it).is_some());
        let lineages = self.layer_cards(&mut cards, &patches, &all);
        let formations = self.declare_formations(std::mem::take(&mut all.formations));
        let traits = self.declare_traits(
            all.take("traits"),
            all.take("victories"),
            &cards,
            std::mem::take(&mut all.scripts),
            std::mem::take(&mut all.library),
        );

        let usual_lineups = self.read_players(&mut game);
        self.layer_maps(&mut maps, &map_patches, &all);
        self.read_dice(&dice);
        self.read_tags(&kinds, &factions, &cards, &mut game);
        self.read_maps(&maps, map, &zones, &traits, &mut game)?;
        for scope in crate::state::Scope::ALL {
            let section = all.take(&format!("counters.{}", scope.name()));
            let counters = self.declare(|names| &mut names.counters[scope as usize], section, Global);
            self.read_counters(scope, &counters);
        }
        self.read_stats(&stats, &mut game);
        self.read_formations(&formations);
        self.read_flow(&phases, &windows, &mut game);
        self.read_events(&events);
        self.read_queries(&queries);
        self.read_traits(&traits, game.read("copies_stack", Node::flag).unwrap_or(true));
        self.read_cards(&cards, &lineages, &traits);
        self.add_stand_ins(&kinds);
        self.read_piles(&piles);
        self.read_lineups(&lineups, &usual_lineups);
        self.read_actions(&actions);
        self.rules.available = game.read("available", |node| self.selector(node, &[]));
        game.finish();
        Some(())
    }

    /// Names definitions, dropping any whose name is taken.
    fn declare(
        &mut self,
        list: impl Fn(&mut Catalogue) -> &mut Names,
        mut definitions: Vec<Definition>,
        sharing: Sharing,
    ) -> Vec<Definition> {
        definitions.retain(|definition| self.declare_one(&list, &definition.id, sharing));
        definitions
    }

    fn declare_one(
        &mut self,
        list: impl Fn(&mut Catalogue) -> &mut Names,
        id: &Text,
        sharing: Sharing,
    ) -> bool {
        let pack = self.rules.pack_of(id.span).unwrap_or_default();
        let (names, packs) = (list(&mut self.rules.names), &self.rules.packs);
        let pack_name = &packs[pack.0 as usize];
        if let Some(first) = names.get(&format!("{pack_name}.{}", id.text)).or_else(|| names.get(&id.text)) {
            let other = &packs[names.pack(first).0 as usize];
            let problem = Problem::new(format!("`{}` is defined twice", id.text))
                .at(id.span)
                .note(names.span(first), "it is also defined here");
            let replace = format!("to replace the other, put `overrides = [\"{other}\"]` under [pack]");
            if names.pack(first) == pack {
                self.mistakes.add(problem);
                return false;
            } else if sharing == Sharing::Global {
                self.mistakes
                    .add(problem.hint(format!("all packs share these names, so rename one; or, {replace}")));
                return false;
            }
            let spellings =
                format!("`{}.{}` or `{}`", normal(pack_name), normal(&id.text), names.qualified(first));
            self.mistakes.add(
                problem
                    .hint(format!("each pack keeps its own; elsewhere write {spellings}; or, {replace}"))
                    .warning(),
            );
        }
        names.add(&id.text, pack, pack_name, id.span);
        true
    }

    fn lookup(&self, span: Span) -> Lookup<'_> {
        self.rules.lookup(self.rules.pack_of(span))
    }

    /// The number of a name, as the pack that wrote it sees it.
    fn find(&self, names: &Names, name: &Text) -> Result<usize> {
        names.find(&name.text, self.rules.pack_of(name.span)).map_err(|problem| problem.at(name.span))
    }

    fn selector(&self, node: &Node, given: &[String]) -> Result<Selector> {
        let text = node.text()?;
        let selector = Selector::compile(text, &self.lookup(text.span), given)?;
        match selector.contradiction() {
            Some(why) => {
                Err(Problem::new(format!("`{}` can never fit: {why}", selector.text)).at(selector.span))
            }
            None => Ok(selector),
        }
    }

    fn read_rulebook(&mut self, entries: &[Definition]) {
        let rule = |entry: &Definition| About {
            name: entry.id.text.clone(),
            text: self.mistakes.ok(entry.node.text()).map(|text| printable(&text.text)).unwrap_or_default(),
            rules: vec![],
            span: entry.id.span,
        };
        self.rules.rulebook = entries.iter().map(rule).collect();
    }

    /// The rule ids under `rule`. A game with no rulebook may use any.
    fn rule_ids(&self, fields: &mut Fields<'_>) -> Vec<String> {
        fields.each("rule", |node| {
            let id = node.word()?;
            if self.rules.rulebook.is_empty() {
                return Ok(printable(&id.text));
            }
            let index = self.rules.names.rules.get(&id.text).ok_or_else(|| {
                let hint =
                    crate::text::did_you_mean(&id.text, self.rules.rulebook.iter().map(|rule| &rule.name));
                Problem::new(format!("the rulebook has no rule `{}`", id.text))
                    .hint(format!("{hint} A pack adds its own under [rules]"))
            })?;
            Ok(self.rules.rulebook[index].name.clone())
        })
    }

    /// Reads `name`, `text` and `rule`. The name defaults to the id with a capital and spaces.
    fn about(&self, fields: &mut Fields<'_>, id: &Text) -> About {
        let mut name = fields.prose("name");
        if name.is_empty() {
            name = capitalised(&id.text.replace(['_', '-'], " "));
        }
        About { name, text: fields.prose("text"), rules: self.rule_ids(fields), span: fields.span() }
    }

    /// Checks that scripts can use a name as a variable or property.
    fn script_name(&self, name: &Text) -> String {
        let word = normal(&name.text).into_owned();
        if self.reader.is_reserved(&word) {
            let problem = Problem::new(format!("scripts cannot use the name `{word}`")).at(name.span);
            self.mistakes
                .add(problem.hint(format!("the script language reserves or rejects it; try `the_{word}`")));
        }
        word
    }

    fn role(&mut self, name: &Text) -> RoleId {
        let word = self.script_name(name);
        RoleId::new(self.rules.names.roles.intern(&word, name.span))
    }

    /// Makes a function of a piece of script in a TOML value.
    fn snippet(&mut self, node: &Node, parameters: &[String]) -> Result<FunctionId> {
        Ok(self.wrap(node.text()?, parameters, "", "\n}"))
    }

    fn wrap(&mut self, source: &Text, parameters: &[String], open: &str, after: &'static str) -> FunctionId {
        let id = FunctionId::new(self.rules.functions.len());
        let (name, script) = ("inline".to_owned(), self.rules.scripts.len());
        self.rules.scripts.push(Script {
            source: source.clone(),
            before: format!("fn {name}({}) {{ {open}", parameters.join(", ")),
            after,
            pack: self.rules.pack_of(source.span).unwrap_or(PackId(0)),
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

    /// Names the formations that apply under the chosen options.
    fn declare_formations(&mut self, mut sources: Vec<FormationSource>) -> Vec<FormationSource> {
        sources.retain(|source| {
            let roles: Vec<RoleId> = source.roles.iter().map(|role| self.role(role)).collect();
            let applies = source.condition.as_ref().is_none_or(|(option, value)| {
                let found = self.find(&self.rules.names.options, option).and_then(|index| {
                    let option = &self.rules.options[index];
                    Ok(option.parse(&value.text).map_err(|problem| problem.at(value.span))? == option.value)
                });
                self.mistakes.ok(found).unwrap_or(false)
            });
            let declared =
                applies && self.declare_one(|names| &mut names.formations, &source.name, Sharing::PerPack);
            self.rules.formation_roles.extend(declared.then_some(roles));
            declared
        });
        sources
    }

    fn formation(&self, text: &Text) -> Result<Formation> {
        let formation = Formation::compile(text, &self.lookup(text.span))?;
        let never = |why: &str| Problem::new(format!("this formation can never match: {why}"));
        if let Some((why, selector)) = formation.selectors().find_map(|it| Some((it.contradiction()?, it))) {
            return Err(never(why).at(selector.span));
        }
        if !formation.fits_on(&self.rules.board) {
            // It may well fit on another of the game's maps.
            let problem = never("it does not fit on the board").at(text.span);
            self.mistakes.add(if self.rules.names.maps.len() > 1 { problem.warning() } else { problem });
        }
        Ok(formation)
    }

    fn read_formations(&mut self, sources: &[FormationSource]) {
        // A broken formation keeps its number, so that the others keep theirs.
        let stand_in = Formation::compile(&Text::typed("nothing"), &self.rules.lookup(None)).ok();
        let compiled = sources
            .iter()
            .filter_map(|source| self.mistakes.ok(self.formation(&source.text)).or_else(|| stand_in.clone()));
        self.rules.formations = compiled.collect();
    }
}
