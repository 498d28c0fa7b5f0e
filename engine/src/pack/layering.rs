//! Changes to cards and maps before they are read: `patch`, `extends`, and edits to their lists.

use super::Loader;
use super::gather::{Definition, Gathered, is_nested};
use super::node::{Data, Fields, Node};
use super::traits::TRAIT_KEYS;
use crate::text::{Names, Problem, Text, normal};
use rustc_hash::FxHashMap;

/// A card's place in the layering.
#[derive(Clone, Debug, Default)]
pub struct Lineage {
    pub parent: Option<usize>,
    pub removed: bool,
    /// Whether a pack's patch changes its own trait, and whether one changes its text.
    pub is_retuned: bool,
    pub is_reworded: bool,
}

/// The patch and key that set each field of each card or map.
type Setters<'p> = FxHashMap<(usize, String), (&'p Definition, &'p Text)>;

/// Whether a value edits a list, as in `{ add = ["scout"] }`, rather than replacing it.
fn is_edit(node: &Node) -> bool {
    node.get("add").is_some() || node.get("remove").is_some()
}

/// The name of a list's item, which may be a table with a `name`.
fn item_name(item: &Node) -> String {
    item.get("name").unwrap_or(item).word().map(|word| normal(&word.text).into_owned()).unwrap_or_default()
}

impl Loader<'_> {
    /// Whether a patch gets to set a field. That two do is a mistake, unless one's pack overrides the other's.
    fn wins<'p>(
        &self,
        setters: &mut Setters<'p>,
        field: (usize, String),
        (patch, key): (&'p Definition, &'p Text),
        gathered: &Gathered,
    ) -> bool {
        match setters.get(&field) {
            Some((first, _)) if gathered.overrides(first.pack, patch.pack) => return false,
            Some((first, first_key)) if !gathered.overrides(patch.pack, first.pack) => {
                let other = &self.rules.packs[first.pack.0 as usize];
                let problem = Problem::new(format!("`{}.{}` is patched twice", patch.id.text, field.1))
                    .at(key.span)
                    .note(first_key.span, "it is also patched here")
                    .hint(format!(
                        "drop one, or let this one win with `overrides = [\"{other}\"]` under [pack]"
                    ));
                self.mistakes.add(problem);
            }
            _ => {}
        }
        setters.insert(field, (patch, key));
        true
    }

    /// The map that a patch names, unless a card has that name.
    pub(super) fn patched_map(&self, patch: &Definition) -> Option<usize> {
        let find = |list: &Names| list.lookup(&patch.id.text, Some(patch.pack)).ok().flatten();
        find(&self.rules.names.maps).filter(|_| find(&self.rules.names.cards).is_none())
    }

    /// Patches maps. Their legends, timers and clocks are patched key by key.
    pub(super) fn layer_maps(&self, maps: &mut [Definition], patches: &[Definition], gathered: &Gathered) {
        let mut setters = Setters::default();
        for (patch, map) in patches.iter().filter_map(|patch| Some((patch, self.patched_map(patch)?))) {
            for (key, value) in self.mistakes.ok(patch.node.entries()).unwrap_or(&[]) {
                let field = normal(&key.text).into_owned();
                let old = maps[map].node.get(&field).cloned();
                if ["legend", "timers", "clocks"].contains(&&*field) {
                    let meant = |name: &Text| match (&*field, self.rules.player(&name.text)) {
                        ("legend", _) => name.text.clone(),
                        ("timers", Some(seat)) => seat.to_string(),
                        _ => normal(&name.text).into_owned(),
                    };
                    let mut merged = old.as_ref().and_then(|old| old.entries().ok()).unwrap_or(&[]).to_vec();
                    for entry @ (name, _) in self.mistakes.ok(value.entries()).unwrap_or(&[]) {
                        if self.wins(
                            &mut setters,
                            (map, format!("{field}.{}", meant(name))),
                            (patch, name),
                            gathered,
                        ) {
                            match merged.iter_mut().find(|(old, _)| meant(old) == meant(name)) {
                                Some(old) => *old = entry.clone(),
                                None => merged.push(entry.clone()),
                            }
                        }
                    }
                    maps[map].set(key, Node { span: value.span, data: Data::Table(merged) });
                } else if is_edit(value) {
                    maps[map].set(key, self.edit_list(old.as_ref(), value));
                } else if self.wins(&mut setters, (map, field), (patch, key), gathered) {
                    maps[map].set(key, value.clone());
                }
            }
        }
    }

    /// Applies every patch and `extends`. Afterwards each card's table holds all of its fields.
    pub(super) fn layer_cards<'p>(
        &self,
        cards: &mut [Definition],
        patches: &'p [Definition],
        gathered: &Gathered,
    ) -> Vec<Lineage> {
        let mut lineages = vec![Lineage::default(); cards.len()];
        let mut edits: Vec<Vec<(Text, Node)>> = vec![Vec::new(); cards.len()];
        let mut setters = Setters::default();
        for patch in patches {
            let names = &self.rules.names;
            let found = self.find(&names.cards, &patch.id).map_err(|problem| {
                match self.rules.packs.iter().any(|pack| normal(pack) == normal(&patch.id.text)) {
                    true => problem.hint("a name with its pack needs quotes, as in [patch.\"pack.card\"]"),
                    false => problem,
                }
            });
            let Some(card) = self.mistakes.ok(found) else {
                continue;
            };
            for (key, value) in self.mistakes.ok(patch.node.entries()).unwrap_or(&[]) {
                let field = normal(&key.text).into_owned();
                lineages[card].is_retuned |= patch.pack.0 > 0 && TRAIT_KEYS.contains(&&*field);
                lineages[card].is_reworded |= field == "text";
                if field == "remove" {
                    lineages[card].removed |= self.mistakes.ok(value.flag()).unwrap_or(false);
                } else if is_nested(&field, value) {
                    let problem = Problem::new(format!("a patch cannot change `{field}`")).at(key.span);
                    self.mistakes.add(problem.hint(format!("add them under [{field}]")));
                } else if is_edit(value) {
                    edits[card].push((key.clone(), value.clone()));
                } else {
                    let mut wins = |field: String, key: &'p Text| {
                        self.wins(&mut setters, (card, field), (patch, key), gathered)
                    };
                    if let ("for_seat", Data::Table(seats)) = (&*field, &value.data) {
                        // Each figure is patched by itself. Of two for one seat, the first counts.
                        let mut merged = Vec::new();
                        for (seat, stats) in seats {
                            let mut kept = Vec::new();
                            for (stat, value) in self.mistakes.ok(stats.entries()).unwrap_or(&[]) {
                                let field = format!("for_seat.{}.{}", normal(&seat.text), normal(&stat.text));
                                kept.extend(wins(field, stat).then(|| (stat.clone(), value.clone())));
                            }
                            merged.push((seat.clone(), Node { span: stats.span, data: Data::Table(kept) }));
                        }
                        merged.extend(
                            cards[card]
                                .node
                                .get("for_seat")
                                .and_then(|old| old.entries().ok())
                                .unwrap_or(&[])
                                .to_vec(),
                        );
                        cards[card].set(key, Node { span: value.span, data: Data::Table(merged) });
                    } else if wins(field, key) {
                        cards[card].set(key, value.clone());
                    }
                }
            }
        }
        for (card, lineage) in cards.iter().zip(&mut lineages) {
            let parent =
                card.node.get("extends").map(|node| self.find(&self.rules.names.cards, &node.word()?));
            lineage.parent = parent.and_then(|parent| self.mistakes.ok(parent));
        }
        for card in self.parents_first(cards, &mut lineages) {
            if let Some(parent) = lineages[card].parent {
                let parent = cards[parent].node.clone();
                self.inherit(&mut cards[card], &parent);
            }
            for (key, edit) in &edits[card] {
                let edited = self.edit_list(cards[card].node.get(&normal(&key.text)), edit);
                cards[card].set(key, edited);
            }
        }
        lineages
    }

    /// The cards in an order that has each after the one it extends. Cycles are reported and cut.
    fn parents_first(&self, cards: &[Definition], lineages: &mut [Lineage]) -> Vec<usize> {
        let (mut order, mut seen) = (Vec::new(), vec![false; cards.len()]);
        for start in 0..cards.len() {
            let (mut chain, mut next) = (Vec::new(), Some(start));
            while let Some(card) = next.filter(|&card| !seen[card]) {
                seen[card] = true;
                chain.push(card);
                next = lineages[card].parent;
            }
            if let Some(from) = chain.iter().position(|&card| Some(card) == next) {
                let names: Vec<&str> =
                    chain[from..].iter().take(8).chain(&next).map(|&card| &*cards[card].id.text).collect();
                let last = chain[chain.len() - 1];
                let span = cards[last].node.get("extends").map_or(cards[last].id.span, |node| node.span);
                self.mistakes.add(
                    Problem::new(format!("these cards extend each other: {}", names.join(" -> "))).at(span),
                );
                lineages[last].parent = None;
            }
            order.extend(chain.into_iter().rev());
        }
        order
    }

    fn inherit(&self, card: &mut Definition, parent: &Node) {
        for (key, inherited) in parent.entries().unwrap_or(&[]) {
            let field = normal(&key.text);
            // The parent's own trait is passed on whole, not field by field.
            if matches!(&*field, "name" | "extends")
                || TRAIT_KEYS.contains(&&*field)
                || is_nested(&field, inherited)
            {
                continue;
            }
            match card.node.get(&field) {
                None => card.set(key, inherited.clone()),
                Some(edit) if is_edit(edit) => card.set(key, self.edit_list(Some(inherited), edit)),
                Some(_) => {}
            }
        }
    }

    fn edit_list(&self, list: Option<&Node>, edit: &Node) -> Node {
        let mut items = list.map_or_else(Vec::new, |list| list.items().to_vec());
        let mut fields = Fields::of(edit, "an edit to a list", self.mistakes);
        fields.each("remove", |item| {
            let names: Vec<String> = items.iter().map(item_name).collect();
            let at = names.iter().position(|name| *name == item_name(item)).ok_or_else(|| {
                let hint = crate::text::did_you_mean(&item_name(item), &names);
                Problem::new(format!("`{}` is not in the list", item_name(item))).hint(hint).warning()
            })?;
            Ok(items.remove(at))
        });
        items.extend(fields.each("add", |item| Ok(item.clone())));
        fields.finish();
        Node { span: edit.span, data: Data::List(items) }
    }
}
