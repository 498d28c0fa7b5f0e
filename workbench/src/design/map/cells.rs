//! Paints zones, pieces and line-ups' places: works out what each cell is to hold, and makes the map say so.

use super::canvas::Canvas;
use super::files::Files;
use super::ranges::ranges;
use super::things::{Contents, Thing, cell_of, contents};
use crate::design::outcome::Outcome;
use crate::design::splicing::Setting;
use crate::failure::{Failure, Result};
use crate::session::{Demand, Session};
use sandtable_engine::board::{Cell, Direction};
use sandtable_engine::pack::{Rules, WrittenList};
use sandtable_engine::state::PlayerId;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "of", rename_all = "snake_case")]
pub enum MapBrush {
    Zone {
        id: String,
        owner: Option<usize>,
    },
    Piece {
        id: String,
        owner: Option<usize>,
        facing: Option<String>,
    },
    /// Where a card of a line-up may start.
    Place {
        owner: usize,
        facing: Option<String>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PaintMode {
    /// Takes the place of the zone that is seen, or of the pieces on the same layer.
    Replace,
    Add,
    /// Takes off the zone, whoever's it is, or else every piece, or the place.
    Erase,
}

fn player(rules: &Rules, number: usize) -> Result<PlayerId> {
    rules.seats().nth(number).ok_or_else(|| Failure::new("the game has no such player"))
}

fn seat(rules: &Rules, owner: Option<usize>) -> Result<Option<PlayerId>> {
    owner.map(|number| player(rules, number)).transpose()
}

fn way(facing: Option<&str>) -> Result<Option<Direction>> {
    let Some(word) = facing else { return Ok(None) };
    Direction::parse(word).map(Some).ok_or_else(|| Failure::new(format!("`{word}` is not a direction")))
}

impl MapBrush {
    fn thing(&self, rules: &Rules) -> Result<Thing> {
        Ok(match self {
            MapBrush::Zone { id, owner } => {
                Thing::Zone { zone: rules.names.zones.find(id, None)?, owner: seat(rules, *owner)? }
            }
            MapBrush::Piece { id, owner, facing } => {
                let facing = way(facing.as_deref())?;
                Thing::Piece { card: rules.names.cards.find(id, None)?, owner: seat(rules, *owner)?, facing }
            }
            MapBrush::Place { owner, facing } => {
                Thing::Place { owner: player(rules, *owner)?, facing: way(facing.as_deref())? }
            }
        })
    }
}

/// Whether a stroke takes something off a cell.
fn displaces(rules: &Rules, brush: Thing, mode: PaintMode, cell: Cell, old: Thing) -> bool {
    match (brush, old) {
        (Thing::Zone { zone, .. }, Thing::Zone { zone: other, owner }) => {
            let is_seen =
                rules.map.ground(cell).is_some_and(|seen| seen.zone.index() == other && seen.owner == owner);
            match mode {
                PaintMode::Erase => zone == other,
                PaintMode::Add => zone == other && owner.is_none(),
                PaintMode::Replace => zone == other || (is_seen && brush.is_ground(rules)),
            }
        }
        (Thing::Piece { card, .. }, Thing::Piece { card: other, .. }) => match mode {
            PaintMode::Erase => true,
            PaintMode::Add => false,
            PaintMode::Replace => rules.cards[card].layer == rules.cards[other].layer,
        },
        (Thing::Place { .. }, Thing::Place { .. }) => true,
        _ => false,
    }
}

/// What a cell holds after a stroke, in the order in which it is to be added.
fn painted(rules: &Rules, brush: Thing, mode: PaintMode, cell: Cell, old: &[Thing]) -> Vec<Thing> {
    let (gone, mut things): (Vec<Thing>, Vec<Thing>) =
        old.iter().copied().partition(|&thing| displaces(rules, brush, mode, cell, thing));
    let needed: Vec<Thing> = things.iter().flat_map(|thing| thing.companions(rules)).collect();
    for companion in gone.iter().flat_map(|thing| thing.companions(rules)) {
        things.retain(|thing| *thing != companion || needed.contains(thing));
    }
    if mode == PaintMode::Erase {
        return things;
    }
    for thing in brush.companions(rules).into_iter().chain([brush]) {
        // A player's part of a zone is in the zone already.
        let covers = |held: &Thing| match (thing, *held) {
            (Thing::Zone { zone, owner: None }, Thing::Zone { zone: other, .. }) => zone == other,
            _ => thing.is_zone() && *held == thing,
        };
        if !things.iter().any(covers) {
            things.push(thing);
        }
    }
    things
}

/// What comes off and goes on the entries of the map's `zones` and `tokens` for one thing.
#[derive(Default)]
struct ListChange {
    removed: BTreeSet<Cell>,
    added: Vec<Cell>,
}

fn lists_of(rules: &Rules) -> impl Iterator<Item = (Thing, &WrittenList)> {
    let lists = rules.map.written.lists.iter().filter(|list| list.section != "edges");
    lists.filter_map(move |list| Some((Thing::read(rules, &list.key)?, list)))
}

/// The drawing that a thing belongs in, or `None` if it is to be listed: it goes where its like is.
fn canvas_for(files: &Files, canvases: &[Canvas<'_>], thing: Thing) -> Option<usize> {
    let open = || canvases.iter().enumerate().filter(move |(_, canvas)| canvas.is_open(files));
    let is_alike = |other: Thing| other.is_zone() == thing.is_zone();
    if let Some((number, _)) = open().find(|(_, canvas)| canvas.mentions(|other| other == thing)) {
        return Some(number);
    }
    if lists_of(&files.rules).any(|(other, _)| is_alike(other)) {
        return None;
    }
    let with_its_like = open().find(|(_, canvas)| canvas.mentions(is_alike));
    let (number, _) = with_its_like.or_else(|| open().find(|(_, canvas)| !canvas.is_of_figures()))?;
    Some(number)
}

fn write_lists(files: &Files, thing: Thing, change: &ListChange) -> Result<()> {
    let rules = &*files.rules;
    let board = &rules.board;
    let mut added = ranges(board, change.added.iter().copied());
    for (_, list) in lists_of(rules).filter(|(listed, _)| *listed == thing) {
        let mut replacements = Vec::new();
        let mut is_changed = !added.is_empty();
        for item in &list.items {
            let cells = board.range(item)?;
            if cells.iter().any(|cell| change.removed.contains(&cell)) {
                is_changed = true;
                replacements.push(ranges(board, cells.iter().filter(|cell| !change.removed.contains(cell))));
            } else {
                replacements.push(vec![item.clone()]);
            }
        }
        if is_changed {
            let setting = Setting::List { replacements, added: std::mem::take(&mut added) };
            files.set_in_map(&[list.section.to_owned(), list.key.text.clone()], &setting)?;
        }
    }
    if added.is_empty() {
        return Ok(());
    }
    let section = if thing.is_zone() { "zones" } else { "tokens" };
    files
        .set_in_map(&[section.to_owned(), thing.spelt(rules)], &Setting::List { replacements: vec![], added })
}

fn write(files: &Files, before: &Contents, wanted: &Contents) -> Result<()> {
    let rules = &*files.rules;
    let mut canvases: Vec<Canvas<'_>> =
        rules.map.written.drawings.iter().map(|drawing| Canvas::new(rules, drawing)).collect();
    let mut lists: BTreeMap<Thing, ListChange> = BTreeMap::new();
    let count = |things: &[Thing], thing: Thing| things.iter().filter(|&&other| other == thing).count();
    let mut additions = Vec::new();
    for (&cell, new) in wanted {
        // Where there are to be fewer of something, all come off and those that stay go back.
        let mut kept = before[&cell].clone();
        for &thing in before[&cell].iter().filter(|&&thing| count(new, thing) < count(&before[&cell], thing))
        {
            kept.retain(|&other| other != thing);
            lists.entry(thing).or_default().removed.insert(cell);
            for canvas in &mut canvases {
                canvas.remove(cell, thing);
            }
        }
        for &thing in new {
            if let Some(position) = kept.iter().position(|&other| other == thing) {
                kept.remove(position);
            } else {
                additions.push((cell, thing));
            }
        }
    }
    for (cell, thing) in additions {
        match canvas_for(files, &canvases, thing) {
            Some(number) => canvases[number].add(cell, thing),
            None => lists.entry(thing).or_default().added.push(cell),
        }
    }
    for canvas in canvases {
        canvas.write(files)?;
    }
    for (&thing, change) in &lists {
        write_lists(files, thing, change)?;
    }
    Ok(())
}

/// Fails unless the map that has been loaded holds just what it should.
pub fn require_contents(loaded: &Rules, expected: &Contents) -> Result<()> {
    let found = contents(loaded);
    let Some(&cell) = found.keys().find(|&cell| found.get(cell) != expected.get(cell)) else { return Ok(()) };
    Err(Failure::new(format!(
        "nothing is changed, as {} would not have come out as painted. Another pack's patch may decide it; \
         edit the map as text",
        loaded.board.name(cell)
    )))
}

fn title(brush: &MapBrush, mode: PaintMode) -> String {
    match (brush, mode) {
        (MapBrush::Zone { id, .. }, PaintMode::Erase) => format!("Erasing {id}"),
        (MapBrush::Zone { id, .. }, _) => format!("Painting {id}"),
        (MapBrush::Piece { .. }, PaintMode::Erase) => "Erasing starting pieces".to_owned(),
        (MapBrush::Piece { id, .. }, _) => format!("Placing {id}"),
        (MapBrush::Place { .. }, PaintMode::Erase) => "Erasing a line-up's places".to_owned(),
        (MapBrush::Place { .. }, _) => "Marking a line-up's places".to_owned(),
    }
}

pub fn paint_cells(
    session: &Session,
    brush: &MapBrush,
    mode: PaintMode,
    cells: &[String],
) -> Result<Outcome> {
    let files = Files::open(session, title(brush, mode))?;
    let rules = &*files.rules;
    let thing = brush.thing(rules)?;
    let is_a_place = matches!(thing, Thing::Place { .. });
    if is_a_place && mode != PaintMode::Erase && !rules.map.takes_lineups {
        return Err(Failure::new(
            "this game does not stand line-ups on the map; under [game], add `lineup_replaces` with the kind \
             of card that a line-up has",
        ));
    }
    let before = contents(rules);
    let mut wanted = Contents::new();
    let mut expected = before.clone();
    for word in cells {
        let cell = cell_of(rules, word)?;
        let mut things = painted(rules, thing, mode, cell, &before[&cell]);
        wanted.insert(cell, things.clone());
        things.sort();
        expected.insert(cell, things);
    }
    if expected == before {
        return Ok(Outcome::answer("That changes nothing."));
    }
    write(&files, &before, &wanted)?;
    let loaded = files.reloaded()?;
    require_contents(&loaded, &expected)?;
    if is_a_place {
        return Ok(files.finish(Demand::Restarts, "The game has started again, with these places."));
    }
    if !thing.is_zone() {
        return Ok(files.finish(Demand::Restarts, "The game has started again, with these pieces."));
    }
    let follows = loaded.starting_edges() != rules.starting_edges();
    let note = if follows { "The map lays edges by that zone, so they have moved with it." } else { "" };
    Ok(files.finish(Demand::GoesOn, note))
}
