//! Chooses some of a game's cards by flags.

use crate::failure::Result;
use crate::host::Host;
use crate::library::Extras;
use sandtable_engine::game::{Game, Start, View};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::{CardId, Viewer};
use std::sync::Arc;

/// The designer's view of a game with nothing set up, which is enough to ask about its cards.
pub fn blank_view(host: &dyn Host, rules: Arc<Rules>) -> Result<View> {
    let (game, _) = Game::new(rules, Start { seed: 0, blank: true }, host.watch())?;
    Ok(game.view(Viewer::Designer))
}

/// Some of a game's cards.
#[derive(clap::Args)]
pub struct Selection {
    pub game: String,
    /// Only the cards that fit, such as "unit rp <= 3"
    selector: Vec<String>,
    /// Only the cards of one faction
    #[arg(long, value_name = "NAME")]
    faction: Option<String>,
    #[command(flatten)]
    pub extras: Extras,
}

impl Selection {
    pub fn is_all(&self) -> bool {
        self.selector.is_empty() && self.faction.is_none()
    }

    pub fn cards(&self, view: &View) -> Result<Vec<CardId>> {
        let rules: &Rules = view.rules();
        let faction = match &self.faction {
            Some(name) => Some(rules.names.factions.find(name, None)?),
            None => None,
        };
        let mut ids = if self.selector.is_empty() {
            rules.card_ids().collect()
        } else {
            view.find_cards(&self.selector.join(" "))?
        };
        if faction.is_some() {
            ids.retain(|&id| rules[id].faction == faction);
        }
        Ok(ids)
    }
}
