//! The table of the properties that every game has.

use super::getters;
use crate::board::{Cell, CellSet, Direction};
use crate::dice::Face;
use crate::play::Reader;
use crate::state::{CardId, Match, Order, PlayerId, TimerId, TokenId, TokenList, TraitInstance, Value};

pub(super) struct BuiltIn {
    pub name: &'static str,
    /// What the reference says of it.
    pub text: &'static str,
    getter: Getter,
}

/// The kind of thing that has a property, and the function that reads it from one.
#[derive(Clone, Copy)]
enum Getter {
    Game(fn(&Reader<'_>) -> Value),
    Player(fn(&Reader<'_>, PlayerId) -> Value),
    Token(fn(&Reader<'_>, TokenId) -> Value),
    Card(fn(&Reader<'_>, CardId) -> Value),
    Cell(fn(&Reader<'_>, Cell) -> Value),
    Cells(fn(&CellSet) -> Value),
    Tokens(fn(&Reader<'_>, &TokenList) -> Value),
    Match(fn(&Reader<'_>, &Match) -> Value),
    Timer(fn(&Reader<'_>, TimerId) -> Value),
    Face(fn(&Face) -> Value),
    Direction(fn(&Reader<'_>, Direction) -> Value),
    Trait(fn(&Reader<'_>, TraitInstance) -> Value),
    /// It is given the index of the event's frame.
    Event(fn(&Reader<'_>, usize) -> Value),
    Window(fn(&Reader<'_>) -> Value),
    Order(fn(&Order) -> Value),
}

impl BuiltIn {
    /// What the reference calls the things that have it.
    pub fn subject(&self) -> &'static str {
        match self.getter {
            Getter::Game(_) => "game",
            Getter::Player(_) => "player",
            Getter::Token(_) => "token",
            Getter::Card(_) => "card",
            Getter::Cell(_) => "cell",
            Getter::Cells(_) => "cells",
            Getter::Tokens(_) => "tokens",
            Getter::Match(_) => "match",
            Getter::Timer(_) => "timer",
            Getter::Face(_) => "face",
            Getter::Direction(_) => "direction",
            Getter::Trait(_) => "this",
            Getter::Event(_) => "e",
            Getter::Window(_) => "window",
            Getter::Order(_) => "order",
        }
    }

    /// `None` if the subject is of another kind.
    #[inline]
    pub fn get(&self, reader: &Reader<'_>, subject: &Value) -> Option<Value> {
        Some(match (self.getter, subject) {
            (Getter::Game(get), Value::Game) => get(reader),
            (Getter::Player(get), Value::Player(player)) => get(reader, *player),
            (Getter::Token(get), Value::Token(token)) => get(reader, *token),
            (Getter::Card(get), Value::Card(card)) => get(reader, *card),
            (Getter::Cell(get), Value::Cell(cell)) => get(reader, *cell),
            (Getter::Cells(get), Value::Cells(cells)) => get(cells),
            (Getter::Tokens(get), Value::Tokens(tokens)) => get(reader, tokens),
            (Getter::Match(get), Value::Match(found)) => get(reader, found),
            (Getter::Timer(get), Value::Timer(timer)) => get(reader, *timer),
            (Getter::Face(get), Value::Face(die, face)) => get(&reader.rules[*die].faces[*face as usize]),
            (Getter::Direction(get), Value::Direction(direction)) => get(reader, *direction),
            (Getter::Trait(get), Value::Trait(instance)) => get(reader, *instance),
            (Getter::Event(get), Value::Occasion(frame)) => get(reader, *frame as usize),
            (Getter::Window(get), Value::Window) => get(reader),
            (Getter::Order(get), Value::Order(order)) => get(order),
            _ => return None,
        })
    }
}

/// The names of the properties that every game has for these kinds of thing.
pub(in crate::script) fn built_in_properties<'a>(subjects: &'a [&str]) -> impl Iterator<Item = &'a str> {
    BUILT_IN.iter().filter(|property| subjects.contains(&property.subject())).map(|property| property.name)
}

pub(super) const BUILT_IN: &[BuiltIn] = &[
    BuiltIn {
        name: "players",
        text: "Every player, in seat order.",
        getter: Getter::Game(getters::game_players),
    },
    BuiltIn { name: "player", text: "Whose turn it is.", getter: Getter::Game(getters::game_player) },
    BuiltIn {
        name: "first",
        text: "Who begins each round. Set-up may set it.",
        getter: Getter::Game(getters::game_first),
    },
    BuiltIn { name: "round", text: "The round, from 1.", getter: Getter::Game(getters::game_round) },
    BuiltIn {
        name: "turn",
        text: "The number of the turn, counting every player's.",
        getter: Getter::Game(getters::game_turn),
    },
    BuiltIn {
        name: "phase",
        text: "The phase's id; nothing during set-up.",
        getter: Getter::Game(getters::game_phase),
    },
    BuiltIn {
        name: "time",
        text: "The game clock, in milliseconds.",
        getter: Getter::Game(getters::game_time),
    },
    BuiltIn {
        name: "timers",
        text: "The timers that belong to no player.",
        getter: Getter::Game(getters::game_timers),
    },
    BuiltIn {
        name: "factions",
        text: "The ids of the factions.",
        getter: Getter::Game(getters::game_factions),
    },
    BuiltIn {
        name: "name",
        text: "The game's name for the player.",
        getter: Getter::Player(getters::player_name),
    },
    BuiltIn {
        name: "opponent",
        text: "The next player round the table who is not a team-mate.",
        getter: Getter::Player(getters::player_opponent),
    },
    BuiltIn {
        name: "opponents",
        text: "All such players.",
        getter: Getter::Player(getters::player_opponents),
    },
    BuiltIn {
        name: "team",
        text: "The player and their team-mates.",
        getter: Getter::Player(getters::player_team),
    },
    BuiltIn {
        name: "eliminated",
        text: "Whether the player has been eliminated.",
        getter: Getter::Player(getters::player_eliminated),
    },
    BuiltIn {
        name: "timers",
        text: "The player's timers, shortest first.",
        getter: Getter::Player(getters::player_timers),
    },
    BuiltIn {
        name: "idle_timer_count",
        text: "How many of those are not running.",
        getter: Getter::Player(getters::player_idle_timer_count),
    },
    BuiltIn {
        name: "lineup",
        text: "The cards of the line-up chosen for this seat, or nothing.",
        getter: Getter::Player(getters::player_lineup),
    },
    BuiltIn { name: "card", text: "Its card.", getter: Getter::Token(getters::token_card) },
    BuiltIn { name: "owner", text: "Its owner, or nothing.", getter: Getter::Token(getters::token_owner) },
    BuiltIn {
        name: "cell",
        text: "Its cell, its holder's, or where it last stood.",
        getter: Getter::Token(getters::token_cell),
    },
    BuiltIn {
        name: "cells",
        text: "All the cells of its footprint.",
        getter: Getter::Token(getters::token_cells),
    },
    BuiltIn { name: "name", text: "Its card's name.", getter: Getter::Token(getters::token_name) },
    BuiltIn { name: "kind", text: "Its card's kind.", getter: Getter::Token(getters::token_kind) },
    BuiltIn {
        name: "facing",
        text: "The direction it faces, or nothing.",
        getter: Getter::Token(getters::token_facing),
    },
    BuiltIn {
        name: "seen_by",
        text: "Who sees it if it is face down, or else `all`.",
        getter: Getter::Token(getters::token_seen_by),
    },
    BuiltIn {
        name: "pile",
        text: "The id of the pile it is in, or nothing.",
        getter: Getter::Token(getters::token_pile),
    },
    BuiltIn {
        name: "holder",
        text: "The token it is inside, or nothing.",
        getter: Getter::Token(getters::token_holder),
    },
    BuiltIn {
        name: "contents",
        text: "The tokens inside it.",
        getter: Getter::Token(getters::token_contents),
    },
    BuiltIn {
        name: "alive",
        text: "Whether it is still in play.",
        getter: Getter::Token(getters::token_alive),
    },
    BuiltIn {
        name: "timer",
        text: "The running timer tied to it, or nothing.",
        getter: Getter::Token(getters::token_timer),
    },
    BuiltIn { name: "name", text: "Its name.", getter: Getter::Card(getters::card_name) },
    BuiltIn { name: "kind", text: "Its kind.", getter: Getter::Card(getters::card_kind) },
    BuiltIn {
        name: "faction",
        text: "Its faction's id, or nothing.",
        getter: Getter::Card(getters::card_faction),
    },
    BuiltIn {
        name: "token",
        text: "The top token on it, or nothing.",
        getter: Getter::Cell(getters::cell_token),
    },
    BuiltIn { name: "file", text: "Its file, from 1.", getter: Getter::Cell(getters::cell_file) },
    BuiltIn { name: "rank", text: "Its rank, from 1.", getter: Getter::Cell(getters::cell_rank) },
    BuiltIn { name: "len", text: "How many there are.", getter: Getter::Cells(getters::cells_len) },
    BuiltIn {
        name: "is_empty",
        text: "Whether there are none.",
        getter: Getter::Cells(getters::cells_is_empty),
    },
    BuiltIn { name: "first", text: "The lowest, or nothing.", getter: Getter::Cells(getters::cells_first) },
    BuiltIn { name: "len", text: "How many there are.", getter: Getter::Tokens(getters::tokens_len) },
    BuiltIn {
        name: "is_empty",
        text: "Whether there are none.",
        getter: Getter::Tokens(getters::tokens_is_empty),
    },
    BuiltIn { name: "first", text: "The first, or nothing.", getter: Getter::Tokens(getters::tokens_first) },
    BuiltIn { name: "cells", text: "The cells they cover.", getter: Getter::Tokens(getters::tokens_cells) },
    BuiltIn { name: "name", text: "Its formation's name.", getter: Getter::Match(getters::match_name) },
    BuiltIn { name: "player", text: "Whose it is.", getter: Getter::Match(getters::match_player) },
    BuiltIn { name: "cells", text: "Its cells.", getter: Getter::Match(getters::match_cells) },
    BuiltIn {
        name: "tokens",
        text: "Its tokens. A role's name gives that role's token or cell, or a set of them.",
        getter: Getter::Match(getters::match_tokens),
    },
    BuiltIn { name: "name", text: "Its name.", getter: Getter::Timer(getters::timer_name) },
    BuiltIn { name: "owner", text: "Its owner, or nothing.", getter: Getter::Timer(getters::timer_owner) },
    BuiltIn {
        name: "token",
        text: "The token it is running for, or nothing.",
        getter: Getter::Timer(getters::timer_token),
    },
    BuiltIn {
        name: "running",
        text: "Whether it is running.",
        getter: Getter::Timer(getters::timer_running),
    },
    BuiltIn {
        name: "length",
        text: "Its length, in milliseconds.",
        getter: Getter::Timer(getters::timer_length),
    },
    BuiltIn {
        name: "ends_at",
        text: "When it runs out, or the time now if it is not running.",
        getter: Getter::Timer(getters::timer_ends_at),
    },
    BuiltIn { name: "name", text: "Its name.", getter: Getter::Face(getters::face_name) },
    BuiltIn { name: "symbols", text: "The symbols on it.", getter: Getter::Face(getters::face_symbols) },
    BuiltIn {
        name: "left",
        text: "The direction one side of a cell anticlockwise from it.",
        getter: Getter::Direction(getters::direction_left),
    },
    BuiltIn {
        name: "right",
        text: "The same, clockwise.",
        getter: Getter::Direction(getters::direction_right),
    },
    BuiltIn {
        name: "opposite",
        text: "The other way.",
        getter: Getter::Direction(getters::direction_opposite),
    },
    BuiltIn {
        name: "bearer",
        text: "What the trait is on. Its own `values` are read, and on an effect set, by name.",
        getter: Getter::Trait(getters::trait_bearer),
    },
    BuiltIn {
        name: "members",
        text: "The tokens that an effect is bound to.",
        getter: Getter::Trait(getters::trait_members),
    },
    BuiltIn {
        name: "happened",
        text: "Whether no hook cancelled it. Its roles are read, and in a `before` hook set, by name.",
        getter: Getter::Event(getters::event_happened),
    },
    BuiltIn {
        name: "name",
        text: "The open window's id, or nothing.",
        getter: Getter::Window(getters::window_name),
    },
    BuiltIn { name: "player", text: "Who gave it.", getter: Getter::Order(getters::order_player) },
    BuiltIn { name: "action", text: "The name of its action.", getter: Getter::Order(getters::order_action) },
];
