//! Reads `[actions]`, and adds the engine's own `pass`.

use super::conditions::InScope;
use super::values::{PERIODS, says};
use crate::pack::loader::Loader;
use crate::pack::model::{About, Action, Capture, Choice, Gap, Limit, Pick, Reason, Template};
use crate::pack::source::{Definition, Fields, Node};
use crate::state::{ActionId, CardId, Period, TraitId};
use crate::text::{PackId, Problem, Result, Span, did_you_mean, normal};
use crate::work::cost;

impl Loader<'_> {
    pub fn read_actions(&mut self, actions: &[Definition]) -> Option<()> {
        for (index, definition) in actions.iter().enumerate() {
            let action = self.action(definition, ActionId::new(index));
            self.rules.actions.push(action);
            self.meter
                .spend((self.rules.phases.len() + self.rules.windows.len()) as u64 * cost::COPY)
                .ok()?;
            self.unless_given_up()?;
        }
        if self.rules.windows.iter().any(|window| !window.must_answer)
            || self.rules.stages.iter().any(|stage| stage.offers_pass())
        {
            self.add_pass();
        }
        Some(())
    }

    fn action(&mut self, definition: &Definition, id: ActionId) -> Action {
        let mut fields = Fields::of(&definition.node, "an action", self.mistakes);
        let mut about = self.about(&mut fields, &definition.id);
        about.name = normal(&about.name).into_owned();
        self.read_when(&mut fields, id, definition.pack);
        let answered = self.rules.windows.iter().filter(|window| window.actions.contains(&id));
        self.window_roles = answered.flat_map(|window| window.roles.clone()).collect();
        let choices = self.choices(&mut fields);
        let names: Vec<String> = choices.iter().map(|choice| choice.name.clone()).collect();
        let before_choices = InScope { given: &[], candidate: None };
        let parameters = InScope { given: &names, candidate: None }.parameters();
        let action = Action {
            id,
            purchases: vec![],
            conditions: fields.each("require", |node| self.condition(node, before_choices)),
            costs: self.costs(&mut fields, before_choices),
            limit: fields.node("limit").map(|node| self.limit(node, &choices)),
            rank: fields.read("rank", Node::number).unwrap_or(0),
            captures: fields
                .read("captures", |node| self.capture(node, &choices, &names))
                .unwrap_or(Capture::Nothing),
            places: fields.read("places", |node| self.placed_card(node, &choices)),
            moves: fields.read("moves", |node| moves(node, &choices)).unwrap_or(false),
            turns: fields.read("turns", |node| turns(node, &choices)).unwrap_or(false),
            run: fields.read("run", |node| self.snippet(node, &parameters)),
            ends_phase: fields.flag("ends_phase"),
            says: says(&mut fields, &parameters).unwrap_or_default(),
            afterwards: self.afterwards(&mut fields, &names),
            passes: false,
            of_trait: self.enclosing_trait(definition),
            about,
            choices,
        };
        self.window_roles.clear();
        fields.finish();
        action
    }

    /// Offers an action in the phases and windows that `when` names, or else in every phase.
    fn read_when(&mut self, fields: &mut Fields<'_>, action: ActionId, pack: PackId) {
        let Some(when) = fields.node("when") else {
            for phase in self.rules.phases.iter_mut().filter(|phase| !phase.has_only_named_actions) {
                phase.actions.push(action);
            }
            return;
        };
        if when.items().is_empty() {
            let problem = Problem::new("this action could never be played").at(when.span);
            self.mistakes.add(problem.hint("name a phase or window, or leave `when` out for every phase"));
        }
        fields.each("when", |node| self.offer_in(&node.word()?.text, action, pack));
    }

    /// Offers an action in the phase or window of this name.
    fn offer_in(&mut self, name: &str, action: ActionId, pack: PackId) -> Result<()> {
        let names = &self.rules.names;
        let window = names.windows.lookup(name, Some(pack))?;
        if let Some(phase) = names.phases.get(name) {
            self.rules.phases[phase].actions.push(action);
        } else if let Some(window) = window {
            self.rules.windows[window].actions.push(action);
        } else {
            let hint = did_you_mean(name, names.phases.iter().chain(names.windows.iter()));
            return Err(Problem::new(format!("there is no phase or window `{name}`")).hint(hint));
        }
        Ok(())
    }

    fn limit(&self, node: &Node, choices: &[Choice]) -> Limit {
        let mut fields = Fields::of(node, "a limit", self.mistakes);
        let uses = fields.read("uses", |node| node.number_in(1..=1_000_000)).unwrap_or(1) as u32;
        let per = fields.require("per", |node| node.one_of(&PERIODS)).flatten();
        let each = fields.read("each", |node| counted_choice(node, choices));
        let mut because = fields.prose("because");
        if because.is_empty() {
            because = limit_wording(uses, per);
        }
        let reason = Reason::fixed(&because, self.rule_ids(&mut fields), node.span);
        fields.finish();
        Limit { uses, per, each, reason }
    }

    /// Reads `captures`: true, false, or a selector that may mention the choices by their `names`.
    fn capture(&self, node: &Node, choices: &[Choice], names: &[String]) -> Result<Capture> {
        let capture = match node.flag() {
            Ok(false) => return Ok(Capture::Nothing),
            Ok(true) => Capture::LastCell,
            Err(_) => Capture::Fitting(Box::new(self.selector(node, names)?)),
        };
        require_picks(choices, &[Pick::Cell], "a cell")?;
        Ok(capture)
    }

    fn placed_card(&self, node: &Node, choices: &[Choice]) -> Result<CardId> {
        let name = node.word()?.text;
        require_picks(choices, &[Pick::Cell], "a cell")?;
        self.lookup(node.span).any_card(&name)
    }

    pub(super) fn enclosing_trait(&self, section: &Definition) -> Option<TraitId> {
        let name = section.within.as_ref()?;
        self.lookup(name.span).trait_id(&name.text).ok()
    }

    /// Adds `pass` to every window that need not be answered.
    fn add_pass(&mut self) {
        let id = ActionId::new(self.rules.names.actions.add("(pass)", PackId(0), "", Span::BUILT_IN));
        let player = Gap { position: 0, optional: false };
        self.rules.actions.push(Action {
            id,
            purchases: vec![],
            about: About::built_in("pass", "Decline the open window."),
            conditions: vec![],
            costs: vec![],
            limit: None,
            rank: 0,
            choices: vec![],
            captures: Capture::Nothing,
            places: None,
            moves: false,
            turns: false,
            run: None,
            ends_phase: false,
            says: Template(vec![(String::new(), Some(player)), (" passes".to_owned(), None)]),
            afterwards: None,
            passes: true,
            of_trait: None,
        });
        for window in &mut self.rules.windows {
            if !window.must_answer {
                window.actions.push(id);
            }
        }
    }
}

/// Reads a limit's `each`, giving the position of the choice that it names.
fn counted_choice(node: &Node, choices: &[Choice]) -> Result<usize> {
    let positions: Vec<(&str, usize)> =
        choices.iter().enumerate().map(|(position, choice)| (choice.name.as_str(), position)).collect();
    let position = node.one_of(&positions)?;
    let choice = &choices[position];
    if choice.is_many() || !matches!(choice.sieve.pick, Pick::Token | Pick::Card | Pick::Player) {
        let message = "uses are counted for each token, card or player, and this choice is not one of those";
        return Err(Problem::new(message));
    }
    Ok(position)
}

fn limit_wording(uses: u32, per: Option<Period>) -> String {
    let period = PERIODS.iter().find(|(_, period)| *period == per).map_or("game", |&(name, _)| name);
    let times = if uses == 1 { "once".to_owned() } else { format!("{uses} times") };
    format!("it can be used only {times} a {period}")
}

fn moves(node: &Node, choices: &[Choice]) -> Result<bool> {
    let moves = node.flag()?;
    if moves {
        require_picks(choices, &[Pick::Token, Pick::Cell], "a token and a cell")?;
    }
    Ok(moves)
}

fn turns(node: &Node, choices: &[Choice]) -> Result<bool> {
    let turns = node.flag()?;
    if turns {
        require_picks(choices, &[Pick::Token, Pick::Direction], "a token and a direction")?;
    }
    Ok(turns)
}

/// Checks that an action chooses a single thing of each of these sorts. `wording` names them.
fn require_picks(choices: &[Choice], picks: &[Pick], wording: &str) -> Result<()> {
    for &pick in picks {
        if !choices.iter().any(|choice| choice.sieve.pick == pick && !choice.is_many()) {
            return Err(Problem::new(format!("this needs the action to choose {wording}")));
        }
    }
    Ok(())
}
