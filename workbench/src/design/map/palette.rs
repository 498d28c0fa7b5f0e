//! What the panel can paint with, and what the map starts with.

use super::figures::Figure;
use super::picture::FormationPicture;
use super::things::{Thing, places};
use crate::commands::Role;
use crate::failure::Result;
use crate::session::Session;
use sandtable_engine::game::View;
use sandtable_engine::pack::{CounterType, Rules, rgb};
use sandtable_engine::state::PlayerId;
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapPalette {
    pub name: String,
    pub has_map: bool,
    pub zones: Vec<MapZone>,
    pub edge_kinds: Vec<MapEdgeKind>,
    pub figures: Vec<MapFigure>,
    /// Those that can stand on the board.
    pub cards: Vec<MapCard>,
    pub pieces: Vec<MapPiece>,
    pub places: Vec<MapPlace>,
    /// Whether the game stands line-ups on the map.
    pub takes_lineups: bool,
    /// The ways that a piece can face.
    pub facings: Vec<String>,
    /// Whether some line-up stands in the place of pieces that the map has.
    pub has_lineups: bool,
    /// Those that are pictures.
    pub formations: Vec<MapFormation>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapZone {
    pub id: String,
    pub name: String,
    pub cells: Vec<String>,
    /// The first player who has a part of it.
    pub owner: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapEdgeKind {
    pub id: String,
    pub name: String,
    pub colour: Option<String>,
    pub is_crossing: bool,
    pub between: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapFigure {
    pub id: String,
    pub name: String,
    pub holds: FigureSort,
    /// Each cell that starts with an unusual value, and that: a number, `true`, `false`, `p1` or `none`.
    pub cells: Vec<(String, String)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum FigureSort {
    Number,
    Flag,
    Player,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapPlace {
    pub owner: usize,
    pub cell: String,
    pub facing: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapCard {
    pub id: String,
    pub name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapPiece {
    pub card: String,
    pub name: String,
    pub symbol: String,
    pub has_picture: bool,
    pub owner: Option<usize>,
    pub cell: String,
    pub facing: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapFormation {
    pub id: String,
    pub picture: FormationPicture,
}

fn as_hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn zones(view: &View) -> Vec<MapZone> {
    let rules = view.rules();
    let mut zones = Vec::new();
    for (number, zone) in rules.zones.iter().enumerate() {
        zones.push(MapZone {
            id: rules.names.zones.name(number).to_owned(),
            name: zone.about.name.clone(),
            cells: zone.cells.iter().map(|cell| view.speaker().cell_word(cell)).collect(),
            owner: zone.owned.iter().position(|part| !part.is_empty()),
        });
    }
    zones
}

fn edge_kinds(view: &View) -> Vec<MapEdgeKind> {
    let rules = view.rules();
    let mut kinds = Vec::new();
    for (number, kind) in rules.edge_kinds.iter().enumerate() {
        kinds.push(MapEdgeKind {
            id: rules.names.edges.name(number).to_owned(),
            name: kind.about.name.clone(),
            colour: rgb(&kind.colour).map(as_hex),
            is_crossing: kind.is_crossing,
            between: vec![],
        });
    }
    for (kind, from, to) in rules.starting_edges() {
        kinds[kind].between.push((view.speaker().cell_word(from), view.speaker().cell_word(to)));
    }
    kinds
}

fn figures(view: &View) -> Vec<MapFigure> {
    let rules = view.rules();
    let mut figures = Vec::new();
    for (number, counter) in rules.cell_figures.iter().enumerate() {
        let figure = Figure { rules, number };
        let usual = figure.usual();
        let unusual = figure.values().into_iter().filter(|(_, value)| *value != usual);
        figures.push(MapFigure {
            id: figure.id().to_owned(),
            name: counter.about.name.clone(),
            holds: match counter.kind {
                CounterType::Flag => FigureSort::Flag,
                CounterType::Player => FigureSort::Player,
                _ => FigureSort::Number,
            },
            cells: unusual.map(|(cell, value)| (view.speaker().cell_word(cell), value)).collect(),
        });
    }
    figures
}

fn lineup_places(view: &View) -> Vec<MapPlace> {
    let mut marked = Vec::new();
    for (cell, place) in places(view.rules()) {
        if let Thing::Place { owner, facing } = place {
            marked.push(MapPlace {
                owner: owner.index(),
                cell: view.speaker().cell_word(cell),
                facing: facing.map(|way| way.name().to_owned()),
            });
        }
    }
    marked
}

fn pieces(view: &View) -> Vec<MapPiece> {
    let rules = view.rules();
    let mut pieces = Vec::new();
    for token in &rules.map.written.tokens {
        let card = &rules[token.card];
        pieces.push(MapPiece {
            card: rules.names.cards.qualified(token.card.index()).to_owned(),
            name: card.about.name.clone(),
            symbol: card.symbol.clone(),
            has_picture: card.has_picture(),
            owner: token.owner.map(PlayerId::index),
            cell: view.speaker().cell_word(token.cell),
            facing: token.facing.map(|way| way.name().to_owned()),
        });
    }
    pieces
}

fn cards(rules: &Rules) -> Vec<MapCard> {
    let mut cards = Vec::new();
    for card in rules
        .card_ids()
        .filter(|&card| card < rules.unseen_card() && rules[card].layer.is_some() && !rules[card].removed)
    {
        let id = rules.names.cards.qualified(card.index()).to_owned();
        cards.push(MapCard { id, name: rules[card].about.name.clone() });
    }
    cards
}

fn formations(rules: &Rules) -> Vec<MapFormation> {
    let mut formations = Vec::new();
    for (number, formation) in rules.formations.iter().enumerate() {
        if let Some(picture) = FormationPicture::read(&formation.text.text, rules.board.shape()) {
            formations.push(MapFormation { id: rules.names.formations.shortest(number).to_owned(), picture });
        }
    }
    formations
}

pub fn palette(session: &Session) -> Result<MapPalette> {
    let view = session.view(Role::Host)?;
    let rules = view.rules();
    Ok(MapPalette {
        name: rules.map.about.as_ref().map(|about| about.name.clone()).unwrap_or_default(),
        has_map: rules.has_map(),
        zones: zones(&view),
        edge_kinds: edge_kinds(&view),
        figures: figures(&view),
        cards: cards(rules),
        pieces: pieces(&view),
        places: lineup_places(&view),
        takes_lineups: rules.map.takes_lineups,
        facings: rules.board.shape().sides().iter().map(|way| way.name().to_owned()).collect(),
        has_lineups: rules.map.takes_lineups && rules.players.iter().any(|player| player.lineup.is_some()),
        formations: formations(rules),
    })
}
