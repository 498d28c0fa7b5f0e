//! In what ways a formation may stand, for those who describe it.

use super::parse::{Rule, child};
use crate::text::normal;
use pest::iterators::Pair;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Manner {
    Line(LineAxis),
    Touching,
    Picture { turning: Turning, is_mirrored: bool },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineAxis {
    Any,
    Straight,
    Diagonal,
    Vertical,
    Horizontal,
    Forward,
    DiagonallyAhead,
    DiagonallyBehind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turning {
    AsDrawn,
    AnyWay,
    TowardsEnemy,
    /// As the token in this role faces.
    WithRole(String),
}

impl Manner {
    pub(super) fn of(shape: &Pair<'_, Rule>, facings: &[Pair<'_, Rule>]) -> Manner {
        match shape.as_rule() {
            Rule::line => {
                Manner::Line(child(shape, Rule::axis).map_or(LineAxis::Any, |axis| line_axis(&axis)))
            }
            Rule::touching => Manner::Touching,
            _ => {
                let words: Vec<String> =
                    facings.iter().map(|facing| normal(facing.as_str()).into_owned()).collect();
                let has = |wanted: &str| words.iter().any(|word| word == wanted);
                let turning = match words.iter().find_map(|word| word.strip_prefix("facing_")) {
                    _ if has("rotated") => Turning::AnyWay,
                    Some("enemy") => Turning::TowardsEnemy,
                    Some(role) => Turning::WithRole(role.to_owned()),
                    None => Turning::AsDrawn,
                };
                Manner::Picture { turning, is_mirrored: has("mirrored") }
            }
        }
    }
}

fn line_axis(axis: &Pair<'_, Rule>) -> LineAxis {
    match &*normal(axis.as_str()) {
        "straight" => LineAxis::Straight,
        "diagonal" => LineAxis::Diagonal,
        "vertical" => LineAxis::Vertical,
        "horizontal" => LineAxis::Horizontal,
        "forward" => LineAxis::Forward,
        "diagonally_ahead" => LineAxis::DiagonallyAhead,
        _ => LineAxis::DiagonallyBehind,
    }
}
