//! The file in which training leaves what it has learned. Everything in it goes by name, so it outlives
//! edits.

use super::digest::digest_of_rules;
use super::features::{Features, NEARNESS_FEATURES, SMALL_ZONE, ZoneFeatures};
use super::roles::Roles;
use super::weights::{Weight, Weights};
use crate::pack::{Rules, is_weights};
use crate::state::{ActionId, StatId, ZoneId};
use crate::text::{Names, Problem, Result, Span};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::fmt::Write;

const FORMAT: u32 = 1;

/// No figure in the file is further from 0 than this.
const LARGEST: f32 = 1e6;

const RETRAIN: &str = "`sandtable train` writes it afresh, or it can be deleted";
const RETRAIN_IN_BROWSER: &str = "delete it from an export, and drop that here";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JudgeBy {
    Weights,
    /// What the bot would use with no weights, which played better than they did.
    Score,
}

#[derive(Deserialize)]
struct Header {
    format: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NamedRoles {
    life: Vec<String>,
    harm: Vec<String>,
    range: Vec<String>,
    speed: Vec<String>,
    usual_life: f32,
    usual_harm: f32,
    usual_range: f32,
    usual_speed: f32,
    fixed_kinds: Vec<String>,
    walls: Vec<String>,
    barriers: Vec<String>,
    peaceful_actions: Vec<String>,
    length: f32,
    #[serde(default)]
    ends_on_time: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "format")]
    _format: u32,
    rules: String,
    judge_by: JudgeBy,
    roles: NamedRoles,
    weights: BTreeMap<String, [f32; 3]>,
}

/// A weights file, as far as it fits some rules.
pub struct WeightsFile {
    pub path: String,
    /// The digest of the rules that it was trained on.
    pub trained_on: String,
    pub judge_by: JudgeBy,
    pub roles: Roles,
    /// What it names that the rules do not have.
    pub unknown: Vec<String>,
    weights: BTreeMap<String, [f32; 3]>,
}

impl WeightsFile {
    /// The one among a game's files, or among its packs', of which the last wins.
    pub fn of(rules: &Rules) -> Result<Option<WeightsFile>> {
        let files = &rules.sources.files;
        let Some(index) = files.iter().rposition(|file| is_weights(&file.path)) else { return Ok(None) };
        let text = &files[index].text;
        let start = Span::new(index as u32, 0..0);
        let damaged = |error: toml::de::Error| {
            let span = error.span().map_or(start, |range| Span::new(index as u32, range));
            let message = format!("the bot's weights cannot be read: {}", error.message().trim());
            Problem::new(message).at(span).hint(RETRAIN).hint_in_browser(RETRAIN_IN_BROWSER)
        };
        let Header { format } = toml::from_str(text).map_err(damaged)?;
        if format != FORMAT {
            let message = format!("these weights are in format {format}, and this Sandtable reads {FORMAT}");
            return Err(Problem::new(message)
                .at(start)
                .hint(format!("upgrade Sandtable, or else {RETRAIN}"))
                .hint_in_browser(format!("upgrade Sandtable, or else {RETRAIN_IN_BROWSER}")));
        }
        let contents: Contents = toml::from_str(text).map_err(damaged)?;
        if let Some(name) = contents.first_unsound_figure() {
            let at = text.find(name).unwrap_or(0);
            let problem = Problem::new(format!("the bot's weights have an impossible figure for `{name}`"));
            return Err(problem
                .at(Span::new(index as u32, at..at))
                .hint(RETRAIN)
                .hint_in_browser(RETRAIN_IN_BROWSER));
        }
        let mut unknown = Vec::new();
        Ok(Some(WeightsFile {
            path: files[index].path.clone(),
            trained_on: contents.rules,
            judge_by: contents.judge_by,
            roles: contents.roles.resolve(rules, &mut unknown),
            unknown,
            weights: contents.weights,
        }))
    }

    /// The small zones of the map in play that training never met, as it may not have on another map.
    pub fn new_goals<'f>(&self, rules: &Rules, features: &'f Features) -> Vec<&'f ZoneFeatures> {
        let is_new = |zone: &&ZoneFeatures| {
            let mut own = features.list[zone.first..][..NEARNESS_FEATURES].iter();
            rules.zones[zone.zone].cells.len() <= SMALL_ZONE
                && own.all(|it| !self.weights.contains_key(&it.name))
        };
        features.zones.iter().filter(is_new).collect()
    }

    /// A feature that the file leaves out is worth nothing, but a new goal is worth what it is untrained.
    pub fn weights(&self, rules: &Rules, features: &Features) -> Weights {
        let mut weights = Vec::with_capacity(features.list.len());
        for feature in &features.list {
            let [own_turn, other_turn, late] = self.weights.get(&feature.name).copied().unwrap_or_default();
            weights.push(Weight { own_turn, other_turn, late });
        }
        for goal in self.new_goals(rules, features) {
            for (weight, feature) in
                weights.iter_mut().zip(&features.list).skip(goal.first).take(NEARNESS_FEATURES)
            {
                *weight = Weight::always(feature.prior);
            }
        }
        Weights(weights)
    }
}

impl Contents {
    fn first_unsound_figure(&self) -> Option<&str> {
        let roles = &self.roles;
        let measures = [
            ("usual_life", roles.usual_life),
            ("usual_harm", roles.usual_harm),
            ("usual_range", roles.usual_range),
            ("usual_speed", roles.usual_speed),
            ("length", roles.length),
        ];
        if let Some((name, _)) = measures.iter().find(|(_, figure)| !(0.01..=LARGEST).contains(figure)) {
            return Some(name);
        }
        let is_sound = |figure: &f32| (-LARGEST..=LARGEST).contains(figure);
        self.weights.iter().find(|(_, figures)| !figures.iter().all(is_sound)).map(|(name, _)| name.as_str())
    }
}

impl NamedRoles {
    fn resolve(self, rules: &Rules, unknown: &mut Vec<String>) -> Roles {
        let names = &rules.names;
        let mut find = |known: &Names, wanted: Vec<String>| -> Vec<usize> {
            let mut found = Vec::new();
            for name in wanted {
                match known.iter().position(|known| known == name) {
                    Some(index) => found.push(index),
                    None => unknown.push(name),
                }
            }
            found
        };
        Roles {
            life: find(&names.stats, self.life).into_iter().map(StatId::new).collect(),
            harm: find(&names.stats, self.harm).pop().map(StatId::new),
            range: find(&names.stats, self.range).pop().map(StatId::new),
            speed: find(&names.stats, self.speed).pop().map(StatId::new),
            usual_life: self.usual_life,
            usual_harm: self.usual_harm,
            usual_range: self.usual_range,
            usual_speed: self.usual_speed,
            fixed_kinds: find(&names.kinds, self.fixed_kinds),
            walls: find(&names.zones, self.walls).into_iter().map(ZoneId::new).collect(),
            barriers: find(&names.edges, self.barriers),
            peaceful_actions: find(&names.actions, self.peaceful_actions)
                .into_iter()
                .map(ActionId::new)
                .collect(),
            length: self.length,
            ends_on_time: self.ends_on_time,
        }
    }
}

/// The text of a weights file.
pub fn write(rules: &Rules, roles: &Roles, features: &Features, weights: &Weights, by: JudgeBy) -> String {
    let digest = digest_of_rules(rules);
    let judge_by = if by == JudgeBy::Weights { "weights" } else { "score" };
    let mut text = format!(
        "# What the `smart` bot has learned about this game. `sandtable train` writes it.
format = {FORMAT}
rules = \"{digest}\" # This tells whether the rules have been edited since.
judge_by = \"{judge_by}\" # \"weights\", or \"score\" if the bot played better without them.

# What one more of each thing does for a side's chances: 0.04 is about one point in a hundred.
# The figures are [as its own turn ends, as another's turn ends, more at the end of a long game].
[weights]
"
    );
    let mut written = Vec::new();
    for (feature, weight) in features.list.iter().zip(&weights.0) {
        // Two packs may each have a card of one name.
        if *weight != Weight::default() && !written.contains(&&feature.name) {
            let Weight { own_turn, other_turn, late } = weight;
            let _ = writeln!(text, "\"{}\" = [{own_turn}, {other_turn}, {late}]", feature.name);
            written.push(&feature.name);
        }
    }
    // These come last, so that a file which is cut short lacks something that it must have.
    text.push_str(&roles_text(rules, roles));
    text
}

fn roles_text(rules: &Rules, roles: &Roles) -> String {
    let names = &rules.names;
    let stats = |stats: &[StatId]| list(&names.stats, stats.iter().map(|stat| stat.index()));
    format!(
        "
# What it takes the game's stats, zones and actions to be for.
[roles]
life = {}
harm = {}
range = {}
speed = {}
usual_life = {:.1}
usual_harm = {:.1}
usual_range = {:.1}
usual_speed = {:.1}
fixed_kinds = {}
walls = {}
barriers = {}
peaceful_actions = {}
length = {:.1} # Of a long game, in {}.
ends_on_time = {}
",
        stats(&roles.life),
        stats(roles.harm.as_slice()),
        stats(roles.range.as_slice()),
        stats(roles.speed.as_slice()),
        roles.usual_life,
        roles.usual_harm,
        roles.usual_range,
        roles.usual_speed,
        list(&names.kinds, roles.fixed_kinds.iter().copied()),
        list(&names.zones, roles.walls.iter().map(|zone| zone.index())),
        list(&names.edges, roles.barriers.iter().copied()),
        list(&names.actions, roles.peaceful_actions.iter().map(|action| action.index())),
        roles.length,
        if rules.is_real_time() { "seconds" } else { "rounds" },
        roles.ends_on_time,
    )
}

/// Ids have no quote or backslash in them.
fn list(names: &Names, indices: impl Iterator<Item = usize>) -> String {
    let quoted: Vec<String> = indices.map(|index| format!("\"{}\"", names.name(index))).collect();
    format!("[{}]", quoted.join(", "))
}
