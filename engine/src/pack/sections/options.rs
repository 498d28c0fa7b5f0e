//! Reads `[options]`, adds those that choose the map and the seating, and applies the chosen values.

use super::seats::DEFAULT_SEATS;
use super::values::plain_value;
use crate::pack::loader::Loader;
use crate::pack::model::{About, GameOption};
use crate::pack::source::{Data, Definition, Fields, Node};
use crate::pack::words::whole_number;
use crate::state::Value;
use crate::text::{Problem, Result, Span, join, normal};

impl Loader<'_> {
    /// Returns the number of the chosen map.
    pub fn read_options(&mut self, options: &[Definition], game: &mut Fields<'_>) -> usize {
        for definition in options {
            let option = self.option(definition);
            self.rules.options.push(option);
        }
        let default_map = game.read("map", |node| self.find_named(&self.rules.names.maps, node)).unwrap_or(0);
        let map_option = match game.read("map_option", Node::word) {
            Some(name) => self.script_name(&name),
            None => "map".to_owned(),
        };
        self.add_map_option(&map_option, default_map);
        self.add_seating_options(game);
        self.apply_chosen_options(options);
        let chosen_map = self.rules.option(&map_option).map(GameOption::spell);
        self.rules.map_option = map_option;
        chosen_map.and_then(|name| self.rules.names.maps.get(&name)).unwrap_or(default_map)
    }

    fn option(&self, definition: &Definition) -> GameOption {
        let mut fields = Fields::of(&definition.node, "an option", self.mistakes);
        let name = self.script_name(&definition.id);
        let about = About { name, ..self.about(&mut fields, &definition.id) };
        let mut values = fields.each("values", plain_value);
        let any_number = values.is_empty();
        if any_number {
            let default = fields.require("default", |node| node.number_in(0..=i64::MAX));
            values.push(Value::Number(default.unwrap_or(0)));
        } else if let Some(node) = definition.node.get("default") {
            fields.allow(&["default"]);
            let problem = Problem::new("an option with `values` takes the first as its default");
            self.mistakes.add(problem.at(node.span).hint("put it first, and drop `default`"));
        }
        fields.finish();
        GameOption { about, value: values[0].clone(), values, any_number }
    }

    /// Offers a choice of map where there is one, unless the game has its own option of that name.
    fn add_map_option(&mut self, name: &str, default_map: usize) {
        let names = &self.rules.names;
        if names.maps.len() > 1 && names.options.get(name).is_none() {
            let mut values: Vec<Value> = names.maps.iter().map(Value::word).collect();
            values[..=default_map].rotate_right(1);
            self.add_built_in_option(name, "Which map is played.", values);
        }
    }

    /// Offers the options `players` and `teams` where a game has a choice of them.
    fn add_seating_options(&mut self, game: &mut Fields<'_>) {
        let most = match game.node("players").map(Node::items) {
            Some([Node { data: Data::Number(count), .. }]) => *count,
            Some(listed) => listed.len() as i64,
            None => DEFAULT_SEATS as i64,
        };
        let counts = game.each("player_counts", |node| node.number_in(1..=most));
        if self.rules.names.options.get("players").is_none() {
            self.check_chosen_player_count(if counts.is_empty() { vec![most] } else { counts.clone() });
        }
        let mut teams = game.each_entry("teams", |name, _| Ok(Value::word(&normal(&name.text))));
        if !counts.is_empty() {
            let counts = counts.into_iter().map(Value::Number).collect();
            self.add_built_in_option("players", "How many play.", counts);
        }
        if !teams.is_empty() {
            teams.insert(0, Value::word("none"));
            self.add_built_in_option("teams", "Who is allied with whom.", teams);
        }
    }

    fn check_chosen_player_count(&self, mut allowed: Vec<i64>) {
        allowed.sort_unstable();
        for (name, word) in &self.rules.bundle.options {
            if normal(name) == "players" && !whole_number(word).is_some_and(|count| allowed.contains(&count))
            {
                let allowed: Vec<String> = allowed.iter().map(i64::to_string).collect();
                let message = format!("this game is for {} players, not {word}", join(&allowed, "or"));
                self.mistakes.add(Problem::new(message));
            }
        }
    }

    /// `values` has the default first.
    fn add_built_in_option(&mut self, name: &str, text: &str, values: Vec<Value>) {
        let names = &mut self.rules.names.options;
        if let Some(other) = names.get(name) {
            let problem = Problem::new(format!("[game] already makes an option `{name}`"));
            self.mistakes.add(problem.at(names.span(other)).hint("choose another name"));
            return;
        }
        names.intern(name, Span::BUILT_IN);
        let about = About::built_in(name, text);
        self.rules.options.push(GameOption { about, value: values[0].clone(), values, any_number: false });
    }

    /// `written` are the options that the game and its packs define themselves.
    fn apply_chosen_options(&mut self, written: &[Definition]) {
        let has_own_players = written.iter().any(|option| normal(&option.id.text) == "players");
        for (name, word) in self.rules.bundle.options.clone() {
            // A wrong number of players has been reported in better words, and the only right one needs no
            // option.
            let is_player_count = normal(&name) == "players" && !has_own_players;
            if let Err(problem) = self.set_option(&name, &word)
                && !is_player_count
            {
                self.mistakes.add(problem);
            }
        }
    }

    fn set_option(&mut self, name: &str, word: &str) -> Result<()> {
        let index = self.rules.names.options.find(name, None)?;
        let option = &mut self.rules.options[index];
        option.value = option.parse(word)?;
        Ok(())
    }
}
