//! Gives a map what it inherits from the one that it `extends`, and merges a map's tables key by key.

use super::list_edits::is_edit;
use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::source::{Data, Definition, Node};
use crate::text::{Problem, Text, normal};
use rustc_hash::FxHashMap;

/// The tables of a map that are changed key by key. Anything else is replaced whole.
pub const MERGED_TABLES: [&str; 8] =
    ["legend", "drawings", "zones", "tokens", "edges", "figures", "timers", "clocks"];

/// How much has been copied from one map to another, in bytes.
#[derive(Default)]
pub struct Room {
    used: usize,
}

/// The numbers of the maps, with each after the one that it extends.
pub fn parents_first(parents: &[Option<usize>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..parents.len()).collect();
    order.sort_by_cached_key(|&map| ancestors(parents, map).count());
    order
}

/// Stops one past the limit, so a circle ends too.
fn ancestors(parents: &[Option<usize>], map: usize) -> impl Iterator<Item = usize> + '_ {
    std::iter::successors(parents[map], move |&parent| parents[parent]).take(limits::MAP_ANCESTORS + 1)
}

/// About how many bytes a copy takes.
fn weight(node: &Node) -> usize {
    let contents: usize = match &node.data {
        Data::Text(text) => text.text.len(),
        Data::Other(written) => written.len(),
        Data::List(items) => items.iter().map(weight).sum(),
        Data::Table(entries) => entries.iter().map(|(key, value)| key.text.len() + weight(value)).sum(),
        Data::Number(_) | Data::Flag(_) => 0,
    };
    contents + 64
}

impl Loader<'_> {
    /// The map that each extends. None leads round in a circle.
    pub(super) fn map_parents(&self, maps: &[Definition]) -> Vec<Option<usize>> {
        let mut parents = Vec::new();
        for map in maps {
            let written = map.node.get("extends");
            parents.push(
                written.and_then(|node| self.mistakes.ok(self.find_named(&self.rules.names.maps, node))),
            );
        }
        let mut sound = parents.clone();
        for (index, map) in maps.iter().enumerate() {
            let message = if ancestors(&parents, index).any(|ancestor| ancestor == index) {
                format!("the map `{}` extends itself, directly or through others", map.id.text)
            } else if ancestors(&parents, index).count() > limits::MAP_ANCESTORS {
                format!("a map extends at most {} others in a row", limits::MAP_ANCESTORS)
            } else {
                continue;
            };
            let span = map.node.get("extends").map_or(map.id.span, |node| node.span);
            self.mistakes.add(Problem::new(message).at(span).hint("take out one `extends`"));
            sound[index] = None;
        }
        sound
    }

    /// A map's table, with all that it inherits. `None` if that cannot be had.
    pub(super) fn extended_map(&self, parent: &Node, child: &Node, room: &mut Room) -> Option<Node> {
        let own = child.entries().ok()?;
        if room.used <= limits::PACK_BYTES {
            room.used += weight(parent);
        }
        if room.used > limits::PACK_BYTES {
            let message = format!("maps inherit more than {} MB in all", limits::PACK_BYTES >> 20);
            self.mistakes.add(Problem::new(message).at(child.get("extends")?.span));
            return None;
        }
        let mut entries = parent.entries().ok()?.to_vec();
        entries.retain(|(key, _)| match &*normal(&key.text) {
            "name" | "text" => false,
            "size" => child.get("size").is_none() && child.get("rows").is_none(),
            "rows" | "legend" if child.get("size").is_some() => false,
            field => child.get(field).is_none(),
        });
        for (key, value) in own {
            entries.push((key.clone(), self.inherited_field(parent, &normal(&key.text), value)));
        }
        Some(Node { span: child.span, data: Data::Table(entries) })
    }

    /// The value of a field that is written over its parent's.
    fn inherited_field(&self, parent: &Node, field: &str, value: &Node) -> Node {
        match &value.data {
            Data::Table(changes) if MERGED_TABLES.contains(&field) => {
                let merged = self.merge_map_table(field, parent.entries_under(field), changes);
                Node { span: value.span, data: Data::Table(merged) }
            }
            _ if is_edit(value) => self.edit_list(parent.get(field), value),
            _ => value.clone(),
        }
    }

    /// One of the [`MERGED_TABLES`] with some entries changed. `false` takes an entry out.
    pub(super) fn merge_map_table(
        &self,
        field: &str,
        old: &[(Text, Node)],
        changes: &[(Text, Node)],
    ) -> Vec<(Text, Node)> {
        let mut merged: Vec<Option<(Text, Node)>> = old.iter().cloned().map(Some).collect();
        let mut positions: FxHashMap<String, usize> = FxHashMap::default();
        for (position, (key, _)) in old.iter().enumerate() {
            positions.entry(self.map_table_key(field, key)).or_insert(position);
        }
        for (key, value) in changes {
            let position = positions.remove(&self.map_table_key(field, key));
            let entry = if matches!(value.data, Data::Flag(false)) {
                if position.is_none() {
                    let message = format!("there is no `{}` under `{field}` to take out", key.text);
                    self.mistakes.add(Problem::new(message).at(key.span));
                }
                None
            } else {
                Some((
                    key.clone(),
                    self.changed_entry(field, position.map(|position| &old[position].1), value),
                ))
            };
            match position {
                Some(position) => merged[position] = entry,
                None => merged.push(entry),
            }
        }
        merged.into_iter().flatten().collect()
    }

    /// A drawing is changed field by field, and a list of cells may be edited.
    fn changed_entry(&self, field: &str, old: Option<&Node>, value: &Node) -> Node {
        match (field, old, &value.data) {
            ("drawings", Some(old), Data::Table(changes)) => {
                let mut entries = old.entries().unwrap_or(&[]).to_vec();
                entries.retain(|(key, _)| value.get(&normal(&key.text)).is_none());
                for (key, change) in changes {
                    let is_legend = normal(&key.text) == "legend";
                    let change =
                        if is_legend { self.inherited_field(old, "legend", change) } else { change.clone() };
                    entries.push((key.clone(), change));
                }
                Node { span: value.span, data: Data::Table(entries) }
            }
            ("zones" | "tokens" | "edges", ..) if is_edit(value) => self.edit_list(old, value),
            _ => value.clone(),
        }
    }

    /// The one spelling of a key in such a table. Letter case matters in a legend, and a seat has two names.
    pub(super) fn map_table_key(&self, field: &str, key: &Text) -> String {
        match field {
            "legend" => key.text.clone(),
            "timers" if let Some(seat) = self.rules.player(&key.text) => seat.to_string(),
            "zones" | "tokens"
                if let Some((owner, name)) = key.text.trim().split_once(' ')
                    && let Some(seat) = self.rules.player(owner) =>
            {
                format!("{seat} {}", normal(name))
            }
            _ => normal(&key.text).into_owned(),
        }
    }
}
