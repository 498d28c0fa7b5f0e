//! A guess at the cards that a player cannot see, for bots to look ahead from.

use super::position::{pile_owners, starting_cards};
use crate::dice::{Dice, Random};
use crate::pack::Rules;
use crate::state::{CardId, PileId, Place, PlayerId, State, Token, Viewer};

/// One copy of a card that the game started with, and whose pile or token it was.
#[derive(Clone, Copy, PartialEq)]
struct ListedCard {
    card: CardId,
    owner: Option<PlayerId>,
}

/// The cards from which unseen tokens are dealt.
struct Pool<'r> {
    rules: &'r Rules,
    /// Every card of the starting piles and the map.
    all: Vec<ListedCard>,
    /// Those that are neither in sight nor dealt yet.
    left: Vec<ListedCard>,
}

impl State {
    /// A position that a player's view could have come from. The unseen tokens are dealt afresh from
    /// the lists that the piles started with, less the cards in sight, and the dice are new.
    pub(crate) fn guess(&self, rules: &Rules, player: PlayerId, random: &mut Random) -> State {
        let viewer = Viewer::Player(player);
        let mut guess = self.view(rules, viewer);
        guess.dice = Dice::new(random.bits());
        if let Some(progress) = &mut guess.turn.progress {
            // Those whose secret choices are not known have still to make them.
            progress.choices.retain(|choice| choice.chosen.is_some());
        }
        if !self.may_have_secrets(rules) {
            return guess;
        }
        let mut pool = Pool::new(rules);
        for &id in guess.tokens.alive() {
            if rules.sees(viewer, &guess.tokens, id) {
                pool.cross_off(guess.tokens.get(id));
            }
        }
        let mut unseen: Vec<Token> =
            guess.unseen(rules, viewer).into_iter().map(|id| *guess.tokens.get(id)).collect();
        // Those about which most is known go first: tokens on the board, then decks, then hands.
        unseen.sort_by_key(|token| (token.cell.is_none(), !is_in_a_deck(rules, token)));
        for token in unseen {
            let Some(card) = pool.deal(&token, random) else { continue };
            guess.tokens.update(&rules.board, token.id, |dealt| {
                dealt.card = card;
                dealt.layer = rules[card].layer.unwrap_or(0);
                dealt.size = rules[card].footprint(token.facing);
            });
        }
        guess
    }
}

impl<'r> Pool<'r> {
    fn new(rules: &'r Rules) -> Self {
        let mut all = Vec::new();
        for pile in (0..rules.piles.len()).map(PileId::new) {
            for owner in pile_owners(rules, pile) {
                all.extend(starting_cards(rules, pile, owner).map(|card| ListedCard { card, owner }));
            }
        }
        all.extend(rules.map.tokens.iter().map(|token| ListedCard { card: token.card, owner: token.owner }));
        Self { rules, left: all.clone(), all }
    }

    /// Takes out a card that is in sight: from its owner's lists, or else from the shared ones.
    fn cross_off(&mut self, token: &Token) {
        for owner in [token.owner, None] {
            let wanted = ListedCard { card: token.card, owner };
            if let Some(index) = self.left.iter().position(|&listed| listed == wanted) {
                self.left.swap_remove(index);
                return;
            }
        }
    }

    /// A card for an unseen token: one that is left, or else any listed one, or else any at all.
    fn deal(&mut self, token: &Token, random: &mut Random) -> Option<CardId> {
        let rules = self.rules;
        let fits = |listed: &ListedCard| could_be(rules, token, listed);
        let fitting = |cards: &[ListedCard]| -> Vec<CardId> {
            cards.iter().filter(|listed| fits(listed)).map(|listed| listed.card).collect()
        };
        if let Some(card) = pick(&fitting(&self.left), random) {
            let index = self.left.iter().position(|listed| listed.card == card && fits(listed))?;
            return Some(self.left.swap_remove(index).card);
        }
        if let Some(card) = pick(&fitting(&self.all), random) {
            return Some(card);
        }
        let alike: Vec<CardId> = rules.card_ids().filter(|&card| looks_like(rules, token, card)).collect();
        pick(&alike, random)
    }
}

fn pick(cards: &[CardId], random: &mut Random) -> Option<CardId> {
    cards.get(random.below(cards.len())).copied()
}

/// Whether a token is in a pile that starts the game with cards.
fn is_in_a_deck(rules: &Rules, token: &Token) -> bool {
    match token.place {
        Place::Pile(pile, _) => rules[pile].takes_lineup || !rules[pile].cards.is_empty(),
        _ => false,
    }
}

/// Whether what can be seen of a token suits a card.
fn looks_like(rules: &Rules, token: &Token, card: CardId) -> bool {
    token.cell.is_none()
        || rules[card].kind == rules[token.card].kind && rules[card].footprint(token.facing) == token.size
}

/// Whether a token could have come from a listed card.
fn could_be(rules: &Rules, token: &Token, listed: &ListedCard) -> bool {
    let owner = match token.place {
        Place::Pile(_, owner) => owner,
        _ => token.owner,
    };
    looks_like(rules, token, listed.card)
        && (listed.owner == owner || listed.owner.is_none() && !is_in_a_deck(rules, token))
}
