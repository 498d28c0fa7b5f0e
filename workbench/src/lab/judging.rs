//! What the bots judge a position by.

use crate::failure::{Failure, Result};
use crate::host::FrontEnd;
use sandtable_engine::pack::{Rules, is_weights};
use sandtable_engine::playtest::{Bot, Judgement, Variant, judgement, simple_plans};
use sandtable_engine::text::join;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

/// What `smart` judges by. A file goes by its name alone, which is the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Weights {
    Trained {
        file: String,
        staleness: Option<String>,
    },
    Written {
        file: Option<String>,
    },
    /// There is a file if training did no better than none.
    Untrained {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        file: Option<String>,
    },
}

impl Weights {
    pub fn of(rules: &Arc<Rules>) -> Result<Weights> {
        Ok(match judgement(rules)? {
            Judgement::Trained { file, staleness } => Weights::Trained { file: file_name(&file), staleness },
            Judgement::Written { file } => Weights::Written { file: file.as_deref().map(file_name) },
            Judgement::Untrained => {
                let mut files = rules.bundle.packs.iter().flat_map(|pack| &pack.files);
                let weights = files.rfind(|file| is_weights(&file.path));
                Weights::Untrained { file: weights.map(|file| file_name(&file.path)) }
            }
        })
    }

    /// Whether there has been training, and the rules have not outgrown it.
    pub fn are_current(&self) -> bool {
        matches!(
            self,
            Weights::Trained { staleness: None, .. }
                | Weights::Written { file: Some(_) }
                | Weights::Untrained { file: Some(_) }
        )
    }

    /// What follows "judged by".
    pub fn words(&self, front_end: FrontEnd) -> String {
        let is_on_page = front_end != FrontEnd::Terminal;
        match self {
            Weights::Trained { staleness: None, .. } if is_on_page => {
                "what it was taught about this game".to_owned()
            }
            Weights::Trained { .. } if is_on_page => "what it was taught about earlier rules".to_owned(),
            Weights::Trained { file, staleness: None } => format!("the weights in {file}"),
            Weights::Trained { file, staleness: Some(_) } => format!("the stale weights in {file}"),
            Weights::Written { file: Some(_) } => "the game's written score, which training kept".to_owned(),
            Weights::Written { file: None } => "the game's written score".to_owned(),
            Weights::Untrained { .. } => "neither trained weights nor a written score".to_owned(),
        }
    }
}

fn file_name(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned()
}

pub(super) fn uses_weights(bot: Bot) -> bool {
    matches!(bot, Bot::Smart | Bot::Deep | Bot::Plan(_))
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Judging {
    /// Whether the game has a written score.
    pub has_score: bool,
    /// `None` if no bot would use any.
    pub weights: Option<Weights>,
    /// What each of the simple plans among the bots does.
    plans: BTreeMap<String, String>,
}

impl Judging {
    /// Refuses damaged weights, and a plan that the rules do not have. Weights are stale only if they are so
    /// for the `unedited` rules, since a comparison's changes are no reason to train again.
    pub fn of(unedited: &Arc<Rules>, variants: &[Variant]) -> Result<Judging> {
        let seated = &variants[0].0[0];
        let mut judging = Judging { has_score: unedited.has_score(), weights: None, plans: BTreeMap::new() };
        if !seated.bots.iter().any(|&bot| uses_weights(bot)) {
            return Ok(judging);
        }
        judging.weights = Some(Weights::of(unedited)?);
        for variant in variants {
            Weights::of(&variant.0[0].rules)?;
        }
        for &bot in &seated.bots {
            if let Bot::Plan(number) = bot {
                judging.plans.insert(bot.to_string(), plan_numbered(&seated.rules, number)?);
            }
        }
        Ok(judging)
    }

    /// A sentence for each thing that these bots went by.
    pub fn sentences(&self, bots: &[String], front_end: FrontEnd) -> Vec<String> {
        let mut by_weights: Vec<&String> = Vec::new();
        let mut by_score: Vec<&String> = Vec::new();
        for name in bots {
            let Ok(bot) = Bot::parse(name) else { continue };
            if uses_weights(bot) && !by_weights.contains(&name) {
                by_weights.push(name);
            } else if !uses_weights(bot) && bot.searches() && !by_score.contains(&name) {
                by_score.push(name);
            }
        }

        let mut sentences: Vec<String> =
            self.plans.iter().map(|(bot, does)| format!("The bot {bot} {does}.")).collect();
        if let Some(weights) = &self.weights {
            sentences.push(format!("{} judged by {}.", the_bots(&by_weights), weights.words(front_end)));
        }
        if !by_score.is_empty() {
            let means = if self.has_score {
                "the game's written score"
            } else {
                "wins and losses alone, as the game has no written score"
            };
            sentences.push(format!("{} judged by {means}.", the_bots(&by_score)));
        }
        sentences
    }
}

fn the_bots(names: &[&String]) -> String {
    let noun = if names.len() == 1 { "bot" } else { "bots" };
    format!("The {noun} {}", join(names, "and"))
}

/// What `plan:NUMBER` does.
fn plan_numbered(rules: &Arc<Rules>, number: u32) -> Result<String> {
    let mut known = Vec::new();
    for (other, does) in (1_u32..).zip(simple_plans(rules)) {
        if other == number {
            return Ok(does);
        }
        known.push(format!("`plan:{other}` {does}"));
    }
    let hint = if known.is_empty() { "these rules suggest no plan".to_owned() } else { join(&known, "and") };
    Err(Failure::new(format!("there is no bot `plan:{number}` for this game; {hint}")))
}
