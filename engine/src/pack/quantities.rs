//! Reads what a game measures: its options, counters and stats.

use super::cards::CARD_KEYS;
use super::gather::Definition;
use super::node::{Data, Fields, Node, whole_number};
use super::traits::TRAIT_KEYS;
use super::{About, Base, Counter, CounterType, GameOption, Loader, Stat, StatType, limits};
use crate::formation::Vocabulary;
use crate::state::{CounterId, Millis, Period, Scope, StatId, TagId, Value};
use crate::text::{Problem, Result, Span, did_you_mean, normal};

pub(super) const PERIODS: [(&str, Option<Period>); 4] = [
    ("phase", Some(Period::Phase)),
    ("turn", Some(Period::Turn)),
    ("round", Some(Period::Round)),
    ("game", None),
];

/// A single TOML value as it stands.
pub(super) fn plain_value(node: &Node) -> Result<Value> {
    Ok(match &node.data {
        Data::Number(number) => Value::Number(*number),
        Data::Flag(flag) => Value::Flag(*flag),
        _ => Value::word(&super::printable(&node.word()?.text)),
    })
}

impl GameOption {
    /// An option's value as it is typed.
    pub fn spell(value: &Value) -> String {
        match value {
            Value::Number(number) => number.to_string(),
            Value::Flag(flag) => flag.to_string(),
            Value::Word(word) => word.to_string(),
            _ => String::new(),
        }
    }

    pub(super) fn parse(&self, word: &str) -> Result<Value> {
        let name = normal(&self.about.name);
        if self.any_number {
            let number = whole_number(word).filter(|number| *number >= 0).map(Value::Number);
            return number.ok_or_else(|| {
                Problem::new(format!("the option `{name}` is a whole number from 0 up, not `{word}`"))
            });
        }
        self.values.iter().find(|value| normal(&Self::spell(value)) == normal(word)).cloned().ok_or_else(
            || {
                let known: Vec<String> = self.values.iter().map(Self::spell).collect();
                Problem::new(format!("`{word}` is not a value of the option `{name}`"))
                    .hint(format!("expected {}", crate::text::join(&known, "or")))
            },
        )
    }
}

impl Loader<'_> {
    /// Reads the options and applies the chosen values. Returns the number of the chosen map.
    pub(super) fn read_options(&mut self, options: &[Definition], game: &mut Fields<'_>) -> usize {
        for option in options {
            let mut fields = Fields::of(&option.node, "an option", self.mistakes);
            let about = About { name: self.script_name(&option.id), ..self.about(&mut fields, &option.id) };
            let mut values = fields.each("values", plain_value);
            let any_number = values.is_empty();
            if any_number {
                values.push(Value::Number(
                    fields.require("default", |node| node.number_in(0..=i64::MAX)).unwrap_or(0),
                ));
            } else if let Some(node) = option.node.get("default") {
                fields.allow(&["default"]);
                self.mistakes.add(
                    Problem::new("an option with `values` takes the first as its default")
                        .at(node.span)
                        .hint("put it first, and drop `default`"),
                );
            }
            fields.finish();
            self.rules.options.push(GameOption { about, value: values[0].clone(), values, any_number });
        }
        let maps = &self.rules.names.maps;
        let first = game.read("map", |node| self.find(maps, &node.word()?)).unwrap_or(0);
        let name =
            game.read("map_option", Node::word).map_or("map".to_owned(), |word| self.script_name(&word));
        if maps.len() > 1 && self.rules.names.options.get(&name).is_none() {
            let mut values: Vec<Value> = maps.iter().map(Value::word).collect();
            values[..=first].rotate_right(1);
            let about = About::built_in(&name, "Which map is played.");
            self.rules.options.push(GameOption {
                about,
                value: values[0].clone(),
                values,
                any_number: false,
            });
            self.rules.names.options.intern(&name, Span::BUILT_IN);
        }
        self.declare_seating(game);
        for (name, word) in &self.rules.bundle.options {
            let set = self.rules.names.options.find(name, None).and_then(|index| {
                self.rules.options[index].value = self.rules.options[index].parse(word)?;
                Ok(())
            });
            // A wrong number of players has been reported in better words, and the only right one needs no option.
            let is_seating =
                normal(name) == "players" && !options.iter().any(|it| normal(&it.id.text) == "players");
            self.mistakes.ok(set.or_else(|problem| if is_seating { Ok(()) } else { Err(problem) }));
        }
        self.rules
            .option(&name)
            .and_then(|map| self.rules.names.maps.get(&GameOption::spell(map)))
            .unwrap_or(first)
    }

    /// A number, or the name of an option that is one.
    pub(super) fn number_or_option(&self, node: &Node) -> Result<i64> {
        node.number().or_else(|_| {
            match self.rules.options[self.find(&self.rules.names.options, &node.word()?)?].value {
                Value::Number(number) => Ok(number),
                _ => Err(node.wrong("a number, or an option that is one")),
            }
        })
    }

    /// A length of time, or the name of an option that is one or is a number of seconds.
    pub(super) fn duration_or_option(&self, node: &Node) -> Result<Millis> {
        node.duration().or_else(|problem| {
            let value = GameOption::spell(self.rules.option(&node.word()?.text).ok_or(problem)?);
            let time = Millis::parse(&value).filter(|time| time.0 > 0);
            time.ok_or_else(|| {
                Problem::new(format!("this option is `{value}`, which is not a length of time")).at(node.span)
            })
        })
    }

    fn check_field_name(&self, definition: &Definition, scope: Scope) {
        let name = self.script_name(&definition.id);
        let of = if scope == Scope::Card { Scope::Token } else { scope }.name();
        if self.reader.is_property(of, &name) {
            self.mistakes.add(
                Problem::new(format!("every {of} already has a `{name}`"))
                    .at(definition.id.span)
                    .hint("choose another name"),
            );
        }
    }

    pub(super) fn read_counters(&mut self, scope: Scope, counters: &[Definition]) {
        use CounterType as Type;
        if let Some(extra) = counters.get(limits::COUNTERS) {
            self.mistakes.add(
                Problem::new(format!("there are more than {} {} counters", limits::COUNTERS, scope.name()))
                    .at(extra.id.span),
            );
        }
        for counter in counters {
            let of_tokens = matches!(scope, Scope::Card | Scope::Token);
            self.check_field_name(counter, scope);
            if let Some(stat) = self.rules.names.stats.get(&counter.id.text).filter(|_| of_tokens) {
                let problem = Problem::new(format!("`{}` is both a counter and a stat", counter.id.text))
                    .at(counter.id.span);
                self.mistakes.add(problem.note(self.rules.names.stats.span(stat), "the stat is here"));
            }
            let mut fields = Fields::of(&counter.node, "a counter", self.mistakes);
            let types = [
                ("number", Type::Number),
                ("flag", Type::Flag),
                ("token", Type::Token),
                ("cell", Type::Cell),
                ("player", Type::Player),
            ];
            let kind = fields.read("type", |node| node.one_of(&types)).unwrap_or(Type::Number);
            let start = fields.read("start", |node| match kind {
                Type::Number => self.number_or_option(node),
                Type::Flag => node.flag().map(i64::from),
                Type::Player => {
                    self.rules.find_player(&node.word()?.text).map(|player| player.index() as i64 + 1)
                }
                Type::Token | Type::Cell => {
                    Err(Problem::new("a counter of this type always starts as nothing"))
                }
            });
            let min = fields.read("min", |node| self.number_or_option(node)).unwrap_or(i64::MIN);
            let counter = Counter {
                about: self.about(&mut fields, &counter.id),
                kind,
                start: start.unwrap_or(0),
                min,
                max: fields.read("max", |node| self.number_or_option(node)).unwrap_or(i64::MAX),
                resets: fields.read("resets", |node| node.one_of(&PERIODS)).flatten(),
            };
            fields.finish();
            if kind == Type::Number && !(counter.min..=counter.max).contains(&counter.start) {
                self.mistakes.add(
                    Problem::new(format!(
                        "this counter starts at {}, outside its `min` and `max`",
                        counter.start
                    ))
                    .at(counter.about.span),
                );
            }
            if let Some(period) = counter.resets {
                let index = self.rules.counters[scope as usize].len() as u16;
                self.rules.resets[period as usize].push(CounterId { scope, index });
            }
            self.rules.counters[scope as usize].push(counter);
        }
    }

    pub(super) fn read_stats(&mut self, stats: &[Definition], game: &mut Fields<'_>) {
        use StatType::*;
        let types = [
            ("number", Number),
            ("flag", Flag),
            ("word", Word),
            ("card", Card),
            ("formation", Formation),
            ("cells", Cells),
            ("numbers", Numbers),
            ("words", Words),
            ("cards", Cards),
        ];
        let mut unfinished = Vec::new();
        for stat in stats {
            self.check_field_name(stat, Scope::Token);
            if CARD_KEYS.iter().chain(&TRAIT_KEYS).any(|key| *key == normal(&stat.id.text)) {
                let problem = Problem::new(format!(
                    "`{}` means something else on a card, so no card could give this stat",
                    stat.id.text
                ));
                self.mistakes
                    .add(problem.at(stat.id.span).hint("choose another id; its `name` may be anything"));
            }
            let mut fields = Fields::of(&stat.node, "a stat", self.mistakes);
            let words = fields.each("values", |node| Ok(super::printable(&node.word()?.text)));
            let kind = |node: &Node| {
                Ok(self.rules.kinds[self.find(&self.rules.names.kinds, &node.word()?)?].tags[0])
            };
            let kinds: Vec<TagId> = fields.each("for", kind);
            let derived = ["default", "formula", "of"].iter().any(|key| stat.node.get(key).is_some());
            self.rules.stats.push(Stat {
                about: self.about(&mut fields, &stat.id),
                kind: fields.read("type", |node| node.one_of(&types)).unwrap_or(if words.is_empty() {
                    Number
                } else {
                    Word
                }),
                words,
                aliases: fields.each("aliases", |node| Ok(super::printable(&node.word()?.text))),
                followed_by: fields
                    .read("followed_by", |node| self.find(&self.rules.names.stats, &node.word()?))
                    .map(StatId::new),
                printed: fields.read("printed", Node::flag),
                default: None,
                less: None,
                required: !fields.flag("optional") && !derived && !kinds.is_empty(),
                kinds,
                min: fields.read("min", Node::number),
                max: fields.read("max", Node::number),
                modified: false,
                radiated: false,
                mark: Default::default(),
            });
            let read = &self.rules.stats[self.rules.stats.len() - 1];
            let unfit: &[&str] = match read.kind {
                Number => &["values"],
                Word | Words => &["min", "max", "less"],
                _ => &["values", "min", "max", "less"],
            };
            for (key, node) in unfit.iter().filter_map(|&key| Some((key, stat.node.get(key)?))) {
                self.mistakes.add(
                    Problem::new(format!("`{key}` does not apply to a stat of this type")).at(node.span),
                );
            }
            if let Some(second) =
                ["default", "formula", "of"].iter().filter_map(|key| stat.node.get(key)).nth(1)
            {
                self.mistakes.add(
                    Problem::new("a stat has only one of `default`, `formula` and `of`").at(second.span),
                );
            }
            unfinished.push(fields);
        }
        // A default may mention any other stat, so they are read once every type is known.
        for (index, mut fields) in unfinished.into_iter().enumerate() {
            let given = fields.read("default", |node| self.base(StatId::new(index), node));
            let formula =
                fields.read("formula", |node| self.snippet(node, &["me".to_owned()])).map(Base::Formula);
            let whole = fields.read("of", |node| self.find(&self.rules.names.stats, &node.word()?));
            self.rules.stats[index].less = fields.read("less", |node| {
                let name = node.word()?.text;
                self.rules.counter(Scope::Token, &name).ok_or_else(|| {
                    let known = self.rules.names.counters[Scope::Token as usize].iter();
                    Problem::new(format!("there is no token counter `{name}`"))
                        .hint(did_you_mean(&name, known))
                })
            });
            fields.finish();
            self.rules.stats[index].default =
                given.or(formula).or(whole.map(|whole| Base::Stat(StatId::new(whole))));
        }
        self.rules.badge = game.read("badge", |node| self.lookup(node.span).field(&node.word()?.text));
    }

    /// A stat's value as a card or a default gives it.
    pub(super) fn base(&self, stat: StatId, node: &Node) -> Result<Base> {
        let item = |node: &Node| {
            let word = match self.rules[stat].kind {
                StatType::Number | StatType::Numbers => node.number()?.to_string(),
                _ => node.word()?.text,
            };
            self.lookup(node.span).stat_item(stat, &word).map_err(|problem| problem.at(node.span))
        };
        Ok(match self.rules[stat].kind {
            StatType::Cells => Base::Cells(self.selector(node, &[])?),
            StatType::Numbers | StatType::Words | StatType::Cards => {
                Base::Fixed(node.items().iter().filter_map(|node| self.mistakes.ok(item(node))).collect())
            }
            _ => Base::Fixed(item(node)?),
        })
    }
}
