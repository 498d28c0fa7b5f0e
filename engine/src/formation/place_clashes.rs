//! Where nothing can be: in zones that never meet, in a part that nobody has, or beside itself.

use super::clash::{Clash, Conjunction};
use super::facts::Facts;
use super::term::{Anchor, CellTest, Owner, Term, TokenTest};
use super::token_clashes::{are_different_teams, owner_word};
use crate::board::{Heading, Rotation, Shape};
use crate::state::ZoneId;

impl Conjunction<'_> {
    pub fn place_clash(&self) -> Option<Clash> {
        let is_linked = self.parts.iter().any(|part| matches!(part, Term::Cell(CellTest::Linked(..))));
        if is_linked && self.has(&Term::Cell(CellTest::Empty)) {
            let fix = "for the cells beside a chain, write `empty adjacent to (linked to X)`";
            return Some(Clash::new("only tokens are linked", fix));
        }
        let clash = self.beside_itself().or_else(|| self.zone_clash())?;
        if self.may_be_large() { None } else { Some(clash) }
    }

    /// This holds only of cells. Another token may well be there: on another layer, carried, or passing by.
    pub fn other_cell_within_zero(&self) -> Option<Clash> {
        if self.rules_out(&Term::Origin) && self.has(&Term::Cell(CellTest::Within(0, Anchor::Origin))) {
            return Some(Clash::new("no other cell is within 0", "did you mean `within 1`, or `adjacent`?"));
        }
        None
    }

    fn beside_itself(&self) -> Option<Clash> {
        if self.has(&Term::Origin) && self.has(&Term::Cell(CellTest::Adjacent(Anchor::Origin))) {
            let why = "nothing is adjacent to itself".to_owned();
            return Some(Clash::of_alternatives(why, "self", "adjacent"));
        }
        None
    }

    fn zone_clash(&self) -> Option<Clash> {
        let facts = self.facts;
        if !facts.has_one_map() {
            return None;
        }
        let mut zones: Vec<ZoneId> = Vec::new();
        for part in self.parts {
            // A zone with no cells is waiting for a pack's map.
            if let Term::Cell(CellTest::Zone(zone, _)) = part
                && !facts.zone_cells(*zone).is_empty()
            {
                zones.push(*zone);
            }
        }
        for &first in &zones {
            let cells = facts.zone_cells(first);
            if let Some(&second) = zones.iter().find(|&&other| !cells.meets(facts.zone_cells(other))) {
                let first = facts.zone_name(first);
                let second = facts.zone_name(second);
                let why = format!("no cell is both `{first}` and `{second}`");
                return Some(Clash::of_alternatives(why, first, second));
            }
        }
        None
    }
}

/// Why one term about a place fits nothing, whatever stands beside it.
pub(super) fn place_flaw(facts: &dyn Facts, term: &Term) -> Option<Clash> {
    match term {
        Term::Cell(CellTest::Zone(zone, Some(owner))) if is_unowned(facts, *zone) => {
            let zone = facts.zone_name(*zone);
            let fix =
                format!("an owner takes the word after it; write `{} and in {zone}`", owner_word(*owner));
            Some(Clash::new(format!("no part of `{zone}` belongs to a player"), fix))
        }
        Term::Token(TokenTest::InPile(pile, Some(owner)))
            if facts.is_shared(*pile) && *owner != Owner::Neutral =>
        {
            let pile = facts.pile_name(*pile);
            Some(Clash::new(
                format!("`{pile}` is shared, so it is no player's"),
                format!("write `in {pile}`"),
            ))
        }
        Term::Cell(CellTest::Step(heading, ..)) | Term::Token(TokenTest::Faces(heading)) => {
            missing_direction(facts, *heading)
        }
        Term::Cell(CellTest::Linked(owners, Anchor::Tokens(start)))
            if starts_on_rival(facts, owners, start) =>
        {
            let fix = "for a chain that only touches it, write `linked to (adjacent to X)`";
            Some(Clash::new("a chain is of one team's tokens, including the one that it is linked to", fix))
        }
        _ => None,
    }
}

fn is_unowned(facts: &dyn Facts, zone: ZoneId) -> bool {
    facts.has_one_map()
        && !facts.zone_cells(zone).is_empty()
        && facts.zone_parts(zone).iter().all(|part| part.is_empty())
}

fn missing_direction(facts: &dyn Facts, heading: Heading) -> Option<Clash> {
    if facts.has_one_map() && heading.directions(facts.board().shape(), Rotation::default()).is_empty() {
        if facts.board().shape() == Shape::FlatHex {
            let fix = "write a slanting direction, such as `northeast` or `diagonally ahead`";
            return Some(Clash::new("a flat-topped hex has no neighbour to the east or west", fix));
        }
        let fix = "write `ahead` or `behind`, or a slanting direction such as `northeast`";
        return Some(Clash::new("a hex has no neighbour to the north or south", fix));
    }
    None
}

/// Whether chains of these owners would have to start on a cell that another team's token fills.
fn starts_on_rival(facts: &dyn Facts, owners: &[Owner], start: &Term) -> bool {
    let is_rival = |part: &Term| match part {
        Term::Owner(theirs) => owners.iter().all(|&owner| are_different_teams(owner, *theirs)),
        _ => false,
    };
    facts.has_one_layer() && !owners.is_empty() && start.parts().iter().any(is_rival)
}
