//! `--change`: one figure or option, set for one batch without touching a file.

use crate::failure::{Failure, Result};
use sandtable_engine::pack::{Bundle, Pack, Rules};
use sandtable_engine::playtest::Side;
use sandtable_engine::state::PlayerId;
use sandtable_engine::text::{SourceFile, did_you_mean, normal};

/// The most values in a sweep.
const MOST_VALUES: usize = 50;

/// `[SIDE:]CARD.STAT=VALUE`, or `option.NAME=VALUE`.
#[derive(Clone, Debug)]
pub struct Change {
    side: Option<String>,
    card: String,
    stat: String,
    pub value: String,
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}={}", self.subject(), self.value)
    }
}

/// A seat, faction or line-up, by its name.
pub(super) fn find_side(rules: &Rules, word: &str) -> Result<Side> {
    let (factions, lineups) = (&rules.names.factions, &rules.names.lineups);
    let faction = || factions.get(&normal(word)).map(|at| Side::Faction(factions.name(at).to_owned()));
    let lineup = || lineups.get(&normal(word)).map(|at| Side::Lineup(lineups.name(at).to_owned()));
    rules.player(word).map(Side::Seat).or_else(faction).or_else(lineup).ok_or_else(|| {
        let seats = rules.seats().map(|seat| seat.to_string());
        let known = seats.chain(factions.iter().chain(lineups.iter()).map(str::to_owned));
        Failure::new(format!("there is no seat, faction or line-up `{word}`; {}", did_you_mean(word, known)))
    })
}

impl Change {
    pub fn parse(text: &str) -> Result<Change> {
        let unclear =
            || Failure::new(format!("`{text}` is not a change; write CARD.STAT=VALUE, or option.NAME=VALUE"));
        let (subject, value) = text.split_once('=').ok_or_else(unclear)?;
        let (card, stat) = subject.rsplit_once('.').ok_or_else(unclear)?;
        let (side, card) = card.split_once(':').map_or((None, card), |(side, card)| (Some(side), card));
        let value = value.trim();
        if value.is_empty() || text.contains(['\n', '\r']) {
            return Err(unclear());
        } else if value.starts_with('+') || stat.ends_with(['+', '-', '*']) {
            return Err(Failure::new(format!(
                "`{text}`: give the new value itself, not a step from the old"
            )));
        }
        let name = |word: &str| normal(word.trim()).into_owned();
        Ok(Change { side: side.map(name), card: name(card), stat: name(stat), value: value.to_owned() })
    }

    pub fn subject(&self) -> String {
        let side = self.side.as_ref().map_or(String::new(), |side| format!("{side}:"));
        format!("{side}{}.{}", self.card, self.stat)
    }

    /// One change for each value, if it gives a range such as `1..5` or a list such as `2,4,8`.
    pub fn each_value(&self) -> Result<Option<Vec<Change>>> {
        let values: Vec<String> = match self.value.split_once("..") {
            _ if self.value.starts_with(['[', '"', '{']) => return Ok(None),
            Some((low, high)) => match (low.parse::<i64>(), high.trim_start_matches('=').parse::<i64>()) {
                (Ok(low), Ok(high)) if low < high => {
                    (low..=high).take(MOST_VALUES + 1).map(|value| value.to_string()).collect()
                }
                _ => return Err(Failure::new(format!("`{self}`: a range goes upward, as in 1..5"))),
            },
            None if self.value.contains(',') => {
                self.value.split_terminator(',').map(|value| value.trim().to_owned()).collect()
            }
            None => return Ok(None),
        };
        if values.len() > MOST_VALUES {
            let advice = "list the ones that matter, as in 10,20,40";
            return Err(Failure::new(format!(
                "`{self}`: a sweep has at most {MOST_VALUES} values; {advice}"
            )));
        }
        Ok(Some(values.into_iter().map(|value| Change { value, ..self.clone() }).collect()))
    }

    /// The seats that it is confined to, or `None` if it holds for all.
    fn seats(&self, rules: &Rules, faction: Option<usize>) -> Result<Option<Vec<String>>> {
        let Some(word) = &self.side else { return Ok(None) };
        let side = find_side(rules, word)?;
        let is_its =
            |name: &str, at: Option<usize>| at.is_some_and(|at| rules.names.factions.name(at) == name);
        match &side {
            Side::Faction(name) if is_its(name, faction) => return Ok(None),
            Side::Faction(_) if rules.seats().any(|seat| rules[seat].lineup.is_none()) => {
                return Err(Failure::new(format!(
                    "`{self}`: which seat has {word} is not known before play; name a seat, or give each a line-up"
                )));
            }
            _ => {}
        }
        let holds = |&seat: &PlayerId| match &side {
            Side::Seat(wanted) => seat == *wanted,
            Side::Faction(name) => is_its(name, rules[seat].lineup.and_then(|at| rules.lineups[at].faction)),
            Side::Lineup(name) => rules[seat].lineup.is_some_and(|at| rules.names.lineups.name(at) == name),
        };
        Ok(Some(rules.seats().filter(holds).map(|seat| seat.to_string()).collect()))
    }

    /// The same rules with this change.
    pub(super) fn apply(&self, rules: &Rules) -> Result<Bundle> {
        let mut bundle = rules.bundle.clone();
        if self.card == "option" && self.side.is_none() {
            bundle.options.retain(|(name, _)| normal(name) != self.stat);
            bundle.options.push((self.stat.clone(), self.value.clone()));
            return Ok(bundle);
        }
        let card = rules.lookup(None).card(&self.card)?;
        let is_literal = self.value.parse::<i64>().is_ok()
            || matches!(&*self.value, "true" | "false")
            || self.value.starts_with(['[', '"', '{']);
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let value = if is_literal { self.value.clone() } else { quoted(&self.value) };
        let setting = format!("{} = {value}\n", quoted(&self.stat));
        let settings = match self.seats(rules, rules[card].faction)? {
            None => setting,
            Some(seats) => seats.iter().map(|seat| format!("for_seat.{seat}.{setting}")).collect(),
        };
        let name = format!("change-{}", bundle.packs.len());
        let (earlier, card) =
            (serde_json::json!(rules.packs[1..]), quoted(rules.names.cards.qualified(card.index())));
        let text = format!("[pack]\noverrides = {earlier}\n[patch.{card}]\n{settings}");
        bundle.packs.push(Pack { files: vec![SourceFile { path: format!("{name}.toml"), text }], name });
        Ok(bundle)
    }
}
