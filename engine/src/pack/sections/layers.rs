//! Reads `layers`, and how many tokens a cell holds on each.

use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::model::Card;
use crate::pack::source::{Data, Fields, Node};
use crate::state::{StackOwners, StackRule, Stacking};
use crate::text::{Problem, Result};
use std::sync::Arc;

const OWNERS: [(&str, StackOwners); 3] =
    [("one", StackOwners::One), ("team", StackOwners::Team), ("any", StackOwners::Any)];

/// A layer as a game writes it.
struct WrittenLayer {
    name: String,
    /// How many tokens a cell holds, if it stacks. A stack of at most one is still a stack.
    holds: Option<usize>,
    owners: StackOwners,
}

impl Loader<'_> {
    /// Gives the rules one layer for each token that a cell can hold. The tiers of a stack share its name.
    pub(super) fn read_layers(&mut self, game: &mut Fields<'_>) {
        let mut layers = game.each("layers", |node| self.written_layer(node));
        if layers.len() > limits::LAYERS {
            let problem = Problem::new(format!("a game has at most {} layers", limits::LAYERS));
            self.mistakes.add(problem.at(game.span()));
            layers.truncate(limits::LAYERS);
        }
        let mut names = Vec::new();
        let mut stacks = Vec::new();
        for WrittenLayer { name, holds, owners } in layers {
            let tiers = names.len()..names.len() + holds.unwrap_or(1);
            names.resize(tiers.end, name);
            if holds.is_some() {
                stacks.push(StackRule { tiers, owners });
            }
        }
        if names.len() > limits::TOKENS_ON_A_CELL {
            let problem = Problem::new(format!(
                "these layers hold {} tokens a cell between them, and the limit is {}",
                names.len(),
                limits::TOKENS_ON_A_CELL
            ));
            let span = game.node("layers").map_or(game.span(), |node| node.span);
            self.mistakes.add(problem.at(span).hint("lower `holds`"));
        }
        if names.is_empty() {
            names.push("board".to_owned());
        }
        self.rules.layers = names;
        if !stacks.is_empty() {
            let teams = self.rules.players.iter().map(|player| player.team).collect();
            self.rules.stacking = Some(Arc::new(Stacking { rules: stacks, teams }));
        }
    }

    /// Reads a name, or a table of `name`, `holds` and `owners`.
    fn written_layer(&self, node: &Node) -> Result<WrittenLayer> {
        if !matches!(node.data, Data::Table(_)) {
            return Ok(WrittenLayer { name: node.prose()?, holds: None, owners: StackOwners::One });
        }
        let mut fields = Fields::of(node, "a layer that stacks", self.mistakes);
        let name = fields.require("name", Node::prose).unwrap_or_default();
        let holds = fields.require("holds", |node| self.stack_limit(node));
        let owners = fields.read("owners", |node| node.one_of(&OWNERS)).unwrap_or(StackOwners::One);
        fields.finish();
        Ok(WrittenLayer { name, holds: holds.or(Some(1)), owners })
    }

    fn stack_limit(&self, node: &Node) -> Result<usize> {
        let number = self.number_or_option(node)?;
        match usize::try_from(number) {
            Ok(holds) if (1..=limits::TOKENS_ON_A_CELL).contains(&holds) => Ok(holds),
            _ => Err(Problem::new(format!(
                "a layer holds from 1 to {} tokens a cell, not {number}",
                limits::TOKENS_ON_A_CELL
            ))),
        }
    }

    /// A stack is on one cell, so a card that covers several cannot be part of one.
    pub(super) fn check_can_stack(&self, card: &Card, written: &Node) {
        if card.size != (1, 1)
            && let Some(layer) = card.layer.map(usize::from)
            && self.rules.stacking.as_ref().is_some_and(|stacking| stacking.rule(layer).is_some())
        {
            let name = &self.rules.layers[layer];
            let span = written.get("size").map_or(written.span, |size| size.span);
            let problem = Problem::new(format!("a card that covers several cells cannot stack on `{name}`"));
            self.mistakes.add(problem.at(span).hint("give it a kind whose `layer` has no `holds`"));
        }
    }
}
