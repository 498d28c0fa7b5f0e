//! Shows the game to selectors and formations.

use crate::board::{Board, Cell, CellSet, Rotation};
use crate::formation::{Field, Label, Part, Scene};
use crate::play::access::Reader;
use crate::state::{Bearer, CardId, FormationId, PlayerId, RoleId, State, Value, ZoneId};
use crate::text::Result;

impl Reader<'_> {
    /// A formation's matches for a player.
    pub fn matches(
        &mut self,
        id: FormationId,
        player: PlayerId,
        anchor: Option<(Option<RoleId>, Cell)>,
    ) -> Result<Vec<Value>> {
        let formation = &self.rules[id];
        let found = formation.matches(self, id, player, anchor)?;
        if !found.is_empty() {
            self.exercise(formation.text.span);
        }
        Ok(found.into_iter().map(|found| Value::Match(found.into())).collect())
    }
}

impl Scene for Reader<'_> {
    #[inline]
    fn board(&self) -> &Board {
        &self.rules.board
    }

    #[inline]
    fn state(&self) -> &State {
        self.state
    }

    #[inline]
    fn card_has(&self, card: CardId, label: Label) -> bool {
        self.rules[card].has(card, label)
    }

    #[inline]
    fn layer(&self, card: CardId) -> usize {
        self.rules[card].layer.unwrap_or(0).into()
    }

    #[inline]
    fn zone(&self, zone: ZoneId, owner: Option<PlayerId>) -> &CellSet {
        match owner {
            Some(owner) => &self.rules[zone].owned[owner.index()],
            None => &self.rules[zone].cells,
        }
    }

    #[inline]
    fn allied(&self, a: PlayerId, b: PlayerId) -> bool {
        self.rules[a].team == self.rules[b].team
    }

    #[inline]
    fn forward(&self, player: PlayerId) -> Rotation {
        self.rules[player].forward
    }

    #[inline]
    fn read(&mut self, subject: Bearer, field: Field) -> Result<Value> {
        match field {
            Field::Stat(stat) => self.stat(subject, stat),
            Field::Counter(counter) => Ok(self.counter(subject, counter)),
        }
    }

    fn formation_cells(
        &mut self,
        formation: FormationId,
        player: PlayerId,
        part: Part<'_>,
    ) -> Result<CellSet> {
        let rules = self.rules;
        self.scripts.tick()?;
        let name = || format!("the formation `{}`", rules.names.formations.name(formation.index()));
        let cells = self.nested(name, |reader| rules[formation].cells(reader, player, part))?;
        if !cells.is_empty() {
            self.exercise(rules[formation].text.span);
        }
        Ok(cells)
    }
}
