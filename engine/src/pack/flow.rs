//! Reads the sequence of play: phases, windows and events.

use super::gather::Definition;
use super::node::{Fields, Node};
use super::{About, Audience, Event, Gap, Loader, Phase, Sharing, Stuck, Template, Window};
use crate::state::RoleId;
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};

/// The events that the engine itself raises, numbered as in `ALL`.
pub mod built_in {
    use crate::state::EventId;

    macro_rules! events {
        ($($index:literal $id:ident $name:literal [$($role:literal),*] $says:literal $text:literal;)*) => {
            $(pub const $id: EventId = EventId::new($index);)*
            /// Each event's name, roles, line in the log, and description.
            pub(in crate::pack) const ALL: &[(&str, &[&str], &str, &str)] = &[$(($name, &[$($role),*], $says, $text)),*];
        };
    }

    events! {
        0 CREATED "created" ["token", "place"] "{token} arrives at {place}" "A token comes into play.";
        1 MOVED "moved" ["token", "from", "to"] "{token} moves to {to}" "A token moves; heard once for the whole move.";
        2 STEPPED "stepped" ["token", "cell"] "" "A moving token enters one cell of its route.";
        3 LOADED "loaded" ["token", "holder"] "{token} goes inside {holder}" "A token goes inside another.";
        4 UNLOADED "unloaded" ["token", "to"] "{token} comes out at {to}" "A token comes onto the board from a holder or pile.";
        5 DESTROYED "destroyed" ["token"] "{token} is destroyed" "A token is destroyed, with whatever it still holds.";
        6 REMOVED "removed" ["token"] "" "A token leaves play without being destroyed.";
        7 ATTACHED "attached" ["bearer", "effect"] "{bearer} gains {effect}" "An effect is attached.";
        8 DETACHED "detached" ["bearer", "effect"] "{bearer} loses {effect}" "An effect has ended.";
        9 PAID "paid" ["player", "amount", "counter"] "{player} pays {amount} {counter}" "A player pays a cost.";
        10 ROLLED "rolled" ["player", "result", "die", "purpose"] "{player} rolls {result} on a {die} for {purpose?}" "A die is rolled.";
        11 TURN_STARTED "turn_started" ["player", "round"] "" "A player's turn begins.";
        12 TURN_ENDED "turn_ended" ["player"] "" "A player's turn ends; its effects expire afterwards.";
        13 PHASE_STARTED "phase_started" ["player", "phase"] "" "A phase opens.";
        14 PHASE_ENDED "phase_ended" ["player", "phase"] "" "A phase has closed.";
        15 ROUND_ENDED "round_ended" ["round"] "" "Every player has had a turn.";
        16 TIMER_STARTED "timer_started" ["token", "timer"] "{timer} starts for {token?}" "A timer is started.";
        17 EXPIRED "timer_expired" ["token", "timer"] "{timer} runs out for {token?}" "A timer runs out; `token` is nothing if it has none in play.";
        18 CONVERTED "converted" ["token", "owner"] "{token} goes over to {owner}" "A token changes owner.";
        19 TRANSFORMED "transformed" ["token", "card"] "{token} becomes {card}" "A token becomes another card's.";
        20 TURNED "turned" ["token", "facing"] "{token} turns to face {facing}" "A token turns.";
        21 STUCK "stuck" ["player"] "" "A player has no legal action, in a phase that says what follows from that.";
        22 ELIMINATED "eliminated" ["player", "way"] "" "A player is put out of the game.";
        23 DRAWN "drawn" ["token", "player", "pile"] "{player} draws {token}" "A token has been drawn from the top of a pile.";
        24 PILED "piled" ["token", "pile"] "" "A token has been put in a pile.";
        25 SHUFFLED "shuffled" ["player", "pile"] "{pile} is shuffled" "A pile has been shuffled; `player` is its owner, or nothing.";
        26 REVEALED "revealed" ["token"] "{token} is turned face up" "A face-down token has been turned face up.";
        27 CONCEALED "concealed" ["token"] "{token} is turned face down" "A token is turned face down.";
        28 REROLLED "rerolled" ["player", "before", "result"] "That was a reroll of {before}" "A hook has rolled a die again.";
        29 PUSHED "pushed" ["token", "direction", "steps"] "" "A token is about to be pushed.";
        30 COLLIDED "collided" ["token", "obstacle", "steps"] "{token} is stopped short by {obstacle?}" "A push fell `steps` short; `obstacle` is the token in the way, or nothing for an edge or a blocked cell.";
        31 TIMER_STOPPED "timer_stopped" ["token", "timer"] "{timer} stops for {token?}" "A running timer is stopped.";
        32 TIMER_DELAYED "timer_delayed" ["token", "timer", "ends_at"] "" "A running timer is given another end, in milliseconds.";
    }
}

impl Template {
    /// Reads a sentence whose gaps are among `names`.
    pub(super) fn parse(text: &Text, names: &[String]) -> Result<Template> {
        let (mut parts, mut rest) = (Vec::new(), &*text.text);
        let clean = |words: &str| words.chars().filter(|c| !c.is_control()).collect::<String>();
        while let Some((words, after)) = rest.split_once('{') {
            let (gap, after) =
                after.split_once('}').ok_or_else(|| Problem::new("a `{` has no `}`").at(text.span))?;
            let (optional, gap) = (gap.ends_with('?'), gap.trim_end_matches('?'));
            let position = names.iter().position(|name| *name == normal(gap)).ok_or_else(|| {
                Problem::new(format!("there is no `{gap}` to fill in here"))
                    .at(text.slice(gap).span)
                    .hint(did_you_mean(gap, names))
            })?;
            if words.ends_with('$') {
                return Err(Problem::new("this sentence is not script, so its gaps have no `$`")
                    .hint(format!("write `{{{gap}}}`")));
            }
            parts.push((clean(words), Some(Gap { position, optional })));
            rest = after;
        }
        parts.extend((!rest.is_empty()).then(|| (clean(rest), None)));
        Ok(Template(parts))
    }
}

impl Loader<'_> {
    /// Reads `roles`, giving each role's id and name.
    pub(super) fn roles(&mut self, fields: &mut Fields<'_>) -> (Vec<RoleId>, Vec<String>) {
        let names = fields.each("roles", Node::word);
        if let Some((_, twice)) = names
            .iter()
            .enumerate()
            .find(|(at, name)| names[..*at].iter().any(|it| normal(&it.text) == normal(&name.text)))
        {
            self.mistakes
                .add(Problem::new(format!("the role `{}` is given twice", twice.text)).at(twice.span));
        }
        (
            names.iter().map(|name| self.role(name)).collect(),
            names.iter().map(|name| normal(&name.text).into_owned()).collect(),
        )
    }

    pub(super) fn read_flow(&mut self, phases: &[Definition], windows: &[Definition], game: &mut Fields<'_>) {
        if phases.is_empty() {
            self.mistakes.add(
                Problem::new("the game has no phases").at(game.span()).hint("add one, such as [phases.play]"),
            );
        }
        let player = ["player".to_owned()];
        for phase in phases {
            let mut fields = Fields::of(&phase.node, "a phase", self.mistakes);
            let outcomes = [("loses", Stuck::Loses), ("draws", Stuck::Draws), ("skips", Stuck::Skips)];
            let phase = Phase {
                about: self.about(&mut fields, &phase.id),
                simultaneous: fields.flag("simultaneous"),
                limit: fields.read("actions", |node| node.number_in(1..=1_000_000)).map(|limit| limit as u32),
                stuck: fields.read("stuck", |node| node.one_of(&outcomes)),
                takes: fields.read("takes", |node| self.duration_or_option(node)),
                opens: fields.read("opens", |node| self.snippet(node, &player)),
                closes: fields.read("closes", |node| self.snippet(node, &player)),
                actions: vec![],
            };
            fields.finish();
            self.rules.phases.push(phase);
        }
        for window in windows {
            if let Some(phase) = self.rules.names.phases.get(&window.id.text) {
                let problem = Problem::new(format!("`{}` is both a window and a phase", window.id.text))
                    .at(window.id.span);
                self.mistakes.add(problem.note(self.rules.names.phases.span(phase), "the phase is here"));
            }
            let mut fields = Fields::of(&window.node, "a window", self.mistakes);
            let (roles, names) = self.roles(&mut fields);
            let window = Window {
                about: self.about(&mut fields, &window.id),
                roles,
                prompt: fields.read("says", |node| Template::parse(node.text()?, &names)).unwrap_or_default(),
                must_answer: fields.flag("must_answer"),
                repeats: fields.flag("repeats"),
                actions: vec![],
            };
            fields.finish();
            self.rules.windows.push(window);
        }
        self.rules.setup = game.read("setup", |node| self.snippet(node, &[]));
        self.rules.score = game.read("score", |node| self.snippet(node, &player));
        self.rules.together = game.read("together", |node| self.snippet(node, &["orders".to_owned()]));
    }

    /// Declares the engine's events and then the game's. The result may also reword the engine's.
    pub(super) fn declare_events(&mut self, events: Vec<Definition>) -> Vec<Definition> {
        for &(name, roles, says, text) in built_in::ALL {
            self.rules.names.events.intern(name, Span::BUILT_IN);
            let names: Vec<String> = roles.iter().map(|&role| role.to_owned()).collect();
            let event = Event {
                about: About::built_in(name, text),
                roles: roles
                    .iter()
                    .map(|role| RoleId::new(self.rules.names.roles.intern(role, Span::BUILT_IN)))
                    .collect(),
                says: Template::parse(&Text::typed(says), &names).unwrap_or_default(),
                before: Audience::default(),
                after: Audience::default(),
            };
            self.rules.events.push(event);
        }
        let (reworded, own): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| self.rules.names.events.get(&event.id.text).is_some());
        [self.declare(|names| &mut names.events, own, Sharing::Global), reworded].concat()
    }

    pub(super) fn read_events(&mut self, events: &[Definition]) {
        for event in events {
            let index = self.rules.names.events.get(&event.id.text).unwrap_or(0);
            if let Some((_, roles, ..)) = built_in::ALL.get(index) {
                let mut fields = Fields::of(&event.node, "one of the engine's own events", self.mistakes);
                let names: Vec<String> = roles.iter().map(|&role| role.to_owned()).collect();
                if let Some(says) = fields.read("says", |node| Template::parse(node.text()?, &names)) {
                    self.rules.events[index].says = says;
                }
                fields.finish();
                continue;
            }
            let mut fields = Fields::of(&event.node, "an event", self.mistakes);
            let (roles, names) = self.roles(&mut fields);
            let event = Event {
                about: self.about(&mut fields, &event.id),
                roles,
                says: fields.read("says", |node| Template::parse(node.text()?, &names)).unwrap_or_default(),
                before: Audience::default(),
                after: Audience::default(),
            };
            fields.finish();
            self.rules.events.push(event);
        }
    }
}
