//! Exact distributions of dice expressions such as `2d6+1`, `4d6kh3`, `5d6>=4` and `3 battle hit`.

use super::Die;
use crate::text::{Problem, Result, did_you_mean, normal};
use num_bigint::BigUint;
use num_integer::Integer;
use std::collections::BTreeMap;

const MOST_DICE: u32 = 200;
const MOST_SIDES: u32 = 1_000;
/// The most products of big numbers that one expression may take.
const MOST_WORK: usize = 3_000_000;

/// An exact probability, in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance {
    over: BigUint,
    under: BigUint,
}

impl Chance {
    fn new(over: BigUint, under: BigUint) -> Self {
        let common = over.gcd(&under);
        Self { over: over / &common, under: under / common }
    }

    /// The chance of one way for dice with these numbers of sides to fall.
    pub(crate) fn one_of(sides: &[usize]) -> Self {
        Self { over: 1u8.into(), under: sides.iter().map(|&sides| BigUint::from(sides)).product() }
    }

    pub fn plus(&self, other: &Chance) -> Chance {
        Self::new(&self.over * &other.under + &other.over * &self.under, &self.under * &other.under)
    }

    /// The probability, to twelve decimal places.
    pub fn approximate(&self) -> f64 {
        const SCALE: u64 = 1_000_000_000_000;
        u64::try_from(&self.over * SCALE / &self.under).unwrap_or(0) as f64 / SCALE as f64
    }
}

impl std::fmt::Display for Chance {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.over, self.under)
    }
}

/// In how many ways each total can come up.
type Ways = BTreeMap<i64, BigUint>;

struct Counter {
    work: usize,
}

fn certain(total: i64) -> Ways {
    Ways::from([(total, 1u8.into())])
}

impl Counter {
    fn spend(&mut self, work: usize) -> Result<()> {
        self.work += work;
        if self.work > MOST_WORK {
            Err(Problem::new("that is too many dice to work out exactly"))
        } else {
            Ok(())
        }
    }

    fn add(&mut self, a: &Ways, b: &Ways, sign: i64) -> Result<Ways> {
        self.spend(a.len() * b.len())?;
        let mut sum = Ways::new();
        for ((total, ways), (other, other_ways)) in a.iter().flat_map(|a| b.iter().map(move |b| (a, b))) {
            *sum.entry(total + sign * other).or_default() += ways * other_ways;
        }
        Ok(sum)
    }

    /// Takes the faces best first, and for each decides how many of the dice left show it.
    fn keep(&mut self, dice: u32, faces: &[i64], kept: u32) -> Result<Ways> {
        let mut partial = BTreeMap::from([((0u32, 0i64), BigUint::from(1u8))]);
        for face in faces {
            self.spend(partial.len() * (dice as usize + 1))?;
            let mut next: BTreeMap<(u32, i64), BigUint> = BTreeMap::new();
            for ((used, total), mut ways) in partial {
                for showing in 0..=dice - used {
                    *next
                        .entry((
                            used + showing,
                            total + face * i64::from(showing.min(kept.saturating_sub(used))),
                        ))
                        .or_default() += &ways;
                    ways = ways * (dice - used - showing) / (showing + 1);
                }
            }
            partial = next;
        }
        Ok(partial
            .into_iter()
            .filter(|((used, _), _)| *used == dice)
            .map(|((_, total), ways)| (total, ways))
            .collect())
    }

    /// How many of one symbol some dice show.
    fn symbol_term(&mut self, (count, die, rest): Pool<'_>) -> Result<Ways> {
        let symbol = match rest {
            [symbol] if die.symbols().contains(&&**symbol) => symbol,
            _ => {
                let problem =
                    Problem::new(format!("say which one of the {} die's symbols to count", die.name));
                return Err(problem.hint(did_you_mean(&rest.join(" "), die.symbols())));
            }
        };
        let mut one = Ways::new();
        die.faces.iter().for_each(|face| *one.entry(face.count(symbol) as i64).or_default() += 1u8);
        (0..count).try_fold(certain(0), |sum, _| self.add(&sum, &one, 1))
    }

    fn term(&mut self, term: &str) -> Result<Ways> {
        let unclear = || {
            Problem::new(format!("`{term}` is not a number or a roll"))
                .hint("write `2d6+1`, `4d6kh3` or `2d20kl1` to keep the highest or lowest, or `5d6>=4` to count successes")
        };
        let number = |digits: &str| digits.parse::<u32>().map_err(|_| unclear());
        let Some((dice, rest)) = term.split_once('d') else { return Ok(certain(number(term)?.into())) };
        let (sides, rule) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let (dice, sides) = (if dice.is_empty() { 1 } else { number(dice)? }, number(sides)?);
        if !(1..=MOST_DICE).contains(&dice) || !(1..=MOST_SIDES).contains(&sides) {
            return Err(Problem::new(format!(
                "a roll is of 1 to {MOST_DICE} dice with 1 to {MOST_SIDES} sides"
            )));
        }
        let (rule, figure) = rule.split_at(rule.find(|c: char| c.is_ascii_digit()).unwrap_or(rule.len()));
        let faces = 1..=i64::from(sides);
        if let "k" | "kh" | "kl" = rule {
            let kept = if figure.is_empty() { 1 } else { number(figure)? };
            if !(1..=dice).contains(&kept) {
                return Err(Problem::new(format!("of {dice} dice, from 1 to {dice} can be kept")));
            }
            return self.keep(
                dice,
                &if rule == "kl" { faces.collect::<Vec<_>>() } else { faces.rev().collect() },
                kept,
            );
        }
        let mut die = Ways::new();
        for face in faces {
            let against = || number(figure).map(|figure| face.cmp(&figure.into()));
            let worth = match rule {
                "" => face,
                ">=" => against()?.is_ge().into(),
                ">" => against()?.is_gt().into(),
                "<=" => against()?.is_le().into(),
                "<" => against()?.is_lt().into(),
                "=" | "==" => against()?.is_eq().into(),
                _ => return Err(unclear()),
            };
            *die.entry(worth).or_default() += 1u8;
        }
        (0..dice).try_fold(certain(0), |sum, _| self.add(&sum, &die, 1))
    }
}

/// How many of which die, and the words after its name.
type Pool<'a> = (u32, &'a Die, &'a [String]);

/// Reads `3 battle ...` or `battle ...`, if the words name a die.
fn pool<'a>(words: &'a [String], dice: &'a [Die]) -> Result<Option<Pool<'a>>> {
    let count = words.first().and_then(|word| word.parse::<u64>().ok());
    let Some((name, rest)) = words[usize::from(count.is_some())..].split_first() else { return Ok(None) };
    let Some(die) = dice.iter().find(|die| die.name == normal(name)) else { return Ok(None) };
    match count.unwrap_or(1) {
        count if (1..=MOST_DICE.into()).contains(&count) => Ok(Some((count as u32, die, rest))),
        _ => Err(Problem::new(format!("a roll is of 1 to {MOST_DICE} dice"))),
    }
}

fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(str::to_lowercase).collect()
}

/// How many of each of a die's symbols are showing.
type Showing = Vec<usize>;

/// For `3 battle`, the chance of each handful of symbols, such as `2 hit, 1 push`. `None` if the
/// expression is not just so many of one die.
pub fn symbol_odds(expression: &str, dice: &[Die]) -> Result<Option<Vec<(String, Chance)>>> {
    let words = words(expression);
    let Some((count, die, [])) = pool(&words, dice)? else { return Ok(None) };
    let (symbols, mut counter) = (die.symbols(), Counter { work: 0 });
    let mut ways: BTreeMap<Showing, BigUint> = BTreeMap::from([(vec![0; symbols.len()], 1u8.into())]);
    for _ in 0..count {
        counter.spend(ways.len() * die.faces.len() * (symbols.len() + 4))?;
        for (before, count) in std::mem::take(&mut ways) {
            for face in &die.faces {
                let after = before.iter().zip(&symbols).map(|(shown, symbol)| shown + face.count(symbol));
                *ways.entry(after.collect()).or_default() += &count;
            }
        }
    }
    let all: BigUint = ways.values().sum();
    let name = |showing: &Showing| {
        let parts = showing.iter().zip(&symbols).filter(|(count, _)| **count > 0);
        let parts: Vec<String> = parts.map(|(count, symbol)| format!("{count} {symbol}")).collect();
        if parts.is_empty() { "nothing".to_owned() } else { parts.join(", ") }
    };
    Ok(Some(
        ways.into_iter().map(|(showing, ways)| (name(&showing), Chance::new(ways, all.clone()))).collect(),
    ))
}

/// The chance of each total, lowest first. `dice` are those that it may name.
pub fn odds(expression: &str, dice: &[Die]) -> Result<Vec<(i64, Chance)>> {
    const LONGEST: usize = 200;
    let unclear = || {
        Problem::new(format!(
            "a dice expression has `+` or `-` between its parts, and at most {LONGEST} characters"
        ))
    };
    let text = Some(expression.trim()).filter(|text| text.len() <= LONGEST).ok_or_else(unclear)?;
    let (mut counter, mut sum) = (Counter { work: 0 }, certain(0));
    for term in text
        .strip_prefix('+')
        .unwrap_or(text)
        .replace('-', "+-")
        .split('+')
        .skip(usize::from(text.starts_with('-')))
    {
        let (sign, words) = term.strip_prefix('-').map_or_else(|| (1, words(term)), |term| (-1, words(term)));
        // Closing up `2d6 1` would quietly make it a d61.
        let signs = ['>', '<', '=', 'k'];
        let ways = match pool(&words, dice)? {
            Some(pool) => counter.symbol_term(pool)?,
            None if words.windows(2).all(|pair| pair[0].ends_with(signs) || pair[1].starts_with(signs)) => {
                counter.term(&words.concat())?
            }
            None if dice.is_empty() => return Err(unclear()),
            None => {
                let names: Vec<&str> = dice.iter().map(|die| &*die.name).collect();
                return Err(unclear().hint(format!(
                    "for the game's own dice, write `3 DIE SYMBOL`; {}",
                    did_you_mean(&words[1], names)
                )));
            }
        };
        sum = counter.add(&sum, &ways, sign)?;
    }
    let all: BigUint = sum.values().sum();
    Ok(sum.into_iter().map(|(total, ways)| (total, Chance::new(ways, all.clone()))).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Face;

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
        let (hits, pushes) = (
            |face: &i64| [1, 1, 2, 1, 0, 0][*face as usize - 1],
            |face: &i64| i64::from(matches!(face, 4 | 5)),
        );
        assert_eq!(odds("3 battle hit").unwrap(), by_listing(&[6; 3], |roll| roll.iter().map(hits).sum()));
        assert_eq!(
            odds("2 Battle hit - battle push + 1").unwrap(),
            by_listing(&[6; 3], |roll| hits(&roll[0]) + hits(&roll[1]) - pushes(&roll[2]) + 1)
        );
        let together =
            by_listing(&[6; 3], |roll| roll.iter().map(|face| 10 * hits(face) + pushes(face)).sum());
        let found = symbol_odds("3 battle", &battle()).unwrap().unwrap();
        assert!(found.iter().map(|it| &it.1).eq(together.iter().map(|it| &it.1)));
        assert_eq!([&*found[0].0, &*found[1].0, &*found[5].0], ["nothing", "1 push", "1 hit, 1 push"]);
        for text in ["3 battle", "3 battle miss", "0 battle hit", "3 batle hit", "3 battle hit push"] {
            assert!(odds(text).is_err(), "{text}");
        }
    }

    /// Lists every way that the dice can fall.
    fn by_listing(sides: &[i64], total: impl Fn(&mut [i64]) -> i64) -> Vec<(i64, Chance)> {
        let extend = |rolls: Vec<Vec<i64>>, &sides: &i64| {
            rolls.iter().flat_map(|roll| (1..=sides).map(move |face| [&roll[..], &[face]].concat())).collect()
        };
        let (mut rolls, mut ways) = (sides.iter().fold(vec![vec![]], extend), Ways::new());
        rolls.iter_mut().for_each(|roll| *ways.entry(total(roll)).or_default() += 1u8);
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
