//! Functions for what players do not know: dice, piles and face-down tokens.

use super::{Call, Native, members, reads, writes};
use crate::play::{Destination, DieKind};
use crate::state::*;
use crate::text::{Problem, Result, normal};

/// The most dice that one call may roll.
const MOST_DICE: u32 = 1_000;

pub(super) const NATIVES: &[Native] = &[
    writes(
        "roll(die, purpose?)",
        "Rolls a die of so many sides, or one of the game's by name. The log says what it was for.",
        "roll(6, unit)",
        |call| {
            let (die, purpose) = (call.die(0)?, call.take(1));
            call.play().roll(die, purpose)
        },
    ),
    writes(
        "roll_dice(count, die, purpose?)",
        "Rolls several, and gives the list of numbers or faces.",
        "roll_dice(3, 6, unit).filter(|die| die >= 4).len",
        |call| {
            let (count, die, purpose) = (call.amount(0)?, call.die(1)?, call.take(2));
            if count > MOST_DICE {
                return Err(Problem::new(format!("at most {MOST_DICE} dice are rolled at once")));
            }
            (0..count).map(|_| call.play().roll(die, purpose.clone())).collect::<Result<_>>().map(Value::List)
        },
    ),
    reads(
        "showing(faces, symbol)",
        "How many of a symbol are on a face, or a list of them.",
        r#"roll_dice(3, "battle").showing("hit")"#,
        showing,
    ),
    writes(
        "reroll(e)",
        "In a `before_rolled` hook, rolls that die again; gives the new result.",
        "fn before_any_rolled(me, e) { if e.result == 1 { e.reroll(); } }",
        |call| {
            let &Value::Occasion(index) = call.get(0) else { return Err(call.wrong(0, "an event")) };
            call.play().reroll(index as usize)
        },
    ),
    writes(
        "at_random(set)",
        "A member drawn with the game's dice, or nothing from an empty set.",
        r#"at_random(cells("empty"))"#,
        |call| {
            let mut all = members(call.take(0))?;
            let drawn = call.play().state.dice.below(all.len());
            Ok(if all.is_empty() { Value::Nothing } else { all.swap_remove(drawn) })
        },
    ),
    reads(
        "pile(pile)",
        "The tokens in a shared pile or the acting player's, top first.",
        r#"pile("deck").len"#,
        contents,
    ),
    reads("pile(player, pile)", "Those in a player's pile.", r#"player.pile("hand")"#, contents),
    writes(
        "create_in_pile(card, owner, pile)",
        "Brings a token into a pile.",
        r#"create_in_pile("scout", player, "hand")"#,
        |call| {
            let (card, owner, (pile, whose)) = (call.card(0)?, call.owner(1)?, call.pile(2, 1)?);
            call.play().create(card, owner, None, Destination::Pile(pile, whose)).map(Value::from)
        },
    ),
    writes(
        "put_in_pile(tokens, pile, owner?)",
        "Puts tokens at the bottom of a pile, by default their owner's.",
        r#"unit.put_in_pile("deck")"#,
        |call| put_in_pile(call, false),
    ),
    writes("put_on_pile(tokens, pile, owner?)", "The same, on top.", r#"unit.put_on_pile("deck")"#, |call| {
        put_in_pile(call, true)
    }),
    writes(
        "shuffle(pile)",
        "Shuffles a pile with the game's dice. Its tokens get new numbers and lose their effects.",
        r#"shuffle("deck")"#,
        shuffle,
    ),
    writes("shuffle(player, pile)", "The same for a player's pile.", r#"player.shuffle("deck")"#, shuffle),
    writes(
        "draw_cards(player, count, pile, other_pile)",
        "Draws from the top of one pile into another, refilling it if it runs out; gives the tokens. Too few is an error.",
        r#"player.draw_cards(2, "deck", "hand")"#,
        |call| {
            let (player, count, from, into) =
                (call.player(0)?, call.amount(1)?, call.pile(2, 0)?.0, call.pile(3, 0)?.0);
            let mut drawn = TokenList::new();
            for _ in 0..count {
                call.context.play.scripts.tick()?;
                drawn.push(call.play().draw(player, from, into)?);
            }
            Ok(drawn.into())
        },
    ),
    reads(
        "can_draw(player, pile)",
        "How many could be drawn, counting a refill.",
        r#"player.can_draw("deck")"#,
        |call| {
            let (player, pile) = (call.player(0)?, call.pile(1, 0)?.0);
            Ok(call.context.play.drawable(pile, player).into())
        },
    ),
    writes(
        "conceal(tokens, audience?)",
        "Turns tokens face down, to be seen by their `owner` (the default), their `team` or `none`.",
        "unit.conceal()",
        |call| {
            let audience = call.optional(1, |call, at| SeenBy::parse(&call.word(at)?))?;
            show(call, audience.unwrap_or(SeenBy::Owner))
        },
    ),
    writes("reveal(tokens)", "Turns tokens face up.", "unit.reveal()", |call| show(call, SeenBy::All)),
];

impl Call<'_> {
    /// The pile named last, of the player before it if there is one.
    fn whose_pile(&mut self) -> Result<(PileId, Option<PlayerId>)> {
        if self.values.len() > 1 { self.pile(1, 0) } else { self.pile(0, 1) }
    }

    fn die(&self, position: usize) -> Result<DieKind> {
        match self.get(position) {
            Value::Number(sides) => Ok(DieKind::Numbered(*sides)),
            Value::Word(name) => self.lookup().die(name).map(DieKind::Own),
            _ => Err(self.wrong(position, "a number of sides or a die's name")),
        }
    }
}

fn contents(call: &mut Call<'_>) -> Result<Value> {
    let (pile, owner) = call.whose_pile()?;
    Ok(call.state().tokens.contents(Place::Pile(pile, owner)).into())
}

fn shuffle(call: &mut Call<'_>) -> Result<Value> {
    let (pile, owner) = call.whose_pile()?;
    call.play().shuffle(pile, owner).map(Value::from)
}

fn showing(call: &mut Call<'_>) -> Result<Value> {
    let (word, rules) = (call.word(1)?, call.rules());
    let count = |face: &Value| match face {
        Value::Face(die, face) => Ok(rules[*die].faces[*face as usize].count(&normal(&word))),
        _ => Err(call.wrong(0, "faces of the game's own dice")),
    };
    let faces = if let Value::List(faces) = call.get(0) { &faces[..] } else { &call.values[..1] };
    match faces.iter().map(count).sum::<Result<usize>>()? {
        0 => call.lookup().symbol(&word).map(|()| Value::Number(0)),
        shown => Ok(shown.into()),
    }
}

fn put_in_pile(call: &mut Call<'_>, on_top: bool) -> Result<Value> {
    let (pile, given) = call.pile(1, 2)?;
    for token in call.tokens(0)? {
        let own = call.state().tokens.get(token).owner.filter(|_| call.values.len() < 3 && given.is_some());
        call.play().put_in_pile(token, pile, own.or(given), on_top)?;
    }
    Ok(Value::Nothing)
}

fn show(call: &mut Call<'_>, audience: SeenBy) -> Result<Value> {
    call.tokens(0)?.into_iter().try_for_each(|token| call.play().show_to(token, audience)).map(Value::from)
}
