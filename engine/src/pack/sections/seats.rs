//! Reads who plays: the seats, how many of them are taken, and their teams.

use super::values::colour;
use crate::board::{Direction, Rotation};
use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::model::Player;
use crate::pack::source::{Data, Fields, Node};
use crate::state::{PlayerId, Value};
use crate::text::{Problem, Result, Text, normal};

/// The seats of a game that does not say how many it has.
pub const DEFAULT_SEATS: usize = 2;

struct TeamMember {
    seat: PlayerId,
    team: usize,
}

impl Loader<'_> {
    /// Returns the line-up that is written for each seat that is taken.
    pub fn read_players(&mut self, game: &mut Fields<'_>) -> Vec<Option<Node>> {
        let mut listed: Vec<Node> = game.each("players", |node| Ok(node.clone()));
        let mut seats = if listed.is_empty() { DEFAULT_SEATS } else { listed.len().min(limits::PLAYERS) };
        if let [count @ Node { data: Data::Number(_), .. }] = &listed[..] {
            let count = self.mistakes.ok(count.number_in(1..=limits::PLAYERS as i64));
            seats = count.map_or(DEFAULT_SEATS, |count| count as usize);
            listed.clear();
        }
        if let Some(extra) = listed.get(limits::PLAYERS) {
            let problem = Problem::new(format!("a game has at most {} players", limits::PLAYERS));
            self.mistakes.add(problem.at(extra.span));
        }
        for seat in 0..seats {
            let player = match listed.get(seat) {
                Some(node) => self.listed_player(seat, node),
                None => default_player(seat),
            };
            self.rules.players.push(player);
        }
        if let Some(&Value::Number(taken)) = self.rules.option("players")
            && game.node("player_counts").is_some()
            && let Ok(taken) = usize::try_from(taken)
        {
            seats = seats.min(taken);
        }
        game.each_entry("teams", |name, teams| self.read_teams(name, teams, seats));
        self.leave_seats_empty(seats);
        (0..seats).map(|seat| listed.get(seat)?.get("lineup").cloned()).collect()
    }

    /// An entry of `players`: a name, or a table.
    fn listed_player(&self, seat: usize, node: &Node) -> Player {
        let player = match node.prose() {
            Ok(name) => Player { name, ..default_player(seat) },
            Err(_) => self.player_table(seat, node),
        };
        if self.rules.player(&player.name).is_some() {
            let problem = Problem::new(format!("there is already a player called `{}`", player.name));
            self.mistakes.add(problem.at(node.span));
        }
        player
    }

    fn player_table(&self, seat: usize, node: &Node) -> Player {
        let mut player = default_player(seat);
        let mut fields = Fields::of(node, "a player", self.mistakes);
        let name = fields.prose("name");
        if !name.is_empty() {
            player.name = name;
        }
        if let Some(colour) = fields.read("colour", colour) {
            player.colour = colour;
        }
        let directions = Direction::ALL.map(|direction| (direction.name(), Rotation(direction as u8)));
        if let Some(forward) = fields.read("forward", |node| node.one_of(&directions)) {
            player.forward = forward;
        }
        if let Some(team) = fields.read("team", |node| node.number_in(1..=limits::PLAYERS as i64)) {
            player.team = team as usize;
        }
        fields.allow(&["lineup"]);
        fields.finish();
        player
    }

    /// Checks one way of teaming up, and applies it to so many `seats` if it is the one chosen.
    fn read_teams(&mut self, name: &Text, teams: &Node, seats: usize) -> Result<()> {
        let members = self.team_members(name, teams)?;
        if self.rules.option("teams") != Some(&Value::word(&normal(&name.text))) {
            return Ok(());
        }
        let needed = members.iter().map(|member| member.seat.index() + 1).max().unwrap_or(0);
        if needed > seats {
            let message = format!("the teams `{}` take {needed} players, not {seats}", name.text);
            return Err(Problem::new(message)
                .hint(format!("add `--players {needed}`"))
                .hint_in_browser(format!("use the command `option players {needed}`")));
        }
        for member in members {
            self.rules.players[member.seat.index()].team = member.team;
        }
        Ok(())
    }

    fn team_members(&self, name: &Text, teams: &Node) -> Result<Vec<TeamMember>> {
        let mut members: Vec<TeamMember> = Vec::new();
        for (team, listed) in teams.items().iter().enumerate() {
            for node in listed.items() {
                let seat =
                    self.rules.find_player(&node.word()?.text).map_err(|problem| problem.at(node.span))?;
                if members.iter().any(|member| member.seat == seat) {
                    let message = format!("{seat} is listed twice in the teams `{}`", name.text);
                    return Err(Problem::new(message).hint("a player is on one team").at(node.span));
                }
                members.push(TeamMember { seat, team });
            }
        }
        Ok(members)
    }

    /// Drops the players after the first `taken`, and remembers both names of each.
    fn leave_seats_empty(&mut self, taken: usize) {
        for (offset, player) in self.rules.players.split_off(taken).into_iter().enumerate() {
            self.rules.empty_seats.push(format!("p{}", taken + offset + 1));
            self.rules.empty_seats.push(normal(&player.name).into_owned());
        }
    }
}

fn default_player(seat: usize) -> Player {
    // `forward` holds a compass point until the map's shape is known.
    let forward = [Direction::North, Direction::South, Direction::East, Direction::West][seat % 4];
    Player {
        name: format!("p{}", seat + 1),
        former_name: None,
        colour: ["red", "blue", "green", "yellow"][seat % 4].to_owned(),
        forward: Rotation(forward as u8),
        // Past any number that a game can give, so that the player is alone on the team.
        team: limits::PLAYERS + 1 + seat,
        lineup: None,
        army: Default::default(),
    }
}
