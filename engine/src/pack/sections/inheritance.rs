//! Completes each card's table before it is read: patches first, then `extends`, then edits to its lists.

use super::list_edits::is_edit;
use crate::pack::loader::Loader;
use crate::pack::source::{Definition, Node, Overrides, TRAIT_KEYS, is_nested};
use crate::text::{Problem, normal};

/// The most cards of a cycle that its message names.
const CYCLE_SHOWN: usize = 8;

/// What is known about a card that its completed table does not say.
pub struct Lineage {
    /// The card that it extends.
    pub parent: Option<usize>,
    pub removed: bool,
    /// Whether a pack has patched its own trait and left its text as it was.
    pub text_is_stale: bool,
}

impl Loader<'_> {
    /// Applies every patch and `extends`. Afterwards each card's table holds all of its fields.
    pub fn layer_cards(
        &self,
        cards: &mut [Definition],
        patches: &[Definition],
        overrides: &Overrides,
    ) -> Vec<Lineage> {
        let changes = self.patch_cards(cards, patches, overrides);
        let mut lineages = Vec::with_capacity(cards.len());
        for (card, changes) in cards.iter().zip(&changes) {
            lineages.push(Lineage {
                parent: self.parent_card(card),
                removed: changes.removed,
                text_is_stale: changes.changes_trait && !changes.changes_text,
            });
        }
        for card in self.parents_first(cards, &mut lineages) {
            if let Some(parent) = lineages[card].parent {
                let parent = cards[parent].node.clone();
                self.inherit(&mut cards[card], &parent);
            }
            for (key, edit) in &changes[card].list_edits {
                let edited = self.edit_list(cards[card].node.get(&normal(&key.text)), edit);
                cards[card].set(key, edited);
            }
        }
        lineages
    }

    fn parent_card(&self, card: &Definition) -> Option<usize> {
        let node = card.node.get("extends")?;
        self.mistakes.ok(self.find_named(&self.rules.names.cards, node))
    }

    /// The cards in an order that has each after the one it extends. Cycles are reported and cut.
    fn parents_first(&self, cards: &[Definition], lineages: &mut [Lineage]) -> Vec<usize> {
        let mut order = Vec::new();
        let mut seen = vec![false; cards.len()];
        for start in 0..cards.len() {
            let mut chain = Vec::new();
            let mut next = Some(start);
            while let Some(card) = next
                && !seen[card]
            {
                seen[card] = true;
                chain.push(card);
                next = lineages[card].parent;
            }
            if let Some(cycle_start) = chain.iter().position(|&card| Some(card) == next) {
                self.report_cycle(cards, &chain[cycle_start..]);
                lineages[chain[chain.len() - 1]].parent = None;
            }
            order.extend(chain.into_iter().rev());
        }
        order
    }

    /// Each card of `cycle` extends the next, and the last extends the first.
    fn report_cycle(&self, cards: &[Definition], cycle: &[usize]) {
        let mut names: Vec<&str> =
            cycle.iter().take(CYCLE_SHOWN).map(|&card| &*cards[card].id.text).collect();
        names.push(&cards[cycle[0]].id.text);
        let last = &cards[cycle[cycle.len() - 1]];
        let span = last.node.get("extends").map_or(last.id.span, |node| node.span);
        let problem = Problem::new(format!("these cards extend each other: {}", names.join(" -> ")));
        self.mistakes.add(problem.at(span));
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
        // What is still an edit is of a list that the parent lacks, and so of an empty one.
        for (key, edit) in card.node.entries().unwrap_or(&[]).to_vec() {
            if is_edit(&edit)
                && !is_nested(&normal(&key.text), &edit)
                && !TRAIT_KEYS.contains(&&*normal(&key.text))
            {
                card.set(&key, self.edit_list(None, &edit));
            }
        }
    }
}
