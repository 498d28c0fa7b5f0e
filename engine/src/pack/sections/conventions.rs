//! Reads a game's `format`, and the keys whose defaults it decides.

use crate::pack::model::Conventions;
use crate::pack::source::{Fields, Node, check_format};

pub fn read_conventions(game: &mut Fields<'_>) -> Conventions {
    let format = game.read("format", check_format).unwrap_or(1);
    let mut key = |name: &'static str| game.read(name, Node::flag).unwrap_or(format >= 2);
    Conventions {
        piles_refresh: key("piles_refresh"),
        dying_hear: key("dying_hear"),
        effects_hear_themselves: key("effects_hear_themselves"),
        strict_calls: key("strict_calls"),
        limits_follow_owner: key("limits_follow_owner"),
        every_obstacle: key("every_obstacle"),
        keeps_secrets: key("keeps_secrets"),
    }
}
