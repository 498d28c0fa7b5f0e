//! Whose score a batch reports. One that is known to play in none of its games is refused.

use crate::failure::{Failure, Result};
use crate::library::find_contender;
use sandtable_engine::pack::Rules;
use sandtable_engine::playtest::{Contender, Variant};

/// The seat, faction or line-up that a word names.
pub(super) fn playing_contender(variant: &Variant, word: &str) -> Result<Contender> {
    let mut seatings = variant.0.iter().map(|seated| &*seated.rules);
    let rules = &variant.0[0].rules;
    let has_lineups = seatings.clone().any(|rules| rules.players.iter().any(|seat| seat.lineup.is_some()));
    // A seat may be named after a faction, which line-ups can move to another seat.
    let contender = match rules.names.factions.get(word) {
        Some(faction) if has_lineups => Contender::Faction(rules.names.factions.name(faction).to_owned()),
        _ => find_contender(rules, word)?,
    };
    if seatings.any(|rules| may_play(rules, &contender)) {
        return Ok(contender);
    }
    Err(Failure::new(format!("no seat plays `{word}`, so it has no score; add `--lineup p1={word}`")))
}

fn may_play(rules: &Rules, contender: &Contender) -> bool {
    let mut lineups = rules.players.iter().filter_map(|player| player.lineup);
    match contender {
        Contender::Seat(_) => true,
        Contender::Lineup(name) => lineups.any(|lineup| rules.names.lineups.name(lineup) == name),
        Contender::Faction(name) => {
            let faction = rules.names.factions.get(name);
            let is_chosen_in_play =
                !rules.map.takes_lineups && rules.players.iter().any(|player| player.lineup.is_none());
            is_chosen_in_play
                || lineups.any(|lineup| rules.lineups[lineup].faction == faction)
                || rules.map.tokens.iter().any(|token| rules[token.card].faction == faction)
        }
    }
}
