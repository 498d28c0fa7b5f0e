//! The variables that every script can use.

use crate::state::Value;

pub(super) struct Global {
    pub name: &'static str,
    pub value: Value,
    /// What the reference says of it.
    pub text: &'static str,
}

pub(super) const GLOBALS: &[Global] = &[
    Global { name: "game", value: Value::Game, text: "The game: its counters, and where play stands." },
    Global { name: "option", value: Value::Options, text: "The options, by name: `option.round_limit`." },
    Global {
        name: "window",
        value: Value::Window,
        text: "The open window and its roles: `window.attacker`.",
    },
];

pub(super) fn find_global(name: &str) -> Option<&'static Global> {
    GLOBALS.iter().find(|global| global.name == name)
}
