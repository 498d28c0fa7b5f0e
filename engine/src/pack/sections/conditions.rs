//! Reads what choices and queries have in common: where candidates come from, the conditions that narrow
//! them, and the reasons given for refusing one.

use crate::pack::loader::Loader;
use crate::pack::model::{Condition, Pick, Reason, Sieve, Source, Test, Wording};
use crate::pack::source::{Fields, Node};
use crate::pack::words::printable;
use crate::state::Value;
use crate::text::{Problem, Result, Text, join, normal};

const PICKS: [(&str, Pick); 9] = [
    ("token", Pick::Token),
    ("cell", Pick::Cell),
    ("card", Pick::Card),
    ("player", Pick::Player),
    ("timer", Pick::Timer),
    ("direction", Pick::Direction),
    ("word", Pick::Word),
    ("number", Pick::Number),
    ("formation", Pick::Formation),
];

/// The names that a piece of script in an action or a query can use.
#[derive(Clone, Copy)]
pub struct InScope<'a> {
    /// The earlier choices, or the query's roles.
    pub given: &'a [String],
    /// The name of the candidate, where the script judges one.
    pub candidate: Option<&'a str>,
}

impl InScope<'_> {
    /// What is given, and then the acting player.
    pub fn parameters(self) -> Vec<String> {
        // A role called `player` takes that name from the acting player.
        let is_taken = self.given.iter().any(|name| name == "player") || self.candidate == Some("player");
        let actor = if is_taken { "acting_player" } else { "player" };
        let mut parameters = self.given.to_vec();
        parameters.push(actor.to_owned());
        parameters
    }

    /// The same, and then the candidate if there is one.
    pub fn parameters_with_candidate(self) -> Vec<String> {
        let mut parameters = self.parameters();
        if let Some(candidate) = self.candidate {
            parameters.push(candidate.to_owned());
        }
        parameters
    }
}

impl Loader<'_> {
    /// Reads `because` and `rule`. `default` is the wording if there is no `because`.
    pub(super) fn reason(&mut self, fields: &mut Fields<'_>, scope: InScope<'_>, default: String) -> Reason {
        let text = match fields.read("because", Node::text) {
            Some(text) => self.wording(text, scope),
            None => Wording::Fixed(default),
        };
        Reason { text, rules: self.rule_ids(fields), span: fields.span() }
    }

    fn wording(&mut self, text: &Text, scope: InScope<'_>) -> Wording {
        let parameters = scope.parameters_with_candidate();
        if text.text.contains("${") {
            return Wording::Script(self.interpolation(text, &parameters));
        }
        if let Some(name) = parameters.iter().find(|name| text.text.contains(&format!("{{{name}}}"))) {
            let problem = Problem::new("a gap in a reason is script, and needs a `$`").at(text.span);
            self.mistakes.add(problem.hint(format!("write `${{{name}}}`")));
        }
        Wording::Fixed(printable(&text.text))
    }

    /// One item of `require`.
    pub(super) fn condition(&mut self, node: &Node, scope: InScope<'_>) -> Result<Condition> {
        node.entries()?;
        let mut fields = Fields::of(node, "a condition", self.mistakes);
        let keys: &[&str] = if scope.candidate.is_some() { &["is", "in", "if"] } else { &["if"] };
        let mut tests: Vec<(&str, &Node)> = Vec::new();
        for &key in keys {
            if let Some(test) = fields.node(key) {
                tests.push((key, test));
            }
        }
        let first_text = tests.first().and_then(|(_, test)| test.text().ok());
        let written = first_text.map(|text| printable(&text.text)).unwrap_or_default();
        let reason = self.reason(&mut fields, scope, format!("it fails `{written}`"));
        fields.finish();
        let test = match tests[..] {
            [("is", test)] => Test::Is(self.choice_selector(test, scope.given)?),
            [("in", test)] => Test::In(self.snippet(test, &scope.parameters())?),
            [(_, test)] => Test::If(self.snippet(test, &scope.parameters_with_candidate())?),
            _ => {
                let message = format!("a condition here has exactly one of {}", join(keys, "or"));
                return Err(Problem::new(message));
            }
        };
        Ok(Condition { test, reason })
    }

    /// `query_pick` is what the choice's query picks, if it asks one. The query then supplies candidates.
    pub(super) fn sieve(
        &mut self,
        fields: &mut Fields<'_>,
        scope: InScope<'_>,
        query_pick: Option<Pick>,
    ) -> Sieve {
        let pick = match query_pick {
            Some(pick) => fields.read("pick", |node| node.one_of(&PICKS)).unwrap_or(pick),
            None => fields.require("pick", |node| node.one_of(&PICKS)).unwrap_or(Pick::Cell),
        };
        let among = fields.read("among", |node| self.among(node, pick, scope));
        let from = fields.read("from", |node| {
            if among.is_some() {
                let problem = Problem::new("a choice has `among` or `from`, not both");
                return Err(problem.hint("put one of them under `require`"));
            }
            self.snippet(node, &scope.parameters()).map(Source::Script)
        });
        let has_among = fields.node("among").is_some();
        let has_from = fields.node("from").is_some();
        let has_source = has_among || has_from || query_pick.is_some();
        if !has_source && matches!(pick, Pick::Word | Pick::Number | Pick::Formation) {
            let problem = Problem::new("this choice needs `among` or `from` to say what its candidates are");
            self.mistakes.add(problem.at(fields.span()));
        }
        let default_wording = match &among {
            Some(Source::Selector(selector)) => format!("it is not `{}`", selector.text),
            _ => "it is not among the choices".to_owned(),
        };
        Sieve {
            pick,
            source: among.or(from).unwrap_or(Source::Everything),
            reason: self.reason(fields, scope, default_wording),
            conditions: fields.each("require", |node| self.condition(node, scope)),
        }
    }

    /// Reads `among`, whose form depends on what is picked.
    fn among(&self, node: &Node, pick: Pick, scope: InScope<'_>) -> Result<Source> {
        match pick {
            Pick::Token | Pick::Cell | Pick::Card => {
                self.choice_selector(node, scope.given).map(|selector| Source::Selector(Box::new(selector)))
            }
            Pick::Formation => self.lookup(node.span).formation(&node.word()?.text).map(Source::Formation),
            Pick::Number => listed(node, |item| item.number().map(Value::Number)),
            Pick::Word => listed(node, |item| Ok(Value::word(&normal(&item.prose()?)))),
            Pick::Direction => self.listed_directions(node),
            Pick::Player | Pick::Timer => {
                Err(Problem::new("this kind of choice takes its candidates `from` a script"))
            }
        }
    }

    /// A list of directions, in which `sides` stands for all that cross a side of a cell.
    fn listed_directions(&self, node: &Node) -> Result<Source> {
        let shape = self.rules.board.shape();
        let mut directions = Vec::new();
        for item in node.items() {
            let written = item.word()?.text;
            let word = normal(&written);
            if word == "sides" {
                directions.extend_from_slice(shape.sides());
            } else {
                directions.push(shape.direction(&word)?);
            }
        }
        Ok(Source::Listed(directions.into_iter().map(Value::Direction).collect()))
    }
}

fn listed(node: &Node, read: impl Fn(&Node) -> Result<Value>) -> Result<Source> {
    let values = node.items().iter().map(read).collect::<Result<Vec<Value>>>()?;
    Ok(Source::Listed(values))
}
