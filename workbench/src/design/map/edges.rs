//! Lays edges on the map, and takes them off.

use super::cells::require_contents;
use super::files::Files;
use super::ranges::chains;
use super::things::{cell_of, contents};
use crate::design::outcome::Outcome;
use crate::design::splicing::Setting;
use crate::failure::{Failure, Result};
use crate::session::{Demand, Session};
use sandtable_engine::board::Cell;
use sandtable_engine::pack::Rules;
use sandtable_engine::text::Text;
use std::collections::BTreeSet;

/// A kind, the lower cell and the higher.
type LaidEdge = (usize, Cell, Cell);

fn edge(kind: usize, (from, to): (Cell, Cell)) -> LaidEdge {
    (kind, from.min(to), from.max(to))
}

struct Stroke {
    kind: usize,
    before: BTreeSet<LaidEdge>,
    /// In the order drawn.
    added: Vec<(Cell, Cell)>,
    removed: BTreeSet<LaidEdge>,
}

impl Stroke {
    fn new(rules: &Rules, kind: usize, pairs: &[[String; 2]], is_erasing: bool) -> Result<Stroke> {
        let before: BTreeSet<LaidEdge> = rules.starting_edges().into_iter().collect();
        let is_along_side = |kind: usize| !rules.edge_kinds[kind].is_crossing;
        let mut added = Vec::new();
        let mut removed = BTreeSet::new();
        let mut seen = BTreeSet::new();
        for [from, to] in pairs {
            let pair = (cell_of(rules, from)?, cell_of(rules, to)?);
            if !seen.insert(edge(kind, pair)) || before.contains(&edge(kind, pair)) != is_erasing {
                continue;
            }
            if is_erasing {
                removed.insert(edge(kind, pair));
                continue;
            }
            added.push(pair);
            let rivals =
                (0..rules.edge_kinds.len()).filter(|&other| is_along_side(kind) && is_along_side(other));
            removed.extend(rivals.map(|other| edge(other, pair)).filter(|rival| before.contains(rival)));
        }
        Ok(Stroke { kind, before, added, removed })
    }

    /// What takes the place of one of the map's lines. A border such as `around crypt` gives way to a new
    /// edge by itself, and has to be spelt out only to leave a gap.
    fn replacement(&self, rules: &Rules, kind: usize, line: &str) -> Result<Vec<String>> {
        let named = rules.named_edges(kind, &Text::typed(line))?;
        let is_removed = |pair: (Cell, Cell)| self.removed.contains(&edge(kind, pair));
        if !named.pairs.iter().any(|&pair| is_removed(pair)) || (kind != self.kind && !named.are_listed) {
            return Ok(vec![line.to_owned()]);
        }
        let mut pairs = named.pairs;
        pairs.retain(|&pair| !is_removed(pair) && self.before.contains(&edge(kind, pair)));
        Ok(chains(&rules.board, &pairs))
    }

    fn write(&self, files: &Files) -> Result<()> {
        let rules = &*files.rules;
        let mut unwritten = chains(&rules.board, &self.added);
        for list in rules.map.written.lists.iter().filter(|list| list.section == "edges") {
            let kind = rules.names.edges.find(&list.key.text, rules.pack_of(list.key.span))?;
            let mut replacements = Vec::new();
            for line in &list.items {
                replacements.push(self.replacement(rules, kind, line)?);
            }
            let added = if kind == self.kind { std::mem::take(&mut unwritten) } else { vec![] };
            if !added.is_empty() || replacements.concat() != list.items {
                let keys = ["edges".to_owned(), list.key.text.clone()];
                files.set_in_map(&keys, &Setting::List { replacements, added })?;
            }
        }
        if unwritten.is_empty() {
            return Ok(());
        }
        let keys = ["edges".to_owned(), rules.names.edges.name(self.kind).to_owned()];
        files.set_in_map(&keys, &Setting::List { replacements: vec![], added: unwritten })
    }

    /// Erasing a door brings back the wall that it was a gap in, and nothing else may differ.
    fn verify(&self, loaded: &Rules) -> Result<()> {
        let mut expected = &self.before - &self.removed;
        expected.extend(self.added.iter().map(|&pair| edge(self.kind, pair)));
        let found: BTreeSet<LaidEdge> = loaded.starting_edges().into_iter().collect();
        for &(kind, from, to) in expected.symmetric_difference(&found) {
            let is_uncovered = kind != self.kind
                && self.removed.contains(&(self.kind, from, to))
                && found.contains(&(kind, from, to));
            if !is_uncovered {
                return Err(Failure::new(format!(
                    "nothing is changed, as the edge between {} and {} would not have come out as painted; \
                     edit the map as text",
                    loaded.board.name(from),
                    loaded.board.name(to)
                )));
            }
        }
        Ok(())
    }
}

pub fn paint_edges(session: &Session, id: &str, pairs: &[[String; 2]], is_erasing: bool) -> Result<Outcome> {
    let files = Files::open(session, format!("{} {id}", if is_erasing { "Erasing" } else { "Painting" }))?;
    let rules = &*files.rules;
    let stroke = Stroke::new(rules, rules.names.edges.find(id, None)?, pairs, is_erasing)?;
    if stroke.added.is_empty() && stroke.removed.is_empty() {
        return Ok(Outcome::answer("That changes nothing."));
    }
    stroke.write(&files)?;
    let loaded = files.reloaded()?;
    stroke.verify(&loaded)?;
    require_contents(&loaded, &contents(rules))?;
    Ok(files.finish(Demand::GoesOn, ""))
}
