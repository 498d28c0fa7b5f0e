//! What each player may see: a position with its secrets taken out, and a guess at them.

use super::{Heard, Play};
use crate::dice::{Dice, Random};
use crate::pack::{Rules, built_in};
use crate::state::*;
use crate::text::Result;

impl Rules {
    /// Whether someone may see what card a token is.
    pub fn sees(&self, viewer: Viewer, tokens: &Tokens, id: TokenId) -> bool {
        let allows = |seen_by: SeenBy, owner: Option<PlayerId>| match (seen_by, viewer, owner) {
            (SeenBy::All, ..) | (_, Viewer::Designer, _) => true,
            (SeenBy::Owner, Viewer::Player(me), Some(owner)) => me == owner,
            (SeenBy::Team, Viewer::Player(me), Some(owner)) => self[me].team == self[owner].team,
            _ => false,
        };
        let token = tokens.get(id);
        allows(token.seen_by, token.owner)
            && !matches!(tokens.outermost(id).place, Place::Pile(pile, owner) if !allows(self[pile].seen_by, owner))
    }

    /// What a token looks like to someone who may not see it. Only one on the board shows its kind.
    pub(crate) fn stand_in(&self, token: &Token) -> CardId {
        if token.cell.is_some() { self.kinds[self[token.card].kind].back } else { self.unseen_card() }
    }

    /// The cards that a pile starts the game with.
    pub(crate) fn starting_cards(
        &self,
        pile: PileId,
        owner: Option<PlayerId>,
    ) -> impl Iterator<Item = CardId> + '_ {
        let lineup = owner.filter(|_| self[pile].takes_lineup).and_then(|owner| self[owner].lineup);
        let brought = lineup.into_iter().flat_map(|lineup| &self.lineups[lineup].cards);
        self[pile].cards.iter().chain(brought).copied().filter(|&card| !self[card].removed)
    }
}

impl State {
    /// Whether any token may be hidden from somebody.
    #[inline]
    pub fn may_have_secrets(&self, rules: &Rules) -> bool {
        rules.has_secret_pile || self.tokens.may_be_face_down()
    }

    fn unseen(&self, rules: &Rules, viewer: Viewer) -> Vec<TokenId> {
        self.tokens.alive().iter().copied().filter(|&id| !rules.sees(viewer, &self.tokens, id)).collect()
    }

    /// The position as someone sees it: the same whatever the coming dice and the unseen cards are.
    /// On the board, a face-down token's counters and effects are in plain sight.
    pub fn view(&self, rules: &Rules, viewer: Viewer) -> State {
        let mut view = self.clone();
        if viewer == Viewer::Designer {
            return view;
        }
        // A seed that no one would pick, so that a trial roll does not foretell the real one.
        (view.dice, view.forced_draws) = (Dice::new(0x9e6c_63d0_676a_9a99), Default::default());
        for id in self.unseen(rules, viewer) {
            let (token, bearer) = (self.tokens.get(id), Bearer::Token(id));
            view.muted.retain(|&(muted, _)| muted != id);
            view.tokens.update(&rules.board, id, |shown| {
                shown.card = rules.stand_in(token);
                if token.cell.is_none() {
                    (shown.layer, shown.size, shown.facing) = (0, (1, 1), None);
                }
            });
            if token.cell.is_none() {
                let counters = rules.counters[Scope::Token as usize].iter().enumerate();
                counters.for_each(|(index, counter)| view.tokens.set_counter(id, index, counter.start));
                view.effects.retain(|effect| effect.bearer != bearer);
                view.uses.retain(|&(_, user), _| user != bearer);
            }
        }
        for &id in self.tokens.gone().iter().filter(|&&id| !rules.sees(viewer, &self.tokens, id)) {
            view.tokens.recall_as(id, rules.stand_in(self.tokens.get(id)));
        }
        view
    }

    /// A position that a player's view could have come from. The unseen tokens are dealt afresh from
    /// the lists that the piles started with, less the cards in sight, and the dice are new.
    pub(crate) fn guess(&self, rules: &Rules, player: PlayerId, random: &mut Random) -> State {
        let (viewer, mut guess) = (Viewer::Player(player), self.view(rules, Viewer::Player(player)));
        guess.dice = Dice::new(random.bits());
        if !self.may_have_secrets(rules) {
            return guess;
        }
        let mut pool: Vec<(CardId, Option<PlayerId>)> = Vec::new();
        for pile in (0..rules.piles.len()).map(PileId::new) {
            for owner in
                rules.seats().map(Some).chain([None]).filter(|owner| owner.is_none() == rules[pile].shared)
            {
                pool.extend(rules.starting_cards(pile, owner).map(|card| (card, owner)));
            }
        }
        pool.extend(rules.map.tokens.iter().map(|token| (token.card, token.owner)));
        let whole = pool.clone();
        for token in guess
            .tokens
            .alive()
            .iter()
            .filter(|&&id| rules.sees(viewer, &guess.tokens, id))
            .map(|&id| guess.tokens.get(id))
        {
            let listed = [token.owner, None]
                .into_iter()
                .find_map(|owner| pool.iter().position(|&it| it == (token.card, owner)));
            listed.into_iter().for_each(|at| _ = pool.swap_remove(at));
        }
        // Those about which most is known go first: tokens on the board, then decks, then hands.
        let is_deck = |token: &Token| matches!(token.place, Place::Pile(pile, _) if rules[pile].takes_lineup || !rules[pile].cards.is_empty());
        let mut unseen: Vec<Token> =
            guess.unseen(rules, viewer).into_iter().map(|id| *guess.tokens.get(id)).collect();
        unseen.sort_by_key(|token| (token.cell.is_none(), !is_deck(token)));
        for token in unseen {
            let looks_right = |card: CardId| {
                token.cell.is_none()
                    || rules[card].kind == rules[token.card].kind
                        && rules[card].footprint(token.facing) == token.size
            };
            let list = if let Place::Pile(_, owner) = token.place { owner } else { token.owner };
            let could_be = |&(card, owner): &(CardId, Option<PlayerId>)| {
                looks_right(card) && (owner == list || owner.is_none() && !is_deck(&token))
            };
            let mut any = |cards: Vec<CardId>| cards.get(random.below(cards.len())).copied();
            let listed: Vec<usize> = (0..pool.len()).filter(|&at| could_be(&pool[at])).collect();
            let card = match any(listed.iter().map(|&at| pool[at].0).collect()) {
                Some(card) => {
                    listed.into_iter().find(|&at| pool[at].0 == card).map(|at| pool.swap_remove(at).0)
                }
                None => any(whole.iter().filter(|it| could_be(it)).map(|it| it.0).collect())
                    .or_else(|| any(rules.card_ids().filter(|&card| looks_right(card)).collect())),
            };
            let Some(card) = card else { continue };
            let (layer, size) = (rules[card].layer.unwrap_or(0), rules[card].footprint(token.facing));
            guess.tokens.update(&rules.board, token.id, |token| {
                (token.card, token.layer, token.size) = (card, layer, size)
            });
        }
        guess
    }
}

impl Play<'_> {
    /// Turns a token face down, unless a hook prevents it, or with `All` face up.
    pub fn show_to(&mut self, id: TokenId, seen_by: SeenBy) -> Result<()> {
        if self.state.tokens.get(id).seen_by == seen_by
            || seen_by != SeenBy::All
                && matches!(self.raise(built_in::CONCEALED, || vec![id.into()])?, Heard::Cancelled(_))
        {
            return Ok(());
        }
        self.state.tokens.update(&self.rules.board, id, |token| token.seen_by = seen_by);
        if seen_by == SeenBy::All {
            self.raise(built_in::REVEALED, || vec![id.into()])?;
        }
        Ok(())
    }

    /// Whether whoever will read the log may see a bearer.
    pub(super) fn is_in_sight(&self, bearer: Bearer) -> bool {
        !matches!(bearer, Bearer::Token(id) if !self.rules.sees(self.run.viewer, &self.state.tokens, id))
    }

    /// Whether they may follow the scripts that run, whose names could give a card away.
    pub fn may_follow_scripts(&self) -> bool {
        self.run.viewer == Viewer::Designer || !self.state.may_have_secrets(self.rules)
    }
}
