//! What the API's functions take, and what they and its properties give, as the checker reads it.

use super::sorts::{
    ANY, BEARERS, CARD, CELL, CELLS, COLLECTIONS, DIRECTION, EVENT, FACE, FUNCTION, GROUP, LIST, MAP, MATCH,
    NOTHING, NUMBER, ORDER, PLACES, PLAYER, RANGE, ROUTE, SETS, SIGHT, Sorts, TIMER, TOKEN, TOKENS, TRAIT,
    WINDOW, WORD,
};
use crate::state::{ActionId, QueryId, StatId};

/// What one parameter takes.
#[derive(Clone, Copy)]
pub(in crate::script) struct Takes {
    pub sorts: Sorts,
    /// What a message says that it needs.
    pub noun: &'static str,
    pub naming: Naming,
}

/// What a word that is given for a parameter must name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::script) enum Naming {
    /// Any word will do.
    Free,
    Selector,
    Card,
    Trait,
    Formation,
    Pile,
    Table,
    Die,
    Symbol,
    Audience,
    Field,
    PlayerCounter,
    /// One that holds a number.
    CellCounter,
    EdgeKind,
    Edges,
    Role,
    Duration,
    Heading,
    Time,
    Player,
    Cell,
    Direction,
    Face,
    Timer,
    Action,
    Event,
    Window,
    Query,
    Step,
}

const fn takes(sorts: &[Sorts], noun: &'static str) -> Takes {
    Takes { sorts: Sorts::of(sorts), noun, naming: Naming::Free }
}

/// A parameter that takes these sorts, or a word.
const fn or_word(sorts: &[Sorts], noun: &'static str, naming: Naming) -> Takes {
    Takes { sorts: Sorts::of(&[Sorts::of(sorts), WORD]), noun, naming }
}

const fn word(naming: Naming) -> Takes {
    or_word(&[], "a word in quotes", naming)
}

impl Takes {
    pub const ANYTHING: Takes = takes(&[ANY], "a value");
    /// What can wait on the agenda.
    pub const LASTING: Takes = takes(
        &[ANY.without(Sorts::of(&[EVENT, WINDOW, FUNCTION]))],
        "something that the agenda can keep, such as `e.target`,",
    );
    pub const NUMBER: Takes = takes(&[NUMBER], "a number");
    pub const TOKEN: Takes = takes(&[TOKEN], "a token");
    pub const TIMER: Takes = takes(&[TIMER], "a timer");
    pub const TIMER_OR_NOTHING: Takes = takes(&[TIMER, NOTHING], "a timer");
    pub const EVENT: Takes = takes(&[EVENT], "an event");
    pub const ORDER: Takes = takes(&[ORDER], "an order");
    pub const ROUTE: Takes = takes(&[ROUTE], "a route");
    pub const SIGHT: Takes = takes(&[SIGHT], "a line of sight");
    pub const TERMS: Takes = takes(&[ROUTE, SIGHT], "a route");
    pub const GROUP: Takes = takes(&[GROUP], "a group");
    pub const BEARER: Takes = takes(&[BEARERS], "a token, a card, a player or the game");
    pub const VIEWPOINT: Takes = takes(&[BEARERS, PLACES, LIST], "a token, a cell or a player");
    pub const FITTING: Takes = takes(&[PLACES, CARD, LIST, NOTHING], "a token, a card or a cell");
    pub const SET: Takes = takes(&[COLLECTIONS, MAP], "a set or a list");
    /// What `only` narrows. To be narrowed to one card, it may be anything that stands for tokens.
    pub const SET_OR_TOKEN: Takes = takes(&[COLLECTIONS, TOKEN, WORD, NOTHING], "a set or a list");
    pub const EFFECTS: Takes = takes(&[TRAIT, LIST, NOTHING], "effects that were attached during play");
    pub const VALUES: Takes = takes(&[MAP, LIST], "a map such as #{ points: 2 }");
    pub const FACES: Takes = takes(&[FACE, LIST], "faces of the game's own dice");
    pub const CHANGE: Takes = takes(&[NUMBER, CELLS, LIST, RANGE], "a number, cells or a list");

    pub const TOKENS: Takes = or_word(&[TOKEN, TOKENS, MATCH, LIST, NOTHING], "tokens", Naming::Selector);
    /// Tokens, or the top ones on some cells.
    pub const TOP_TOKENS: Takes = or_word(&[TOKEN, SETS, LIST, NOTHING], "tokens", Naming::Selector);
    pub const TOKENS_OR_TIMER: Takes =
        or_word(&[TOKEN, TOKENS, MATCH, LIST, NOTHING, TIMER], "tokens", Naming::Selector);
    pub const TOP_TOKENS_OR_TIMER: Takes =
        or_word(&[TOKEN, SETS, LIST, NOTHING, TIMER], "tokens", Naming::Selector);
    pub const CAUSE: Takes = takes(&[BEARERS, NOTHING], "a token, a card or a player");
    pub const BEARERS: Takes = or_word(&[BEARERS, TOKENS, MATCH, LIST, NOTHING], "tokens", Naming::Selector);
    pub const CELLS: Takes =
        or_word(&[PLACES, LIST, NOTHING], "cells, tokens or a selector", Naming::Selector);
    pub const SELECTOR_OR_CARD: Takes = or_word(&[CARD], "a word in quotes", Naming::Selector);
    pub const CELL: Takes = or_word(&[CELL, TOKEN], "a cell", Naming::Cell);
    pub const START: Takes = or_word(&[CELL, TOKEN, TOKENS], "a cell", Naming::Cell);
    pub const PLAYER_OR_CELL: Takes = or_word(&[PLAYER, CELL, TOKEN], "a player or a cell", Naming::Cell);
    pub const CARD: Takes = or_word(&[CARD, TOKEN], "a card", Naming::Card);
    pub const PLAYER: Takes = or_word(&[PLAYER], "a player", Naming::Player);
    pub const OWNER: Takes = or_word(&[PLAYER, NOTHING], "a player", Naming::Player);
    pub const DIRECTION: Takes = or_word(&[DIRECTION], "a direction", Naming::Direction);
    pub const FACING: Takes = or_word(&[DIRECTION, NOTHING], "a direction", Naming::Direction);
    pub const TRAIT: Takes = or_word(&[CARD, TRAIT], "a trait's name or a card", Naming::Trait);
    pub const BUDGET: Takes = or_word(&[NUMBER], "a number", Naming::Field);
    pub const DIE: Takes = or_word(&[NUMBER], "a number of sides or a die's name", Naming::Die);
    pub const TIME: Takes = or_word(&[NUMBER], "milliseconds or a time such as \"30s\"", Naming::Time);
    pub const DURATION: Takes = or_word(&[NUMBER], "a word in quotes", Naming::Duration);

    pub const WORD: Takes = word(Naming::Free);
    pub const SELECTOR: Takes = word(Naming::Selector);
    pub const FIELD: Takes = word(Naming::Field);
    pub const COUNTER: Takes = word(Naming::PlayerCounter);
    pub const CELL_COUNTER: Takes = word(Naming::CellCounter);
    pub const EDGE_KIND: Takes = word(Naming::EdgeKind);
    pub const EDGES: Takes = word(Naming::Edges);
    pub const FORMATION: Takes = word(Naming::Formation);
    pub const ROLE: Takes = word(Naming::Role);
    pub const PILE: Takes = word(Naming::Pile);
    pub const TABLE: Takes = word(Naming::Table);
    pub const SYMBOL: Takes = word(Naming::Symbol);
    pub const AUDIENCE: Takes = word(Naming::Audience);
    pub const HEADING: Takes = word(Naming::Heading);
    pub const ACTION: Takes = word(Naming::Action);
    pub const TIMER_NAME: Takes = word(Naming::Timer);
    pub const EVENT_NAME: Takes = word(Naming::Event);
    pub const WINDOW_NAME: Takes = word(Naming::Window);
    pub const QUERY_NAME: Takes = word(Naming::Query);
    pub const STEP: Takes = word(Naming::Step);
}

/// The words that something can be, where the rules list them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::script) enum Words {
    Kinds,
    Factions,
    Phases,
    Piles,
    Windows,
    Actions,
    Formations,
    Audiences,
    Cards,
    CardNames,
    PlayerNames,
    Timers,
    Faces,
    Symbols,
    /// Those of the option with this number.
    OfOption(usize),
    OfStat(StatId),
    /// Those of an action's choice, by its position.
    OfChoice(ActionId, usize),
    OfQuery(QueryId),
    /// The entries of the table with this number.
    OfTable(usize),
}

/// What a function or a property gives.
#[derive(Clone, Copy)]
pub(in crate::script) enum Gives {
    Nothing,
    One(Sorts),
    /// That, or nothing.
    Maybe(Sorts),
    ListOf(Sorts),
    MaybeListOf(Sorts),
    Word(Words),
    MaybeWord(Words),
    WordList(Words),
    /// What it was given first.
    First,
    /// A part of the set that it was given first.
    Subset,
    /// One of the set that it was given first, or nothing.
    Member,
    /// The event that it names.
    Event,
    /// What the query that it names picks from.
    Candidates,
    /// The trait that it names, or nothing.
    Effect,
    /// The same, or a list of them, which it attaches.
    Effects,
    /// An entry of the table that it names.
    Entry,
    /// A number or a face, as the die has.
    Roll,
    Rolls,
}
