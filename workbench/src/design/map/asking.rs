//! The Map panel's questions.

use super::cells::{MapBrush, PaintMode, paint_cells};
use super::edges::paint_edges;
use super::figures::paint_figure;
use super::formations::{add_formation, redraw_formation, try_formation};
use super::palette::palette;
use super::picture::FormationPicture;
use super::zones::add_zone;
use crate::design::outcome::Outcome;
use crate::failure::Result;
use crate::session::Session;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum MapAsk {
    Read,
    /// One stroke over some cells. The answer is a remark, or empty.
    Paint {
        brush: MapBrush,
        mode: PaintMode,
        cells: Vec<String>,
    },
    /// One stroke over some edges, each given by its two cells. The answer is likewise.
    PaintEdges {
        kind: String,
        pairs: Vec<[String; 2]>,
        is_erasing: bool,
    },
    /// One stroke of a counter on cells. No `value` erases. The answer is likewise.
    PaintFigure {
        figure: String,
        value: Option<String>,
        cells: Vec<String>,
    },
    AddZone {
        name: String,
        colour: String,
    },
    TryFormation {
        picture: FormationPicture,
    },
    AddFormation {
        name: String,
        picture: FormationPicture,
    },
    RedrawFormation {
        name: String,
        picture: FormationPicture,
    },
}

impl MapAsk {
    pub fn answer(self, session: &Session) -> Result<Outcome> {
        match self {
            MapAsk::Read => palette(session).map(Outcome::answer),
            MapAsk::Paint { brush, mode, cells } => paint_cells(session, &brush, mode, &cells),
            MapAsk::PaintEdges { kind, pairs, is_erasing } => paint_edges(session, &kind, &pairs, is_erasing),
            MapAsk::PaintFigure { figure, value, cells } => {
                paint_figure(session, &figure, value.as_deref(), &cells)
            }
            MapAsk::AddZone { name, colour } => add_zone(session, &name, &colour),
            MapAsk::TryFormation { picture } => try_formation(session, &picture).map(Outcome::answer),
            MapAsk::AddFormation { name, picture } => add_formation(session, &name, &picture),
            MapAsk::RedrawFormation { name, picture } => redraw_formation(session, &name, &picture),
        }
    }
}
