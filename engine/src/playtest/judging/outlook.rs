//! What a bot works out once about a set of rules, in order to measure positions quickly.

use super::atlas::Atlas;
use super::features::{Features, SMALL_ZONE, ZonePart};
use super::profile::Profile;
use super::roles::Roles;
use super::shapes::Shapes;
use crate::board::CellSet;
use crate::pack::Rules;
use crate::play::Reader;
use crate::state::{Bearer, CardId, PlayerId, State, TagId};
use crate::text::Result;

/// A zone as one side sees it.
pub struct Goal {
    /// The first of its features.
    pub first: usize,
    pub cells: CellSet,
    pub is_own: bool,
    /// The steps from each cell to each of its places. Each cell of a small zone is a place, an enemy's large
    /// zone is one, and any other has none.
    pub places: Vec<Vec<u8>>,
}

pub struct Outlook {
    pub roles: Roles,
    pub atlas: Atlas,
    pub features: Features,
    pub shapes: Shapes,
    /// A faction counts once for its side, or a weak one's pieces would each seem not worth having.
    pub faction_tags: Vec<TagId>,
    /// For each seat, its team's place among the sides.
    sides_of_seats: Vec<usize>,
    pub sides: usize,
    /// In a game with one team, the side of the armed tokens that nobody owns.
    pub game_side: Option<usize>,
    /// For each side.
    pub goals: Vec<Vec<Goal>>,
    /// For each card.
    profiles: Vec<Profile>,
}

impl Outlook {
    pub fn new(reader: &mut Reader<'_>, roles: Roles) -> Result<Outlook> {
        let rules = reader.rules;
        let mut teams = Vec::new();
        let mut sides_of_seats = Vec::new();
        for player in &rules.players {
            if !teams.contains(&player.team) {
                teams.push(player.team);
            }
            sides_of_seats.extend(teams.iter().position(|&team| team == player.team));
        }
        let mut outlook = Outlook {
            atlas: Atlas::new(rules, &roles),
            features: Features::new(rules, &roles),
            shapes: Shapes::default(),
            faction_tags: rules
                .names
                .factions
                .iter()
                .filter_map(|name| rules.names.tags.get(name))
                .map(TagId::new)
                .collect(),
            roles,
            sides_of_seats,
            sides: teams.len().max(2),
            game_side: if teams.len() == 1 { Some(1) } else { None },
            goals: Vec::new(),
            profiles: Vec::new(),
        };
        outlook.goals = (0..outlook.sides).map(|side| outlook.goals_of(rules, side)).collect();
        let leader_of = |side: usize| rules.seats().find(|&seat| outlook.side_of(seat) == side);
        outlook.shapes = Shapes::new(rules, (0..outlook.sides).map(leader_of));
        let empty_table = State::new(rules, 0);
        for (index, card) in rules.cards.iter().enumerate() {
            let subject = Bearer::Card(CardId::new(index));
            let reader = &mut reader.on(&empty_table);
            reader.meter.renew()?;
            let mut profile = Profile::read(reader, subject, card.kind, &outlook.roles, &outlook.features)?;
            profile.sorts = outlook.shapes.sorts_of(rules, CardId::new(index));
            outlook.profiles.push(profile);
        }
        Ok(outlook)
    }

    fn goals_of(&self, rules: &Rules, side: usize) -> Vec<Goal> {
        let mut goals = Vec::new();
        for features in &self.features.zones {
            let zone = &rules.zones[features.zone];
            let mut cells = zone.cells.clone();
            if features.part != ZonePart::Whole {
                cells = CellSet::EMPTY;
                for (part, &owner) in zone.owned.iter().zip(&self.sides_of_seats) {
                    if (owner == side) == (features.part == ZonePart::Own) {
                        cells = &cells | part;
                    }
                }
            }
            let mut places = Vec::new();
            if cells.len() <= SMALL_ZONE {
                places = cells.iter().map(|cell| self.atlas.steps_from(&CellSet::of(cell))).collect();
            } else if features.part == ZonePart::Enemy {
                places.push(self.atlas.steps_from(&cells));
            }
            goals.push(Goal { first: features.first, cells, is_own: features.part == ZonePart::Own, places });
        }
        goals
    }

    #[inline]
    pub fn side_of(&self, player: PlayerId) -> usize {
        self.sides_of_seats[player.index()]
    }

    /// A card as it is printed.
    #[inline]
    pub fn profile(&self, card: CardId) -> &Profile {
        &self.profiles[card.index()]
    }
}
