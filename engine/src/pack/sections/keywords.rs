//! Lets the cards of a chain of `extends` share one list of keywords.
//!
//! Where each adds a keyword, copies would cost the square of the chain. So a card's keywords are the start
//! of a shared list, and its table holds only those that it put there.

use crate::pack::loader::Loader;
use crate::pack::model::{Card, Keywords};
use crate::pack::source::{Definition, Node};
use crate::state::TagId;
use std::sync::Arc;

/// A card's part in a shared list. It has the keywords before `end`, and wrote those from `start` on.
#[derive(Clone, Copy, Default)]
pub struct Share {
    list: usize,
    start: usize,
    end: usize,
}

/// The shared lists, as they are written.
#[derive(Default)]
pub struct KeywordLists(Vec<Vec<Node>>);

impl KeywordLists {
    pub fn keywords(&self, share: Share) -> &[Node] {
        &self.0[share.list][..share.end]
    }

    /// Whether nothing follows a card's keywords in their list, so that another card's can.
    pub fn has_room_after(&self, share: Share) -> bool {
        self.0[share.list].len() == share.end
    }

    /// Gives a card its `own` keywords, after another's or in a new list. If it has any, there must be room.
    pub fn add(&mut self, after: Option<Share>, own: &[Node]) -> Share {
        let Share { list, end: start, .. } = after.unwrap_or(Share { list: self.0.len(), start: 0, end: 0 });
        if after.is_none() {
            self.0.push(Vec::new());
        }
        self.0[list].extend_from_slice(own);
        Share { list, start, end: start + own.len() }
    }
}

/// A shared list once it has been read.
struct TagList {
    tags: Arc<[TagId]>,
    /// The bits of none of the tags, of the first, of the first two, and so on.
    bits: Vec<u64>,
}

impl TagList {
    fn new(tags: Vec<TagId>) -> Self {
        let mut bits = vec![0];
        for (index, &tag) in tags.iter().enumerate() {
            bits.push(bits[index] | Card::tag_bits(&[tag]));
        }
        Self { tags: tags.into(), bits }
    }
}

impl Loader<'_> {
    /// The keywords of each card.
    pub(super) fn read_keywords(&self, cards: &[Definition], shares: &[Share]) -> Vec<Keywords> {
        // No card starts more than one list.
        let mut lists: Vec<Vec<TagId>> = vec![Vec::new(); cards.len()];
        for (card, share) in cards.iter().zip(shares) {
            let list = &mut lists[share.list];
            list.resize(list.len().max(share.end), TagId::new(0));
            for (tag, node) in list[share.start..].iter_mut().zip(card.node.items_under("keywords")) {
                let found = node.prose().and_then(|word| self.rules.names.tags.find(&word, None));
                if let Some(index) = self.mistakes.ok(found.map_err(|problem| problem.at(node.span))) {
                    *tag = TagId::new(index);
                }
            }
        }
        let lists: Vec<TagList> = lists.into_iter().map(TagList::new).collect();
        let mut keywords = Vec::with_capacity(cards.len());
        for share in shares {
            let TagList { tags, bits } = &lists[share.list];
            keywords.push(Keywords { list: Arc::clone(tags), count: share.end, bits: bits[share.end] });
        }
        keywords
    }
}
