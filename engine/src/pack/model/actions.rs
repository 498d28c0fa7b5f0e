//! What an action is: staged choices, and the conditions and queries that narrow them.

use super::about::{About, Reason};
use super::afterwards::Afterwards;
use super::audience::Audience;
use super::template::Template;
use crate::formation::Selector;
use crate::state::{
    ActionId, CardId, CounterId, FormationId, FunctionId, Period, QueryId, RoleId, StatId, TraitId, Value,
};

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "there are few, and they are read far more than moved")]
pub enum Test {
    /// The candidate fits a selector.
    Is(Selector),
    /// The candidate is in the set that a script gives. One call decides for all candidates.
    In(FunctionId),
    /// A script says yes to the candidate.
    If(FunctionId),
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Test,
    pub reason: Reason,
}

/// What a choice is a choice of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    Token,
    Cell,
    Card,
    Player,
    Timer,
    Direction,
    Word,
    Number,
    Formation,
}

/// Where a choice's candidates start from.
#[derive(Clone, Debug)]
pub enum Source {
    /// Everything of the kind picked: for tokens, all that are in play.
    Everything,
    Selector(Box<Selector>),
    Listed(Vec<Value>),
    Formation(FormationId),
    Script(FunctionId),
}

/// A set of candidates and the conditions that narrow it, in order.
#[derive(Clone, Debug)]
pub struct Sieve {
    pub pick: Pick,
    pub source: Source,
    /// Why something outside the source is refused.
    pub reason: Reason,
    pub conditions: Vec<Condition>,
}

/// A question that actions share, such as whom a unit may target, and that traits have a say in.
#[derive(Clone, Debug)]
pub struct Query {
    pub about: About,
    pub roles: Vec<RoleId>,
    pub sieve: Sieve,
    pub widened: Audience,
    pub restricted: Audience,
    pub forbidden: Audience,
}

/// How many of its candidates a choice takes.
#[derive(Clone, Debug)]
pub enum Count {
    One,
    /// Any of the groups that a script makes of the candidates, or any `n` of them.
    Group(Amount, Reason),
    /// As many as are typed, in order. Such a choice is optional and never listed.
    Free,
}

#[derive(Clone, Debug)]
pub enum Amount {
    Fixed(i64),
    Script(FunctionId),
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub counter: CounterId,
    pub amount: Amount,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub struct Choice {
    pub name: String,
    pub sieve: Sieve,
    /// A query to ask, with the positions of the earlier choices that fill its roles.
    pub query: Option<(QueryId, Vec<usize>)>,
    pub count: Count,
    /// If it is left out, the first candidate that lets the action be finished is taken.
    pub optional: bool,
    /// The word typed before it, anywhere after the choices that have none.
    pub keyword: Option<String>,
    pub costs: Vec<Cost>,
    /// Whether it may have candidates that words cannot tell apart.
    pub(crate) may_have_duplicates: bool,
    /// Added to any refusal once this choice is known.
    pub advice: Option<FunctionId>,
    /// What a table asks. Gaps are the earlier choices.
    pub asks: Option<Template>,
}

impl Choice {
    /// Whether it picks a token from one pile, where a card's name is enough to say which.
    #[inline]
    pub fn is_from_a_pile(&self) -> bool {
        match (&self.sieve.source, &self.count) {
            (Source::Selector(selector), Count::One) => selector.is_of_one_pile(),
            _ => false,
        }
    }

    pub fn has_cost(&self, counter: CounterId) -> bool {
        self.costs.iter().any(|cost| cost.counter == counter)
    }

    /// Whether it is typed as several words.
    pub fn is_many(&self) -> bool {
        self.sieve.pick == Pick::Formation || !matches!(self.count, Count::One)
    }

    /// How it is typed, such as `[by BUILDER]`.
    fn usage(&self) -> String {
        let mut usage = self.name.to_uppercase();
        if self.is_many() {
            usage.push_str("...");
        }
        if let Some(keyword) = &self.keyword {
            usage = format!("{keyword} {usage}");
        }
        if self.optional { format!("[{usage}]") } else { usage }
    }
}

#[derive(Clone, Debug)]
pub struct Limit {
    pub uses: u32,
    /// `None` for the whole game.
    pub per: Option<Period>,
    /// The choice whose token or card has its own count; otherwise each player has.
    pub each: Option<usize>,
    pub reason: Reason,
}

/// What an action destroys before anything else.
#[derive(Clone, Debug)]
pub enum Capture {
    Nothing,
    /// What stands on the last cell chosen.
    LastCell,
    Fitting(Box<Selector>),
}

#[derive(Clone, Debug)]
pub struct Action {
    pub id: ActionId,
    /// One for each counter that it costs and whose price some trait modifies.
    pub purchases: Vec<Purchase>,
    /// `about.name` is the word that it is typed with, which several actions may share.
    pub about: About,
    pub conditions: Vec<Condition>,
    pub costs: Vec<Cost>,
    pub limit: Option<Limit>,
    /// An action that can be played rules out all of a lower rank.
    pub rank: i64,
    pub choices: Vec<Choice>,
    /// What must hold of the position that it leaves.
    pub afterwards: Option<Box<Afterwards>>,
    pub captures: Capture,
    /// A card to place on the last cell chosen.
    pub places: Option<CardId>,
    /// Whether the first token chosen moves to the last cell chosen.
    pub moves: bool,
    /// Whether the first token chosen turns to face the last direction chosen.
    pub turns: bool,
    pub run: Option<FunctionId>,
    pub ends_phase: bool,
    /// Gaps are the choices, then `player`.
    pub says: Template,
    /// The trait in whose table it is written.
    pub(crate) of_trait: Option<TraitId>,
    /// It is the engine's own `pass`.
    pub passes: bool,
}

impl Action {
    /// Whether it only closes the phase or declines a window.
    pub fn is_idle(&self) -> bool {
        self.passes || (self.ends_phase && self.choices.is_empty())
    }

    /// Whether it is one of the game's own, rather than written in a card or trait.
    pub fn is_general(&self) -> bool {
        self.of_trait.is_none()
    }

    /// The trait, or the card's own trait, that it is written in.
    pub fn written_in(&self) -> Option<TraitId> {
        self.of_trait
    }

    /// Its own costs, and then those of its choices.
    #[inline]
    pub fn all_costs(&self) -> impl Iterator<Item = &Cost> {
        self.costs.iter().chain(self.choices.iter().flat_map(|choice| &choice.costs))
    }

    /// The choice of what it buys with a counter: the first of a card or token that has such a cost, or
    /// else the first of a card or token at all.
    pub fn bought_choice(&self, counter: CounterId) -> Option<usize> {
        let is_a_thing =
            |choice: &Choice| !choice.is_many() && matches!(choice.sieve.pick, Pick::Token | Pick::Card);
        let costed = self.choices.iter().position(|choice| is_a_thing(choice) && choice.has_cost(counter));
        costed.or_else(|| self.choices.iter().position(is_a_thing))
    }

    /// How it is typed, such as `build CARD CELL [by BUILDER]`.
    pub fn usage(&self) -> String {
        let mut usage = self.about.name.clone();
        for choice in self.choice_usages() {
            usage.push(' ');
            usage.push_str(&choice);
        }
        usage
    }

    /// How each choice is typed, in the order of typing.
    pub fn choice_usages(&self) -> Vec<String> {
        let positional = self.choices.iter().filter(|choice| choice.keyword.is_none());
        let with_keyword = self.choices.iter().filter(|choice| choice.keyword.is_some());
        positional.chain(with_keyword).map(Choice::usage).collect()
    }
}

/// What an action buys with one counter.
#[derive(Clone, Copy, Debug)]
pub struct Purchase {
    pub counter: CounterId,
    /// What traits modify to change the price.
    pub stat: StatId,
    /// The choice of the card or token that is bought, if there is one.
    pub position: Option<usize>,
}
