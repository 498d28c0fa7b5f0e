//! Reads who plays: the seats, how many of them are taken, and their teams.

use super::node::{Data, Fields, Node, whole_number};
use super::{About, GameOption, Loader, Player, limits, printable};
use crate::board::{Direction, Rotation};
use crate::state::Value;
use crate::text::{Problem, Span, join, normal};

impl Loader<'_> {
    /// Offers the options `players` and `teams` where a game has a choice of them.
    pub(super) fn declare_seating(&mut self, game: &mut Fields<'_>) {
        let most = game.node("players").map_or(2, |node| match node.items() {
            [Node { data: Data::Number(count), .. }] => *count,
            listed => listed.len() as i64,
        });
        let counts = game.each("player_counts", |node| node.number_in(1..=most));
        let mut allowed = if counts.is_empty() { vec![most] } else { counts.clone() };
        allowed.sort_unstable();
        let is_count = |name: &str| normal(name) == "players";
        let has_own = self.rules.names.options.get("players").is_some();
        for (_, word) in self.rules.bundle.options.iter().filter(|(name, _)| is_count(name) && !has_own) {
            if !whole_number(word).is_some_and(|count| allowed.contains(&count)) {
                let allowed: Vec<String> = allowed.iter().map(i64::to_string).collect();
                self.mistakes.add(Problem::new(format!(
                    "this game is for {} players, not {word}",
                    join(&allowed, "or")
                )));
            }
        }
        let pairings = game.each_entry("teams", |name, _| Ok(Value::word(&normal(&name.text))));
        let teams =
            if pairings.is_empty() { pairings } else { [vec![Value::word("none")], pairings].concat() };
        let options = [
            ("players", "How many play.", counts.into_iter().map(Value::Number).collect()),
            ("teams", "Who is allied with whom.", teams),
        ];
        for (name, text, values) in options.into_iter().filter(|(.., values)| !values.is_empty()) {
            if let Some(own) = self.rules.names.options.get(name) {
                let problem = Problem::new(format!("[game] already makes an option `{name}`"));
                self.mistakes.add(problem.at(self.rules.names.options.span(own)).hint("choose another name"));
                continue;
            }
            self.rules.names.options.intern(name, Span::BUILT_IN);
            self.rules.options.push(GameOption {
                about: About::built_in(name, text),
                value: values[0].clone(),
                values,
                any_number: false,
            });
        }
    }

    /// Returns the line-up that is written for each seat.
    pub(super) fn read_players(&mut self, game: &mut Fields<'_>) -> Vec<Option<Node>> {
        let mut listed: Vec<Node> = game.each("players", |node| Ok(node.clone()));
        let mut seats = if listed.is_empty() { 2 } else { listed.len().min(limits::PLAYERS) };
        if let [count @ Node { data: Data::Number(_), .. }] = &listed[..] {
            seats = self.mistakes.ok(count.number_in(1..=limits::PLAYERS as i64)).unwrap_or(2) as usize;
            listed.clear();
        }
        if let Some(extra) = listed.get(limits::PLAYERS) {
            self.mistakes
                .add(Problem::new(format!("a game has at most {} players", limits::PLAYERS)).at(extra.span));
        }
        for seat in 0..seats {
            let player = self.player(seat, listed.get(seat));
            if let Some(node) = listed.get(seat).filter(|_| self.rules.player(&player.name).is_some()) {
                self.mistakes.add(
                    Problem::new(format!("there is already a player called `{}`", player.name)).at(node.span),
                );
            }
            self.rules.players.push(player);
        }
        if let Some(&Value::Number(taken)) =
            self.rules.option("players").filter(|_| game.node("player_counts").is_some())
        {
            seats = seats.min(taken as usize);
        }
        self.read_teams(game, seats);
        for (player, number) in self.rules.players.split_off(seats).into_iter().zip(seats + 1..) {
            self.rules.empty_seats.extend([format!("p{number}"), normal(&player.name).into_owned()]);
        }
        (0..seats).map(|seat| listed.get(seat)?.get("lineup").cloned()).collect()
    }

    fn player(&self, seat: usize, node: Option<&Node>) -> Player {
        // `forward` holds a compass point until the map's shape is known.
        let forward = [Direction::North, Direction::South, Direction::East, Direction::West][seat % 4];
        let usual = Player {
            name: format!("p{}", seat + 1),
            colour: ["red", "blue", "green", "yellow"][seat % 4].to_owned(),
            forward: Rotation(forward as u8),
            team: limits::PLAYERS + 1 + seat,
            lineup: None,
        };
        let Some(node) = node else { return usual };
        if let Ok(name) = node.word() {
            return Player { name: printable(&name.text), ..usual };
        }
        let mut fields = Fields::of(node, "a player", self.mistakes);
        let ways = Direction::ALL.map(|way| (way.name(), Rotation(way as u8)));
        let player = Player {
            name: Some(fields.prose("name")).filter(|name| !name.is_empty()).unwrap_or(usual.name),
            colour: fields.read("colour", super::printing::colour).unwrap_or(usual.colour),
            forward: fields.read("forward", |node| node.one_of(&ways)).unwrap_or(usual.forward),
            team: fields
                .read("team", |node| node.number_in(1..=limits::PLAYERS as i64))
                .map_or(usual.team, |team| team as usize),
            lineup: None,
        };
        fields.allow(&["lineup"]);
        fields.finish();
        player
    }

    /// Checks each way of teaming up, and applies the one chosen for a table of so many.
    fn read_teams(&mut self, game: &mut Fields<'_>, seats: usize) {
        let chosen = self.rules.option("teams").cloned();
        game.each_entry("teams", |name, teams| {
            let mut members = Vec::new();
            for (team, listed) in teams.items().iter().enumerate() {
                for node in listed.items() {
                    let seat = self
                        .rules
                        .find_player(&node.word()?.text)
                        .map_err(|problem| problem.at(node.span))?;
                    if members.iter().any(|&(known, _)| known == seat) {
                        let problem =
                            Problem::new(format!("{seat} is listed twice in the teams `{}`", name.text));
                        return Err(problem.hint("a player is on one team").at(node.span));
                    }
                    members.push((seat, team));
                }
            }
            if chosen != Some(Value::word(&normal(&name.text))) {
                return Ok(());
            }
            let needed = members.iter().map(|(seat, _)| seat.index() + 1).max().unwrap_or(0);
            if needed > seats {
                let problem =
                    Problem::new(format!("the teams `{}` take {needed} players, not {seats}", name.text));
                return Err(problem.hint(format!("add `--players {needed}`")));
            }
            members.into_iter().for_each(|(seat, team)| self.rules.players[seat.index()].team = team);
            Ok(())
        });
    }
}
