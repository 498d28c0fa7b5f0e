//! The list of things that a bot counts for each side, drawn up from the rules.

use super::roles::{
    Roles, bears_on_victory, is_lasting_quantity, picks_a_formation, stat_ids, usual_figure, usual_price,
};
use super::shapes::can_be_gathered;
use crate::pack::{CounterType, Rules};
use crate::state::{CounterId, Scope, StatId};
use std::cmp::Ordering;
use std::ops::Range;

/// One thing that is counted.
pub struct Feature {
    /// What the weights file calls it.
    pub name: String,
    /// Its weight before any training.
    pub prior: f32,
    /// How readily training moves it from there. What is particular to one card gives way to what is general.
    pub freedom: f32,
    /// The least and the most that it can be worth, whatever the games seem to show.
    pub bounds: (f32, f32),
}

/// Declares a run of features, as an enum that numbers them and a table of their names, priors and freedom.
macro_rules! features {
    ($(#[$about:meta])* $name:ident { $($variant:ident $row:expr,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy)]
        pub enum $name { $($variant,)* }

        impl $name {
            const ROWS: &[(&str, f32, f32)] = &[$($row,)*];
        }
    };
}

features! {
    /// What is counted in every game. These come first.
    General {
        Side ("being a side", 0.0, 1.0),
        GoesFirst ("going first", 0.0, 1.0),
        Pieces ("pieces", 0.2, 1.0),
        Bulk ("size of pieces", 0.1, 1.0),
        Health ("size of pieces, less their wounds", 0.25, 1.0),
        Strength ("strength of the army", 0.01, 1.0),
        Held ("pieces inside others", 0.0, 0.3),
        Huddled ("pieces beside a friend", 0.0, 0.3),
        Advance ("closeness to enemies", 0.12, 0.5),
        Ranging ("closeness to having an enemy in range", 0.01, 0.5),
        Contact ("pieces beside an enemy", 0.0, 0.5),
        Outnumbering ("outnumbering", 0.02, 0.7),
        ClosingWhenBehind ("closeness to enemies, when outnumbered", 0.0, 0.7),
        VitalHealth ("health of what must not be lost", 1.0, 1.0),
        BaseWounds ("wounds of a base that must not be lost", -2.5, 1.0),
        VitalDanger ("danger to what must not be lost", -0.1, 0.7),
        Siege ("closeness to a base that the enemy must not lose", 0.3, 0.5),
        Pursuit ("closeness to a piece that the enemy must not lose", 0.0, 0.5),
        ReadyBlow ("best blow that is ready", 0.01, 0.7),
        Exposure ("losses that enemies have the numbers to deal", -0.03, 1.0),
        LastPieces ("pieces, as time runs out", 0.01, 1.0),
        LastOutnumbering ("outnumbering, as time runs out", 0.01, 1.5),
        IdleTimers ("idle timers", 0.01, 1.0),
        TimeLeft ("minutes on running timers", -0.01, 1.0),
        TimedPieces ("pieces with a running timer", -0.01, 0.7),
    }
}

features! {
    /// When an enemy could attack a piece. Without timers it is only ever `Level` or `AfterMoving`.
    Timing {
        First ("before it can act", -0.2, 1.0),
        Level ("from where they stand", -0.04, 1.0),
        Second ("unless it acts first", 0.0, 1.0),
        FirstAfterMoving ("after moving, and still before it can act", -0.03, 1.0),
        AfterMoving ("after moving", -0.02, 1.0),
    }
}

features! {
    /// What is counted for each timing.
    Threat {
        Wounds ("wounds that enemies could give a piece", 1.0, 0.7),
        Deaths ("death that enemies could give a piece", 0.5, 0.7),
        BestBlows ("best blow that each enemy could give a piece", 0.5, 0.7),
    }
}

features! {
    /// What is counted for a zone, or for the unowned tokens of a card.
    Nearness {
        On ("pieces at", 0.0, 0.3),
        Advance ("closeness of pieces to", 0.06, 0.4),
        Holding ("holding", 0.15, 0.7),
        HoldingAlone ("holding with no enemy beside", 0.1, 0.7),
        Challenged ("enemies in reach of who holds", -0.02, 0.7),
        Shielded ("friends beside who holds", 0.02, 0.7),
        Nearest ("closeness of the nearest piece to", 0.15, 0.4),
        OneMove ("odds of one move taking", 0.02, 1.0),
        TwoMoves ("chance of two moves taking", 0.05, 0.7),
        Numbers ("pieces one move from", 0.02, 0.5),
        Guarded ("enemies in the way of taking", -0.01, 0.7),
        Home ("closeness of a base to", 0.3, 1.0),
        LastHolding ("as time runs out, holding", 0.1, 1.5),
        LastHoldingAlone ("as time runs out, holding with no enemy beside", 0.1, 2.0),
        LastChallenged ("as time runs out, enemies in reach of who holds", -0.02, 1.0),
        LastOneMove ("as time runs out, odds of one move taking", 0.02, 1.0),
    }
}

features! {
    /// What is counted for holding a zone, with each player counter that is not spent.
    Tenure {
        Plain ("times", 0.0, 0.7),
        Squared ("times the square of", 0.0, 0.7),
        Challenged ("with enemies in reach, times", -0.01, 0.7),
    }
}

features! {
    /// What is counted for a formation of a side's own pieces.
    Formed {
        Standing ("standing as", 0.01, 0.7),
        Threatened ("with enemies in reach and the means to pay, standing as", 0.0, 0.7),
    }
}

pub const TENURE_FEATURES: usize = Tenure::ROWS.len();

pub const TIMINGS: [Timing; 5] =
    [Timing::First, Timing::Level, Timing::Second, Timing::FirstAfterMoving, Timing::AfterMoving];

/// Whose part of a zone is meant, as one side sees it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ZonePart {
    Whole,
    Own,
    Enemy,
}

/// A zone's run of features. After those of [`Nearness`] come those of [`Tenure`] for each of `scores`.
pub struct ZoneFeatures {
    pub zone: usize,
    pub part: ZonePart,
    pub first: usize,
}

/// Every feature, and where each run of them starts.
pub struct Features {
    pub list: Vec<Feature>,
    threats: usize,
    pub seats: usize,
    pub cards: usize,
    pub cards_in_piles: usize,
    pub tags: usize,
    pub factions: usize,
    pub effects: usize,
    pub piles: usize,
    pub stats: Vec<(StatId, usize)>,
    pub player_counters: Vec<(CounterId, usize)>,
    /// Those of them that no action costs.
    pub scores: Vec<CounterId>,
    /// The same as time runs out.
    pub last_scores: usize,
    /// The game's counters that hold a player.
    pub markers: Vec<(CounterId, usize)>,
    pub token_counters: Vec<(CounterId, usize)>,
    /// The counters of cells that hold a player.
    pub claims: Vec<(usize, usize)>,
    /// For each formation that a side can gather.
    pub formations: Vec<Option<usize>>,
    /// The counters that actions on formations cost.
    pub formation_prices: Vec<CounterId>,
    pub zones: Vec<ZoneFeatures>,
    /// For each card that the map or the rules may put on the board with no owner.
    pub unowned: Vec<Option<usize>>,
}

/// A zone of no more cells than this is a goal in itself. In most larger ones, pieces are only counted.
pub const SMALL_ZONE: usize = 6;

/// Beyond so many cards, those with no owner are not told apart.
const MOST_CARDS_AS_LANDMARKS: usize = 200;

impl Features {
    pub fn new(rules: &Rules, roles: &Roles) -> Features {
        let names = &rules.names;
        let mut list = List::default();
        for &(name, prior, freedom) in General::ROWS {
            list.add(name.to_owned(), prior, freedom);
        }
        // A base may fall so seldom that training cannot see what going for it is worth.
        for sure in [General::BaseWounds, General::Siege] {
            let feature = &mut list.0[sure as usize];
            let prior = feature.prior;
            feature.bounds = if prior > 0.0 { (prior, f32::MAX) } else { (f32::MIN, prior) };
        }
        let threats = list.0.len();
        for &(timing, prior, _) in Timing::ROWS {
            for &(threat, share, freedom) in Threat::ROWS {
                list.add(format!("{threat} {timing}"), prior * share, freedom);
            }
        }
        let seat_names: Vec<String> = rules.seats().map(|seat| seat.to_string()).collect();
        let mut features = Features {
            threats,
            seats: list.add_each("seat", seat_names.iter().map(String::as_str), 1.0, 1.0),
            cards: list.add_each("card", names.cards.iter(), 0.0, 0.2),
            cards_in_piles: list.add_each("off the board:", names.cards.iter(), 0.0, 0.2),
            tags: list.add_each("keyword", names.tags.iter(), 0.0, 0.4),
            factions: list.add_each("playing", names.factions.iter(), 0.0, 1.5),
            effects: list.add_each("effect", names.traits.iter(), 0.0, 0.3),
            piles: list.add_each("pile", names.piles.iter(), 0.0, 0.5),
            stats: Vec::new(),
            player_counters: Vec::new(),
            scores: Vec::new(),
            last_scores: 0,
            markers: Vec::new(),
            token_counters: Vec::new(),
            claims: Vec::new(),
            formations: vec![None; rules.formations.len()],
            formation_prices: Vec::new(),
            zones: Vec::new(),
            unowned: vec![None; rules.cards.len()],
            list: Vec::new(),
        };
        features.add_quantities(rules, &mut list);
        features.add_formations(rules, &mut list);
        features.add_landmarks(rules, roles, &mut list);
        features.list = list.0;
        features
    }

    fn add_quantities(&mut self, rules: &Rules, list: &mut List) {
        for stat in stat_ids(rules).filter(|&stat| is_lasting_quantity(rules, stat)) {
            let name = format!("total {}", rules.names.stats.name(stat.index()));
            self.stats
                .push((stat, list.add(name, 0.01 / (usual_figure(rules, &[stat]) / 4.0).max(1.0), 0.7)));
        }
        let is_lasting = |&id: &CounterId| {
            rules[id].resets.is_none() && matches!(rules[id].kind, CounterType::Number | CounterType::Flag)
        };
        for counter in rules.counter_ids(Scope::Player).filter(is_lasting) {
            let name = rules.counter_name(counter);
            let feature = list.add(format!("counter {name}"), 0.0, 1.0);
            // One that starts part-way may be a setting, of which more is not better.
            if rules[counter].start == 0 || bears_on_victory(rules, counter) {
                list.0[feature].prior = 0.1;
            }
            if let Some(price) = usual_price(rules, counter) {
                let scale = (price / 3.0).max(1.0);
                // The rich have money left over, but it is there to be spent.
                list.0[feature].prior = 0.015 / scale;
                list.0[feature].bounds = (0.005 / scale, 0.03 / scale);
            } else {
                self.scores.push(counter);
            }
            self.player_counters.push((counter, feature));
        }
        let scores = self.scores.iter().map(|&counter| rules.counter_name(counter));
        self.last_scores = list.add_each("as time runs out, counter", scores, 0.0, 1.5);
        for counter in rules.counter_ids(Scope::Game).filter(|&id| rules[id].kind == CounterType::Player) {
            self.markers
                .push((counter, list.add(format!("having {}", rules.counter_name(counter)), 0.0, 0.5)));
        }
        for counter in rules.counter_ids(Scope::Token).filter(is_lasting) {
            let is_part_of_a_stat = rules.stats.iter().any(|stat| stat.less == Some(counter));
            if !is_part_of_a_stat && Some(counter) != rules.active_counter {
                let name = format!("total counter {}", rules.counter_name(counter));
                self.token_counters.push((counter, list.add(name, 0.0, 0.5)));
            }
        }
        for (index, figure) in rules.cell_figures.iter().enumerate() {
            if figure.kind == CounterType::Player && figure.resets.is_none() {
                let name = format!("cells with my {}", rules.names.cell_figures.name(index));
                self.claims.push((index, list.add(name, 0.4, 1.0)));
            }
        }
    }

    fn add_formations(&mut self, rules: &Rules, list: &mut List) {
        for (index, _) in rules.formations.iter().enumerate().filter(|(_, it)| can_be_gathered(it)) {
            self.formations[index] = Some(list.0.len());
            for &(name, prior, freedom) in Formed::ROWS {
                list.add(format!("{name} {}", rules.names.formations.name(index)), prior, freedom);
            }
        }
        for action in rules.actions.iter().filter(|action| picks_a_formation(action)) {
            let of_choices = action.choices.iter().flat_map(|choice| &choice.costs);
            let counters = action.costs.iter().chain(of_choices).map(|cost| cost.counter);
            self.formation_prices.extend(counters.filter(|counter| counter.scope == Scope::Player));
        }
    }

    fn add_landmarks(&mut self, rules: &Rules, roles: &Roles, list: &mut List) {
        for (zone, declared) in rules.zones.iter().enumerate() {
            if declared.cells.is_empty() || roles.walls.iter().any(|wall| wall.index() == zone) {
                continue;
            }
            let name = rules.names.zones.name(zone);
            let mut parts = vec![(ZonePart::Whole, format!("zone {name}"), 1.0)];
            if declared.owned.iter().any(|part| !part.is_empty()) {
                let own = (ZonePart::Own, format!("my {name}"), 0.0);
                parts = vec![own, (ZonePart::Enemy, format!("enemy {name}"), 1.0)];
            }
            for (part, name, appeal) in parts {
                self.zones.push(ZoneFeatures { zone, part, first: list.add_nearness(&name, appeal, 1.0) });
                for &counter in &self.scores {
                    for &(times, prior, freedom) in Tenure::ROWS {
                        let counter = rules.counter_name(counter);
                        list.add(format!("holding {name}, {times} {counter}"), prior * appeal + 0.0, freedom);
                    }
                }
            }
        }
        for card in rules.card_ids().take(MOST_CARDS_AS_LANDMARKS) {
            if rules[card].layer.is_some() && rules[card].faction.is_none() {
                let name = format!("unowned {}", rules.names.cards.name(card.index()));
                self.unowned[card.index()] = Some(list.add_nearness(&name, 0.3, 0.7));
            }
        }
    }

    pub fn threats(&self) -> Range<usize> {
        self.threats..self.seats
    }

    /// Those of unowned tokens, which come last.
    pub fn of_unowned(&self) -> Range<usize> {
        self.unowned.iter().flatten().next().map_or(0..0, |&first| first..self.list.len())
    }

    #[inline]
    pub fn threat(&self, timing: Timing, threat: Threat) -> usize {
        self.threats + timing as usize * Threat::ROWS.len() + threat as usize
    }
}

/// How many features a landmark has, not counting a zone's products with counters.
pub const NEARNESS_FEATURES: usize = Nearness::ROWS.len();

/// Each method gives the place of the first feature that it adds.
#[derive(Default)]
struct List(Vec<Feature>);

impl List {
    fn add(&mut self, name: String, prior: f32, freedom: f32) -> usize {
        // What is plainly good or bad may go together with its opposite, as danger does with attacking.
        let bounds = match prior.total_cmp(&0.0) {
            Ordering::Greater => (prior * 0.1, f32::MAX),
            Ordering::Less => (f32::MIN, 0.0),
            Ordering::Equal => (f32::MIN, f32::MAX),
        };
        self.0.push(Feature { name, prior, freedom, bounds });
        self.0.len() - 1
    }

    fn add_each<'a>(
        &mut self,
        sort: &str,
        names: impl Iterator<Item = &'a str>,
        prior: f32,
        freedom: f32,
    ) -> usize {
        let first = self.0.len();
        for name in names {
            self.add(format!("{sort} {name}"), prior, freedom);
        }
        first
    }

    /// `appeal` scales the priors, and `freeness` how far training moves them. Adding 0 turns -0 into 0.
    fn add_nearness(&mut self, landmark: &str, appeal: f32, freeness: f32) -> usize {
        let first = self.0.len();
        for &(name, prior, freedom) in Nearness::ROWS {
            self.add(format!("{name} {landmark}"), prior * appeal + 0.0, freedom * freeness);
        }
        first
    }
}
