//! Finds things in the rules by name, on behalf of one pack or of someone at the prompt.

use super::model::{CardList, StatType};
use super::rules::Rules;
use super::words::{printable, printable_lines, whole_number};
use crate::formation::Field;
use crate::state::{
    CardId, CounterId, DieId, EventId, Expiry, FormationId, FunctionId, Millis, Period, PhaseId, PileId,
    PlayerId, QueryId, Scope, StatId, TraitId, Value, WindowId,
};
use crate::text::{PackId, Problem, Result, did_you_mean, normal};
use crate::work::LoadMeter;

/// The rules' names as one pack sees them.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub rules: &'a Rules,
    /// Whose own things a bare name means first; `None` at the prompt.
    pub pack: Option<PackId>,
    /// Set during a load's search for mistakes.
    check: Option<&'a LoadMeter>,
}

impl Rules {
    /// Whether some action is typed as this name, which is in its normal spelling.
    pub fn has_action(&self, name: &str) -> bool {
        self.actions.iter().any(|action| action.about.name == name)
    }

    pub fn lookup(&self, pack: Option<PackId>) -> Lookup<'_> {
        Lookup { rules: self, pack, check: None }
    }

    /// One whose longer searches count towards the meter's check.
    pub(crate) fn counted_lookup<'a>(&'a self, pack: Option<PackId>, meter: &'a LoadMeter) -> Lookup<'a> {
        Lookup { rules: self, pack, check: Some(meter) }
    }

    /// The player that `p1`, or the game's own name for them, means.
    pub fn player(&self, word: &str) -> Option<PlayerId> {
        let word = normal(word);
        let seat = word.strip_prefix('p').and_then(|number| number.parse::<usize>().ok());
        self.seats().find(|&player| seat == Some(player.index() + 1) || normal(&self[player].name) == word)
    }

    pub fn find_player(&self, word: &str) -> Result<PlayerId> {
        if let Some(player) = self.player(word) {
            return Ok(player);
        }
        let mut known = Vec::new();
        for player in self.seats() {
            known.push(player.to_string());
            known.push(normal(&self[player].name).into_owned());
        }
        Err(Problem::new(format!("there is no player `{word}`")).hint(did_you_mean(word, known)))
    }

    pub fn counter(&self, scope: Scope, word: &str) -> Option<CounterId> {
        self.names.counters[scope as usize].get(word).map(|index| CounterId { scope, index: index as u16 })
    }

    /// The stat or counter of this name that a token or card has.
    pub fn token_field(&self, word: &str) -> Option<Field> {
        if let Some(index) = self.names.stats.get(word) {
            return Some(Field::Stat(StatId::new(index)));
        }
        self.counter(Scope::Token, word).or_else(|| self.counter(Scope::Card, word)).map(Field::Counter)
    }

    /// The names of every stat and counter that a token or card has.
    pub fn token_fields(&self) -> impl Iterator<Item = &str> {
        let card_counters = self.names.counters[Scope::Card as usize].iter();
        let token_counters = self.names.counters[Scope::Token as usize].iter();
        self.names.stats.iter().chain(card_counters).chain(token_counters)
    }

    pub fn option(&self, word: &str) -> Option<&Value> {
        self.options.get(self.names.options.get(word)?).map(|option| &option.value)
    }

    /// When an effect said to last `words` ends, for a bearer that `owner` owns in a position.
    pub fn expiry(&self, words: &str, owner: PlayerId, turn: u32, now: Millis) -> Result<Expiry> {
        let fixed = [
            ("phase", Expiry::End(Period::Phase)),
            ("turn", Expiry::End(Period::Turn)),
            ("round", Expiry::End(Period::Round)),
            ("game", Expiry::Never),
            ("until_next_own_turn", Expiry::TurnOf(owner)),
            ("through_next_own_turn", Expiry::AfterTurnOf(owner, turn)),
        ];
        let wanted = normal(words);
        if let Some(&(_, expiry)) = fixed.iter().find(|(name, _)| *name == wanted) {
            return Ok(expiry);
        }
        let openings = || self.names.phases.iter().map(|phase| format!("until_{phase}_phase"));
        if let Some(phase) = openings().position(|name| name == wanted) {
            return Ok(Expiry::Opening(PhaseId::new(phase)));
        }
        if let Some(time) = Millis::parse(words) {
            return Ok(Expiry::Time(now.plus(time)));
        }
        let mut known: Vec<String> = fixed.iter().map(|&(name, _)| name.to_owned()).collect();
        known.extend(openings());
        known.push("30s".to_owned());
        let hint = did_you_mean(words, known.iter().map(|name| name.replace('_', " ")));
        Err(Problem::new(format!("`{words}` is not a duration")).hint(hint))
    }
}

impl Lookup<'_> {
    /// Counts the work of going through so many things, if anything is counting.
    pub(crate) fn count_each(&self, count: usize, units: u64) {
        if let Some(meter) = self.check {
            meter.add_to_check(count as u64 * units);
        }
    }

    /// A card, even one that a pack has removed.
    pub fn any_card(&self, word: &str) -> Result<CardId> {
        self.rules.names.cards.find(word, self.pack).map(CardId::new)
    }

    pub fn card(&self, word: &str) -> Result<CardId> {
        let card = self.any_card(word)?;
        match self.rules.cards.get(card.index()) {
            Some(found) if found.removed => {
                Err(Problem::new(format!("the card `{word}` has been removed by a pack")))
            }
            _ => Ok(card),
        }
    }

    pub fn trait_id(&self, word: &str) -> Result<TraitId> {
        self.rules.names.traits.find(word, self.pack).map(TraitId::new)
    }

    pub fn formation(&self, word: &str) -> Result<FormationId> {
        self.rules.names.formations.find(word, self.pack).map(FormationId::new)
    }

    pub fn window(&self, word: &str) -> Result<WindowId> {
        self.rules.names.windows.find(word, self.pack).map(WindowId::new)
    }

    pub fn event(&self, word: &str) -> Result<EventId> {
        self.rules.names.events.find(word, self.pack).map(EventId::new)
    }

    pub fn query(&self, word: &str) -> Result<QueryId> {
        self.rules.names.queries.find(word, self.pack).map(QueryId::new)
    }

    pub fn pile(&self, word: &str) -> Result<PileId> {
        self.rules.names.piles.find(word, self.pack).map(PileId::new)
    }

    /// A line-up, or else a pile, or else a faction.
    pub fn card_list(&self, word: &str) -> Result<CardList> {
        let names = &self.rules.names;
        if let Some(lineup) = names.lineups.lookup(word, self.pack)? {
            return Ok(CardList::Lineup(lineup));
        }
        if let Some(pile) = names.piles.lookup(word, self.pack)? {
            return Ok(CardList::Pile(PileId::new(pile)));
        }
        if let Some(faction) = names.factions.get(word) {
            return Ok(CardList::Faction(faction));
        }
        let known = names.lineups.iter().chain(names.piles.iter()).chain(names.factions.iter());
        Err(Problem::new(format!("there is no line-up, pile or faction `{word}`"))
            .hint(did_you_mean(word, known)))
    }

    pub fn die(&self, word: &str) -> Result<DieId> {
        self.rules.names.dice.find(word, self.pack).map(DieId::new)
    }

    /// Checks that some die shows a symbol.
    pub fn symbol(&self, word: &str) -> Result<()> {
        let known = || self.rules.dice.iter().flat_map(|die| die.symbols());
        if known().any(|symbol| symbol == normal(word)) {
            return Ok(());
        }
        Err(Problem::new(format!("no die has the symbol `{word}`")).hint(did_you_mean(word, known())))
    }

    /// The place of a table among the game's.
    pub fn table(&self, word: &str) -> Result<usize> {
        self.rules.names.tables.find(word, self.pack)
    }

    pub fn phase(&self, word: &str) -> Result<PhaseId> {
        self.rules.names.phases.find(word, self.pack).map(PhaseId::new)
    }

    /// The function that `name` or `script::name` means inside one script.
    pub fn function(&self, script: usize, name: &str, arity: usize) -> Result<FunctionId> {
        let rules = self.rules;
        let (script, bare) = match name.split_once("::") {
            Some((module, bare)) => (rules.names.modules.find(module, self.pack)?, bare),
            None => (script, name),
        };
        let functions = || rules.scripts[script].functions.iter().copied();
        let named = || functions().filter(|&function| rules[function].name == bare);
        if let Some(function) = named().find(|&function| rules[function].parameters.len() == arity) {
            return Ok(function);
        }
        if let Some(other) = named().next() {
            let takes = rules[other].parameters.len();
            return Err(Problem::new(format!("`{name}` takes {takes} values, not {arity}"))
                .note(rules[other].span, "it is defined here"));
        }
        let problem = Problem::new(format!("there is no function `{name}`"));
        if functions().next().is_none() {
            return Err(problem.hint(format!("that script has no functions; write `fn {bare}` in it")));
        }
        let known = functions().map(|function| &rules[function].name);
        Err(problem.hint(did_you_mean(bare, known)))
    }

    /// A word as one value of a stat, or as one item if the stat is a list.
    pub fn stat_item(&self, stat: StatId, word: &str) -> Result<Value> {
        let name = self.rules.names.stats.name(stat.index());
        let stat = &self.rules[stat];
        let wrong = |expected: &str| Problem::new(format!("`{name}` is {expected}, not `{word}`"));
        match stat.kind {
            StatType::Number | StatType::Numbers => {
                whole_number(word).map(Value::Number).ok_or_else(|| wrong("a whole number"))
            }
            StatType::Flag => normal(word).parse().map(Value::Flag).map_err(|_| wrong("true or false")),
            StatType::Card | StatType::Cards => self.any_card(word).map(Value::Card),
            StatType::Formation => {
                let formation = self.formation(word).map_err(|problem| {
                    if word.trim().contains(' ') {
                        problem.hint("give the shape a name under [formations], and write that name here")
                    } else {
                        problem
                    }
                })?;
                Ok(Value::word(self.rules.names.formations.name(formation.index())))
            }
            StatType::Cells => Err(wrong("a set of cells")),
            StatType::Text => Ok(Value::word(&printable_lines(word))),
            StatType::Word | StatType::Words if stat.words.is_empty() => Ok(Value::word(&printable(word))),
            StatType::Word | StatType::Words => {
                let known = stat.words.iter().find(|known| normal(known) == normal(word));
                known.map(|known| Value::word(known)).ok_or_else(|| {
                    Problem::new(format!("`{word}` is not a value of `{name}`"))
                        .hint(did_you_mean(word, &stat.words))
                })
            }
        }
    }
}
