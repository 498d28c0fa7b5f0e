//! Reads what a map puts on cells: the entries of a `legend`, and those of its `zones` and `tokens`.

use crate::board::{Direction, Shape};
use crate::pack::loader::Loader;
use crate::pack::source::{Data, Node};
use crate::state::{CardId, PlayerId, ZoneId};
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};

/// What one character of a drawing stands for.
pub struct LegendEntry {
    pub symbol: char,
    pub features: Vec<Feature>,
}

/// One thing that is put on a cell.
pub struct Feature {
    pub kind: FeatureKind,
    pub owner: Option<PlayerId>,
    pub span: Span,
}

pub enum FeatureKind {
    Zone(ZoneId),
    Token(CardId, Option<Direction>),
    /// A place for a card of this seat's line-up.
    Place(PlayerId, Option<Direction>),
    /// A figure of the cell, and its value as it is written.
    Figure(Text, Text),
}

/// A zone or a token, and the ranges of cells that it is put on.
pub struct Listing {
    pub feature: Feature,
    pub ranges: Vec<Text>,
}

impl Loader<'_> {
    /// Whether a word names a seat that this game leaves empty.
    pub(super) fn is_empty_seat(&self, word: &str) -> bool {
        self.rules.empty_seats.iter().any(|seat| *seat == normal(word))
    }

    pub(super) fn legend_entry(&self, key: &Text, node: &Node, shape: Shape) -> Result<LegendEntry> {
        let symbol = match key.text.parse::<char>() {
            Ok(symbol) if !symbol.is_control() && symbol != '_' => symbol,
            _ => return Err(Problem::new("a legend's key is one character of the drawing, other than `_`")),
        };
        let mut features = Vec::new();
        for item in node.items() {
            features.extend(self.mistakes.ok(self.legend_item(item, shape)).unwrap_or_default());
        }
        Ok(LegendEntry { symbol, features })
    }

    /// A zone or a card; or figures, as `"height = 2"` or `{ height = 2 }`.
    fn legend_item(&self, item: &Node, shape: Shape) -> Result<Vec<Feature>> {
        let mut features = Vec::new();
        if let Data::Table(figures) = &item.data {
            for (name, value) in figures {
                features.extend(self.figure_feature(name.clone(), value.word()?));
            }
            return Ok(features);
        }
        let written = item.word()?;
        if let Some((name, value)) = written.text.split_once('=') {
            features.extend(self.figure_feature(written.slice(name.trim()), written.slice(value.trim())));
        } else {
            features.extend(self.feature(&written.text, item.span, shape)?);
        }
        Ok(features)
    }

    /// `None` if the value is a seat that is empty.
    fn figure_feature(&self, name: Text, value: Text) -> Option<Feature> {
        if self.is_empty_seat(&value.text) {
            return None;
        }
        let span = name.span;
        Some(Feature { kind: FeatureKind::Figure(name, value), owner: None, span })
    }

    /// One entry of a map's `zones`. `None` if the owner's seat is empty.
    pub(super) fn listed_zone(&self, name: &Text, cells: &Node, shape: Shape) -> Result<Option<Listing>> {
        let listing = self.listing(name, cells, shape)?;
        if listing.as_ref().is_some_and(|listing| !matches!(listing.feature.kind, FeatureKind::Zone(_))) {
            let problem = Problem::new(format!("`{}` is not a zone", name.text));
            return Err(problem.hint("list it under the map's `tokens`"));
        }
        Ok(listing)
    }

    /// One entry of a map's `tokens`. `None` if the owner's seat is empty.
    pub(super) fn listed_token(&self, name: &Text, cells: &Node, shape: Shape) -> Result<Option<Listing>> {
        let listing = self.listing(name, cells, shape)?;
        if listing.as_ref().is_some_and(|listing| matches!(listing.feature.kind, FeatureKind::Zone(_))) {
            let problem = Problem::new(format!("`{}` is a zone, not a card", name.text));
            return Err(problem.hint("list it under the map's `zones`"));
        }
        Ok(listing)
    }

    fn listing(&self, name: &Text, cells: &Node, shape: Shape) -> Result<Option<Listing>> {
        let Some(feature) = self.feature(name.text.trim(), name.span, shape)? else { return Ok(None) };
        let ranges = cells.items().iter().map(Node::word).collect::<Result<Vec<Text>>>()?;
        Ok(Some(Listing { feature, ranges }))
    }

    /// Reads `[OWNER] NAME [facing DIRECTION]`, where the name is a zone, a card or `lineup`. `None` if the
    /// owner's seat is empty.
    fn feature(&self, written: &str, span: Span, shape: Shape) -> Result<Option<Feature>> {
        let mut name = written;
        let mut facing = None;
        if let Some((before, direction)) = name.split_once(" facing ") {
            facing = Some(shape.direction(direction.trim()).map_err(|problem| problem.at(span))?);
            name = before;
        }
        let mut owner = None;
        if let Some((first_word, rest)) = name.split_once(' ') {
            if self.is_empty_seat(first_word) {
                return Ok(None);
            }
            owner = self.rules.player(first_word);
            if owner.is_some() {
                name = rest.trim();
            }
        }
        let names = &self.rules.names;
        let card = names.cards.lookup(name, self.rules.pack_of(span)).map_err(|problem| problem.at(span))?;
        let kind = if let Some(zone) = names.zones.get(name) {
            FeatureKind::Zone(ZoneId::new(zone))
        } else if let Some(card) = card {
            FeatureKind::Token(CardId::new(card), facing)
        } else if normal(name) == "lineup" {
            let Some(owner) = owner else {
                let problem = Problem::new("a place for a line-up belongs to a player").at(span);
                return Err(problem.hint("write `p1 lineup`"));
            };
            FeatureKind::Place(owner, facing)
        } else {
            let hint = did_you_mean(name, names.zones.iter().chain(names.cards.iter()));
            return Err(Problem::new(format!("there is no zone or card `{name}`")).at(span).hint(hint));
        };
        Ok(Some(Feature { kind, owner, span }))
    }
}
