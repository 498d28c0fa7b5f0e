//! The checked, immutable rules of one game with its packs and options.

use super::Bundle;
use super::cards::Card;
use super::choices::{Action, Query};
use super::maps::Map;
use super::traits::{Attachment, Audience, Marks, Trait};
use crate::board::{Board, CellSet, Rotation};
use crate::dice::Die;
use crate::formation::{Field, Formation, Selector};
use crate::state::*;
use crate::text::{Names, PackId, Report, Sources, Span, Text};
use std::ops::Index;

/// The names of everything that rules declare. Each list is numbered like the list it names.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub rules: Names,
    pub options: Names,
    pub stats: Names,
    /// One list for each [`Scope`].
    pub counters: [Names; 4],
    pub zones: Names,
    pub piles: Names,
    pub dice: Names,
    pub phases: Names,
    pub windows: Names,
    pub events: Names,
    pub queries: Names,
    pub kinds: Names,
    pub factions: Names,
    /// Kinds, factions and keywords together.
    pub tags: Names,
    pub cards: Names,
    pub traits: Names,
    pub actions: Names,
    pub formations: Names,
    pub lineups: Names,
    pub maps: Names,
    pub roles: Names,
    /// Script files, and the scripts of traits and cards.
    pub modules: Names,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self {
            rules: Names::new("rule"),
            options: Names::new("option"),
            stats: Names::new("stat"),
            counters: ["game counter", "player counter", "card counter", "token counter"].map(Names::new),
            zones: Names::new("zone"),
            piles: Names::new("pile"),
            dice: Names::new("die"),
            phases: Names::new("phase"),
            windows: Names::new("window"),
            events: Names::new("event"),
            queries: Names::new("query"),
            kinds: Names::new("kind of card"),
            factions: Names::new("faction"),
            tags: Names::new("keyword"),
            cards: Names::new("card"),
            traits: Names::new("trait"),
            actions: Names::new("action"),
            formations: Names::new("formation"),
            lineups: Names::new("line-up"),
            maps: Names::new("map"),
            roles: Names::new("role"),
            modules: Names::new("script"),
        }
    }
}

/// What something is called, what it does, and which rule of the rulebook it carries out.
#[derive(Clone, Debug)]
pub struct About {
    pub name: String,
    pub text: String,
    /// Rule ids, as the rulebook spells them.
    pub rules: Vec<String>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Player {
    pub name: String,
    pub colour: String,
    pub forward: Rotation,
    pub team: usize,
    /// The line-up chosen for this seat.
    pub lineup: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct GameOption {
    pub about: About,
    /// The values it may take, the default first. For an option that is any number, just the default.
    pub values: Vec<Value>,
    pub any_number: bool,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatType {
    Number,
    Flag,
    Word,
    Card,
    Formation,
    /// Given as a selector, read from the token's point of view.
    Cells,
    Numbers,
    Words,
    Cards,
}

/// A stat before anything modifies it.
#[derive(Clone, Debug)]
pub enum Base {
    Fixed(Value),
    Cells(Selector),
    Formula(FunctionId),
    Stat(StatId),
}

#[derive(Clone, Debug)]
pub struct Stat {
    pub about: About,
    pub kind: StatType,
    /// The words it may be, if they are limited.
    pub words: Vec<String>,
    /// Other headers that it goes by in a spreadsheet.
    pub aliases: Vec<String>,
    /// The stat whose word may follow its number in a spreadsheet, as in `1M`.
    pub followed_by: Option<StatId>,
    /// Whether printed cards show it, if the game says.
    pub printed: Option<bool>,
    /// For cards that do not give it.
    pub default: Option<Base>,
    /// The kinds of card that have it; all of them if empty.
    pub kinds: Vec<TagId>,
    pub required: bool,
    /// A counter that is taken off last, so that the stat is what is left of a total.
    pub less: Option<CounterId>,
    pub min: Option<i64>,
    pub max: Option<i64>,
    /// Whether any trait changes it on its own bearer, and whether any does on others.
    pub modified: bool,
    pub radiated: bool,
    pub(crate) mark: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CounterType {
    Number,
    Flag,
    Token,
    Cell,
    Player,
}

#[derive(Clone, Debug)]
pub struct Counter {
    pub about: About,
    pub kind: CounterType,
    pub start: i64,
    pub min: i64,
    pub max: i64,
    pub resets: Option<Period>,
}

#[derive(Clone, Debug)]
pub struct Zone {
    pub about: About,
    pub colour: String,
    pub cells: CellSet,
    /// Each player's part.
    pub owned: Vec<CellSet>,
}

#[derive(Clone, Debug)]
pub struct Pile {
    pub about: About,
    /// One for the whole table, rather than one for each player.
    pub shared: bool,
    pub seen_by: SeenBy,
    /// What it starts the game with: these cards, and with `takes_lineup` its owner's line-up.
    pub cards: Vec<CardId>,
    pub takes_lineup: bool,
    pub shuffled: bool,
    /// The pile that is shuffled into it when it runs out.
    pub refills_from: Option<PileId>,
}

/// What becomes of a player who has no legal action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stuck {
    Loses,
    Draws,
    /// The phase closes.
    Skips,
}

#[derive(Clone, Debug)]
pub struct Phase {
    pub about: About,
    /// Open to every player at once.
    pub simultaneous: bool,
    /// It closes after this many actions.
    pub limit: Option<u32>,
    pub stuck: Option<Stuck>,
    /// How far the clock moves as it closes.
    pub takes: Option<Millis>,
    pub opens: Option<FunctionId>,
    pub closes: Option<FunctionId>,
    pub actions: Vec<ActionId>,
}

#[derive(Clone, Debug)]
pub struct Window {
    pub about: About,
    pub roles: Vec<RoleId>,
    pub prompt: Template,
    /// It has no `pass`.
    pub must_answer: bool,
    /// It opens again after each answer other than `pass`.
    pub repeats: bool,
    pub actions: Vec<ActionId>,
}

/// A sentence with `{role}` gaps, filled only when someone will read it.
#[derive(Clone, Debug, Default)]
pub struct Template(pub Vec<(String, Option<Gap>)>);

#[derive(Clone, Copy, Debug)]
pub struct Gap {
    pub position: usize,
    /// Written `{role?}`: if the role is nothing, it is left out with the word before it.
    pub optional: bool,
}

#[derive(Clone, Debug)]
pub struct Event {
    pub about: About,
    pub roles: Vec<RoleId>,
    pub says: Template,
    pub before: Audience,
    pub after: Audience,
}

#[derive(Clone, Debug)]
pub struct Kind {
    pub about: About,
    /// Its own tag, and then the keywords that all its cards have.
    pub tags: Vec<TagId>,
    /// The layer its tokens stand on; `None` for cards that never go on the board.
    pub layer: Option<u8>,
    /// Its tokens start out facing their owner's forward.
    pub faces: bool,
    /// The card that a face-down token of it looks like.
    pub back: CardId,
}

/// What one player brings to a game.
#[derive(Clone, Debug)]
pub struct Lineup {
    pub about: About,
    pub faction: Option<usize>,
    pub cards: Vec<CardId>,
}

/// Rhai source. A piece of script inside a TOML value is wrapped to make a function of it.
#[derive(Clone, Debug)]
pub struct Script {
    pub source: Text,
    pub before: String,
    pub after: &'static str,
    pub pack: PackId,
    pub functions: Vec<FunctionId>,
}

#[derive(Clone, Debug)]
pub struct Function {
    pub script: usize,
    pub name: String,
    pub parameters: Vec<String>,
    pub span: Span,
}

/// A game's rules. They never change once loaded, and any number of games and threads can share them.
#[derive(Clone, Debug)]
pub struct Rules {
    /// What they were loaded from.
    pub bundle: Bundle,
    pub sources: Sources,
    /// The pack of each source file.
    pub(crate) file_packs: Vec<PackId>,
    /// The name of each pack, the game first.
    pub packs: Vec<String>,
    pub warnings: Report,
    pub names: Catalogue,
    pub about: About,
    pub board: Board,
    pub map: Map,
    pub players: Vec<Player>,
    /// The names of the seats that a game with fewer players leaves empty.
    pub(crate) empty_seats: Vec<String>,
    pub layers: Vec<String>,
    /// The number shown beside each token.
    pub badge: Option<Field>,
    pub rulebook: Vec<About>,
    pub options: Vec<GameOption>,
    pub stats: Vec<Stat>,
    pub counters: [Vec<Counter>; 4],
    /// For each [`Period`], the counters that start again when it ends.
    pub(crate) resets: [Vec<CounterId>; 3],
    pub zones: Vec<Zone>,
    pub piles: Vec<Pile>,
    /// Whether some pile is not open to all.
    pub(crate) has_secret_pile: bool,
    pub dice: Vec<Die>,
    pub phases: Vec<Phase>,
    pub windows: Vec<Window>,
    pub events: Vec<Event>,
    pub queries: Vec<Query>,
    pub kinds: Vec<Kind>,
    pub factions: Vec<About>,
    pub cards: Vec<Card>,
    pub(crate) printings: super::printing::Printings,
    /// For each tag, the cards that have it.
    pub(crate) tagged: Vec<Vec<CardId>>,
    pub traits: Vec<Trait>,
    /// The traits of the game itself, and those that every player has.
    pub game_traits: Vec<Attachment>,
    pub player_traits: Vec<Attachment>,
    pub(crate) game_marks: Marks,
    pub(crate) player_marks: Marks,
    pub actions: Vec<Action>,
    pub formations: Vec<Formation>,
    /// The roles of each formation, which are known before any is compiled.
    pub(crate) formation_roles: Vec<Vec<RoleId>>,
    pub lineups: Vec<Lineup>,
    /// Named scripts first, numbered as `names.modules`; then the pieces inside TOML values.
    pub scripts: Vec<Script>,
    pub functions: Vec<Function>,
    /// The cards that the general rules can bring into play without naming them.
    pub(crate) available: Option<Selector>,
    pub(crate) setup: Option<FunctionId>,
    pub(crate) together: Option<FunctionId>,
    /// How well a player stands, for bots.
    pub(crate) score: Option<FunctionId>,
}

macro_rules! index_by {
    ($($id:ty => $list:ident: $item:ty),* $(,)?) => {$(
        impl Index<$id> for Rules {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }
    )*};
}

index_by! {
    CardId => cards: Card, TraitId => traits: Trait, StatId => stats: Stat, ZoneId => zones: Zone,
    PileId => piles: Pile, DieId => dice: Die, PhaseId => phases: Phase, WindowId => windows: Window, EventId => events: Event,
    QueryId => queries: Query, ActionId => actions: Action, FormationId => formations: Formation,
    FunctionId => functions: Function, PlayerId => players: Player,
}

impl Index<CounterId> for Rules {
    type Output = Counter;

    #[inline]
    fn index(&self, id: CounterId) -> &Counter {
        &self.counters[id.scope as usize][id.index as usize]
    }
}

impl Rules {
    pub(super) fn empty(bundle: Bundle) -> Self {
        Self {
            bundle,
            sources: Sources::default(),
            file_packs: vec![],
            packs: vec![],
            warnings: Report::default(),
            names: Catalogue::default(),
            about: About::built_in("", ""),
            board: Board::new(crate::board::Shape::Square, 1, 1, false),
            map: Map::default(),
            players: vec![],
            empty_seats: vec![],
            layers: vec![],
            badge: None,
            rulebook: vec![],
            options: vec![],
            stats: vec![],
            counters: Default::default(),
            resets: Default::default(),
            zones: vec![],
            piles: vec![],
            has_secret_pile: false,
            dice: vec![],
            phases: vec![],
            windows: vec![],
            events: vec![],
            queries: vec![],
            kinds: vec![],
            factions: vec![],
            cards: vec![],
            printings: Default::default(),
            tagged: vec![],
            traits: vec![],
            game_traits: vec![],
            player_traits: vec![],
            game_marks: Marks::default(),
            player_marks: Marks::default(),
            actions: vec![],
            formations: vec![],
            formation_roles: vec![],
            lineups: vec![],
            scripts: vec![],
            functions: vec![],
            available: None,
            setup: None,
            together: None,
            score: None,
        }
    }

    /// The name that the game is opened by.
    pub fn id(&self) -> &str {
        &self.packs[0]
    }

    pub fn seats(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        (0..self.players.len()).map(PlayerId::new)
    }

    /// The pack whose file a span is in.
    pub fn pack_of(&self, span: Span) -> Option<PackId> {
        self.file_packs.get(span.file as usize).copied()
    }

    pub fn counter_ids(&self, scope: Scope) -> impl Iterator<Item = CounterId> + use<> {
        (0..self.counters[scope as usize].len() as u16).map(move |index| CounterId { scope, index })
    }

    pub fn counter_name(&self, id: CounterId) -> &str {
        self.names.counters[id.scope as usize].name(id.index as usize)
    }

    pub fn field_name(&self, field: Field) -> &str {
        match field {
            Field::Stat(stat) => self.names.stats.name(stat.index()),
            Field::Counter(counter) => self.counter_name(counter),
        }
    }

    /// The cards that no pack has removed.
    pub fn card_ids(&self) -> impl Iterator<Item = CardId> + Clone + '_ {
        (0..self.cards.len()).map(CardId::new).filter(|&card| !self[card].removed)
    }

    /// The card that stands for one in a pile that cannot be seen.
    pub fn unseen_card(&self) -> CardId {
        CardId::new(self.names.cards.len())
    }

    /// Whether the game tells bots how well a player stands.
    pub fn has_score(&self) -> bool {
        self.score.is_some()
    }

    /// Whether some pile or card is secret from the start.
    pub fn has_secrets(&self) -> bool {
        self.has_secret_pile || self.cards.iter().any(|card| card.seen_by != SeenBy::All)
    }

    /// Whether its timers run by the wall clock, rather than by its phases.
    pub fn is_real_time(&self) -> bool {
        !self.map.timers.is_empty() && self.phases.iter().all(|phase| phase.takes.is_none())
    }
}

impl About {
    pub(super) fn built_in(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned(), rules: vec![], span: Span::BUILT_IN }
    }
}
