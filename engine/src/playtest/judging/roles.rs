//! What a game's stats, zones and actions are for, as far as a bot needs to know.

use crate::pack::{Action, Amount, Base, Pick, Rules, StatType};
use crate::state::{ActionId, CounterId, StatId, State, Value, ZoneId};
use crate::text::Span;

/// Training finds these out by experiment. Without it they are guessed from the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Roles {
    /// What it takes to destroy a token: the first of these that its card has.
    pub life: Vec<StatId>,
    /// What makes a token's attacks do more. A list gives a figure for each distance.
    pub harm: Option<StatId>,
    /// How far a token can attack, as a number or as a set of cells.
    pub range: Option<StatId>,
    pub speed: Option<StatId>,
    /// These four stand in for a stat that the game lacks, and are the measure of one that it has.
    pub usual_life: f32,
    pub usual_harm: f32,
    pub usual_range: f32,
    pub usual_speed: f32,
    /// The kinds of card whose tokens never move.
    pub fixed_kinds: Vec<usize>,
    /// The zones that nothing can enter, and the kinds of edge that nothing can cross.
    pub walls: Vec<ZoneId>,
    pub barriers: Vec<usize>,
    /// The actions that are never aimed at an enemy.
    pub peaceful_actions: Vec<ActionId>,
    /// How long a long game is: in rounds, or in seconds if it is played in real time.
    pub length: f32,
    /// Whether many games end at just that length, as they do under a limit.
    pub ends_on_time: bool,
}

impl Roles {
    /// Whether they come from training. Guessed ones take every action to be a possible attack.
    pub fn are_surveyed(&self) -> bool {
        !self.peaceful_actions.is_empty()
    }

    pub fn guessed(rules: &Rules) -> Roles {
        const ROUNDS: f32 = 12.0;
        const SECONDS: f32 = 600.0;
        let mut length = ROUNDS;
        if rules.is_real_time() {
            let clocks = rules.map.timers.iter().filter(|timer| timer.owner.is_none());
            length = clocks.map(|clock| clock.length.0).max().map_or(SECONDS, |ms| ms as f32 / 1000.0);
        }
        let life: Vec<StatId> = stat_ids(rules).filter(|&stat| wears_down(rules, stat)).collect();
        Roles {
            usual_life: usual_figure(rules, &life),
            life,
            harm: None,
            range: None,
            speed: None,
            usual_harm: 1.0,
            usual_range: 1.0,
            usual_speed: 2.0,
            fixed_kinds: Vec::new(),
            walls: Vec::new(),
            barriers: Vec::new(),
            peaceful_actions: Vec::new(),
            length,
            ends_on_time: false,
        }
    }

    /// 1 in the last round of a game that ends on time, and half as much in each round before.
    /// In real time, a tenth of the game counts as a round.
    pub fn finality(&self, rules: &Rules, state: &State) -> f32 {
        const TENTHS: f32 = 10.0;
        const FURTHEST: f32 = 5.0;
        let rounds_left = if rules.is_real_time() {
            TENTHS * (1.0 - state.now.0 as f32 / 1000.0 / self.length)
        } else {
            self.length - state.turn.round as f32
        };
        // An option may have lifted the limit.
        if !self.ends_on_time || !(0.0..FURTHEST).contains(&rounds_left) {
            return 0.0;
        }
        1.0 / (1 << rounds_left as u32) as f32
    }
}

pub fn stat_ids(rules: &Rules) -> impl Iterator<Item = StatId> + use<> {
    (0..rules.stats.len()).map(StatId::new)
}

/// Whether a stat is a quantity that lasts from one turn to the next.
pub fn is_lasting_quantity(rules: &Rules, id: StatId) -> bool {
    let stat = &rules[id];
    matches!(stat.kind, StatType::Number | StatType::Numbers)
        && !stat.is_price()
        && stat.less.is_none_or(|counter| rules[counter].resets.is_none())
}

/// Whether a stat is what is left of a total, and does not come back by itself.
pub fn wears_down(rules: &Rules, stat: StatId) -> bool {
    rules[stat].less.is_some() && is_lasting_quantity(rules, stat)
}

/// The middle one of the figures that cards give for some stats, or for the totals that those are left of.
pub fn usual_figure(rules: &Rules, stats: &[StatId]) -> f32 {
    let mut figures = Vec::new();
    for &stat in stats {
        let written = if let Some(Base::Stat(whole)) = rules[stat].default { whole } else { stat };
        for card in rules.card_ids() {
            if let Some((Base::Fixed(value), _)) = &rules[card].stats[written.index()] {
                figures.push(largest_number(value));
            }
        }
    }
    figures.sort_by(f32::total_cmp);
    figures.get(figures.len() / 2).map_or(1.0, |&middle| middle.max(1.0))
}

/// A number, or the largest of a list.
pub fn largest_number(value: &Value) -> f32 {
    match value {
        Value::Number(number) => *number as f32,
        Value::List(items) => items.iter().map(largest_number).fold(0.0, f32::max),
        _ => 0.0,
    }
}

/// Whether some source text has a name among its words.
fn mentions(rules: &Rules, span: Span, name: &str) -> bool {
    let text = rules.sources.files.get(span.file as usize).map_or("", |file| &file.text);
    let source = text.get(span.start as usize..span.end as usize).unwrap_or("");
    source.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
}

/// Whether the script of some way to win reads a counter.
pub fn bears_on_victory(rules: &Rules, counter: CounterId) -> bool {
    let mut scripts = rules.traits.iter().filter(|it| it.is_victory()).filter_map(|it| it.script);
    scripts.any(|script| mentions(rules, rules.scripts[script].source.span, rules.counter_name(counter)))
}

/// About what an action costs in a counter. `None` if none costs it, or if it bears on victory.
pub fn usual_price(rules: &Rules, counter: CounterId) -> Option<f32> {
    if bears_on_victory(rules, counter) {
        return None;
    }
    let mut prices = Vec::new();
    for action in &rules.actions {
        let of_choices = action.choices.iter().flat_map(|choice| &choice.costs);
        for cost in action.costs.iter().chain(of_choices).filter(|cost| cost.counter == counter) {
            prices.push(match cost.amount {
                Amount::Fixed(price) => price as f32,
                Amount::Script(function) => {
                    let is_read = |stat: &StatId| {
                        mentions(rules, rules[function].span, rules.names.stats.name(stat.index()))
                    };
                    usual_figure(rules, &stat_ids(rules).filter(is_read).collect::<Vec<_>>())
                }
            });
        }
    }
    prices.sort_by(f32::total_cmp);
    prices.get(prices.len() / 2).copied()
}

pub fn picks_a_formation(action: &Action) -> bool {
    action.choices.iter().any(|choice| choice.sieve.pick == Pick::Formation)
}
