//! Finds things in the rules by name, on behalf of one pack or of someone at the prompt.

use super::node::whole_number;
use super::{CounterType, Rules, StatType};
use crate::board::Board;
use crate::formation::{Field, Label, Meaning, Selector, Vocabulary};
use crate::state::*;
use crate::text::{PackId, Problem, Result, Text, did_you_mean, normal};

/// The rules' names as one pack sees them.
#[derive(Clone, Copy)]
pub struct Lookup<'a> {
    pub rules: &'a Rules,
    /// Whose own things a bare name means first; `None` at the prompt.
    pub pack: Option<PackId>,
}

impl Rules {
    pub fn lookup(&self, pack: Option<PackId>) -> Lookup<'_> {
        Lookup { rules: self, pack }
    }

    /// The player that `p1`, or the game's own name for them, means.
    pub fn player(&self, word: &str) -> Option<PlayerId> {
        let word = normal(word);
        let seat = word.strip_prefix('p').and_then(|number| number.parse::<usize>().ok());
        self.seats().find(|&player| seat == Some(player.index() + 1) || normal(&self[player].name) == word)
    }

    pub fn find_player(&self, word: &str) -> Result<PlayerId> {
        self.player(word).ok_or_else(|| {
            let names =
                self.seats().flat_map(|player| [player.to_string(), normal(&self[player].name).into_owned()]);
            Problem::new(format!("there is no player `{word}`")).hint(did_you_mean(word, names))
        })
    }

    pub fn counter(&self, scope: Scope, word: &str) -> Option<CounterId> {
        self.names.counters[scope as usize].get(word).map(|index| CounterId { scope, index: index as u16 })
    }

    /// The stat or counter of this name that a token or card has.
    pub fn token_field(&self, word: &str) -> Option<Field> {
        let stat = self.names.stats.get(word).map(|index| Field::Stat(StatId::new(index)));
        stat.or_else(|| {
            self.counter(Scope::Token, word).or_else(|| self.counter(Scope::Card, word)).map(Field::Counter)
        })
    }

    pub fn token_fields(&self) -> impl Iterator<Item = &str> {
        let counters = [Scope::Card, Scope::Token].map(|scope| self.names.counters[scope as usize].iter());
        self.names.stats.iter().chain(counters.into_iter().flatten())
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
        let phases = self.names.phases.iter().enumerate();
        let openings =
            phases.map(|(index, name)| (format!("until_{name}_phase"), Expiry::Opening(PhaseId::new(index))));
        let mut known = fixed
            .into_iter()
            .map(|(name, expiry)| (name.to_owned(), expiry))
            .chain(openings)
            .collect::<Vec<_>>();
        let found = known.iter().find(|(name, _)| *name == normal(words)).map(|&(_, expiry)| expiry);
        found.or_else(|| Millis::parse(words).map(|time| Expiry::Time(now.plus(time)))).ok_or_else(|| {
            known.push(("30s".to_owned(), Expiry::Never));
            let hint = did_you_mean(words, known.iter().map(|(name, _)| name.replace('_', " ")));
            Problem::new(format!("`{words}` is not a duration")).hint(hint)
        })
    }
}

impl Lookup<'_> {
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

    pub fn die(&self, word: &str) -> Result<DieId> {
        self.rules.names.dice.find(word, self.pack).map(DieId::new)
    }

    /// Checks that some die shows a symbol.
    pub fn symbol(&self, word: &str) -> Result<()> {
        let known = || self.rules.dice.iter().flat_map(|die| die.symbols());
        match known().any(|symbol| symbol == normal(word)) {
            true => Ok(()),
            false => {
                Err(Problem::new(format!("no die has the symbol `{word}`")).hint(did_you_mean(word, known())))
            }
        }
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
        named().find(|&function| rules[function].parameters.len() == arity).ok_or_else(|| {
            match named().next() {
                Some(other) => Problem::new(format!(
                    "`{name}` takes {} values, not {arity}",
                    rules[other].parameters.len()
                ))
                .note(rules[other].span, "it is defined here"),
                None => Problem::new(format!("there is no function `{name}`"))
                    .hint(did_you_mean(bare, functions().map(|function| &rules[function].name))),
            }
        })
    }

    /// A word as one value of a stat, or as one item if the stat is a list.
    pub fn stat_item(&self, stat: StatId, word: &str) -> Result<Value> {
        let (name, stat) = (self.rules.names.stats.name(stat.index()), &self.rules[stat]);
        let wrong = |expected: &str| Problem::new(format!("`{name}` is {expected}, not `{word}`"));
        match stat.kind {
            StatType::Number | StatType::Numbers => {
                whole_number(word).map(Value::Number).ok_or_else(|| wrong("a whole number"))
            }
            StatType::Flag => normal(word).parse().map(Value::Flag).map_err(|_| wrong("true or false")),
            StatType::Card | StatType::Cards => self.any_card(word).map(Value::Card),
            StatType::Formation => {
                Ok(Value::word(self.rules.names.formations.name(self.formation(word)?.index())))
            }
            StatType::Cells => Err(wrong("a set of cells")),
            StatType::Word | StatType::Words if stat.words.is_empty() => {
                Ok(Value::word(&super::node::printable(word)))
            }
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

impl Vocabulary for Lookup<'_> {
    fn board(&self) -> &Board {
        &self.rules.board
    }

    fn players(&self) -> usize {
        self.rules.players.len() + self.rules.empty_seats.len() / 2
    }

    fn meaning(&self, word: &str, after_in: bool) -> Result<Meaning> {
        let names = &self.rules.names;
        if let Some(zone) = names.zones.get(word) {
            return Ok(Meaning::Zone(ZoneId::new(zone)));
        }
        let is_area = |&stat: &usize| self.rules.stats.get(stat).is_some_and(|it| it.kind == StatType::Cells);
        if let Some(stat) = names.stats.get(word).filter(is_area) {
            return Ok(Meaning::Area(StatId::new(stat)));
        }
        if after_in {
            let pile = names.piles.lookup(word, self.pack)?.map(|pile| Meaning::Pile(PileId::new(pile)));
            let formation =
                names.formations.lookup(word, self.pack)?.map(|id| Meaning::Formation(FormationId::new(id)));
            return pile.or(formation).ok_or_else(|| {
                let areas = self
                    .rules
                    .stats
                    .iter()
                    .zip(names.stats.iter())
                    .filter(|(stat, _)| stat.kind == StatType::Cells);
                let known = names
                    .zones
                    .iter()
                    .chain(names.piles.iter())
                    .chain(names.formations.iter())
                    .chain(areas.map(|(_, name)| name));
                Problem::new(format!("there is no zone, pile or formation `{word}`"))
                    .hint(did_you_mean(word, known))
            });
        }
        let card = names.cards.lookup(word, self.pack)?;
        let labels = [
            card.map(|card| Label::Card(CardId::new(card))),
            names.tags.get(word).map(|tag| Label::Tag(TagId::new(tag))),
            names.traits.lookup(word, self.pack)?.map(|id| Label::Trait(TraitId::new(id))),
        ];
        if labels.iter().any(Option::is_some) {
            return Ok(Meaning::Labels(labels.into_iter().flatten().collect()));
        }
        self.rules.token_field(word).map(Meaning::Field).ok_or_else(|| {
            let lists = [&names.cards, &names.tags, &names.traits, &names.zones];
            let built_in = Selector::WORDS
                .into_iter()
                .chain(["my", "friendly", "enemy", "neutral", "adjacent", "within"]);
            let known = lists
                .into_iter()
                .flat_map(|list| list.iter())
                .chain(self.rules.token_fields())
                .chain(built_in);
            Problem::new(format!("`{word}` is not a card, keyword, trait, zone or stat"))
                .hint(did_you_mean(word, known))
        })
    }

    fn field(&self, word: &str) -> Result<Field> {
        self.rules.token_field(word).ok_or_else(|| {
            Problem::new(format!("there is no stat or counter `{word}`"))
                .hint(did_you_mean(word, self.rules.token_fields()))
        })
    }

    fn constant(&self, field: Field, word: &str) -> Result<Option<Value>> {
        if let Some(value) = self.rules.option(word) {
            return Ok(Some(value.clone()));
        }
        match field {
            _ if self.rules.token_field(word).is_some() => Ok(None),
            Field::Stat(stat)
                if stat.index() < self.rules.stats.len() && self.rules[stat].kind != StatType::Number =>
            {
                self.stat_item(stat, word).map(Some)
            }
            Field::Counter(counter) if self.rules[counter].kind == CounterType::Flag => {
                Ok(word.parse().ok().map(Value::Flag))
            }
            _ => Ok(None),
        }
    }

    fn is_number(&self, field: Field) -> bool {
        match field {
            Field::Stat(stat) => {
                self.rules.stats.get(stat.index()).is_none_or(|stat| stat.kind == StatType::Number)
            }
            Field::Counter(counter) => self.rules[counter].kind == CounterType::Number,
        }
    }

    fn number(&self, word: &str) -> Option<i64> {
        if let Value::Number(number) = self.rules.option(word)? { Some(*number) } else { None }
    }

    fn role(&self, word: &str) -> Option<RoleId> {
        self.rules.names.roles.get(word).map(RoleId::new)
    }

    fn formation_role(&self, formation: &Text, role: &Text) -> Result<(FormationId, RoleId)> {
        let id = self.formation(&formation.text).map_err(|problem| problem.at(formation.span))?;
        let roles = &self.rules.formation_roles[id.index()];
        let found = self.role(&role.text).filter(|found| roles.contains(found)).ok_or_else(|| {
            let known = roles.iter().map(|role| self.rules.names.roles.name(role.index()));
            let problem =
                Problem::new(format!("the formation `{}` has no role `{}`", formation.text, role.text));
            problem.at(role.span).hint(did_you_mean(&role.text, known))
        });
        Ok((id, found?))
    }
}
