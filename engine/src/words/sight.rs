//! Who may see what card a token is, and what it looks like to the others.

use crate::pack::Rules;
use crate::state::{CardId, Place, PlayerId, SeenBy, Token, TokenId, Tokens, Viewer};

impl Rules {
    /// Whether someone may see what card a token is.
    pub fn sees(&self, viewer: Viewer, tokens: &Tokens, id: TokenId) -> bool {
        let token = tokens.get(id);
        if !is_shown_to(self, viewer, token.seen_by, token.owner) {
            return false;
        }
        match tokens.outermost(id).place {
            Place::Pile(pile, owner) => is_shown_to(self, viewer, self[pile].seen_by, owner),
            _ => true,
        }
    }

    /// What a token looks like to someone who may not see it. Only one on the board shows its kind.
    pub(crate) fn stand_in(&self, token: &Token) -> CardId {
        if token.cell.is_some() { self.kinds[self[token.card].kind].back } else { self.unseen_card() }
    }
}

/// Whether a viewer is among those who see a token or a pile of `owner`.
#[inline]
fn is_shown_to(rules: &Rules, viewer: Viewer, seen_by: SeenBy, owner: Option<PlayerId>) -> bool {
    match (seen_by, viewer, owner) {
        (SeenBy::All, ..) | (_, Viewer::Designer, _) => true,
        (SeenBy::Owner, Viewer::Player(player), Some(owner)) => player == owner,
        (SeenBy::Team, Viewer::Player(player), Some(owner)) => rules[player].team == rules[owner].team,
        _ => false,
    }
}
