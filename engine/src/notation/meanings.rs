//! What typed words could mean as the values of a choice, whether or not those are legal.

use crate::board::Direction;
use crate::pack::{Choice, Count, Pick, Rules, whole_number};
use crate::play::Reader;
use crate::state::{CardId, Millis, Place, PlayerId, TimerId, TokenId, Value, Viewer};
use crate::text::{Problem, Result, did_you_mean, normal};

/// What one word could mean as a value of a choice, likeliest first. The list is never empty.
pub(super) fn meanings(reader: &Reader<'_>, pick: Pick, word: &str, player: PlayerId) -> Result<Vec<Value>> {
    let rules = reader.rules;
    let only = match pick {
        Pick::Token => match card_in_piles(rules, word) {
            Some(card) => return copies_at_hand(reader, card, player),
            None => Value::Token(reader.speaker().token(word)?),
        },
        Pick::Timer => return timers_named(reader, word, player),
        Pick::Cell
            if let Some((cell, position)) = word.split_once(':')
                && position.parse::<u64>().is_ok() =>
        {
            return Err(Problem::new(format!("`{word}` is one token of a stack, and a cell is wanted here"))
                .hint(format!("write `{cell}`")));
        }
        Pick::Cell | Pick::Formation => Value::Cell(reader.speaker().cell(word)?),
        Pick::Card => Value::Card(rules.lookup(None).card(word)?),
        Pick::Player => Value::Player(rules.find_player(word)?),
        Pick::Word => Value::word(&normal(word)),
        Pick::Direction => Value::Direction(direction(rules, word)?),
        Pick::Number => match whole_number(word) {
            Some(number) => Value::Number(number),
            None => return Err(Problem::new(format!("`{word}` is not a number"))),
        },
    };
    Ok(vec![only])
}

/// The first meaning of each word, none of them twice unless order matters. `d4:all` is a whole stack.
pub(super) fn members(
    reader: &Reader<'_>,
    choice: &Choice,
    words: &[String],
    player: PlayerId,
) -> Result<Vec<Value>> {
    let mut members: Vec<Value> = Vec::new();
    for word in words {
        if choice.sieve.pick == Pick::Token
            && choice.is_many()
            && let Some(stack) = reader.speaker().whole_stack(word)?
        {
            for id in stack {
                add_member(&mut members, Value::Token(id), choice, &reader.speaker().token_word(id))?;
            }
            continue;
        }
        let mut possible = meanings(reader, choice.sieve.pick, word, player)?;
        // A card's name that is typed again means the next copy of it.
        let is_taken = |meaning: &Value| matches!(meaning, Value::Token(_)) && members.contains(meaning);
        let first_free = possible.iter().position(|meaning| !is_taken(meaning));
        let member = possible.swap_remove(first_free.unwrap_or(0));
        add_member(&mut members, member, choice, word)?;
    }
    Ok(members)
}

fn add_member(members: &mut Vec<Value>, member: Value, choice: &Choice, word: &str) -> Result<()> {
    if members.contains(&member) && !matches!(choice.count, Count::Free) {
        return Err(Problem::new(format!("`{word}` is given twice")));
    }
    members.push(member);
    Ok(())
}

/// The card that a word names, if the game has piles and the word cannot be a token's place or number.
fn card_in_piles(rules: &Rules, word: &str) -> Option<CardId> {
    if word.contains(['#', '/', ':']) || rules.board.parse(word).is_some() || rules.piles.is_empty() {
        return None;
    }
    rules.lookup(None).card(word).ok()
}

/// The tokens of a card that a player can see in piles, their own first.
fn copies_at_hand(reader: &Reader<'_>, card: CardId, player: PlayerId) -> Result<Vec<Value>> {
    let rules = reader.rules;
    let tokens = &reader.state.tokens;
    let is_at_hand = |&id: &TokenId| {
        matches!(tokens.get(id).place, Place::Pile(..))
            && tokens.get(id).card == card
            && rules.sees(Viewer::Player(player), tokens, id)
    };
    let mut copies: Vec<TokenId> = tokens.stored().iter().copied().filter(is_at_hand).collect();
    if copies.is_empty() {
        return Err(Problem::new(format!(
            "{} has no {} at hand",
            rules[player].name, rules[card].about.name
        )));
    }
    copies.sort_by_key(|&id| (tokens.get(id).owner != Some(player), id));
    Ok(copies.into_iter().map(Value::Token).collect())
}

/// The timers of a name or a length: the player's own, if they have any such.
fn timers_named(reader: &Reader<'_>, word: &str, player: PlayerId) -> Result<Vec<Value>> {
    let timers = &reader.state.timers;
    let name = normal(word);
    let length = Millis::parse(word);
    let is_named =
        |&index: &usize| normal(&timers[index].name) == name || Some(timers[index].length) == length;
    let is_own = |&index: &usize| timers[index].owner == Some(player);
    let mut named: Vec<usize> =
        (0..timers.len()).filter(|&index| !timers[index].is_removed()).filter(is_named).collect();
    if named.iter().any(is_own) {
        named.retain(is_own);
    }
    if named.is_empty() {
        let known = reader.timers_of(Some(player)).into_iter().map(|timer| reader.speaker().word(&timer));
        let problem = Problem::new(format!("{} has no `{word}` timer", reader.rules[player].name));
        return Err(problem.hint(did_you_mean("", known)));
    }
    Ok(named.into_iter().map(|index| Value::Timer(TimerId::new(index))).collect())
}

fn direction(rules: &Rules, word: &str) -> Result<Direction> {
    Direction::parse(word).ok_or_else(|| {
        let known = rules.board.shape().directions().iter().map(|direction| direction.name());
        Problem::new(format!("`{word}` is not a direction")).hint(did_you_mean(word, known))
    })
}
