//! Reads `[queries]`, and the calls by which choices ask them.

use super::conditions::InScope;
use crate::pack::loader::Loader;
use crate::pack::model::{Audience, Query};
use crate::pack::source::{Definition, Fields, Node};
use crate::state::QueryId;
use crate::text::{Problem, Result, did_you_mean, normal};

impl Loader<'_> {
    pub fn read_queries(&mut self, queries: &[Definition]) {
        for definition in queries {
            let query = self.query(definition);
            self.rules.queries.push(query);
        }
    }

    fn query(&mut self, definition: &Definition) -> Query {
        let mut fields = Fields::of(&definition.node, "a query", self.mistakes);
        let roles = self.roles(&mut fields);
        let candidate = fields.read("candidate", Node::word).unwrap_or_else(|| definition.id.clone());
        let candidate = self.script_name(&candidate);
        let about = self.about(&mut fields, &definition.id);
        let scope = InScope { given: &roles.names, candidate: Some(&candidate) };
        let sieve = self.sieve(&mut fields, scope, None);
        fields.finish();
        Query {
            about,
            roles: roles.ids,
            sieve,
            widened: Audience::default(),
            restricted: Audience::default(),
            forbidden: Audience::default(),
        }
    }

    /// Reads `query = "target(attacker)"`, giving the query and the position of each argument among the
    /// `earlier` choices and the acting player.
    pub(super) fn query_call(&self, node: &Node, earlier: &[String]) -> Result<(QueryId, Vec<usize>)> {
        let text = node.text()?;
        let call = text.text.trim().trim_end_matches(')');
        let (name, arguments) = call.split_once('(').unwrap_or((&text.text, ""));
        let name = name.trim();
        let query = QueryId::new(self.find(&self.rules.names.queries, &text.slice(name))?);
        let known = InScope { given: earlier, candidate: None }.parameters();
        let mut positions = Vec::new();
        for argument in arguments.split(',').map(str::trim).filter(|argument| !argument.is_empty()) {
            let Some(position) = known.iter().position(|choice| *choice == normal(argument)) else {
                return Err(Problem::new(format!("`{argument}` is not an earlier choice"))
                    .at(text.slice(argument).span)
                    .hint(did_you_mean(argument, &known)));
            };
            positions.push(position);
        }
        let roles: Vec<&str> = self.rules[query].roles.iter().map(|&role| self.role_name(role)).collect();
        if positions.len() != roles.len() {
            return Err(Problem::new(format!("this query is asked as `{name}({})`", roles.join(", "))));
        }
        Ok((query, positions))
    }
}
