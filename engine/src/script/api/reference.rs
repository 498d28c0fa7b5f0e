//! The whole API in the order of the script reference.

use super::built_in::BUILT_IN;
use super::native::Native;
use super::operators::OPERATORS;
use super::tables;
use super::{
    change, control, dice, effects, find, geometry, ground, modifiers, piles, routes, sequence, sight,
    stacks, timers,
};
use crate::script::globals::GLOBALS;
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// The functions under one heading of the reference.
struct Section {
    heading: &'static str,
    tables: &'static [&'static [Native]],
}

const SECTIONS: &[Section] = &[
    Section { heading: "Finding things", tables: &[find::NATIVES] },
    Section { heading: "Distance and sight", tables: &[geometry::NATIVES, sight::NATIVES] },
    Section { heading: "Routes", tables: &[routes::NATIVES, ground::MOVES] },
    Section { heading: "Edges and heights", tables: &[ground::EDGES] },
    Section {
        heading: "Changing the game",
        tables: &[change::NATIVES, effects::NATIVES, control::NATIVES, modifiers::NATIVES],
    },
    Section { heading: "Stacks", tables: &[stacks::NATIVES] },
    Section { heading: "Tables", tables: &[tables::NATIVES] },
    Section { heading: "Timers", tables: &[timers::NATIVES] },
    Section { heading: "Dice, piles and secrets", tables: &[dice::NATIVES, piles::NATIVES] },
    Section { heading: "Events, the agenda and the result", tables: &[sequence::NATIVES] },
];

impl Section {
    fn natives(&self) -> impl Iterator<Item = &'static Native> + use<> {
        self.tables.iter().copied().flatten()
    }
}

/// Every function that is called by name, which leaves out the operators.
pub(in crate::script) fn natives() -> impl Iterator<Item = &'static Native> {
    SECTIONS.iter().flat_map(Section::natives)
}

/// The functions of the API, by name and count of values.
static NATIVES: LazyLock<BTreeMap<(&str, usize), &Native>> = LazyLock::new(|| {
    let mut all = BTreeMap::new();
    for native in natives() {
        for count in native.form.arities() {
            all.insert((native.form.name(), count), native);
        }
    }
    all
});

/// The function of this name that takes so many values.
pub(in crate::script) fn find_native(name: &str, count: usize) -> Option<&'static Native> {
    NATIVES.get(&(name, count)).copied()
}

/// One line of the script reference.
pub struct ApiEntry {
    pub group: &'static str,
    pub form: String,
    pub text: &'static str,
    /// Empty for a global or a property.
    pub example: &'static str,
}

/// Every function, operator, property and global that scripts have in all games.
pub fn api_reference() -> Vec<ApiEntry> {
    let mut entries = Vec::new();
    for global in GLOBALS {
        entries.push(ApiEntry {
            group: "Globals",
            form: global.name.to_owned(),
            text: global.text,
            example: "",
        });
    }
    for property in BUILT_IN {
        let form = format!("{}.{}", property.subject(), property.name);
        entries.push(ApiEntry { group: "Properties", form, text: property.text, example: "" });
    }
    for section in SECTIONS {
        for native in section.natives() {
            entries.push(function_entry(section.heading, native));
        }
    }
    for operator in OPERATORS {
        entries.push(function_entry("Operators", operator));
    }
    entries
}

fn function_entry(group: &'static str, native: &Native) -> ApiEntry {
    ApiEntry { group, form: native.form.text.to_owned(), text: native.text, example: native.example }
}
