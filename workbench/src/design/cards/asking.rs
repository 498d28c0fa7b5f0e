//! The panel's questions.

use super::adding::NewCard;
use super::editor::Editor;
use super::grid::CardGrid;
use super::recipes::Recipe;
use crate::commands::Role;
use crate::design::carried::CarriedFile;
use crate::design::fielding::{army_of, started};
use crate::design::outcome::Outcome;
use crate::failure::{Failure, Result};
use crate::session::{Demand, Session};
use crate::sheet::GridColumn;
use sandtable_engine::game::Speaker;
use sandtable_engine::state::CardId;
use serde::Deserialize;
use std::sync::Arc;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum CardsAsk {
    /// Gives a `CardGrid`.
    Read,
    /// `typed` is read as a sheet's cell is.
    Set {
        card: String,
        key: String,
        typed: String,
    },
    Picture {
        card: String,
        file: CarriedFile,
    },
    /// Gives the new card's id.
    Add {
        card: NewCard,
    },
    Remove {
        card: String,
    },
    /// Sets the copies of a card in a line-up, a pile or a faction's army.
    Count {
        card: String,
        list: String,
        copies: usize,
    },
    /// Gives the id of the new faction, which is also its pack's name.
    AddFaction {
        name: String,
        /// The faction whose cards and line-up it starts with.
        #[serde(default)]
        copy_of: Option<String>,
    },
    /// Gives why a new game cannot start, with a faction at some seat or else as it is, or null if it can.
    TryStart {
        faction: Option<String>,
    },
    /// Starts the game again, with a faction or a line-up at a seat. Nothing changes if it cannot start.
    Field {
        seat: String,
        lineup: String,
    },
    /// Gives a `RecipeOffer` for each recipe that suits a card.
    Recipes {
        card: String,
    },
    /// Fails if `AddRecipe` would, and changes nothing.
    TryRecipe {
        card: String,
        recipe: String,
    },
    AddRecipe {
        card: String,
        recipe: String,
    },
}

impl Editor<'_> {
    /// Finds a card, and names the edit after it.
    fn begin(&mut self, id: &str, what: &str) -> Result<CardId> {
        let card = self.card(id)?;
        self.draft.title = format!("{}: {what}", self.rules[card].about.name);
        Ok(card)
    }

    fn set_typed(&mut self, id: &str, key: &str, typed: &str) -> Result<()> {
        let card = self.begin(id, key)?;
        let rules = Arc::clone(&self.rules);
        self.set(card, &GridColumn::find(&rules, key)?.read(&rules, typed)?)?;
        // A `--change` of the same figure would hide the new one.
        self.draft.extras.drop_changes(|other| {
            let is_same_card = rules.lookup(None).card(&other.card).is_ok_and(|other| other == card);
            is_same_card && other.stat == key && other.side.is_none()
        });
        Ok(())
    }

    fn field(&mut self, seat: &str, lineup: String) -> Result<()> {
        let rules = Arc::clone(&self.rules);
        let player = rules.find_player(seat)?;
        // Anything else might be taken for the path of a file.
        if rules.names.factions.get(&lineup).is_none() {
            rules.names.lineups.find(&lineup, None)?;
        }
        self.draft.title = format!("{lineup} for {seat}");
        self.draft.demand = Demand::Restarts;
        let lineups = &mut self.draft.extras.lineups;
        lineups.retain(|(other, _)| rules.player(other) != Some(player));
        lineups.push((player.to_string(), lineup));
        match started(&self.draft.library, self.draft.bundle()?.0) {
            Ok(_) => Ok(()),
            Err(why) => Err(Failure::new(format!("the game cannot start with that yet: {why}"))),
        }
    }
}

fn why_no_start(session: &Session, faction: Option<&str>) -> Result<Option<String>> {
    let rules = session.game()?.latest_rules();
    let library = session.library();
    let failure = match faction {
        Some(faction) => army_of(library, rules, rules.names.factions.find(faction, None)?).err(),
        None => started(library, rules.bundle.clone()).err(),
    };
    Ok(failure.map(|failure| failure.to_string()))
}

impl CardsAsk {
    pub fn answer(self, session: &Session) -> Result<Outcome> {
        let host = session.library().host();
        let view = session.view(Role::Host)?;
        let begin = || Editor::new(session, view.state());
        let mut made = None;
        let mut editor;
        match self {
            CardsAsk::Read => {
                let speaker = Speaker::new(session.game()?.latest_rules(), view.state());
                return Ok(Outcome::answer(CardGrid::new(speaker)));
            }
            CardsAsk::TryStart { faction } => {
                return why_no_start(session, faction.as_deref()).map(Outcome::answer);
            }
            CardsAsk::Recipes { card } => {
                let reader = begin()?;
                return Recipe::offers(host, &reader.rules, reader.card(&card)?).map(Outcome::answer);
            }
            CardsAsk::TryRecipe { card, recipe } => {
                let trial = begin()?;
                trial.add_recipe(trial.card(&card)?, &Recipe::find(host, &recipe)?)?;
                return Ok(Outcome::answer(true));
            }
            CardsAsk::AddRecipe { card, recipe } => {
                editor = begin()?;
                let recipe = Recipe::find(host, &recipe)?;
                let card = editor.begin(&card, &recipe.offer.title)?;
                editor.add_recipe(card, &recipe)?;
            }
            CardsAsk::Set { card, key, typed } => {
                editor = begin()?;
                editor.set_typed(&card, &key, &typed)?;
            }
            CardsAsk::Picture { card, file } => {
                editor = begin()?;
                let card = editor.begin(&card, "picture")?;
                editor.set_picture(card, &file)?;
            }
            CardsAsk::Add { card } => {
                editor = begin()?;
                editor.draft.title = format!("{}: added", card.name);
                made = Some(editor.add_card(&card)?);
            }
            CardsAsk::Remove { card } => {
                editor = begin()?;
                let card = editor.begin(&card, "removed")?;
                editor.remove_card(card)?;
            }
            CardsAsk::Count { card, list, copies } => {
                editor = begin()?;
                let card = editor.begin(&card, &format!("copies in {list}"))?;
                editor.set_count(card, &list, copies)?;
            }
            CardsAsk::AddFaction { name, copy_of } => {
                editor = begin()?;
                editor.draft.title = format!("{name}: added");
                made = Some(match copy_of {
                    Some(model) => editor.copy_faction(&name, &model)?,
                    None => editor.add_faction(&name)?,
                });
            }
            CardsAsk::Field { seat, lineup } => {
                editor = begin()?;
                editor.field(&seat, lineup)?;
            }
        }
        Ok(Outcome::revise(editor.draft, made))
    }
}
