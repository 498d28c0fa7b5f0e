//! Reads dice expressions such as `2d6+1`, `4d6kh3`, `5d6>=4` and `3 battle hit`, and gives their exact odds.

use super::chance::Chance;
use super::counting::{Calculator, Ways, certain};
use super::faces::Die;
use crate::text::{Problem, Result, did_you_mean, normal};
use num_bigint::BigUint;

const MOST_DICE: u32 = 200;
const MOST_SIDES: u32 = 1_000;
const LONGEST_EXPRESSION: usize = 200;

/// The chance of each total, lowest first. `dice` are those that it may name.
pub fn odds(expression: &str, dice: &[Die]) -> Result<Vec<(i64, Chance)>> {
    let text = expression.trim();
    if text.len() > LONGEST_EXPRESSION {
        return Err(unclear_expression());
    }
    // With a `+` before each `-`, one split finds every term and leaves it its sign.
    let separated = text.strip_prefix('+').unwrap_or(text).replace('-', "+-");
    let mut terms = separated.split('+');
    if text.starts_with('-') {
        terms.next();
    }
    let mut calculator = Calculator::default();
    let mut sum = certain(0);
    for term in terms {
        let sign = if term.starts_with('-') { -1 } else { 1 };
        let words = lowercase_words(term.strip_prefix('-').unwrap_or(term));
        let ways = count_term(&mut calculator, &words, dice)?;
        sum = calculator.add(&sum, &ways, sign)?;
    }
    let all_ways: BigUint = sum.values().sum();
    Ok(sum.into_iter().map(|(total, ways)| (total, Chance::new(ways, all_ways.clone()))).collect())
}

/// For `3 battle`, the chance of each combination of symbols, such as `2 hit, 1 push`. `None` if the
/// expression is not just so many of one die.
pub fn symbol_odds(expression: &str, dice: &[Die]) -> Result<Option<Vec<(String, Chance)>>> {
    let words = lowercase_words(expression);
    let Some(pool) = read_pool(&words, dice)? else { return Ok(None) };
    if !pool.words_after.is_empty() {
        return Ok(None);
    }
    let combinations = Calculator::default().symbol_combinations(pool.count, pool.die)?;
    let all_ways: BigUint = combinations.values().sum();
    let symbols = pool.die.symbols();
    let mut chances = Vec::new();
    for (counts, ways) in combinations {
        chances.push((combination_name(&counts, &symbols), Chance::new(ways, all_ways.clone())));
    }
    Ok(Some(chances))
}

fn combination_name(counts: &[usize], symbols: &[&str]) -> String {
    let mut parts = Vec::new();
    for (&count, symbol) in counts.iter().zip(symbols) {
        if count > 0 {
            parts.push(format!("{count} {symbol}"));
        }
    }
    if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
}

fn lowercase_words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_lowercase).collect()
}

/// Counts one of the parts between an expression's `+` and `-` signs.
fn count_term(calculator: &mut Calculator, words: &[String], dice: &[Die]) -> Result<Ways> {
    if let Some(pool) = read_pool(words, dice)? {
        return count_symbol(calculator, &pool);
    }
    // Spaces are dropped only beside these, since closing up `2d6 1` would quietly make it a d61.
    let operators = ['>', '<', '=', 'k'];
    if words.windows(2).all(|pair| pair[0].ends_with(operators) || pair[1].starts_with(operators)) {
        return count_numbered_dice(calculator, &words.concat());
    }
    if dice.is_empty() {
        return Err(unclear_expression());
    }
    let suggestion = did_you_mean(&words[1], dice.iter().map(|die| &die.name));
    Err(unclear_expression().hint(format!("for the game's own dice, write `3 DIE SYMBOL`; {suggestion}")))
}

/// So many of one of the game's own dice.
struct Pool<'a> {
    count: u32,
    die: &'a Die,
    /// The words after the die's name.
    words_after: &'a [String],
}

/// Reads `3 battle ...` or `battle ...`, if the words name a die.
fn read_pool<'a>(words: &'a [String], dice: &'a [Die]) -> Result<Option<Pool<'a>>> {
    let written_count = words.first().and_then(|word| word.parse::<u64>().ok());
    let words = if written_count.is_some() { &words[1..] } else { words };
    let Some((name, words_after)) = words.split_first() else { return Ok(None) };
    let Some(die) = dice.iter().find(|die| die.name == normal(name)) else { return Ok(None) };
    let count = written_count.unwrap_or(1);
    if !(1..=u64::from(MOST_DICE)).contains(&count) {
        return Err(Problem::new(format!("a roll is of 1 to {MOST_DICE} dice")));
    }
    Ok(Some(Pool { count: count as u32, die, words_after }))
}

/// How many of one symbol some dice show.
fn count_symbol(calculator: &mut Calculator, pool: &Pool<'_>) -> Result<Ways> {
    let symbols = pool.die.symbols();
    let symbol = match pool.words_after {
        [symbol] if symbols.contains(&symbol.as_str()) => symbol,
        words => {
            let message = format!("say which one of the {} die's symbols to count", pool.die.name);
            return Err(Problem::new(message).hint(did_you_mean(&words.join(" "), &symbols)));
        }
    };
    let mut one_die = Ways::new();
    for face in &pool.die.faces {
        *one_die.entry(face.count(symbol) as i64).or_default() += 1u8;
    }
    calculator.sum_of(pool.count, &one_die)
}

/// Counts a number, or a roll such as `2d6`, `4d6kh3` or `5d6>=4`.
fn count_numbered_dice(calculator: &mut Calculator, term: &str) -> Result<Ways> {
    let number = |digits: &str| digits.parse::<u32>().map_err(|_| unclear_term(term));
    let number_or_one = |digits: &str| if digits.is_empty() { Ok(1) } else { number(digits) };
    let Some((dice, rest)) = term.split_once('d') else { return Ok(certain(i64::from(number(term)?))) };
    let (sides, rest) = split_before(rest, |c| !c.is_ascii_digit());
    let (operator, operand) = split_before(rest, |c| c.is_ascii_digit());
    let dice = number_or_one(dice)?;
    let sides = number(sides)?;
    if !(1..=MOST_DICE).contains(&dice) || !(1..=MOST_SIDES).contains(&sides) {
        return Err(Problem::new(format!("a roll is of 1 to {MOST_DICE} dice with 1 to {MOST_SIDES} sides")));
    }

    if matches!(operator, "k" | "kh" | "kl") {
        let kept = number_or_one(operand)?;
        if !(1..=dice).contains(&kept) {
            return Err(Problem::new(format!("of {dice} dice, from 1 to {dice} can be kept")));
        }
        let mut best_first: Vec<i64> = (1..=i64::from(sides)).collect();
        if operator != "kl" {
            best_first.reverse();
        }
        return calculator.sum_of_best(dice, &best_first, kept);
    }

    let mut one_die = Ways::new();
    for face in 1..=sides {
        let worth = match operator {
            "" => i64::from(face),
            ">=" => i64::from(face >= number(operand)?),
            ">" => i64::from(face > number(operand)?),
            "<=" => i64::from(face <= number(operand)?),
            "<" => i64::from(face < number(operand)?),
            "=" | "==" => i64::from(face == number(operand)?),
            _ => return Err(unclear_term(term)),
        };
        *one_die.entry(worth).or_default() += 1u8;
    }
    calculator.sum_of(dice, &one_die)
}

/// Splits text before the first character that fits, or else at its end.
fn split_before(text: &str, fits: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(fits).unwrap_or(text.len()))
}

fn unclear_expression() -> Problem {
    Problem::new(format!(
        "a dice expression has `+` or `-` between its parts, and at most {LONGEST_EXPRESSION} characters"
    ))
}

fn unclear_term(term: &str) -> Problem {
    let hint = "write `2d6+1`, `4d6kh3` or `2d20kl1` to keep the highest or lowest, \
                or `5d6>=4` to count successes";
    Problem::new(format!("`{term}` is not a number or a roll")).hint(hint)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::faces::Face;

    fn odds(expression: &str) -> Result<Vec<(i64, Chance)>> {
        super::odds(expression, &battle())
    }

    fn battle() -> [Die; 1] {
        [Die {
            name: "battle".into(),
            faces: ["hit", "hit", "hit+hit", "hit+push", "push", "blank"].map(Face::parse).to_vec(),
        }]
    }

    #[test]
    fn symbol_odds_agree_with_listing_every_roll() {
        let hits = |face: &i64| [1, 1, 2, 1, 0, 0][*face as usize - 1];
        let pushes = |face: &i64| i64::from(matches!(face, 4 | 5));
        assert_eq!(odds("3 battle hit").unwrap(), by_listing(&[6; 3], |roll| roll.iter().map(hits).sum()));
        assert_eq!(
            odds("2 Battle hit - battle push + 1").unwrap(),
            by_listing(&[6; 3], |roll| hits(&roll[0]) + hits(&roll[1]) - pushes(&roll[2]) + 1)
        );
        let together =
            by_listing(&[6; 3], |roll| roll.iter().map(|face| 10 * hits(face) + pushes(face)).sum());
        let found = symbol_odds("3 battle", &battle()).unwrap().unwrap();
        assert!(found.iter().map(|(_, chance)| chance).eq(together.iter().map(|(_, chance)| chance)));
        assert_eq!([&*found[0].0, &*found[1].0, &*found[5].0], ["nothing", "1 push", "1 hit, 1 push"]);
        for text in ["3 battle", "3 battle miss", "0 battle hit", "3 batle hit", "3 battle hit push"] {
            assert!(odds(text).is_err(), "{text}");
        }
    }

    /// Lists every way that the dice can fall.
    fn by_listing(sides: &[i64], total: impl Fn(&mut [i64]) -> i64) -> Vec<(i64, Chance)> {
        let mut rolls: Vec<Vec<i64>> = vec![Vec::new()];
        for &die_sides in sides {
            for roll in std::mem::take(&mut rolls) {
                for face in 1..=die_sides {
                    let mut longer = roll.clone();
                    longer.push(face);
                    rolls.push(longer);
                }
            }
        }
        let mut ways = Ways::new();
        for roll in &mut rolls {
            *ways.entry(total(roll)).or_default() += 1u8;
        }
        ways.into_iter().map(|(total, ways)| (total, Chance::new(ways, rolls.len().into()))).collect()
    }

    #[test]
    fn odds_agree_with_listing_every_roll() {
        let sorted = |roll: &mut [i64]| {
            roll.sort_unstable();
            roll.to_vec()
        };
        assert_eq!(odds("2D6 + 1").unwrap(), by_listing(&[6, 6], |roll| roll[0] + roll[1] + 1));
        assert_eq!(odds("-d4+d8-2").unwrap(), by_listing(&[4, 8], |roll| roll[1] - roll[0] - 2));
        assert_eq!(odds("4d6kh3").unwrap(), by_listing(&[6; 4], |roll| sorted(roll)[1..].iter().sum()));
        assert_eq!(odds("5d4kl2").unwrap(), by_listing(&[4; 5], |roll| sorted(roll)[..2].iter().sum()));
        assert_eq!(odds("2d20k").unwrap(), by_listing(&[20; 2], |roll| roll[0].max(roll[1])));
        assert_eq!(
            odds("5d6>=5").unwrap(),
            by_listing(&[6; 5], |roll| roll.iter().filter(|&&face| face >= 5).count() as i64)
        );
        assert_eq!(
            odds("3d6<3+1").unwrap(),
            by_listing(&[6; 3], |roll| roll.iter().filter(|&&face| face < 3).count() as i64 + 1)
        );
        assert_eq!(odds("100d6").unwrap()[0], (100, Chance::new(1u8.into(), BigUint::from(6u8).pow(100))));
    }

    #[test]
    fn chances_add_up_in_lowest_terms_and_are_always_written_as_fractions() {
        let sixth = Chance::one_of(&[2, 3]);
        let half = sixth.plus(&sixth).plus(&sixth);
        assert_eq!(half.to_string(), "1/2");
        assert_eq!(half.plus(&half).to_string(), "1/1");
        assert_eq!(sixth.approximate(), 0.166_666_666_666);
    }

    #[test]
    fn what_is_not_an_expression_is_refused() {
        for text in [
            "",
            "d",
            "2d",
            "2d0",
            "0d6",
            "2d6+",
            "2d6 1",
            "2d6kh3",
            "2d6>=",
            "2d6!",
            "1--1",
            "99999999999d6",
            "200d1000",
            "200d1000kh100",
        ] {
            assert!(odds(text).is_err(), "{text}");
        }
    }
}
