//! Reads actions and queries.

use super::choices::*;
use super::gather::Definition;
use super::node::{Fields, Node};
use super::quantities::PERIODS;
use super::{About, Audience, Loader, Template, limits};
use crate::state::*;
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};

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

/// The names that a piece of script inside a choice can use: what is known so far, then `player`,
/// and where it judges one candidate, that candidate.
#[derive(Clone, Copy)]
struct Known<'a> {
    given: &'a [String],
    candidate: Option<&'a str>,
}

impl Known<'_> {
    fn before(self) -> Vec<String> {
        // A role called `player` stands in for the acting player.
        let actor = if self.given.iter().any(|name| name == "player") || self.candidate == Some("player") {
            "acting_player"
        } else {
            "player"
        };
        self.given.iter().cloned().chain([actor.to_owned()]).collect()
    }

    fn with_candidate(self) -> Vec<String> {
        self.before().into_iter().chain(self.candidate.map(str::to_owned)).collect()
    }
}

impl Loader<'_> {
    fn wording(&mut self, text: &Text, known: Known<'_>) -> Wording {
        match text.text.contains("${") {
            true => Wording::Script(self.wrap(text, &known.with_candidate(), "`", "`\n}")),
            false => {
                if let Some(name) =
                    known.with_candidate().iter().find(|name| text.text.contains(&format!("{{{name}}}")))
                {
                    self.mistakes.add(
                        Problem::new("a gap in a reason is script, and needs a `$`")
                            .at(text.span)
                            .hint(format!("write `${{{name}}}`")),
                    );
                }
                Wording::Fixed(super::printable(&text.text))
            }
        }
    }

    /// Reads `because` and `rule`.
    fn reason(&mut self, fields: &mut Fields<'_>, known: Known<'_>, otherwise: String) -> Reason {
        let text = fields
            .read("because", Node::text)
            .map_or(Wording::Fixed(otherwise), |text| self.wording(text, known));
        Reason { text, rules: self.rule_ids(fields), span: fields.span() }
    }

    fn condition(&mut self, node: &Node, known: Known<'_>) -> Result<Condition> {
        node.entries()?;
        let mut fields = Fields::of(node, "a condition", self.mistakes);
        let keys: &[&str] = if known.candidate.is_some() { &["is", "in", "if"] } else { &["if"] };
        let given: Vec<(&str, &Node)> =
            keys.iter().filter_map(|&key| Some((key, fields.node(key)?))).collect();
        let written = given
            .first()
            .and_then(|(_, node)| node.text().ok())
            .map_or(String::new(), |text| super::printable(&text.text));
        let reason = self.reason(&mut fields, known, format!("it fails `{written}`"));
        fields.finish();
        let test = match given[..] {
            [("is", node)] => Test::Is(self.selector(node, known.given)?),
            [("in", node)] => Test::In(self.snippet(node, &known.before())?),
            [(_, node)] => Test::If(self.snippet(node, &known.with_candidate())?),
            _ => {
                return Err(Problem::new(format!(
                    "a condition here has exactly one of {}",
                    crate::text::join(keys, "or")
                )));
            }
        };
        Ok(Condition { test, reason })
    }

    fn sieve(&mut self, fields: &mut Fields<'_>, known: Known<'_>, picked: Option<Pick>) -> Sieve {
        let pick = match picked {
            Some(pick) => fields.read("pick", |node| node.one_of(&PICKS)).unwrap_or(pick),
            None => fields.require("pick", |node| node.one_of(&PICKS)).unwrap_or(Pick::Cell),
        };
        let among = fields.read("among", |node| match pick {
            Pick::Token | Pick::Cell | Pick::Card => self.selector(node, known.given).map(Source::Selector),
            Pick::Formation => self.lookup(node.span).formation(&node.word()?.text).map(Source::Formation),
            Pick::Number => node
                .items()
                .iter()
                .map(|item| item.number().map(Value::Number))
                .collect::<Result<_>>()
                .map(Source::Listed),
            Pick::Word => node
                .items()
                .iter()
                .map(|item| Ok(Value::word(&normal(&super::printable(&item.word()?.text)))))
                .collect::<Result<_>>()
                .map(Source::Listed),
            Pick::Direction => {
                let shape = self.rules.board.shape();
                let ways = |item: &Node| match &*normal(&item.word()?.text) {
                    "sides" => Ok(shape.sides().to_vec()),
                    word => shape.direction(word).map(|way| vec![way]),
                };
                let ways = node.items().iter().map(ways).collect::<Result<Vec<_>>>()?;
                Ok(Source::Listed(ways.concat().into_iter().map(Value::Direction).collect()))
            }
            _ => Err(Problem::new("this kind of choice takes its candidates `from` a script")),
        });
        let from = fields.read("from", |node| match among {
            Some(_) => Err(Problem::new("a choice has `among` or `from`, not both")
                .hint("put one of them under `require`")),
            None => self.snippet(node, &known.before()).map(Source::Script),
        });
        let given = fields.node("among").or(fields.node("from")).is_some() || picked.is_some();
        if !given && matches!(pick, Pick::Word | Pick::Number | Pick::Formation) {
            self.mistakes.add(
                Problem::new("this choice needs `among` or `from` to say what its candidates are")
                    .at(fields.span()),
            );
        }
        let otherwise = match &among {
            Some(Source::Selector(selector)) => format!("it is not `{}`", selector.text),
            _ => "it is not among the choices".to_owned(),
        };
        Sieve {
            pick,
            source: among.or(from).unwrap_or(Source::Everything),
            reason: self.reason(fields, known, otherwise),
            conditions: fields.each("require", |node| self.condition(node, known)),
        }
    }

    pub(super) fn read_queries(&mut self, queries: &[Definition]) {
        for query in queries {
            let mut fields = Fields::of(&query.node, "a query", self.mistakes);
            let (roles, given) = self.roles(&mut fields);
            let candidate =
                self.script_name(&fields.read("candidate", Node::word).unwrap_or_else(|| query.id.clone()));
            let query = Query {
                about: self.about(&mut fields, &query.id),
                roles,
                sieve: self.sieve(&mut fields, Known { given: &given, candidate: Some(&candidate) }, None),
                widened: Audience::default(),
                restricted: Audience::default(),
                forbidden: Audience::default(),
            };
            fields.finish();
            self.rules.queries.push(query);
        }
    }

    fn amount(&mut self, node: &Node, parameters: &[String]) -> Result<Amount> {
        node.number().map(Amount::Fixed).or_else(|_| self.snippet(node, parameters).map(Amount::Script))
    }

    /// Reads `cost`, a table of player counters and what each pays, with an optional `rule`.
    fn costs(&mut self, outer: &mut Fields<'_>, known: Known<'_>) -> Vec<Cost> {
        let Some(node) = outer.node("cost") else { return vec![] };
        let mut fields = Fields::of(node, "a cost", self.mistakes);
        let reason = Reason::fixed("", self.rule_ids(&mut fields), node.span);
        let mut costs = Vec::new();
        for (key, node) in fields.rest() {
            let Some(counter) = self.rules.counter(Scope::Player, &key.text) else {
                fields.reject(key, self.rules.names.counters[Scope::Player as usize].iter());
                continue;
            };
            let amount = self.amount(node, &known.with_candidate());
            costs.extend(self.mistakes.ok(amount).map(|amount| Cost {
                counter,
                amount,
                reason: reason.clone(),
            }));
        }
        costs
    }

    /// Reads `query = "target(attacker)"`.
    fn query_call(&self, node: &Node, given: &[String]) -> Result<(QueryId, Vec<usize>)> {
        let text = node.text()?;
        let (name, arguments) =
            text.text.trim().trim_end_matches(')').split_once('(').unwrap_or((&text.text, ""));
        let query = QueryId::new(self.find(&self.rules.names.queries, &text.slice(name.trim()))?);
        let known = Known { given, candidate: None }.before();
        let position = |word: &str| {
            known.iter().position(|name| *name == normal(word)).ok_or_else(|| {
                Problem::new(format!("`{word}` is not an earlier choice"))
                    .at(text.slice(word).span)
                    .hint(did_you_mean(word, &known))
            })
        };
        let positions: Vec<usize> = arguments
            .split(',')
            .map(str::trim)
            .filter(|word| !word.is_empty())
            .map(position)
            .collect::<Result<_>>()?;
        let roles: Vec<&str> =
            self.rules[query].roles.iter().map(|role| self.rules.names.roles.name(role.index())).collect();
        if positions.len() != roles.len() {
            return Err(Problem::new(format!(
                "this query is asked as `{}({})`",
                name.trim(),
                roles.join(", ")
            )));
        }
        Ok((query, positions))
    }

    fn choice(&mut self, node: &Node, given: &[String]) -> Result<Choice> {
        node.entries()?;
        let mut fields = Fields::of(node, "a choice", self.mistakes);
        let name = fields
            .require("name", Node::word)
            .map_or_else(|| format!("choice{}", given.len()), |name| self.script_name(&name));
        if given.contains(&name) {
            return Err(Problem::new(format!("this action already has a choice called `{name}`")));
        }
        let known = Known { given, candidate: Some(&name) };
        let query = fields.read("query", |node| self.query_call(node, given));
        let asked = query
            .as_ref()
            .map(|(query, _)| self.rules[*query].sieve.pick)
            .or(node.get("query").map(|_| Pick::Token));
        let sieve = self.sieve(&mut fields, known, asked);
        if query.is_some() && asked != Some(sieve.pick) {
            self.mistakes.add(
                Problem::new("this choice picks one kind of thing and its query another")
                    .at(node.span)
                    .hint("leave `pick` out"),
            );
        }
        let mistakes = self.mistakes;
        let count = fields.read("count", |node| {
            if node.word().is_ok_and(|word| word.text == "any") {
                return Ok(Count::Free);
            }
            let otherwise = "those are not a group that can be chosen".to_owned();
            let Ok(_) = node.entries() else {
                let count = node.number_in(1..=1000)?;
                return Ok(Count::Group(
                    Amount::Fixed(count),
                    Reason::fixed(
                        &format!("it takes exactly {count}"),
                        sieve.reason.rules.clone(),
                        node.span,
                    ),
                ));
            };
            let mut fields = Fields::of(node, "a count", mistakes);
            let groups = fields.require("groups", |node| self.amount(node, &known.with_candidate()));
            let reason = self.reason(&mut fields, known, otherwise);
            fields.finish();
            Ok(Count::Group(groups.unwrap_or(Amount::Fixed(1)), reason))
        });
        let keyword = fields.read("keyword", Node::word).map(|word| normal(&word.text).into_owned());
        let mut choice = Choice {
            has_twins: false,
            optional: fields.flag("optional") || keyword.is_some() || matches!(count, Some(Count::Free)),
            keyword,
            count: count.unwrap_or(Count::One),
            costs: self.costs(&mut fields, known),
            advice: fields
                .read("advice", Node::text)
                .map(|text| self.wrap(text, &known.with_candidate(), "`", "`\n}")),
            sieve,
            query,
            name: name.clone(),
        };
        fields.finish();
        choice.has_twins = choice.sieve.pick == Pick::Timer || choice.is_from_a_pile();
        if let Some(cost) = choice.costs.first().filter(|_| !matches!(choice.count, Count::One)) {
            self.mistakes.add(
                Problem::new("a choice of several has no cost of its own")
                    .at(cost.reason.span)
                    .hint("put the cost on the action, or on another choice"),
            );
        }
        Ok(choice)
    }

    fn limit(&mut self, node: &Node, choices: &[Choice]) -> Limit {
        let mut fields = Fields::of(node, "a limit", self.mistakes);
        let uses = fields.read("uses", |node| node.number_in(1..=1_000_000)).unwrap_or(1) as u32;
        let per = fields.require("per", |node| node.one_of(&PERIODS)).flatten();
        let positions: Vec<(&str, usize)> = choices.iter().map(|choice| &*choice.name).zip(0..).collect();
        let each = fields.read("each", |node| match node.one_of(&positions)? {
            at if matches!(choices[at].sieve.pick, Pick::Token | Pick::Card | Pick::Player)
                && !choices[at].is_many() =>
            {
                Ok(at)
            }
            _ => Err(Problem::new(
                "uses are counted for each token, card or player, and this choice is not one of those",
            )),
        });
        let period = PERIODS.iter().find(|(_, period)| *period == per).map_or("game", |(name, _)| name);
        let times = if uses == 1 { "once".to_owned() } else { format!("{uses} times") };
        let because = Some(fields.prose("because"))
            .filter(|text| !text.is_empty())
            .unwrap_or(format!("it can be used only {times} a {period}"));
        let limit =
            Limit { uses, per, each, reason: Reason::fixed(&because, self.rule_ids(&mut fields), node.span) };
        fields.finish();
        limit
    }

    fn action(&mut self, definition: &Definition, id: ActionId) -> Action {
        let mut fields = Fields::of(&definition.node, "an action", self.mistakes);
        let mut about = self.about(&mut fields, &definition.id);
        about.name = normal(&about.name).into_owned();
        if let Some(never) = fields.node("when").filter(|node| node.items().is_empty()) {
            self.mistakes.add(
                Problem::new("this action could never be played")
                    .at(never.span)
                    .hint("name a phase or window, or leave `when` out for every phase"),
            );
        }
        if fields.node("when").is_none() {
            self.rules.phases.iter_mut().for_each(|phase| phase.actions.push(id));
        }
        fields.each("when", |node| {
            let (name, names) = (node.word()?.text, &self.rules.names);
            match (names.phases.get(&name), names.windows.lookup(&name, Some(definition.pack))?) {
                (Some(phase), _) => self.rules.phases[phase].actions.push(id),
                (_, Some(window)) => self.rules.windows[window].actions.push(id),
                _ => {
                    let hint = did_you_mean(&name, names.phases.iter().chain(names.windows.iter()));
                    return Err(Problem::new(format!("there is no phase or window `{name}`")).hint(hint));
                }
            }
            Ok(())
        });
        let mut names: Vec<String> = Vec::new();
        let choices = fields.each("choices", |node| {
            if names.len() == limits::CHOICES {
                return Err(Problem::new(format!("an action has at most {} choices", limits::CHOICES)));
            }
            self.choice(node, &names).inspect(|choice| names.push(choice.name.clone()))
        });
        let plain: Vec<&Choice> = choices.iter().filter(|choice| choice.keyword.is_none()).collect();
        if let Some(pair) =
            plain.windows(2).find(|pair| pair[0].is_many() || pair[0].optional && !pair[1].optional)
        {
            let problem = Problem::new(format!(
                "there would be no telling where `{}` ends and `{}` begins",
                pair[0].name, pair[1].name
            ));
            self.mistakes.add(problem.at(about.span).hint("put it last, or give one of them a `keyword`"));
        }
        if let Some(pair) = choices.windows(2).find(|pair| matches!(pair[0].count, Count::Group(..))) {
            let problem =
                Problem::new(format!("`{}` takes several, so it must be the last choice", pair[0].name));
            self.mistakes.add(problem.at(about.span));
        }
        let (start, all) =
            (Known { given: &[], candidate: None }, Known { given: &names, candidate: None }.before());
        let picks = |pick: Pick| choices.iter().any(|choice| choice.sieve.pick == pick && !choice.is_many());
        let needs = |met: bool, what: &str| {
            if met { Ok(()) } else { Err(Problem::new(format!("this needs the action to choose {what}"))) }
        };
        let action = Action {
            conditions: fields.each("require", |node| self.condition(node, start)),
            costs: self.costs(&mut fields, start),
            limit: fields.node("limit").map(|node| self.limit(node, &choices)),
            rank: fields.read("rank", Node::number).unwrap_or(0),
            captures: fields
                .read("captures", |node| {
                    let capture = match node.flag() {
                        Ok(false) => return Ok(Capture::Nothing),
                        Ok(true) => Capture::LastCell,
                        Err(_) => Capture::Fitting(self.selector(node, &names)?),
                    };
                    needs(picks(Pick::Cell), "a cell").map(|()| capture)
                })
                .unwrap_or(Capture::Nothing),
            places: fields.read("places", |node| {
                needs(picks(Pick::Cell), "a cell").and(self.lookup(node.span).any_card(&node.word()?.text))
            }),
            moves: fields
                .read("moves", |node| {
                    node.flag().and_then(|on| {
                        needs(!on || picks(Pick::Token) && picks(Pick::Cell), "a token and a cell")
                            .map(|()| on)
                    })
                })
                .unwrap_or(false),
            turns: fields
                .read("turns", |node| {
                    node.flag().and_then(|on| {
                        needs(!on || picks(Pick::Token) && picks(Pick::Direction), "a token and a direction")
                            .map(|()| on)
                    })
                })
                .unwrap_or(false),
            run: fields.read("run", |node| self.snippet(node, &all)),
            ends_phase: fields.flag("ends_phase"),
            says: fields.read("says", |node| Template::parse(node.text()?, &all)).unwrap_or_default(),
            passes: false,
            of_trait: definition
                .within
                .as_ref()
                .and_then(|name| self.lookup(name.span).trait_id(&name.text).ok()),
            about,
            choices,
        };
        fields.finish();
        action
    }

    pub(super) fn read_actions(&mut self, actions: &[Definition]) {
        for (index, definition) in actions.iter().enumerate() {
            let action = self.action(definition, ActionId::new(index));
            self.rules.actions.push(action);
        }
        if self.rules.windows.iter().all(|window| window.must_answer) {
            return;
        }
        let pass =
            ActionId::new(self.rules.names.actions.add("(pass)", Default::default(), "", Span::BUILT_IN));
        self.rules.actions.push(Action {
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
            says: Template(vec![
                (String::new(), Some(super::Gap { position: 0, optional: false })),
                (" passes".to_owned(), None),
            ]),
            passes: true,
            of_trait: None,
        });
        self.rules
            .windows
            .iter_mut()
            .filter(|window| !window.must_answer)
            .for_each(|window| window.actions.push(pass));
    }
}
