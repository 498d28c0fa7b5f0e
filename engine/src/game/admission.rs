//! Checks the parts of a position that came from a file, and gives them the numbers that the rules use now.
//!
//! Play takes every number in a position on trust, so nothing gets in but through here. Each method gives
//! `None` for what no game under the rules could hold. Only a token's id needs no check, since an unknown one
//! reads as a token that has gone.

use super::numbering::Renumbering;
use crate::board::{Cell, CellSet, Direction, Relief, Route, StepRules, StepSet};
use crate::pack::{CounterType, Rules};
use crate::state::{
    ActionId, Bearer, CardId, CounterId, DieId, Effect, Expiry, FormationId, FunctionId, Item, Link, Match,
    Millis, Modifier, Move, Order, PhaseId, PileId, Place, PlayerId, Question, RoleId, Routes, Scope, Stage,
    Timer, Token, TraitId, TraitInstance, Value, Walk, WindowId,
};
use std::sync::Arc;

/// How deep values may lie inside one another. A reader of JSON allows only so much nesting.
const DEEPEST_VALUE: usize = 24;

/// The longest side of a footprint.
const LONGEST_SIDE: u8 = 16;

pub(super) fn require(holds: bool) -> Option<()> {
    if holds { Some(()) } else { None }
}

fn renumbered(numbers: &[Option<usize>], old: usize) -> Option<usize> {
    *numbers.get(old)?
}

pub(super) struct Admission<'a> {
    pub rules: &'a Rules,
    pub numbers: Renumbering,
    /// These are the position's own, as they were saved.
    pub timers: &'a [Timer],
    pub effects: &'a [Effect],
    pub effects_made: u32,
}

impl Admission<'_> {
    pub fn card(&self, card: CardId) -> Option<CardId> {
        renumbered(&self.numbers.cards, card.index()).map(CardId::new)
    }

    pub fn trait_id(&self, id: TraitId) -> Option<TraitId> {
        renumbered(&self.numbers.traits, id.index()).map(TraitId::new)
    }

    pub fn phase(&self, phase: PhaseId) -> Option<PhaseId> {
        renumbered(&self.numbers.phases, phase.index()).map(PhaseId::new)
    }

    pub fn action(&self, action: ActionId) -> Option<ActionId> {
        renumbered(&self.numbers.actions, action.index()).map(ActionId::new)
    }

    pub fn players(&self, players: impl IntoIterator<Item = PlayerId>) -> Option<()> {
        require(players.into_iter().all(|player| player.index() < self.rules.players.len()))
    }

    fn cells(&self, cells: impl IntoIterator<Item = Cell>) -> Option<()> {
        require(cells.into_iter().all(|cell| self.rules.board.all().contains(cell)))
    }

    /// The set is made afresh, since only its own methods keep it in shape.
    fn cell_set(&self, cells: &mut CellSet) -> Option<()> {
        self.cells(cells.iter())?;
        let afresh: CellSet = cells.iter().collect();
        *cells = afresh;
        Some(())
    }

    fn direction(&self, direction: Direction) -> Option<()> {
        require(self.rules.board.shape().directions().contains(&direction))
    }

    pub fn bearer(&self, bearer: Bearer) -> Option<Bearer> {
        match bearer {
            Bearer::Card(card) => return self.card(card).map(Bearer::Card),
            Bearer::Player(player) => self.players([player])?,
            Bearer::Game | Bearer::Token(_) => {}
        }
        Some(bearer)
    }

    /// The counter that had this number, if it can store this.
    pub fn counter(&self, scope: Scope, index: usize, stored: i64) -> Option<CounterId> {
        let index = renumbered(&self.numbers.counters[scope as usize], index)?;
        let counter = CounterId { scope, index: u16::try_from(index).ok()? };
        // A cell or a player is stored as its number plus one, and none as 0.
        match self.rules[counter].kind {
            CounterType::Cell if stored != 0 => {
                self.cells([Cell(u16::try_from(stored.checked_sub(1)?).ok()?)])?;
            }
            CounterType::Player => require(usize::try_from(stored).ok()? <= self.rules.players.len())?,
            _ => {}
        }
        Some(counter)
    }

    /// All of one bearer's counters.
    pub fn counters(&self, scope: Scope, saved: &[i64]) -> Option<Vec<i64>> {
        require(saved.len() == self.numbers.counters[scope as usize].len())?;
        let mut counters: Vec<i64> = self.rules.counters[scope as usize].iter().map(|it| it.start).collect();
        for (index, &stored) in saved.iter().enumerate() {
            counters[usize::from(self.counter(scope, index, stored)?.index)] = stored;
        }
        Some(counters)
    }

    pub fn token(&self, token: &mut Token) -> Option<()> {
        token.card = self.card(token.card)?;
        let card = &self.rules[token.card];
        token.layer = card.layer.unwrap_or(0);
        token.size = card.footprint(token.facing);
        self.players(token.owner)?;
        self.cells(token.cell)?;
        if let Some(facing) = token.facing {
            self.direction(facing)?;
        }
        match &mut token.place {
            Place::Board | Place::Passing => {
                require(card.layer.is_some())?;
                self.rules.board.block(token.cell?, token.size)?;
            }
            Place::Pile(pile, owner) => {
                *pile = PileId::new(renumbered(&self.numbers.piles, pile.index())?);
                require(self.rules[*pile].shared == owner.is_none())?;
                self.players(*owner)?;
            }
            Place::Inside(_) | Place::Nowhere | Place::Gone => {}
        }
        Some(())
    }

    pub fn timer(&self, timer: &Timer) -> Option<()> {
        self.players(timer.owner)?;
        self.players(timer.first_owner)?;
        require(timer.length <= Millis::MAX && timer.ends.is_none_or(|ends| ends <= Millis::MAX))
    }

    pub fn effect(&self, effect: &mut Effect) -> Option<()> {
        require(effect.id.0 <= self.effects_made)?;
        effect.trait_id = self.trait_id(effect.trait_id)?;
        effect.bearer = self.bearer(effect.bearer)?;
        require(effect.values.len() == self.rules[effect.trait_id].values.len())?;
        self.values(&mut effect.values, 0)?;
        if let Some(loan) = effect.loan {
            self.players([loan.to])?;
            self.players(loan.true_owner)?;
        }
        match &mut effect.expiry {
            Expiry::Opening(phase) => *phase = self.phase(*phase)?,
            Expiry::TurnOf(player) | Expiry::AfterTurnOf(player, _) => self.players([*player])?,
            Expiry::Time(time) => require(*time <= Millis::MAX)?,
            Expiry::Never | Expiry::End(_) => {}
        }
        Some(())
    }

    pub fn question(&self, question: &mut Question) -> Option<()> {
        question.window = WindowId::new(renumbered(&self.numbers.windows, question.window.index())?);
        require(question.values.len() == self.rules[question.window].roles.len())?;
        self.players([question.player])?;
        self.values(&mut question.values, 0)
    }

    /// Whether it suits its action is for the caller to check.
    pub fn secret_choice(&self, chosen: &mut Move) -> Option<()> {
        chosen.action = self.action(chosen.action)?;
        self.values(&mut chosen.values, 0)
    }

    pub fn item(&self, item: &mut Item) -> Option<()> {
        match item {
            Item::Step { function, values, player } => {
                *function = FunctionId::new(renumbered(&self.numbers.functions, function.index())?);
                require(values.len() == self.rules[*function].parameters.len())?;
                self.players(*player)?;
                self.values(values, 0)
            }
            Item::Ask(question) => self.question(question),
            Item::Walk(walk) => self.walk(walk),
            Item::Order(order) => self.order(order),
            Item::Flow(Stage::BeginTurn(player)) => self.players([*player]),
            Item::Flow(Stage::OpenPhase(phase)) => {
                *phase = self.phase(*phase)?;
                Some(())
            }
            Item::Flow(Stage::PassTime(until)) => require(*until <= Millis::MAX),
            Item::Flow(_) => Some(()),
        }
    }

    fn walk(&self, walk: &mut Walk) -> Option<()> {
        self.cells([walk.from, walk.at])?;
        self.cells(walk.ahead.iter().chain(&walk.stops).copied())?;
        self.cells(walk.collision.as_ref().map(|collision| collision.at))?;
        if let Some(cause) = walk.cause {
            walk.cause = Some(self.bearer(cause)?);
        }
        self.cell_set(&mut walk.no_stopping)
    }

    /// An order's words are checked when its moment comes. Its choices would not be, so it may have none.
    fn order(&self, order: &Order) -> Option<()> {
        require(order.chosen.is_none())?;
        self.players([order.player])
    }

    pub fn values(&self, values: &mut [Value], depth: usize) -> Option<()> {
        for value in values {
            self.value(value, depth)?;
        }
        Some(())
    }

    fn value(&self, value: &mut Value, depth: usize) -> Option<()> {
        require(depth < DEEPEST_VALUE)?;
        match value {
            Value::Nothing | Value::Flag(_) | Value::Number(_) | Value::Word(_) => {}
            Value::Game | Value::Options | Value::Token(_) | Value::Tokens(_) => {}
            Value::Player(player) => self.players([*player])?,
            Value::Card(card) => *card = self.card(*card)?,
            Value::Cell(cell) => self.cells([*cell])?,
            Value::Cells(cells) => self.cell_set(cells)?,
            Value::Direction(direction) => self.direction(*direction)?,
            Value::Timer(timer) => require(timer.index() < self.timers.len())?,
            Value::Face(die, face) => {
                *die = DieId::new(renumbered(&self.numbers.dice, die.index())?);
                require(usize::from(*face) < self.rules[*die].faces.len())?;
            }
            Value::List(items) => self.values(items, depth + 1)?,
            Value::Map(entries) => {
                for entry in Arc::make_mut(entries).values_mut() {
                    self.value(entry, depth + 1)?;
                }
            }
            Value::Match(found) => self.arrangement(Arc::make_mut(found))?,
            Value::Route(routes) => self.routes(Arc::make_mut(routes))?,
            Value::Sight(sight) => {
                let sight = Arc::make_mut(sight);
                self.cell_set(&mut sight.blocked)?;
                self.cell_set(&mut sight.cover)?;
                if let Some(relief) = &mut sight.relief {
                    self.relief(Arc::make_mut(relief))?;
                }
            }
            Value::Modifier(modifier) => self.modifier(modifier, depth + 1)?,
            Value::Trait(instance) => self.trait_instance(instance)?,
            Value::Order(order) => self.order(order)?,
            // These mean something only while a choice or an event is under way.
            Value::Group(_) | Value::Window | Value::Occasion(_) => return None,
        }
        Some(())
    }

    fn arrangement(&self, found: &mut Match) -> Option<()> {
        found.formation = FormationId::new(renumbered(&self.numbers.formations, found.formation.index())?);
        require(!found.members.is_empty())?;
        for member in &mut found.members {
            self.cells([member.cell])?;
            if let Some(role) = &mut member.role {
                *role = RoleId::new(renumbered(&self.numbers.roles, role.index())?);
            }
        }
        self.players([found.player])
    }

    fn routes(&self, routes: &mut Routes) -> Option<()> {
        require(routes.is_set || routes.each.len() == 1)?;
        for (_, route) in &mut routes.each {
            self.route(route)?;
        }
        Some(())
    }

    fn route(&self, route: &mut Route) -> Option<()> {
        let sides = 1..=LONGEST_SIDE;
        require(sides.contains(&route.size.0) && sides.contains(&route.size.1))?;
        require(!route.factors.contains(&0))?;
        for cells in [&mut route.blocked, &mut route.no_stopping, &mut route.avoided] {
            self.cell_set(cells)?;
        }
        for (cells, cost) in &mut route.costly {
            require(*cost > 0)?;
            self.cell_set(cells)?;
        }
        if let Some(rules) = &mut route.step_rules {
            self.step_rules(rules)?;
        }
        self.cells([route.start])?;
        self.cells(route.via.iter().copied())
    }

    fn step_set(&self, steps: &mut StepSet) -> Option<()> {
        for starts in &mut steps.0 {
            self.cell_set(starts)?;
        }
        Some(())
    }

    fn step_rules(&self, rules: &mut StepRules) -> Option<()> {
        require(rules.fixed.iter().all(|(_, cost)| *cost > 0))?;
        for (steps, _) in rules.fixed.iter_mut().chain(&mut rules.extras) {
            self.step_set(steps)?;
        }
        self.step_set(&mut rules.barriers)?;
        self.step_set(&mut rules.barred)?;
        self.cell_set(&mut rules.stopping)
    }

    fn relief(&self, relief: &mut Relief) -> Option<()> {
        for cells in relief.obstacles.values_mut() {
            self.cell_set(cells)?;
        }
        match &mut relief.walls {
            Some(walls) => self.step_set(walls),
            None => Some(()),
        }
    }

    fn modifier(&self, modifier: &mut Modifier, depth: usize) -> Option<()> {
        match modifier {
            Modifier::Becomes(value) | Modifier::Plus(value) | Modifier::Minus(value) => {
                self.value(value, depth)
            }
            Modifier::Times(_, denominator) => require(*denominator > 0),
            Modifier::AtLeast(_) | Modifier::AtMost(_) => Some(()),
        }
    }

    fn trait_instance(&self, instance: &mut TraitInstance) -> Option<()> {
        if let Link::Effect(id) = instance.link {
            let is_of_another_trait = |effect: &Effect| effect.id == id && effect.trait_id != instance.id;
            require(id.0 <= self.effects_made && !self.effects.iter().any(is_of_another_trait))?;
        }
        instance.id = self.trait_id(instance.id)?;
        instance.bearer = self.bearer(instance.bearer)?;
        Some(())
    }
}
