//! The tests that look at one token or card: its label, stats, counters, facing and place.

use super::evaluator::Evaluator;
use super::scene::Scene;
use super::term::{Field, Label, Operand, TokenTest};
use crate::board::Rotation;
use crate::state::{Bearer, CardId, CounterId, Place, Scope, TokenId, Value};
use crate::text::Result;
use crate::work::cost;

impl<S: Scene> Evaluator<'_, '_, S> {
    /// Whether a token has a label, from its card or as an effect.
    #[inline]
    pub fn has_label(&self, token: TokenId, card: CardId, label: Label) -> bool {
        let on_card = self.scene.card_has(card, label);
        let Label::Trait(wanted) = label else { return on_card };
        let state = self.scene.state();
        self.scene.meter().add_each(state.muted.len() + state.effects.len(), cost::SCAN);
        if on_card && !state.muted.contains(&(token, wanted)) {
            return true;
        }
        state.effects.iter().any(|effect| effect.bearer == Bearer::Token(token) && effect.trait_id == wanted)
    }

    #[inline]
    pub fn token_test(&mut self, test: &TokenTest, subject: Bearer) -> Result<bool> {
        let state = self.scene.state();
        let token = if let Bearer::Token(token) = subject { Some(token) } else { None };
        let place = token.map(|token| state.tokens.get(token).place);
        Ok(match test {
            TokenTest::IsSet(Field::Counter(CounterId { scope: Scope::Token, index }))
                if token.is_some_and(|token| state.tokens.counter(token, usize::from(*index)) == 0) =>
            {
                false
            }
            TokenTest::IsSet(field) => match self.scene.read(subject, *field)? {
                Value::List(items) if items.is_empty() => self.scene.is_first_edition(),
                value => value.is_set(),
            },
            TokenTest::Compare(field, comparison, operand) => {
                let left = self.scene.read(subject, *field)?;
                match operand {
                    Operand::Fixed(right) => comparison.holds(&left, right),
                    Operand::Field(right) => comparison.holds(&left, &self.scene.read(subject, *right)?),
                }
            }
            TokenTest::Faces(heading) => {
                let forward = Rotation(self.forward() as u8);
                let directions = heading.directions(self.scene.board().shape(), forward);
                let facing = token.and_then(|token| state.tokens.get(token).facing);
                facing.is_some_and(|facing| directions.contains(&facing))
            }
            TokenTest::Itself => self.view.origin.bearer() == Some(subject),
            TokenTest::Timed => {
                self.scene.meter().add_each(state.timers.len(), cost::SCAN);
                token.is_some() && state.timers.iter().any(|timer| timer.token == token)
            }
            TokenTest::Held => matches!(place, Some(Place::Inside(_))),
            TokenTest::InPile(wanted_pile, wanted_owner) => match place {
                Some(Place::Pile(pile, owner)) if pile == *wanted_pile => {
                    wanted_owner.is_none_or(|wanted| self.owner_fits(wanted, owner))
                }
                _ => false,
            },
            TokenTest::Anywhere => true,
        })
    }
}
