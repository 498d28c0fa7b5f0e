//! Reads what luck comes from: dice, piles, and the lists of cards that fill them.

use super::gather::Definition;
use super::node::{Data, Fields, Node};
use super::{Lineup, Loader, Pile, limits, printable};
use crate::dice::{Die, Face};
use crate::state::{CardId, PileId, SeenBy};
use crate::text::{Problem, Result, normal};

impl Loader<'_> {
    pub(super) fn read_dice(&mut self, dice: &[Definition]) {
        for die in dice {
            let mut fields = Fields::of(&die.node, "a die", self.mistakes);
            let about = self.about(&mut fields, &die.id);
            let mut faces = fields.each("faces", |node| self.face(node));
            fields.finish();
            if !(2..=limits::FACES).contains(&die.node.get("faces").map_or(0, |faces| faces.items().len())) {
                let problem =
                    Problem::new(format!("a die has from 2 to {} `faces`", limits::FACES)).at(about.span);
                self.mistakes
                    .add(problem.hint("list each, as in `faces = [\"hit\", \"hit+hit\", \"blank\"]`"));
            }
            if let Some(twice) =
                faces.iter().find(|face| faces.iter().any(|it| it.name == face.name && it != *face))
            {
                self.mistakes.add(
                    Problem::new(format!("two different faces are called `{}`", twice.name)).at(about.span),
                );
            }
            faces.truncate(limits::FACES);
            self.rules.dice.push(Die { name: normal(&die.id.text).into_owned(), faces });
        }
    }

    /// `"hit+push"`, or a table of a `name` and such `symbols`.
    fn face(&self, node: &Node) -> Result<Face> {
        let symbols = |node: &Node| {
            let words = node.items().iter().map(|item| Ok(item.word()?.text)).collect::<Result<Vec<_>>>()?;
            let face = Face::parse(&if words.is_empty() { "blank".to_owned() } else { words.join("+") });
            let is_word = |symbol: &String| {
                !symbol.is_empty() && symbol.chars().all(|c| c.is_alphanumeric() || c == '_')
            };
            match face.symbols.iter().all(is_word)
                && !words.iter().any(|word| word.split('+').any(|it| it.trim().contains(' ')))
            {
                true => Ok(face),
                false => Err(node
                    .wrong("symbols")
                    .hint("each is one word, with `+` between them, as in \"hit+push\"")),
            }
        };
        let Data::Table(_) = node.data else { return symbols(node) };
        let mut fields = Fields::of(node, "a face", self.mistakes);
        let (name, face) = (fields.require("name", Node::word), fields.read("symbols", symbols));
        fields.finish();
        let name = name.map(|name| normal(&printable(&name.text)).into_owned()).unwrap_or_default();
        Ok(Face { name, symbols: face.map(|face| face.symbols).unwrap_or_default() })
    }

    /// Reads `cards`: a list, or a table of how many copies there are of each. A card that a pack has
    /// removed is left out of a table.
    fn card_list(&self, fields: &mut Fields<'_>, check: impl Fn(CardId) -> Result<()>) -> Vec<CardId> {
        let card = |name: &crate::text::Text| {
            let card = self.lookup(name.span).any_card(&name.text)?;
            check(card).map(|()| card)
        };
        let cards = match fields.node("cards").map(|node| &node.data) {
            Some(Data::Table(_)) => fields
                .each_entry("cards", |name, copies| {
                    let (card, copies) = (card(name)?, copies.number_in(0..=limits::DECK as i64)?);
                    Ok(vec![card; if self.rules[card].removed { 0 } else { copies as usize }])
                })
                .concat(),
            _ => fields.each("cards", |node| card(&node.word()?)),
        };
        if cards.len() > limits::DECK {
            self.mistakes
                .add(Problem::new(format!("a list has at most {} cards", limits::DECK)).at(fields.span()));
        }
        cards
    }

    pub(super) fn read_piles(&mut self, piles: &[Definition]) {
        for pile in piles {
            let mut fields = Fields::of(&pile.node, "a pile", self.mistakes);
            let read = Pile {
                about: self.about(&mut fields, &pile.id),
                shared: fields.flag("shared"),
                seen_by: fields.read("seen_by", |node| node.one_of(&SeenBy::WORDS)).unwrap_or(SeenBy::All),
                cards: self.card_list(&mut fields, |_| Ok(())),
                takes_lineup: fields.flag("lineup"),
                shuffled: fields.flag("shuffled"),
                refills_from: fields
                    .read("refills_from", |node| self.lookup(node.span).pile(&node.word()?.text)),
            };
            fields.finish();
            let mistake = match read {
                Pile { shared: true, takes_lineup: true, .. } => {
                    Some("a shared pile has no owner whose line-up it could take")
                }
                Pile { shared: true, seen_by: SeenBy::Owner | SeenBy::Team, .. } => {
                    Some("a shared pile has no owner, so it is seen by `all` or `none`")
                }
                Pile { refills_from: Some(other), .. } if other == PileId::new(self.rules.piles.len()) => {
                    Some("a pile cannot refill from itself")
                }
                _ => None,
            };
            mistake
                .into_iter()
                .for_each(|mistake| self.mistakes.add(Problem::new(mistake).at(read.about.span)));
            self.rules.has_secret_pile |= read.seen_by != SeenBy::All;
            self.rules.piles.push(read);
        }
        for pile in self.rules.piles.iter().filter(|pile| pile.shared) {
            if pile.refills_from.is_some_and(|other| !self.rules[other].shared) {
                self.mistakes.add(
                    Problem::new("a shared pile refills only from another shared one").at(pile.about.span),
                );
            }
        }
    }

    /// `usual` is each seat's line-up unless another is chosen.
    pub(super) fn read_lineups(&mut self, lineups: &[Definition], usual: &[Option<Node>]) {
        for lineup in lineups {
            let mut fields = Fields::of(&lineup.node, "a line-up", self.mistakes);
            let factions = &self.rules.names.factions;
            let faction = fields.read("faction", |node| self.find(factions, &node.word()?));
            let cards = self.card_list(&mut fields, |card| match faction {
                Some(faction) if self.rules[card].faction.is_some_and(|own| own != faction) => {
                    Err(Problem::new(format!("this card is not of the faction `{}`", factions.name(faction))))
                }
                _ => Ok(()),
            });
            let lineup = Lineup { about: self.about(&mut fields, &lineup.id), faction, cards };
            fields.finish();
            self.rules.lineups.push(lineup);
        }
        for (seat, node) in usual.iter().enumerate() {
            let found = node.as_ref().map(|node| self.find(&self.rules.names.lineups, &node.word()?));
            self.rules.players[seat].lineup = found.and_then(|found| self.mistakes.ok(found));
        }
        for (seat, name) in self.rules.bundle.lineups.clone() {
            let chosen = self
                .rules
                .find_player(&seat)
                .and_then(|seat| Ok((seat, self.rules.names.lineups.find(&name, None)?)));
            if let Some((seat, lineup)) = self.mistakes.ok(chosen) {
                self.rules.players[seat.index()].lineup = Some(lineup);
            }
        }
    }
}
