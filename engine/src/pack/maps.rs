//! Reads the maps, and the zones, tokens and timers that a map lays out.

use super::gather::Definition;
use super::node::{Fields, Node};
use super::traits::{Origin, TraitSource};
use super::{About, Loader, Zone};
use crate::board::{Board, Cell, CellSet, Direction, MAX_SIDE, Shape, read_drawing};
use crate::state::{CardId, PlayerId, Timer, TraitId, ZoneId};
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};

/// A zone, and whose part of it is meant.
pub type OwnedZone = (ZoneId, Option<PlayerId>);

/// What a game starts with.
#[derive(Clone, Debug, Default)]
pub struct Map {
    pub about: Option<About>,
    /// The character that draws each cell when it is empty, by cell number.
    symbols: Vec<char>,
    /// Each character of the drawing that marks zones, with those zones.
    pub legend: Vec<(char, Vec<OwnedZone>)>,
    pub tokens: Vec<MapToken>,
    pub timers: Vec<Timer>,
    /// The cards that this map or any other lays out.
    pub(crate) fielded: Vec<CardId>,
    /// The ways to win that other maps list and this one does not.
    pub(super) foreign_victories: Vec<TraitId>,
    /// What the sides are called on this map, if not what the game calls them.
    sides: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub struct MapToken {
    pub card: CardId,
    pub owner: Option<PlayerId>,
    pub cell: Cell,
    pub facing: Option<Direction>,
    pub span: Span,
}

impl Map {
    pub fn symbol(&self, cell: Cell) -> char {
        self.symbols.get(cell.index()).copied().unwrap_or('.')
    }
}

#[derive(Clone, Copy)]
enum Feature {
    Zone(ZoneId),
    Token(CardId, Option<Direction>),
}

/// What one character of a drawing stands for.
type Key = (char, Vec<(Feature, Option<PlayerId>, Span)>);

impl Loader<'_> {
    /// Checks every map and lays out the chosen one. `None` if there is no board to go on with.
    pub(super) fn read_maps(
        &mut self,
        maps: &[Definition],
        chosen: usize,
        zones: &[Definition],
        traits: &[TraitSource],
        game: &mut Fields<'_>,
    ) -> Option<()> {
        if maps.is_empty() {
            self.mistakes.add(
                Problem::new("the game has no map")
                    .at(game.span())
                    .hint("add one, such as [maps.board] with `size = [8, 8]`"),
            );
        }
        for zone in zones {
            let mut fields = Fields::of(&zone.node, "a zone", self.mistakes);
            let (about, colour) = (
                self.about(&mut fields, &zone.id),
                fields.read("colour", super::printing::colour).unwrap_or_default(),
            );
            fields.finish();
            let names = &self.rules.names;
            if let Some(other) = [&names.cards, &names.tags, &names.traits]
                .into_iter()
                .find_map(|list| Some(list.span(list.get(&zone.id.text)?)))
            {
                let problem = Problem::new(format!(
                    "`{}` is a zone, so a selector could not tell what is meant",
                    zone.id.text
                ));
                self.mistakes
                    .add(problem.at(other).note(zone.id.span, "the zone is here").hint("rename one of them"));
            }
            self.rules.zones.push(Zone {
                about,
                colour,
                cells: CellSet::EMPTY,
                owned: vec![CellSet::EMPTY; self.rules.players.len()],
            });
        }
        let mut read: Vec<_> = maps.iter().map(|map| self.read_map(map, traits)).collect();
        let elsewhere: Vec<TraitId> =
            read.iter().flatten().flat_map(|(_, _, victories)| victories).copied().collect();
        let fielded =
            read.iter().flatten().flat_map(|(_, map, _)| &map.tokens).map(|token| token.card).collect();
        let (board, mut map, victories) = read.get_mut(chosen)?.take()?;
        map.fielded = fielded;
        map.foreign_victories =
            elsewhere.into_iter().filter(|victory| !victories.contains(victory)).collect();
        for cell in board.all().iter() {
            for &(zone, owner) in map
                .legend
                .iter()
                .filter(|(symbol, _)| *symbol == map.symbol(cell))
                .flat_map(|(_, zones)| zones)
            {
                let zone = &mut self.rules.zones[zone.index()];
                zone.cells.insert(cell);
                owner.into_iter().for_each(|owner| zone.owned[owner.index()].insert(cell));
            }
        }
        for player in &mut self.rules.players {
            player.forward = board.shape().rotation_to(Direction::ALL[player.forward.0 as usize]);
        }
        self.rules.players.iter_mut().zip(&map.sides).for_each(|(player, name)| player.name = name.clone());
        (self.rules.board, self.rules.map) = (board, map);
        Some(())
    }

    fn read_map(
        &self,
        definition: &Definition,
        traits: &[TraitSource],
    ) -> Option<(Board, Map, Vec<TraitId>)> {
        let mut fields = Fields::of(&definition.node, "a map", self.mistakes);
        let mut map = Map { about: Some(self.about(&mut fields, &definition.id)), ..Map::default() };
        let shape = fields
            .read("grid", |node| node.one_of(&[("square", Shape::Square), ("hex", Shape::Hex)]))
            .unwrap_or(Shape::Square);
        let down =
            fields.read("ranks", |node| node.one_of(&[("up", false), ("down", true)])).unwrap_or(false);
        let keys: Vec<Key> = fields.each_entry("legend", |symbol, node| self.key(symbol, node, shape));
        let board = match fields.node("size") {
            Some(size) if fields.node("rows").is_some() || !keys.is_empty() => self.mistakes.ok(Err(
                Problem::new("a map has a `size`, or `rows` with a `legend`, not both").at(size.span),
            )),
            Some(size) => self.mistakes.ok(self.plain_board(size, shape, down)),
            None => fields.require("rows", |rows| drawn_board(rows.text()?, shape, down, &keys, &mut map)),
        };
        let timers = fields.each_entry("timers", |owner, lengths| {
            if self.rules.empty_seats.iter().any(|seat| *seat == normal(&owner.text)) {
                return Ok(vec![]);
            }
            let owner = Some(self.rules.find_player(&owner.text)?);
            let timer = |name: Option<&Text>, length: &Node| {
                let length = self.duration_or_option(length)?;
                let name = name.map_or(length.to_string(), |name| super::printable(&name.text));
                Ok(Timer { name: name.into(), owner, length, ends: None, token: None })
            };
            match lengths.entries() {
                Ok(named) => named
                    .iter()
                    .map(|(name, length)| timer(Some(name), length))
                    .collect::<Result<Vec<Timer>>>(),
                Err(_) => lengths.items().iter().map(|length| timer(None, length)).collect(),
            }
        });
        map.sides = fields.each("players", |node| Ok(super::printable(&node.text()?.text)));
        map.timers = timers.concat();
        map.timers.extend(fields.each_entry("clocks", |name, length| {
            let length = self.duration_or_option(length)?;
            Ok(Timer {
                name: super::printable(&name.text).into(),
                owner: None,
                length,
                ends: Some(length),
                token: None,
            })
        }));
        let victories =
            fields.each("victories", |node| match self.find(&self.rules.names.traits, &node.word()?)? {
                index if traits[index].origin == Origin::Victories => Ok(TraitId::new(index)),
                _ => Err(Problem::new("this is a trait, not one of the [victories]")),
            });
        fields.finish();
        Some((board?, map, victories))
    }

    fn plain_board(&self, size: &Node, shape: Shape, down: bool) -> Result<Board> {
        let [files, ranks] = size.items() else { return Err(size.wrong("[files, ranks]")) };
        let side = |node: &Node| match self.number_or_option(node)? {
            side if (1..=MAX_SIDE.into()).contains(&side) => Ok(side as i32),
            side => {
                Err(Problem::new(format!("a board's side is from 1 to {MAX_SIDE}, not {side}")).at(node.span))
            }
        };
        Ok(Board::new(shape, side(files)?, side(ranks)?, down))
    }

    /// One entry of a legend: zones or cards, each with an optional owner before it.
    fn key(&self, symbol: &Text, node: &Node, shape: Shape) -> Result<Key> {
        let mut letters = symbol.text.chars();
        let (Some(letter), None) =
            (letters.next().filter(|&letter| !letter.is_control() && letter != '_'), letters.next())
        else {
            return Err(Problem::new("a legend's key is one character of the drawing, other than `_`"));
        };
        let feature = |node: &Node| {
            let words = node.word()?;
            let (words, facing) = words
                .text
                .split_once(" facing ")
                .map_or((&*words.text, None), |(what, way)| (what, Some(way)));
            let facing = facing
                .map(|way| shape.direction(way.trim()).map_err(|problem| problem.at(node.span)))
                .transpose()?;
            if words
                .split_once(' ')
                .is_some_and(|(owner, _)| self.rules.empty_seats.iter().any(|seat| *seat == normal(owner)))
            {
                return Ok(None);
            }
            let owned = words
                .split_once(' ')
                .and_then(|(owner, name)| Some((Some(self.rules.player(owner)?), name.trim())));
            let (owner, name) = owned.unwrap_or((None, words));
            let names = &self.rules.names;
            let zone = names.zones.get(name).map(|zone| Feature::Zone(ZoneId::new(zone)));
            let card = names
                .cards
                .lookup(name, self.rules.pack_of(node.span))?
                .map(|card| Feature::Token(CardId::new(card), facing));
            zone.or(card).map(|feature| Some((feature, owner, node.span))).ok_or_else(|| {
                let hint = did_you_mean(name, names.zones.iter().chain(names.cards.iter()));
                Problem::new(format!("there is no zone or card `{name}`")).at(node.span).hint(hint)
            })
        };
        Ok((letter, node.items().iter().filter_map(|item| self.mistakes.ok(feature(item))?).collect()))
    }
}

/// The board that a map's rows draw. `.` is a plain cell and `_` is no cell.
fn drawn_board(rows: &Text, shape: Shape, down: bool, keys: &[Key], map: &mut Map) -> Result<Board> {
    let lines: Vec<Text> = rows.text.lines().map(|line| rows.slice(line)).collect();
    let mut marks = read_drawing(&lines, shape)?;
    let rows_of = || marks.chunk_by(|a, b| a.at.y == b.at.y);
    let width = rows_of().next().map_or(0, <[_]>::len);
    if let Some(row) = rows_of().find(|row| shape == Shape::Square && row.len() != width) {
        return Err(Problem::new(format!("this row has {} cells, but the first has {width}", row.len()))
            .at(row[0].span)
            .hint("draw `_` where the board has no cell"));
    }
    marks.retain(|mark| mark.symbol != '_');
    let places: Vec<_> = marks.iter().map(|mark| mark.at).collect();
    let (board, cells) = Board::from_drawing(shape, down, &places)
        .ok_or_else(|| Problem::new(format!("a map has from 1 to {MAX_SIDE} files and ranks")))?;
    map.symbols = vec!['.'; (board.width() * board.height()) as usize];
    for (mark, cell) in marks.iter().zip(cells) {
        let features = match keys.iter().find(|(symbol, _)| *symbol == mark.symbol) {
            Some((_, features)) => &features[..],
            None if mark.symbol == '.' => &[],
            None => {
                let problem =
                    Problem::new(format!("`{}` is not in the map's legend", mark.symbol.escape_debug()));
                return Err(problem.at(mark.span).hint("add it to `legend`, or draw `.` for a plain cell"));
            }
        };
        for &(feature, owner, span) in features {
            match feature {
                Feature::Zone(_) => map.symbols[cell.index()] = mark.symbol,
                Feature::Token(card, facing) => map.tokens.push(MapToken { card, owner, cell, facing, span }),
            }
        }
    }
    map.tokens.sort_by_key(|token| (token.owner, token.cell));
    for (symbol, features) in keys {
        let zone = |&(feature, owner, _): &(Feature, _, _)| {
            if let Feature::Zone(zone) = feature { Some((zone, owner)) } else { None }
        };
        let zones: Vec<_> = features.iter().filter_map(zone).collect();
        if !zones.is_empty() {
            map.legend.push((*symbol, zones));
        }
    }
    Ok(board)
}
