//! Reads `afterwards`, of an action or of the whole game.

use super::conditions::InScope;
use crate::pack::loader::Loader;
use crate::pack::model::{
    Action, AfterCondition, AfterTest, Afterwards, Capture, Count, HookBody, Pick, Topic, built_in,
};
use crate::pack::rules::Rules;
use crate::pack::source::{Fields, Node};
use crate::pack::words::printable;
use crate::state::FunctionId;
use crate::text::{Problem, Result};

impl Loader<'_> {
    /// An action's own conditions, which may use its choices by their `names`.
    pub(super) fn afterwards(
        &mut self,
        action: &mut Fields<'_>,
        names: &[String],
    ) -> Option<Box<Afterwards>> {
        let conditions = action.each("afterwards", |node| self.after_condition(node, names));
        if conditions.is_empty() {
            return None;
        }
        Some(Box::new(Afterwards { conditions, plain_move_scripts: None }))
    }

    /// Adds the game's conditions to every action. The actions, traits and standing rules have been read.
    pub fn read_afterwards(&mut self, game: &mut Fields<'_>) {
        let for_all = game.each("afterwards", |node| self.after_condition(node, &[]));
        let mut actions = std::mem::take(&mut self.rules.actions);
        for action in &mut actions {
            if !for_all.is_empty() && !action.passes {
                action.afterwards.get_or_insert_default().conditions.extend_from_slice(&for_all);
            }
            let Some(mut afterwards) = action.afterwards.take() else { continue };
            if let Some(last) = action.choices.last()
                && !matches!(last.count, Count::One)
            {
                let message = format!(
                    "`afterwards` cannot judge this action, whose last choice `{}` takes several",
                    last.name
                );
                let problem = Problem::new(message).at(action.about.span);
                self.mistakes.add(problem.hint("choose them one by one, or judge them with `count.groups`"));
            }
            if is_plain_move(action) && afterwards.conditions.iter().all(forbids_a_threat) {
                afterwards.plain_move_scripts = scripts_set_off(&self.rules, action);
            }
            action.afterwards = Some(afterwards);
        }
        self.rules.actions = actions;
    }

    fn after_condition(&mut self, node: &Node, given: &[String]) -> Result<AfterCondition> {
        node.entries()?;
        let mut fields = Fields::of(node, "a condition", self.mistakes);
        let scope = InScope { given, candidate: None };
        let mut tests: Vec<(&str, &Node)> = Vec::new();
        for key in ["none", "some", "if"] {
            if let Some(test) = fields.node(key) {
                tests.push((key, test));
            }
        }
        let first_text = tests.first().and_then(|(_, test)| test.text().ok());
        let written = first_text.map(|text| printable(&text.text)).unwrap_or_default();
        let default_wording = match tests.first() {
            Some(("none", _)) => format!("it would leave `{written}`"),
            Some(("some", _)) => format!("it would leave no `{written}`"),
            _ => format!("afterwards it would fail `{written}`"),
        };
        let reason = self.reason(&mut fields, scope, default_wording);
        fields.finish();
        let test = match tests[..] {
            [("none", test)] => AfterTest::Absent(Box::new(self.choice_selector(test, given)?)),
            [("some", test)] => AfterTest::Present(Box::new(self.choice_selector(test, given)?)),
            [(_, test)] => AfterTest::If(self.snippet(test, &scope.parameters())?),
            _ => return Err(Problem::new("a condition here has exactly one of none, some or if")),
        };
        Ok(AfterCondition { test, reason, knows_choices: !given.is_empty() })
    }
}

/// Whether an action's data does no more than move a token to a cell, and perhaps take what is there.
fn is_plain_move(action: &Action) -> bool {
    let [token, cell] = &action.choices[..] else { return false };
    action.moves
        && token.sieve.pick == Pick::Token
        && cell.sieve.pick == Pick::Cell
        && action.places.is_none()
        && !matches!(action.captures, Capture::Fitting(_))
        && action.costs.is_empty()
        && token.costs.is_empty()
        && cell.costs.is_empty()
}

fn forbids_a_threat(condition: &AfterCondition) -> bool {
    matches!(&condition.test, AfterTest::Absent(selector) if selector.is_threat())
}

/// Every script that a plain move could run. `None` if a standing rule might follow from it.
fn scripts_set_off(rules: &Rules, action: &Action) -> Option<Vec<FunctionId>> {
    if !rules.standing.is_empty() {
        return None;
    }
    let mut scripts: Vec<FunctionId> = action.run.into_iter().collect();
    for hook in rules.traits.iter().flat_map(|declared| &declared.hooks) {
        if let Topic::Before(event) | Topic::After(event) = hook.topic
            && (event == built_in::MOVED || event == built_in::DESTROYED)
            && let HookBody::Script(function) = hook.body
        {
            scripts.push(function);
        }
    }
    Some(scripts)
}
