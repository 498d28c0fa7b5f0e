//! Actions given ahead of their moment: several at one instant, or the rules' answer to a window.

use super::{Play, Refusal};
use crate::pack::Pick;
use crate::state::*;
use crate::text::{Problem, Result, did_you_mean, normal};
use std::sync::Arc;

impl Play<'_> {
    /// Checks an order against the position as it now stands, and plays it if it is legal.
    pub(super) fn carry_out(&mut self, order: &Order) -> Result<()> {
        let players =
            if self.to_act().contains(&order.player) { std::slice::from_ref(&order.player) } else { &[] };
        let resolved = match order.chosen.as_deref() {
            Some(chosen) if !players.is_empty() && self.looking(|play| play.still_stands(chosen))? => {
                Ok(chosen.clone())
            }
            Some(chosen) => self.resolve(players, &self.tied_words(chosen))?,
            None => self.resolve(players, &order.words)?,
        };
        let refusal = match resolved {
            Ok(chosen) => self.perform(&chosen).map(|()| None)?,
            Err(refusal) => Some(refusal),
        };
        match (order.position, refusal) {
            (Some(position), refusal) => self.run.replies.push((position, refusal)),
            (None, None) => {}
            (None, Some(refusal)) => {
                let (who, words) = (&self.rules[order.player].name, order.words.join(" "));
                let rules = if refusal.rules.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", refusal.rules.join(", "))
                };
                let problem = Problem::new(format!("{who} cannot `{words}`: {}{rules}", refusal.because));
                return Err(refusal.span.into_iter().fold(problem, Problem::at));
            }
        }
        Ok(())
    }

    /// Whether an action that was found in another position is legal in this one.
    pub fn accepts(&mut self, chosen: &Move) -> Result<bool> {
        Ok(self.looking(|play| play.still_stands(chosen))?
            || self.resolve(&[chosen.player], &self.tied_words(chosen))?.is_ok_and(|found| found == *chosen))
    }

    /// Gives several typed actions at one instant.
    pub fn together(&mut self, commands: &[Vec<String>]) -> Result<()> {
        let mut orders = Vec::new();
        for (position, words) in commands.iter().enumerate() {
            match self.order(words, position)? {
                Ok(order) => orders.push(Arc::new(order)),
                Err(refusal) => self.run.replies.push((position, Some(refusal))),
            }
        }
        self.play_orders(orders)
    }

    /// Gives several actions that are each legal now at one instant.
    pub fn perform_together(&mut self, moves: impl IntoIterator<Item = Move>) -> Result<()> {
        let order = |(position, chosen): (usize, Move)| {
            let (player, words) = (chosen.player, vec![self.rules[chosen.action].about.name.clone()]);
            Arc::new(Order { player, words, chosen: Some(Box::new(chosen)), position: Some(position) })
        };
        self.play_orders(moves.into_iter().enumerate().map(order).collect())
    }

    /// Plays the orders of one instant, in the sequence that the game's rules put them.
    fn play_orders(&mut self, orders: Vec<Arc<Order>>) -> Result<()> {
        match self.rules.together {
            Some(function) => {
                _ = self.call(function, None, None, &[&orders.into_iter().map(Value::Order).collect()])?
            }
            None => self.run.pushed.extend(orders.into_iter().map(Item::Order)),
        }
        self.proceed()?;
        // A window has opened, and the instant is over for the commands that had yet to be played.
        self.state.agenda.retain(|item| !matches!(item, Item::Order(order) if order.position.is_some()));
        Ok(())
    }

    /// An action in words, with its tokens named by number so that they mean the same after a move.
    fn tied_words(&self, chosen: &Move) -> Vec<String> {
        let tie = |value: &Value| match value {
            Value::Token(token) => Value::word(&format!("#{}", token.serial())),
            Value::Tokens(tokens) => {
                tokens.iter().map(|token| Value::word(&format!("#{}", token.serial()))).collect()
            }
            other => other.clone(),
        };
        self.speaker().spell(&Move { values: chosen.values.iter().map(tie).collect(), ..*chosen }, true)
    }

    /// Works out whose command this is, and ties its words to the tokens that they name now.
    fn order(&mut self, words: &[String], position: usize) -> Result<Result<Order, Refusal>> {
        let players = self.to_act();
        let known = self.rules.actions.iter().map(|action| &action.about.name);
        if let Some(name) = words.first().filter(|word| !known.clone().any(|name| *name == normal(word))) {
            return Err(Problem::new(format!("there is no action `{name}`")).hint(did_you_mean(name, known)));
        }
        let named = |word: &String| self.speaker().token(word).ok();
        let owner = words.iter().skip(1).find_map(named).and_then(|token| self.state.tokens.get(token).owner);
        let (player, action) = match (self.resolve(&players, words)?, owner) {
            (Ok(chosen), _) => (chosen.player, Some(chosen.action)),
            (Err(_), Some(owner)) if players.contains(&owner) => {
                (owner, self.named_actions(&words[0]).next())
            }
            (Err(refusal), _) => return Ok(Err(refusal)),
        };
        let dealt = action
            .and_then(|id| Some((&self.rules[id], super::typed::deal(&self.rules[id], &words[1..]).ok()?)));
        let tokens: Vec<&String> = dealt
            .iter()
            .flat_map(|(action, slots)| action.choices.iter().zip(slots))
            .filter(|(choice, _)| choice.sieve.pick == Pick::Token)
            .flat_map(|(_, slot)| slot.unwrap_or(&[]))
            .collect();
        let tie = |word: &String| match self.speaker().token(word) {
            Ok(token) if tokens.iter().any(|&it| std::ptr::eq(it, word)) => format!("#{}", token.serial()),
            _ => word.clone(),
        };
        Ok(Ok(Order {
            player,
            words: words.iter().map(tie).collect(),
            chosen: None,
            position: Some(position),
        }))
    }
}
