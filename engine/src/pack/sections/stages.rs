//! Reads `[stages]`, and shares the phases out among them.

use crate::pack::loader::{Loader, Sharing};
use crate::pack::model::{About, StageRules, Stuck, Takers, TurnOrder, Until};
use crate::pack::source::{Data, Definition, Fields, Node};
use crate::state::{ActionId, CounterId, PhaseId, Scope};
use crate::text::{Problem, Result, Text, normal};

/// The flag that a token has during its own turn.
const ACTIVE: &str = "active";
const MOST_TURNS: i64 = 1_000;

const ORDERS: [(&str, TurnOrder); 3] =
    [("forward", TurnOrder::Forward), ("backward", TurnOrder::Backward), ("snake", TurnOrder::Snake)];

const ENDS: [(&str, Until); 3] = [
    ("all have passed", Until::AllHavePassed),
    ("all pass in a row", Until::AllPassInARow),
    ("nobody can act", Until::NobodyCanAct),
];

impl Loader<'_> {
    /// Those that happen once come first, wherever they are written.
    pub fn declare_stages(&mut self, mut stages: Vec<Definition>) -> Vec<Definition> {
        stages.sort_by_key(|stage| !stage.node.get("once").is_some_and(|once| once.flag().unwrap_or(false)));
        self.declare(|names| &mut names.stages, stages, Sharing::Global)
    }

    /// Puts `active` first among the token counters, if tokens have turns and the game has not used the name.
    pub fn add_active_counter(&mut self, stages: &[Definition], counters: &mut Vec<Definition>) {
        let Some(stage) = stages.iter().find(|stage| stage.node.get("tokens").is_some()) else { return };
        let names = &self.rules.names;
        let card_counters = &names.counters[Scope::Card as usize];
        let lists = [&names.stats, &names.tags, &names.cards, &names.zones, &names.traits, card_counters];
        if lists.iter().any(|list| list.get(ACTIVE).is_some())
            || counters.iter().any(|counter| normal(&counter.id.text) == ACTIVE)
        {
            return;
        }
        let span = stage.id.span;
        let text = |words: &str| Text { text: words.to_owned(), span };
        let entry = |key: &str, value: &str| (text(key), Node { span, data: Data::Text(text(value)) });
        let keys = vec![entry("type", "flag"), entry("resets", "turn"), entry("text", "It is its turn.")];
        let node = Node { span, data: Data::Table(keys) };
        counters.insert(0, Definition { id: text(ACTIVE), pack: stage.pack, node, within: None });
        self.rules.active_counter = Some(CounterId { scope: Scope::Token, index: 0 });
    }

    /// A game with no stage and no secret phase is left with no stages at all.
    pub fn read_stages(&mut self, definitions: &[Definition]) {
        if definitions.is_empty() && !self.rules.phases.iter().any(|phase| phase.is_secret) {
            return;
        }
        let mut unplaced: Vec<PhaseId> = (0..self.rules.phases.len()).map(PhaseId::new).collect();
        for definition in definitions {
            let stage = self.stage(definition, &mut unplaced);
            self.check_stage(&stage, &definition.node);
            self.add_stage(stage);
        }
        if self.rules.stages.iter().any(|stage| !stage.is_once) {
            for phase in unplaced {
                let name = self.rules.names.phases.name(phase.index());
                let problem = Problem::new(format!("the phase `{name}` is in no stage"))
                    .at(self.rules.names.phases.span(phase.index()))
                    .hint(format!("list it in a stage's `phases`, or add [stages.{name}]"));
                self.mistakes.add(problem);
            }
        } else if !unplaced.is_empty() {
            let round = self.plain_stage("round", About::built_in("Round", ""), unplaced);
            self.add_stage(round);
        } else if let Some(last) = definitions.last() {
            let problem = Problem::new("every stage happens once, so there is nothing to do in a round");
            self.mistakes.add(problem.at(last.id.span).hint("add a phase, or a stage without `once`"));
        }
    }

    /// Offers the engine's `pass` where a stage ends by passing, unless the game has its own there.
    pub fn offer_pass_in_stages(&mut self) {
        let rules = &mut self.rules;
        let Some(pass) = rules.actions.iter().position(|action| action.passes) else { return };
        for stage in rules.stages.iter().filter(|stage| stage.offers_pass()) {
            rules.actions[pass].about.text = "Decline the open window, or do nothing more.".to_owned();
            for phase in &stage.phases {
                let offered = &mut rules.phases[phase.index()].actions;
                let has_own = offered.iter().any(|id| rules.actions[id.index()].about.name == "pass");
                if !offered.is_empty() && !has_own {
                    offered.push(ActionId::new(pass));
                }
            }
        }
    }

    fn add_stage(&mut self, stage: StageRules) {
        let index = self.rules.stages.len();
        for id in &stage.phases {
            let phase = &mut self.rules.phases[id.index()];
            phase.stage = index;
            phase.has_only_named_actions |= stage.is_once;
            if stage.until.is_some() && phase.stuck.is_none() {
                phase.stuck = Some(Stuck::Skips);
            }
        }
        self.rules.stages.push(stage);
    }

    /// A stage of some phases, with every default.
    fn plain_stage(&self, id: &str, about: About, phases: Vec<PhaseId>) -> StageRules {
        let takers = if phases.is_empty() {
            Takers::Nobody
        } else if phases.iter().all(|&phase| self.rules[phase].simultaneous) {
            Takers::Everyone
        } else {
            Takers::Players
        };
        StageRules {
            id: normal(id).into_owned(),
            about,
            is_once: false,
            phases,
            takers,
            initiative: None,
            is_lowest_first: false,
            order: TurnOrder::Forward,
            turns: Some(1),
            until: None,
            opens: None,
            closes: None,
            before_turn: None,
            after_turn: None,
            runs: None,
        }
    }

    /// Its phases are taken out of `unplaced`.
    fn stage(&mut self, definition: &Definition, unplaced: &mut Vec<PhaseId>) -> StageRules {
        let id = &definition.id;
        let mut fields = Fields::of(&definition.node, "a stage", self.mistakes);
        let about = self.about(&mut fields, id);
        let mut phases = fields.each("phases", |node| self.place_phase(&node.word()?, unplaced));
        if definition.node.get("phases").is_none() && self.rules.names.phases.get(&id.text).is_some() {
            phases.extend(self.mistakes.ok(self.place_phase(id, unplaced)));
        }
        let mut stage = self.plain_stage(&id.text, about, phases);
        stage.is_once = fields.flag("once");
        if let Some(selector) = fields.read("tokens", |node| self.choice_selector(node, &[])) {
            stage.takers = Takers::Tokens(Box::new(selector));
        }
        let taker = [if definition.node.get("tokens").is_some() { "token" } else { "player" }.to_owned()];
        stage.initiative = fields.read("initiative", |node| self.snippet(node, &taker));
        stage.is_lowest_first = fields.flag("lowest_first");
        stage.order = fields.read("order", |node| node.one_of(&ORDERS)).unwrap_or(TurnOrder::Forward);
        stage.until = fields.read("until", |node| node.one_of(&ENDS));
        let turns = fields.read("turns", |node| self.turns_each(node));
        if turns.is_some() || stage.until.is_some() {
            stage.turns = turns;
        }
        stage.opens = fields.read("opens", |node| self.snippet(node, &[]));
        stage.closes = fields.read("closes", |node| self.snippet(node, &[]));
        stage.before_turn = fields.read("before_turn", |node| self.snippet(node, &taker));
        stage.after_turn = fields.read("after_turn", |node| self.snippet(node, &taker));
        stage.runs = fields.read("runs", |node| self.snippet(node, &["token".to_owned()]));
        fields.finish();
        stage
    }

    fn place_phase(&self, name: &Text, unplaced: &mut Vec<PhaseId>) -> Result<PhaseId> {
        let phase = PhaseId::new(self.find(&self.rules.names.phases, name)?);
        let Some(position) = unplaced.iter().position(|&other| other == phase) else {
            return Err(Problem::new(format!("the phase `{}` is in a stage already", name.text))
                .at(name.span)
                .hint("add another phase, and name both in the `when` of their actions"));
        };
        Ok(unplaced.remove(position))
    }

    fn turns_each(&self, node: &Node) -> Result<u32> {
        let turns = self.number_or_option(node)?;
        if !(1..=MOST_TURNS).contains(&turns) {
            return Err(Problem::new(format!("each has from 1 to {MOST_TURNS} turns, not {turns}")));
        }
        Ok(turns as u32)
    }

    /// Reports the keys that could have no effect in this stage. `node` is its section.
    fn check_stage(&self, stage: &StageRules, node: &Node) {
        let has = |key: &str| node.get(key).is_some();
        let refuse = |keys: &[&str], because: &str, hint: &str| {
            for &key in keys {
                if let Some(value) = node.get(key) {
                    let problem = Problem::new(format!("this stage cannot have `{key}`: {because}"));
                    self.mistakes.add(problem.at(value.span).hint(hint));
                }
            }
        };
        if !has("initiative") {
            refuse(&["lowest_first"], "it has no `initiative`", "use `order = \"backward\"`");
        }
        if has("tokens") {
            let hint =
                "for players who pick which token acts, leave `tokens` out and give an action a `limit`";
            refuse(&["until"], "its turns are tokens', and only players pass", hint);
        } else {
            refuse(&["runs"], "it has no `tokens`", "say which, as in `tokens = \"monster\"`");
        }
        let ordering = ["initiative", "order", "before_turn", "after_turn"];
        if matches!(stage.takers, Takers::Everyone) && !has("tokens") {
            refuse(&ordering, "all the players share its turns", "use `opens` and `closes`");
        }
        if stage.phases.iter().any(|&phase| self.rules[phase].simultaneous) {
            refuse(&["until"], "one of its phases is simultaneous", "give that phase a stage of its own");
        }
        if !stage.phases.is_empty() || has("runs") || !node.items_under("phases").is_empty() {
            return;
        }
        let hint = format!("list its `phases`, or add [phases.{}]", stage.id);
        if has("tokens") || !(has("opens") || has("closes")) {
            let problem = Problem::new(format!("the stage `{}` has no phases", stage.id));
            self.mistakes.add(problem.at(stage.about.span).hint(hint));
        } else {
            refuse(&ordering, "it has no phases", &hint);
            refuse(&["turns", "until"], "it has no phases", &hint);
        }
    }
}
