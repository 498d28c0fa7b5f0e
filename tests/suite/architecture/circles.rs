//! Among the files of a crate, imports run one way.

use super::imports::{Crate, Graph, listed};
use super::sources::{CRATE_FOLDERS, Sources, assert_none, made_up, read_sources};
use sandtable::native::on_large_stack;
use std::collections::{BTreeMap, BTreeSet};

/// The files that a file depends on, directly or not. It is among them only if it is in a circle.
fn reachable<'a>(graph: &'a Graph, start: &'a str) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(file) = waiting.pop() {
        let Some(owners) = graph.get(file) else { continue };
        for owner in owners.keys() {
            if reached.insert(owner.as_str()) {
                waiting.push(owner.as_str());
            }
        }
    }
    reached
}

fn describe(graph: &Graph, circle: &BTreeSet<&str>) -> String {
    let mut lines = Vec::new();
    for &user in circle {
        for (owner, names) in &graph[user] {
            if circle.contains(owner.as_str()) {
                lines.push(format!("{user} -> {owner}: {}", listed(names)));
            }
        }
    }
    lines.join("\n")
}

/// Each group of files that all depend on each other, with a line for each import within it.
fn circles(sources: &Sources) -> Vec<String> {
    let graph = Crate::new(sources).dependencies();
    let reach: BTreeMap<&str, BTreeSet<&str>> =
        graph.keys().map(|file| (file.as_str(), reachable(&graph, file))).collect();
    let mut circles = BTreeSet::new();
    for (file, reached) in &reach {
        let mut circle = reached.clone();
        circle.retain(|other| reach.get(other).is_some_and(|onward| onward.contains(file)));
        if !circle.is_empty() {
            circles.insert(circle);
        }
    }
    circles.iter().map(|circle| describe(&graph, circle)).collect()
}

#[test]
fn no_crate_has_a_circle_of_imports() {
    let mut faults = Vec::new();
    for folder in CRATE_FOLDERS {
        for circle in on_large_stack(|| circles(&read_sources(folder))) {
            faults.push(format!("A circle in {folder}:\n{circle}\n"));
        }
    }
    assert_none(&faults);
}

/// The circles of a crate in which `game/high.rs` depends on `game/low.rs`, which ends with some code.
fn circles_with(code: &str) -> Vec<String> {
    let high = "use super::low::Low; pub struct High(Low); pub fn high() {} fn hidden() {}
        macro_rules! ids { ($name:ident) => { pub struct $name; } } ids!(HighId);";
    circles(&made_up(&[
        ("lib.rs", "mod game; pub use game::Renamed as Top;"),
        ("game/mod.rs", "mod high; mod low; pub use high::*; pub use self::high::High as Renamed;"),
        ("game/high.rs", high),
        ("game/low.rs", format!("pub struct Low; {code}").as_str()),
    ]))
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let cases = [
        ("use super::high::High;", "High"),
        ("use crate::{game::{high::High as Other}};", "High"),
        ("use crate::game::{self}; fn f(_: game::High) {}", "High"),
        ("fn f() { self::super::high::High::new(); }", "High"),
        ("fn f() { use super::high::High; }", "High"),
        ("fn f() { vec![super::high::High::new()]; }", "High"),
        ("mod inner { use super::super::high::High; }", "High"),
        // These are behind re-exports.
        ("use super::Renamed;", "High"),
        ("use crate::Top;", "High"),
        ("use super::high; fn f() { high(); }", "high"),
        ("use crate::game::*; fn f(_: Vec<High>) {}", "High"),
        ("use super::*; fn f(_: HighId) {}", "HighId"),
    ];
    for (code, name) in cases {
        let expected = format!("game/high.rs -> game/low.rs: Low\ngame/low.rs -> game/high.rs: {name}");
        assert_eq!(circles_with(code), [expected], "{code}");
    }
}

#[test]
fn what_only_looks_like_a_circle_is_not_one() {
    let cases = [
        "#[cfg(test)] mod tests { use crate::game::High; }",
        "#[cfg(test)] mod tests;",
        "/// Below [`super::High`].\nconst NAME: &str = \"super::High\";",
        "use super::*; struct High; fn f(_: High) {}",
        "use super::*; use other::High; fn f(_: High) {}",
        "use super::*; fn f(high: u8) -> u8 { high }",
        "use super::*; fn f() { hidden(); }",
    ];
    for code in cases {
        assert_none(&circles_with(code));
    }
}

#[test]
fn every_circle_is_told_and_a_mod_file_can_be_in_one() {
    let sources = made_up(&[
        ("lib.rs", "mod a; mod b; mod c; mod game;"),
        ("a.rs", "pub struct A(crate::b::B);"),
        ("b.rs", "pub struct B(crate::c::C);"),
        ("c.rs", "pub struct C(crate::a::A, crate::game::Game);"),
        ("game/mod.rs", "mod part; pub use part::Part; pub struct Game(Part);"),
        ("game/part.rs", "pub struct Part(super::Game);"),
    ]);
    let expected = [
        "a.rs -> b.rs: B\nb.rs -> c.rs: C\nc.rs -> a.rs: A",
        "game/mod.rs -> game/part.rs: Part\ngame/part.rs -> game/mod.rs: Game",
    ];
    assert_eq!(circles(&sources), expected);
}
