//! A position with its secrets taken out.

use crate::dice::Dice;
use crate::pack::Rules;
use crate::state::{Bearer, Scope, Secrecy, State, TokenId, Viewer};

/// A seed that no one would pick, so that a trial roll does not foretell the real one.
const TRIAL_SEED: u64 = 0x9e6c_63d0_676a_9a99;

impl State {
    /// Whether any token or choice may be hidden from somebody.
    #[inline]
    pub fn may_have_secrets(&self, rules: &Rules) -> bool {
        rules.has_secret_pile || self.tokens.may_be_face_down() || self.secrecy() == Secrecy::Choosing
    }

    /// The tokens in play whose cards a viewer may not see.
    pub(crate) fn unseen(&self, rules: &Rules, viewer: Viewer) -> Vec<TokenId> {
        self.tokens.alive().iter().copied().filter(|&id| !rules.sees(viewer, &self.tokens, id)).collect()
    }

    /// The position as someone sees it: the same whatever the coming dice, the unseen cards and the others'
    /// secret choices are. On the board, a face-down token's counters and effects are in plain sight.
    pub fn view(&self, rules: &Rules, viewer: Viewer) -> State {
        let mut view = self.clone();
        if viewer == Viewer::Designer {
            return view;
        }
        view.dice = Dice::new(TRIAL_SEED);
        view.forced_draws = Default::default();
        if let Some(progress) = &mut view.turn.progress {
            for choice in progress.choices.iter_mut().filter(|choice| viewer != Viewer::Player(choice.player))
            {
                choice.chosen = None;
            }
        }
        for id in self.unseen(rules, viewer) {
            hide(&mut view, rules, id);
        }
        view.forget_unused_lists(rules);
        for &id in self.tokens.gone() {
            if !rules.sees(viewer, &self.tokens, id) {
                view.tokens.set_gone_card(id, rules.stand_in(self.tokens.get(id)));
            }
        }
        view
    }
}

/// Takes out of a view all that could tell which card a token is.
fn hide(view: &mut State, rules: &Rules, id: TokenId) {
    let token = view.tokens.get(id);
    let stand_in = rules.stand_in(token);
    let is_off_the_board = token.cell.is_none();
    view.muted.retain(|&(muted, _)| muted != id);
    view.tokens.update(&rules.board, id, |shown| {
        shown.card = stand_in;
        if is_off_the_board {
            shown.layer = 0;
            shown.size = (1, 1);
            shown.facing = None;
        }
    });
    if is_off_the_board {
        for (index, counter) in rules.counters[Scope::Token as usize].iter().enumerate() {
            view.tokens.set_counter(id, index, counter.start);
        }
        let bearer = Bearer::Token(id);
        view.effects.retain(|effect| effect.bearer != bearer);
        view.uses.retain(|uses, _| uses.user != bearer);
    }
}
