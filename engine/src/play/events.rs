//! Raises events and runs the hooks that listen: `before` ones at once, `after` ones from a queue.

use super::{Entry, EntryKind, Play, Use};
use crate::pack::{Audience, Hook, HookBody, Listening, Rules, Topic};
use crate::state::*;
use crate::text::{Problem, Result};
use smallvec::SmallVec;

/// The most hooks that may set one another off in a row, and the most that one step may set off.
const LONGEST_CHAIN: u32 = 200;
const MOST_TRIGGERS: usize = 20_000;

#[derive(Clone, Copy, Debug)]
pub enum Subject {
    Event(EventId),
    Query(QueryId),
}

/// An event or a query under way.
#[derive(Clone, Debug)]
pub struct Occasion {
    pub subject: Subject,
    pub values: Vec<Value>,
    pub cancelled: bool,
    /// Whether `before` hooks are still running, and so may change it.
    pub open: bool,
}

impl Occasion {
    pub fn roles<'r>(&self, rules: &'r Rules) -> &'r [RoleId] {
        match self.subject {
            Subject::Event(event) => &rules[event].roles,
            Subject::Query(query) => &rules[query].roles,
        }
    }
}

/// What came of raising an event. The numbers are those of its occasion.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heard {
    ByNobody,
    Happened(usize),
    Cancelled(usize),
}

/// A hook of one bearer's trait, by its position in the trait.
pub(super) type Listener = (Borne, u16);
pub(super) type Listeners = SmallVec<[Listener; 4]>;

/// An `after` hook waiting its turn.
pub(super) struct Trigger {
    listener: Listener,
    occasion: usize,
    cause: Option<usize>,
    entry: Option<usize>,
    /// It runs even though its bearer has left play, for that is what it is about.
    parting: bool,
}

/// An `after` hook that has run, and the one that set it off.
pub(super) struct Cause {
    listener: Listener,
    cause: Option<usize>,
    depth: u32,
}

impl<'a> Play<'a> {
    pub(super) fn hook(&self, (borne, position): Listener) -> &'a Hook {
        &self.rules[borne.id].hooks[position as usize]
    }

    /// The hooks that hear something: the game's, then the players' from whoever is acting, then
    /// those of cards, then tokens' by age.
    #[inline]
    pub(super) fn listeners(&self, topic: Topic, audience: Audience, values: &[Value]) -> Listeners {
        if audience.anyone { self.find_listeners(topic, audience, values) } else { Listeners::new() }
    }

    fn find_listeners(&self, topic: Topic, audience: Audience, values: &[Value]) -> Listeners {
        let (rules, mut found, of_effects) = (self.rules, Listeners::new(), self.effect_marks());
        let may_hear = |bearer: Bearer| (self.printed_marks(bearer) | of_effects).meets(audience.mark);
        let mut gather = |borne: Borne, hears: &dyn Fn(Listening) -> bool| {
            if rules[borne.id].marks.meets(audience.mark) {
                for (hook, at) in rules[borne.id].hooks.iter().zip(0..) {
                    if hook.topic == topic && hears(hook.listening) {
                        found.push((borne, at));
                    }
                }
            }
        };
        if may_hear(Bearer::Game) {
            self.each_trait(Bearer::Game, |borne| gather(borne, &|listening| listening != Listening::Anyone));
        }
        for seat in rules.seats().filter(|&seat| may_hear(Bearer::Player(seat))) {
            let theirs = |value: &Value| {
                matches!(value, Value::Player(_) | Value::Token(_))
                    && value.bearer().and_then(|it| self.owner(it)) == Some(seat)
            };
            let hears =
                |listening| matches!(listening, Listening::As(role) if values.get(role).is_some_and(theirs));
            self.each_trait(Bearer::Player(seat), |borne| gather(borne, &hears));
        }
        for (role, value) in values.iter().enumerate() {
            let mut involve = |bearer: Bearer| {
                if may_hear(bearer) {
                    self.each_trait(bearer, |borne| {
                        gather(borne, &|listening| listening == Listening::As(role))
                    })
                }
            };
            match value {
                Value::Token(token) => involve(Bearer::Token(*token)),
                Value::Card(card) => involve(Bearer::Card(*card)),
                Value::Tokens(tokens) => tokens.iter().for_each(|&token| involve(Bearer::Token(token))),
                _ => {}
            }
        }
        if audience.bystanders {
            let watches = |id: TraitId| {
                rules[id].hooks.iter().any(|hook| hook.topic == topic && hook.listening == Listening::Anyone)
            };
            self.each_radiating(audience.mark, watches, |borne| {
                gather(borne, &|listening| listening == Listening::Anyone)
            });
        }
        if found.len() > 1 {
            let (seats, actor) =
                (rules.players.len(), self.run.player.unwrap_or(self.state.turn.player).index());
            found.sort_by_key(|&(borne, position)| match borne.bearer {
                Bearer::Player(seat) => (
                    Bearer::Player(PlayerId::new((seat.index() + seats - actor) % seats)),
                    borne.link,
                    position,
                ),
                bearer => (bearer, borne.link, position),
            });
        }
        found
    }

    /// Whether a listener's `when` holds, and its `watches` takes in the subject.
    pub(super) fn attends(&mut self, listener: Listener, subject: Option<&Value>) -> Result<bool> {
        let borne = listener.0;
        let bystander = self.hook(listener).listening == Listening::Anyone || borne.bearer == Bearer::Game;
        if let (true, Some(watches)) = (bystander, &self.rules[borne.id].watches) {
            let me = Value::from(borne.bearer);
            let watched = match subject {
                Some(Value::Token(token)) => watches.fits(self, self.view(&me, &[]), *token)?,
                Some(Value::Card(card)) => watches.fits_card(self, self.view(&me, &[]), *card)?,
                _ => true,
            };
            if !watched {
                return Ok(false);
            }
        }
        self.is_working(borne)
    }

    /// Calls a scripted hook about an occasion.
    pub(super) fn call_hook(&mut self, listener: Listener, occasion: usize) -> Result<Value> {
        let (borne, hook) = (listener.0, self.hook(listener));
        let HookBody::Script(function) = hook.body else { return Ok(Value::Nothing) };
        let (me, occasion) = (Value::from(borne.bearer), Value::Occasion(occasion as u32));
        let values = &[&me, &occasion][usize::from(borne.bearer == Bearer::Game)..];
        let player = self.owner(borne.bearer);
        self.exercise(hook.span);
        let result = if matches!(hook.topic, Topic::Before(_) | Topic::After(_)) {
            self.tally(Use::Fired(borne.id));
            let entry = self.note_script(|play| {
                let about = &play.rules[borne.id].about;
                let detail = format!(
                    "{}: {}'s {}",
                    play.speaker().describe(&me),
                    about.name,
                    play.rules[function].name
                );
                Entry::new(EntryKind::Script, String::new(), detail).from(&about.rules, hook.span)
            });
            self.under(entry, |play| play.call(function, Some(borne), player, values))
        } else {
            let answer = self.ask(function, Some(borne), player, values);
            if answer.as_ref().is_ok_and(Value::is_set) {
                self.tally(Use::Fired(borne.id));
            }
            answer
        };
        result.map_err(|problem| problem.note(hook.span, format!("in a hook of {}", self.blame(borne))))
    }

    /// A trait and its bearer, for an error message.
    fn blame(&self, borne: Borne) -> String {
        let names = &self.rules.names;
        let card = match borne.bearer {
            Bearer::Token(token) => Some(self.state.tokens.get(token).card),
            Bearer::Card(card) => Some(card),
            _ => None,
        };
        let on =
            card.map_or(String::new(), |card| format!(" on the card `{}`", names.cards.name(card.index())));
        format!("`{}`{on}", names.traits.name(borne.id.index()))
    }

    /// Raises an event. Its values are only worked out if a hook or the log could use them.
    #[inline]
    pub fn raise(&mut self, event: EventId, values: impl FnOnce() -> Vec<Value>) -> Result<Heard> {
        let declared = &self.rules[event];
        if !declared.before.anyone && !declared.after.anyone && self.run.log.is_none() || self.run.silent {
            return Ok(Heard::ByNobody);
        }
        self.raise_with(event, values())
    }

    /// Runs an event's `before` hooks and, unless one cancels it, queues its `after` hooks.
    pub fn raise_with(&mut self, event: EventId, values: Vec<Value>) -> Result<Heard> {
        let (rules, declared) = (self.rules, &self.rules[event]);
        let before = self.listeners(Topic::Before(event), declared.before, &values);
        let occasion = self.run.occasions.len();
        self.run.occasions.push(Occasion {
            subject: Subject::Event(event),
            values,
            cancelled: false,
            open: true,
        });
        let entry = self.note(|_| Entry::new(EntryKind::Flow, String::new(), String::new()));
        for listener in before {
            let subject = self.run.occasions[occasion].values.first().cloned();
            if !self.run.occasions[occasion].cancelled
                && self.still_has(listener.0)
                && self.attends(listener, subject.as_ref())?
            {
                self.nested(
                    || format!("the event `{}`", rules.names.events.name(event.index())),
                    |play| play.under(entry, |play| play.call_hook(listener, occasion)),
                )?;
            }
        }
        self.run.occasions[occasion].open = false;
        if let Some(entry) = entry {
            self.write_up(entry, occasion, event);
        }
        if self.run.occasions[occasion].cancelled {
            return Ok(Heard::Cancelled(occasion));
        }
        let values = std::mem::take(&mut self.run.occasions[occasion].values);
        let after = self.listeners(Topic::After(event), declared.after, &values);
        let leaving = values
            .first()
            .and_then(Value::bearer)
            .filter(|_| matches!(event, crate::pack::built_in::DESTROYED | crate::pack::built_in::REMOVED));
        self.run.occasions[occasion].values = values;
        for listener in after {
            let parting = leaving == Some(listener.0.bearer);
            self.run.triggers.push_back(Trigger {
                listener,
                occasion,
                cause: self.run.cause,
                entry,
                parting,
            });
        }
        Ok(Heard::Happened(occasion))
    }

    /// Fills in an event's entry in the log, now that its values are final.
    fn write_up(&mut self, entry: usize, occasion: usize, event: EventId) {
        let (Occasion { values, cancelled, .. }, speaker) = (&self.run.occasions[occasion], self.teller());
        let (declared, name) = (&self.rules[event], self.rules.names.events.name(event.index()));
        let role = |(role, value): (&RoleId, &Value)| {
            format!("{} {}", self.rules.names.roles.name(role.index()), speaker.describe(value))
        };
        let roles: Vec<String> = declared.roles.iter().zip(values).map(role).collect();
        let told = speaker.fill(&declared.says, values);
        let written = Entry::new(
            EntryKind::Event {
                name: name.to_owned(),
                roles: values.iter().map(|value| speaker.aliases(value)).collect(),
                cancelled: *cancelled,
            },
            if *cancelled && !told.is_empty() { format!("prevented: {told}") } else { told },
            format!("{name}: {}{}", roles.join(", "), if *cancelled { " (cancelled)" } else { "" }),
        );
        if let Some(log) = &mut self.run.log {
            log.entries[entry] =
                Entry { parent: log.entries[entry].parent, rules: declared.about.rules.clone(), ..written };
        }
    }

    /// A number that an event carried, as its `before` hooks left it.
    pub(super) fn changed_number(&self, heard: Heard, role: usize, original: i64) -> Result<i64> {
        let (Heard::Happened(occasion) | Heard::Cancelled(occasion)) = heard else { return Ok(original) };
        match &self.run.occasions[occasion].values[role] {
            Value::Number(number) => Ok(*number),
            other => Err(Problem::new(format!("a hook changed a number of an event into {}", other.noun()))),
        }
    }

    /// Runs the queued `after` hooks, first in first out, each checked again just before it runs.
    #[inline]
    pub(super) fn drain_triggers(&mut self) -> Result<()> {
        while let Some(Trigger { listener, occasion, cause, entry, parting }) = self.run.triggers.pop_front()
        {
            let gone =
                matches!(listener.0.bearer, Bearer::Token(token) if !self.state.tokens.is_alive(token));
            let subject = self.run.occasions[occasion].values.first().cloned();
            if gone && !parting || !self.still_has(listener.0) || !self.attends(listener, subject.as_ref())? {
                continue;
            }
            let depth = cause.map_or(0, |cause| self.run.causes[cause].depth + 1);
            self.run.causes.push(Cause { listener, cause, depth });
            if depth > LONGEST_CHAIN || self.run.causes.len() > MOST_TRIGGERS {
                return Err(self.endless_chain());
            }
            self.run.cause = Some(self.run.causes.len() - 1);
            self.under(entry, |play| play.call_hook(listener, occasion))?;
        }
        self.run.cause = None;
        self.run.causes.clear();
        self.run.occasions.clear();
        Ok(())
    }

    fn endless_chain(&self) -> Problem {
        let causes = &self.run.causes;
        let links = std::iter::successors(causes.last(), |link| link.cause.map(|cause| &causes[cause]));
        let mut chain: Vec<Listener> = Vec::new();
        for link in links.take(8) {
            let closes = chain.contains(&link.listener);
            chain.insert(0, link.listener);
            if closes {
                break;
            }
        }
        let name = |&listener: &Listener| {
            format!("{} ({})", self.blame(listener.0), self.rules.hook_name(self.hook(listener)))
        };
        let names: Vec<String> = chain.iter().map(name).collect();
        let problem = Problem::new(format!("hooks set each other off without end: {}", names.join(" -> ")))
            .hint("give one of them a limit, such as a flag counter that resets each turn");
        chain.iter().map(|&listener| self.hook(listener).span).fold(problem, |problem, span| {
            match problem.is_placed() {
                true => problem.note(span, "part of the chain"),
                false => problem.at(span),
            }
        })
    }
}
