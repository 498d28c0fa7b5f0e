//! Reads traits: named bundles of hooks. Card abilities, auras, effects, ways to win and the hooks
//! in a game's general scripts are all traits.

use super::gather::{Definition, NESTED};
use super::node::{Data, Fields, Node, whole_number};
use super::{About, Base, Function, Hook, Listening, Loader, Rules, Script, Sharing, StatType, Topic};
use crate::formation::{Formation, Selector};
use crate::state::{FunctionId, Millis, Modifier, PlayerId, RoleId, StatId, TraitId, Value};
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};

/// The keys that make a card carry a trait of its own.
pub(super) const TRAIT_KEYS: [&str; 9] =
    ["script", "modify", "restrict", "affects", "when", "watches", "values", "lasts", "stack"];

#[derive(Clone, Debug)]
pub struct Trait {
    pub about: About,
    /// Its own values, which scripts reach through `this`, with their defaults.
    pub values: Vec<(RoleId, Value)>,
    /// It works only while its bearer fits this.
    pub when: Option<Selector>,
    /// Its modifiers change these tokens rather than its bearer.
    pub affects: Option<Selector>,
    /// Its `any` hooks hear only about these tokens.
    pub watches: Option<Selector>,
    /// Of the modifiers that share a key, only the strongest counts.
    pub stack: Option<String>,
    /// How long it lasts as an effect, unless the script says otherwise.
    pub lasts: Option<String>,
    pub modifiers: Vec<StatHook>,
    pub hooks: Vec<Hook>,
    /// Whoever has this formation on the board wins.
    pub wins_with: Option<Formation>,
    pub(crate) origin: Origin,
    /// Whether a pack has patched it and left its text as it was.
    pub outruns_text: bool,
    /// Its script, by number.
    pub script: Option<usize>,
    /// Everything that it listens to or modifies.
    pub(crate) marks: Marks,
}

/// Where a trait was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Traits,
    Victories,
    Card(usize),
    /// A script file that belongs to no trait or card.
    Script,
}

impl Trait {
    /// Whether it reaches beyond its own bearer.
    pub(crate) fn radiates(&self) -> bool {
        self.affects.is_some() || self.hooks.iter().any(|hook| hook.listening == Listening::Anyone)
    }

    /// Whether cards can list it.
    pub fn is_listable(&self) -> bool {
        self.origin == Origin::Traits
    }

    pub fn is_victory(&self) -> bool {
        self.origin == Origin::Victories
    }

    /// Whether it only holds the hooks of one of the game's general scripts.
    pub fn is_general(&self) -> bool {
        self.origin == Origin::Script
    }
}

/// A trait as a card, a player or the game has it.
#[derive(Clone, Debug)]
pub struct Attachment {
    pub id: TraitId,
    /// One for each of the trait's own values.
    pub values: Vec<Value>,
}

/// Whether any trait has a hook on something, so that raising it can cost nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Audience {
    pub anyone: bool,
    pub bystanders: bool,
    pub(crate) mark: Marks,
}

/// A quick way to rule traits out. Each event, query and stat that some trait has a say in is given
/// one bit. Past 64 of them bits are shared, so a hit proves nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Marks(u64);

impl Marks {
    #[inline]
    pub fn meets(self, other: Marks) -> bool {
        self.0 & other.0 != 0
    }

    /// Gives this a bit if it has none, and returns it.
    fn claim(&mut self, claimed: &mut u32) -> Marks {
        if self.0 == 0 {
            (self.0, *claimed) = (1u64.rotate_left(*claimed), *claimed + 1);
        }
        *self
    }
}

impl std::ops::BitOr for Marks {
    type Output = Marks;
    #[inline]
    fn bitor(self, other: Marks) -> Marks {
        Marks(self.0 | other.0)
    }
}

#[derive(Clone, Debug)]
pub struct StatHook {
    pub stat: StatId,
    pub change: Change,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Change {
    Fixed(Modifier),
    /// By one of the trait's own values.
    Own(fn(Value) -> Modifier, usize),
    Cells(fn(Value) -> Modifier, Selector),
    Script(FunctionId),
}

/// A trait that has been named but not yet read.
pub(super) struct TraitSource {
    pub origin: Origin,
    definition: Definition,
    script: Option<usize>,
}

impl Rules {
    /// A trait with its default values.
    pub(crate) fn attachment(&self, id: TraitId) -> Attachment {
        Attachment { id, values: self[id].values.iter().map(|(_, value)| value.clone()).collect() }
    }
}

impl Loader<'_> {
    /// Names every trait and script. A script file belongs to the trait or card of its name.
    pub(super) fn declare_traits(
        &mut self,
        traits: Vec<Definition>,
        victories: Vec<Definition>,
        cards: &[Definition],
        files: Vec<(Text, Text)>,
        library: Vec<(Text, Text)>,
    ) -> Vec<TraitSource> {
        let key = |rules: &Rules, id: &Text| (rules.pack_of(id.span), normal(&id.text).into_owned());
        let mut files: Vec<_> =
            files.into_iter().map(|(name, text)| (key(&self.rules, &name), name, text)).collect();
        let written = cards.iter().enumerate().filter(|(_, card)| {
            TRAIT_KEYS.iter().any(|key| card.node.get(key).is_some())
                || files.iter().any(|file| file.0 == key(&self.rules, &card.id))
        });
        let written: Vec<_> = written.map(|(index, card)| (Origin::Card(index), card.clone())).collect();
        let listed = traits
            .into_iter()
            .map(|it| (Origin::Traits, it))
            .chain(victories.into_iter().map(|it| (Origin::Victories, it)));
        let mut sources = Vec::new();
        for (origin, definition) in listed.chain(written) {
            if !self.declare_one(|names| &mut names.traits, &definition.id, Sharing::PerPack) {
                continue;
            }
            let inline =
                definition.node.get("script").and_then(|node| self.mistakes.ok(node.text())).cloned();
            let file = files.iter().position(|file| file.0 == key(&self.rules, &definition.id));
            let text = inline.or_else(|| file.map(|at| files.remove(at).2));
            let script = text.and_then(|text| self.declare_script(&definition.id, text));
            sources.push(TraitSource { origin, definition, script });
        }
        let is_taken = |name: &Text| {
            self.rules.names.modules.get(&name.text).is_some()
                || files.iter().any(|file| file.0.1 == normal(&name.text))
        };
        let library: Vec<_> = library
            .into_iter()
            .filter(|(name, _)| !is_taken(name))
            .map(|(name, text)| (key(&self.rules, &name), name, text))
            .collect();
        for ((pack, _), name, text) in files.into_iter().chain(library) {
            let script = self.declare_script(&name, text);
            let pack = pack.unwrap_or_default();
            // Spelt so that it cannot clash with a trait, or be taken for one.
            self.rules.names.traits.add(
                &format!("{}.rhai", name.text),
                pack,
                &self.rules.packs[pack.0 as usize],
                name.span,
            );
            let node = Node { span: name.span, data: Data::Table(vec![]) };
            sources.push(TraitSource {
                origin: Origin::Script,
                definition: Definition { id: name, pack, node, within: None },
                script,
            });
        }
        sources
    }

    fn declare_script(&mut self, name: &Text, source: Text) -> Option<usize> {
        let (names, own) = (&mut self.rules.names.modules, self.rules.file_packs[name.span.file as usize]);
        if let Some(first) =
            names.lookup(&name.text, Some(own)).ok().flatten().filter(|&first| names.pack(first) == own)
        {
            let problem = Problem::new(format!("there are two scripts called `{}`", name.text))
                .at(source.span.part(0..0));
            self.mistakes.add(problem.note(names.span(first), "the other is here"));
            return None;
        }
        let index = names.add(&name.text, own, &self.rules.packs[own.0 as usize], name.span);
        let pack = self.rules.pack_of(source.span).unwrap_or(own);
        let mut script = Script { source, before: String::new(), after: "", pack, functions: vec![] };
        for signature in self.mistakes.ok(self.reader.functions(&script)).unwrap_or_default() {
            script.functions.push(FunctionId::new(self.rules.functions.len()));
            self.rules.functions.push(Function {
                script: index,
                name: signature.name,
                parameters: signature.parameters,
                span: signature.span,
            });
        }
        self.rules.scripts.push(script);
        Some(index)
    }

    pub(super) fn read_traits(&mut self, sources: &[TraitSource], copies_stack: bool) {
        let mut claimed = 0;
        for (index, source) in sources.iter().enumerate() {
            let (id, (mut read, on)) = (TraitId::new(index), self.read_trait(source, index, copies_stack));
            for hook in &read.modifiers {
                let stat = &mut self.rules.stats[hook.stat.index()];
                *(if read.affects.is_some() { &mut stat.radiated } else { &mut stat.modified }) = true;
                read.marks = read.marks | stat.mark.claim(&mut claimed);
            }
            for hook in &read.hooks {
                let audience = match hook.topic {
                    Topic::Before(event) => &mut self.rules.events[event.index()].before,
                    Topic::After(event) => &mut self.rules.events[event.index()].after,
                    Topic::Widen(query) => &mut self.rules.queries[query.index()].widened,
                    Topic::Restrict(query) => &mut self.rules.queries[query.index()].restricted,
                    Topic::Forbid(query) => &mut self.rules.queries[query.index()].forbidden,
                };
                audience.anyone = true;
                read.marks = read.marks | audience.mark.claim(&mut claimed);
                audience.bystanders |= hook.listening == Listening::Anyone;
            }
            let works = !read.hooks.is_empty() || !read.modifiers.is_empty() || read.wins_with.is_some();
            match on {
                On::Game => self.rules.game_marks = self.rules.game_marks | read.marks,
                On::Players => self.rules.player_marks = self.rules.player_marks | read.marks,
                On::Cards => {}
            }
            self.rules.traits.push(read);
            let attachment = self.rules.attachment(id);
            match on {
                On::Game if works && !self.rules.map.foreign_victories.contains(&id) => {
                    self.rules.game_traits.push(attachment)
                }
                On::Players => self.rules.player_traits.push(attachment),
                _ => {}
            }
        }
    }

    fn read_trait(&mut self, source: &TraitSource, index: usize, copies_stack: bool) -> (Trait, On) {
        // A card's other keys, and any mistakes in its name and text, are the card's business.
        let on_card = matches!(source.origin, Origin::Card(_));
        let mut fields = Fields::of(&source.definition.node, "a trait", self.mistakes);
        let about = self.about(&mut fields, &source.definition.id);
        let values = fields
            .each_entry("values", |name, node| Ok((self.role(name), super::quantities::plain_value(node)?)));
        let on = match source.origin {
            Origin::Traits => fields
                .read("on", |node| node.one_of(&[("game", On::Game), ("players", On::Players)]))
                .unwrap_or(On::Cards),
            Origin::Victories | Origin::Script => On::Game,
            Origin::Card(_) => On::Cards,
        };
        let affects = fields.read("affects", |node| self.selector(node, &[]));
        let own_key = || format!("#{index}");
        let stack = fields.read("stack", |node| match node.flag() {
            Ok(stacks) => Ok((!stacks).then(own_key)),
            Err(problem) if matches!(&*normal(&node.word()?.text), "yes" | "no") => Err(problem),
            Err(_) => Ok(Some(normal(&node.word()?.text).into_owned())),
        });
        let mut read = Trait {
            about,
            when: fields.read("when", |node| self.selector(node, &[])),
            watches: fields.read("watches", |node| self.selector(node, &[])),
            stack: stack.unwrap_or_else(|| (!copies_stack).then(own_key)),
            lasts: fields.read("lasts", |node| {
                let words = node.word()?.text;
                self.rules.expiry(&words, PlayerId::default(), 0, Millis::default()).map(|_| words)
            }),
            modifiers: fields
                .each_entry("modify", |stat, node| self.stat_hooks(stat, node, &values))
                .concat(),
            hooks: vec![],
            wins_with: None,
            marks: Marks::default(),
            outruns_text: false,
            origin: source.origin,
            script: source.script,
            affects,
            values,
        };
        if source.origin == Origin::Victories {
            read.wins_with =
                fields.read("formation", |node| match self.lookup(node.span).formation(&node.text()?.text) {
                    Ok(named) => Ok(self.rules[named].clone()),
                    Err(_) => self.formation(node.text()?),
                });
        }
        self.read_hooks(&mut read, &mut fields, on == On::Game);
        if let Some(hook) = read
            .modifiers
            .first()
            .filter(|_| on != On::Cards && source.definition.node.get("affects").is_none())
        {
            let problem = Problem::new("only tokens have stats, and this trait is not on one").at(hook.span);
            self.mistakes
                .add(problem.hint("say whose stats it changes with `affects`, in a table under [traits]"));
        }
        let node = &source.definition.node;
        if let Some(restrict) = node.get("restrict").filter(|_| read.affects.is_some()) {
            let problem =
                Problem::new("`affects` carries stat changes to other tokens, but not restrictions")
                    .at(restrict.span);
            self.mistakes.add(problem.hint("put the two in separate traits; to restrict others, use `watches` and a `restrict_any_QUERY` hook"));
        }
        if source.origin == Origin::Victories && read.script.is_none() && node.get("formation").is_none() {
            self.mistakes
                .add(Problem::new("a way to win needs a `formation` or a `script`").at(read.about.span));
        }
        if !on_card {
            fields.allow(&["script"]);
            fields.allow(&NESTED);
            fields.finish();
        }
        (read, on)
    }

    /// One entry of `modify`, such as `atk = "+1"` or `atk = ["+1", "at most 5"]`.
    fn stat_hooks(&self, stat: &Text, node: &Node, values: &[(RoleId, Value)]) -> Result<Vec<StatHook>> {
        let stat = StatId::new(self.find(&self.rules.names.stats, stat)?);
        let hook = |node: &Node| {
            let change = self.change(stat, node, values).map_err(|problem| problem.at(node.span))?;
            Ok(StatHook { stat, change, span: node.span })
        };
        node.items().iter().map(hook).collect()
    }

    fn change(&self, stat: StatId, node: &Node, values: &[(RoleId, Value)]) -> Result<Change> {
        let kind = self.rules[stat].kind;
        let unclear = || {
            let forms = match kind {
                StatType::Number => {
                    "\"+1\", \"-1\", \"x2\", \"/2\", \"= 3\", \"at most 3\" or \"at least 1\""
                }
                StatType::Cells | StatType::Numbers | StatType::Words | StatType::Cards => {
                    "\"+ ...\", \"- ...\" or \"= ...\""
                }
                _ => "\"= VALUE\"",
            };
            node.wrong("a change to the stat").hint(format!("write {forms}"))
        };
        if let (Data::Number(amount), StatType::Number) = (&node.data, kind) {
            return Ok(Change::Fixed(Modifier::Plus(Value::Number(*amount))));
        }
        let text = node.word()?;
        let signs = ["+", "-", "=", "x", "*", "×", "/", "at most", "at least"];
        let (sign, rest) = signs
            .into_iter()
            .find_map(|sign| Some((sign, text.text.strip_prefix(sign)?.trim())))
            .ok_or_else(unclear)?;
        let number = |word: &str| whole_number(word).ok_or_else(unclear);
        let divisor = |word: &str| whole_number(word).filter(|&number| number > 0).ok_or_else(unclear);
        let make: fn(Value) -> Modifier = match (sign, kind) {
            ("=", _) => Modifier::Becomes,
            (_, StatType::Flag | StatType::Word | StatType::Card | StatType::Formation) => {
                return Err(unclear());
            }
            ("+", _) => Modifier::Plus,
            ("-", _) => Modifier::Minus,
            ("at most", StatType::Number) => return Ok(Change::Fixed(Modifier::AtMost(number(rest)?))),
            ("at least", StatType::Number) => return Ok(Change::Fixed(Modifier::AtLeast(number(rest)?))),
            ("/", StatType::Number) => return Ok(Change::Fixed(Modifier::Times(1, divisor(rest)?))),
            (_, StatType::Number) => {
                let (over, under) = rest.split_once('/').unwrap_or((rest, "1"));
                return Ok(Change::Fixed(Modifier::Times(number(over)?, divisor(under)?)));
            }
            _ => return Err(unclear()),
        };
        let names = values.iter().map(|(role, _)| self.rules.names.roles.name(role.index()));
        if let Some(own) = names.clone().position(|name| name == normal(rest)) {
            return Ok(Change::Own(make, own));
        }
        let part = |word: &str| Node { span: text.slice(word).span, data: Data::Text(text.slice(word)) };
        let operand = match kind {
            StatType::Numbers | StatType::Words | StatType::Cards => Node {
                span: node.span,
                data: Data::List(rest.split(',').filter(|word| !word.trim().is_empty()).map(part).collect()),
            },
            _ => part(rest),
        };
        match self.base(stat, &operand) {
            Ok(Base::Cells(selector)) => Ok(Change::Cells(make, selector)),
            Ok(Base::Fixed(value)) => Ok(Change::Fixed(make(value))),
            Err(problem) if kind == StatType::Number && !values.is_empty() => {
                Err(problem.hint(did_you_mean(rest, names)))
            }
            other => Err(other.err().unwrap_or_else(unclear)),
        }
    }
}

/// Who has a trait without any card listing it.
#[derive(Clone, Copy, PartialEq)]
enum On {
    Cards,
    Players,
    Game,
}
