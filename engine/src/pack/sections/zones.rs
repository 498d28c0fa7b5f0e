//! Reads `[zones]`, and gives them their cells from the map.

use super::values::colour;
use crate::board::{Board, Cell, CellSet};
use crate::pack::loader::Loader;
use crate::pack::model::{Map, Zone};
use crate::pack::source::{Definition, Fields};
use crate::state::{PlayerId, ZoneId};
use crate::text::{Problem, Text};

impl Loader<'_> {
    /// Adds a zone that has no cells yet.
    pub(super) fn read_zone(&mut self, definition: &Definition) {
        let mut fields = Fields::of(&definition.node, "a zone", self.mistakes);
        let about = self.about(&mut fields, &definition.id);
        let colour = fields.read("colour", colour).unwrap_or_default();
        fields.finish();
        self.check_zone_name(&definition.id);
        let owned = vec![CellSet::EMPTY; self.rules.players.len()];
        self.rules.zones.push(Zone { about, colour, cells: CellSet::EMPTY, owned });
    }

    fn check_zone_name(&self, id: &Text) {
        let names = &self.rules.names;
        for list in [&names.cards, &names.tags, &names.traits] {
            if let Some(other) = list.get(&id.text) {
                let message = format!("`{}` is a zone, so a selector could not tell what is meant", id.text);
                let problem = Problem::new(message).at(list.span(other)).note(id.span, "the zone is here");
                self.mistakes.add(problem.hint("rename one of them"));
                return;
            }
        }
    }

    pub(super) fn fill_zones(&mut self, board: &Board, map: &Map) {
        for cell in board.all().iter() {
            for (symbol, zones) in &map.legend {
                if *symbol == map.symbol(cell) {
                    self.add_to_zones(cell, zones);
                }
            }
        }
    }

    fn add_to_zones(&mut self, cell: Cell, zones: &[(ZoneId, Option<PlayerId>)]) {
        for &(zone, owner) in zones {
            let zone = &mut self.rules.zones[zone.index()];
            zone.cells.insert(cell);
            if let Some(owner) = owner {
                zone.owned[owner.index()].insert(cell);
            }
        }
    }
}
