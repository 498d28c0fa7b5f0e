//! Each top module uses only those below it, or before it in its row, in the architecture page's tables.

use super::imports::{Crate, listed};
use super::sources::{Sources, assert_none, made_up, read_sources};
use crate::support::ROOT;
use sandtable::native::on_large_stack;

/// The modules in the table under a heading, lowest first.
fn floors<'a>(page: &'a str, heading: &str) -> Vec<&'a str> {
    let Some(section) = page.split("## ").find(|section| section.starts_with(heading)) else {
        panic!("the architecture page has no section `{heading}`");
    };
    let mut modules = Vec::new();
    for row in section.lines().rev() {
        if let Some(cell) = row.split('|').nth(2) {
            modules.extend(cell.split('`').skip(1).step_by(2));
        }
    }
    modules
}

/// `None` for `lib.rs`, and for a module that has no floor.
fn floor_of(floors: &[&str], file: &str) -> Option<usize> {
    let top_module = file.split(['/', '.']).next()?;
    floors.iter().position(|floor| *floor == top_module)
}

fn faults(floors: &[&str], sources: &Sources) -> Vec<String> {
    let library = Crate::new(sources);
    let modules = library.top_modules();
    let mut faults = Vec::new();
    for module in &modules {
        if !floors.contains(module) {
            faults.push(format!("`{module}` has no floor"));
        }
    }
    for floor in floors {
        if !modules.contains(floor) {
            faults.push(format!("`{floor}` has a floor, but is no module"));
        }
    }
    for (user, owners) in library.mentions() {
        let Some(own_floor) = floor_of(floors, &user) else { continue };
        for (owner, names) in owners {
            if floor_of(floors, &owner).is_some_and(|floor| floor > own_floor) {
                faults.push(format!("{user} reaches up to {owner}: {}", listed(&names)));
            }
        }
    }
    faults
}

fn check(heading: &str, folder: &str) {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    assert_none(&on_large_stack(|| faults(&floors(&page, heading), &read_sources(folder))));
}

#[test]
fn the_engine_keeps_to_its_floors() {
    check("The engine's floors", "engine/src");
}

#[test]
fn the_workbench_keeps_to_its_floors() {
    check("The workbench's floors", "workbench/src");
}

#[test]
fn the_program_keeps_to_its_floors() {
    check("The program's floors", "repl/src");
}

#[test]
fn reaching_up_and_a_missing_floor_are_found() {
    let page = "## Floors\n| 1 | `roof`, `gone` | On `left`. |\n| 0 | `left`, `right` | The ground. |";
    let sources = made_up(&[
        ("lib.rs", "mod left; mod right; mod roof; mod shed;"),
        ("left.rs", "pub struct Wall(super::right::Door);"),
        ("right.rs", "pub struct Door(crate::left::Wall);"),
        ("roof.rs", "use crate::{left::Wall, right::Door};"),
        ("shed.rs", ""),
    ]);
    let expected = [
        "`shed` has no floor",
        "`gone` has a floor, but is no module",
        "left.rs reaches up to right.rs: super::right, super::right::Door",
    ];
    assert_eq!(faults(&floors(page, "Floors"), &sources), expected);
}
