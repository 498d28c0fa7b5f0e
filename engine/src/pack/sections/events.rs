//! Reads `[events]`: a game's own, and new wording for the engine's.

use super::values::says;
use crate::pack::loader::{Loader, Sharing};
use crate::pack::model::built_in::{self, BuiltInEvent};
use crate::pack::model::{About, Audience, Event, Template};
use crate::pack::source::{Definition, Fields, Node};
use crate::state::RoleId;
use crate::text::{Problem, Span, Text};

impl Loader<'_> {
    /// Declares the engine's events and then the game's. The result may also reword the engine's.
    pub fn declare_events(&mut self, events: Vec<Definition>) -> Vec<Definition> {
        for event in built_in::ALL {
            self.add_built_in_event(event);
        }
        let (rewordings, new_events): (Vec<_>, Vec<_>) =
            events.into_iter().partition(|event| self.rules.names.events.get(&event.id.text).is_some());
        let mut declared = self.declare(|names| &mut names.events, new_events, Sharing::Global);
        declared.extend(rewordings);
        declared
    }

    fn add_built_in_event(&mut self, event: &BuiltInEvent) {
        let names = &mut self.rules.names;
        names.events.intern(event.name, Span::BUILT_IN);
        let roles =
            event.roles.iter().map(|role| RoleId::new(names.roles.intern(role, Span::BUILT_IN))).collect();
        self.rules.events.push(Event {
            about: About::built_in(event.name, event.text),
            required_roles: event.roles.iter().take_while(|&&role| role != "cause").count(),
            roles,
            says: Template::parse(&Text::typed(event.says), &role_names(event)).unwrap_or_default(),
            before: Audience::default(),
            after: Audience::default(),
        });
    }

    pub fn read_events(&mut self, events: &[Definition]) {
        for definition in events {
            let index = self.rules.names.events.get(&definition.id.text).unwrap_or(0);
            if index < built_in::ALL.len() {
                self.reword_built_in_event(index, definition);
            } else {
                let event = self.event(definition);
                self.rules.events.push(event);
            }
        }
    }

    fn reword_built_in_event(&mut self, index: usize, definition: &Definition) {
        let mut fields = Fields::of(&definition.node, "one of the engine's own events", self.mistakes);
        if let Some(sentence) = says(&mut fields, &role_names(&built_in::ALL[index])) {
            self.rules.events[index].says = sentence;
        }
        fields.finish();
    }

    fn event(&mut self, definition: &Definition) -> Event {
        let mut fields = Fields::of(&definition.node, "an event", self.mistakes);
        let mut written = fields.each("roles", Node::word);
        let required_roles = written.iter().take_while(|role| !role.text.ends_with('?')).count();
        for role in &mut written[required_roles..] {
            if let Some(name) = role.text.strip_suffix('?') {
                role.text = name.to_owned();
            } else {
                let problem =
                    Problem::new("a role that `raise` may leave out must come after those that it may not");
                self.mistakes.add(problem.at(role.span).hint("put `?` after this one too, or move it"));
            }
        }
        let roles = self.roles_named(&written);
        let event = Event {
            about: self.about(&mut fields, &definition.id),
            roles: roles.ids,
            required_roles,
            says: says(&mut fields, &roles.names).unwrap_or_default(),
            before: Audience::default(),
            after: Audience::default(),
        };
        fields.finish();
        event
    }
}

fn role_names(event: &BuiltInEvent) -> Vec<String> {
    event.roles.iter().map(|&role| role.to_owned()).collect()
}
