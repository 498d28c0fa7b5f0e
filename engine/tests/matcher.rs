//! Holds the formation matcher against a search that tries every choice of cells.

use proptest::prelude::{Just, Strategy, any, prop, prop_assert_eq, prop_oneof};
use proptest::test_runner::{Config, RngSeed, TestCaseResult, TestRunner};
use sandtable_engine::game::{Command, Found, Game, Start, load};
use sandtable_engine::pack::{Bundle, Pack};
use sandtable_engine::state::Viewer;
use sandtable_engine::text::SourceFile;
use std::cell::Cell;
use std::collections::BTreeSet;

/// The files and ranks on which pieces stand.
const SIDE: i32 = 5;
/// The side of a board so large that a step is tried on the neighbours one by one.
const LARGE_SIDE: i32 = 20;
/// The files and ranks of a picture.
const PICTURE_SIDE: i32 = 3;

const SELECTORS: &[&str] =
    &["my pawn", "my", "enemy", "empty", "marsh", "my bulk >= 2", "not enemy", "pawn or empty"];
const AXES: &[&str] = &[
    "",
    "diagonal",
    "vertical",
    "horizontal",
    "straight",
    "forward",
    "diagonally ahead",
    "diagonally behind",
];
const FACINGS: &[&str] =
    &["", "fixed", "facing enemy", "rotated", "mirrored", "rotated mirrored", "facing enemy mirrored"];

/// A file and a rank, or a step in files and ranks.
type Place = (i32, i32);
/// Cells, each with the slot that it fills.
type Arrangement = Vec<(Place, usize)>;
/// Cells, each with its role.
type Match = BTreeSet<(Place, Option<usize>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Grid {
    Square,
    Hex,
}

#[derive(Clone, Copy, Debug)]
struct Piece {
    owner: usize,
    is_rook: bool,
}

#[derive(Clone, Debug)]
struct Position {
    grid: Grid,
    /// By rank, then by file.
    pieces: Vec<Vec<Option<Piece>>>,
}

#[derive(Clone, Debug)]
struct Slot {
    selector: &'static str,
    role: Option<usize>,
    /// Only a line takes notice of this.
    repeats: bool,
}

#[derive(Clone, Debug)]
enum Layout {
    Line { axis: &'static str },
    Touching,
    Picture { facing: &'static str, cells: Arrangement },
}

/// A formation, and a position in which to look for it.
#[derive(Clone, Debug)]
struct Case {
    position: Position,
    slots: Vec<Slot>,
    layout: Layout,
}

fn places(side: i32) -> Vec<Place> {
    (0..side).flat_map(|file| (0..side).map(move |rank| (file, rank))).collect()
}

/// The ranks that a player's step forward adds.
fn forward(player: usize) -> i32 {
    if player == 0 { 1 } else { -1 }
}

// The strategies.

/// Positions in which each cell holds a piece with the chance `density`.
fn positions(density: f64) -> impl Strategy<Value = Position> {
    let piece =
        (0..2usize, prop::bool::weighted(1.0 / 3.0)).prop_map(|(owner, is_rook)| Piece { owner, is_rook });
    let rank = prop::collection::vec(prop::option::weighted(density, piece), SIDE as usize);
    let pieces = prop::collection::vec(rank, SIDE as usize);
    let grid = prop::sample::select(vec![Grid::Square, Grid::Hex]);
    (grid, pieces).prop_map(|(grid, pieces)| Position { grid, pieces })
}

fn slots() -> impl Strategy<Value = Vec<Slot>> {
    let parts =
        (prop::sample::select(SELECTORS), prop::option::of(0..2usize), prop::bool::weighted(1.0 / 3.0));
    let slot = parts.prop_map(|(selector, role, repeats)| Slot { selector, role, repeats });
    prop::collection::vec(slot, 1..=3)
}

fn line_cases() -> impl Strategy<Value = Case> {
    (positions(0.75), slots(), prop::sample::select(AXES)).prop_map(|(position, slots, axis)| {
        // The brute-force search knows the axes only of a square grid.
        let axis = if position.grid == Grid::Hex { "" } else { axis };
        Case { position, slots, layout: Layout::Line { axis } }
    })
}

fn touching_cases() -> impl Strategy<Value = Case> {
    (positions(0.75), slots()).prop_map(|(position, slots)| Case {
        position,
        slots,
        layout: Layout::Touching,
    })
}

fn picture_cases() -> impl Strategy<Value = Case> {
    let shuffled = Just(places(PICTURE_SIDE)).prop_shuffle();
    let parts = (positions(0.75), slots(), prop::sample::select(FACINGS), shuffled, any::<bool>());
    parts.prop_map(|(position, slots, facing, shuffled, first_slot_twice)| {
        let mut cells: Arrangement = (0..slots.len()).map(|slot| (shuffled[slot], slot)).collect();
        if first_slot_twice {
            cells.push((shuffled[slots.len()], 0));
        }
        Case { position, slots, layout: Layout::Picture { facing, cells } }
    })
}

/// Runs a test on the same cases every time, and panics with the smallest failing one that it can find.
fn check<S: Strategy>(seed: u64, cases: u32, strategy: S, test: impl Fn(S::Value) -> TestCaseResult) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..Config::default()
    };
    if let Err(failure) = TestRunner::new(config).run(&strategy, test) {
        panic!("{failure}");
    }
}

// The brute-force search.

impl Grid {
    /// Steps to the cells that touch.
    fn steps(self) -> Vec<Place> {
        match self {
            Grid::Square => vec![(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Grid::Hex => vec![(-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0)],
        }
    }

    fn sides(self) -> usize {
        match self {
            Grid::Square => 4,
            Grid::Hex => 6,
        }
    }

    fn rotate(self, (file, rank): Place) -> Place {
        match self {
            Grid::Square => (-rank, file),
            Grid::Hex => (-rank, file + rank),
        }
    }

    fn mirror(self, (file, rank): Place) -> Place {
        match self {
            Grid::Square => (-file, rank),
            Grid::Hex => (-file - rank, rank),
        }
    }
}

impl Position {
    fn piece(&self, (file, rank): Place) -> Option<Piece> {
        self.pieces[rank as usize][file as usize]
    }

    /// Who `my` is for a selector that is read from a cell: the owner of the piece there, or else p1.
    fn player_at(&self, place: Place) -> usize {
        match self.piece(place) {
            Some(piece) => piece.owner,
            None => 0,
        }
    }

    fn fits(&self, place: Place, selector: &str, player: usize) -> bool {
        let (file, rank) = place;
        if !(0..SIDE).contains(&file) || !(0..SIDE).contains(&rank) {
            return false;
        }
        let piece = self.piece(place);
        let is_mine = piece.is_some_and(|piece| piece.owner == player);
        let is_enemy = piece.is_some() && !is_mine;
        let is_rook = piece.is_some_and(|piece| piece.is_rook);
        match selector {
            "my pawn" => is_mine && !is_rook,
            "my" => is_mine,
            "enemy" => is_enemy,
            "empty" => piece.is_none(),
            "marsh" => file == rank,
            "my bulk >= 2" => is_mine && is_rook,
            "not enemy" => !is_enemy,
            "pawn or empty" => !is_rook,
            _ => panic!("the search does not know `{selector}`"),
        }
    }
}

impl Case {
    fn brute_force(&self, player: usize) -> BTreeSet<Match> {
        let arrangements = match &self.layout {
            Layout::Line { axis } => self.lines(axis, player),
            Layout::Touching => self.groups(player),
            Layout::Picture { facing, cells } => self.pictures(facing, cells, player),
        };
        let mut matches = BTreeSet::new();
        for cells in arrangements {
            if cells.iter().all(|&(place, slot)| self.fits(place, slot, player)) {
                matches.insert(cells.iter().map(|&(place, slot)| (place, self.slots[slot].role)).collect());
            }
        }
        matches
    }

    fn fits(&self, place: Place, slot: usize, player: usize) -> bool {
        self.position.fits(place, self.slots[slot].selector, player)
    }

    /// Every line from every cell, whether or not it fits.
    fn lines(&self, axis: &str, player: usize) -> Vec<Arrangement> {
        let sequences = self.slot_sequences();
        let mut steps = self.position.grid.steps();
        steps.retain(|&step| is_along(axis, step, player));
        let mut lines = Vec::new();
        for start in places(SIDE) {
            for &step in &steps {
                for sequence in &sequences {
                    lines.push(lay_line(start, step, sequence));
                }
            }
        }
        lines
    }

    /// The slot of each cell of a line, for every choice of how often each slot repeats.
    fn slot_sequences(&self) -> Vec<Vec<usize>> {
        let mut sequences: Vec<Vec<usize>> = vec![vec![]];
        for (index, slot) in self.slots.iter().enumerate() {
            let longest = if slot.repeats { SIDE as usize } else { 1 };
            let mut longer = Vec::new();
            for sequence in &sequences {
                for length in 1..=longest {
                    longer.push([sequence.clone(), vec![index; length]].concat());
                }
            }
            sequences = longer;
        }
        sequences
    }

    /// Every connected choice of a different fitting cell for each slot.
    fn groups(&self, player: usize) -> Vec<Arrangement> {
        let mut choices: Vec<Arrangement> = vec![vec![]];
        for slot in 0..self.slots.len() {
            let mut fitting = places(SIDE);
            fitting.retain(|&place| self.fits(place, slot, player));
            let mut larger = Vec::new();
            for chosen in &choices {
                for &place in &fitting {
                    if chosen.iter().all(|&(taken, _)| taken != place) {
                        larger.push([chosen.clone(), vec![(place, slot)]].concat());
                    }
                }
            }
            choices = larger;
        }
        let steps = self.position.grid.steps();
        choices.retain(|cells| is_connected(cells, &steps));
        choices
    }

    /// The picture in every allowed orientation and place, whether or not it fits.
    fn pictures(&self, facing: &str, cells: &Arrangement, player: usize) -> Vec<Arrangement> {
        let grid = self.position.grid;
        let player_turns = if facing.contains("enemy") { player * grid.sides() / 2 } else { 0 };
        let mut images = vec![cells.clone()];
        if facing.contains("mirrored") {
            images.push(transform(cells, |place| grid.mirror(place)));
        }
        let mut pictures = Vec::new();
        for mut image in images {
            for turns in 0..grid.sides() {
                if facing.contains("rotated") || turns == player_turns {
                    pictures.append(&mut translations(&image));
                }
                image = transform(&image, |place| grid.rotate(place));
            }
        }
        pictures
    }
}

fn is_along(axis: &str, (files, ranks): Place, player: usize) -> bool {
    match axis {
        "diagonal" => files != 0 && ranks != 0,
        "vertical" => files == 0,
        "diagonally ahead" => files != 0 && ranks == forward(player),
        "diagonally behind" => files != 0 && ranks == -forward(player),
        "horizontal" => ranks == 0,
        "straight" => files == 0 || ranks == 0,
        "forward" => files == 0 && ranks == forward(player),
        _ => true,
    }
}

fn lay_line(start: Place, step: Place, slots: &[usize]) -> Arrangement {
    let mut line = Vec::new();
    let mut place = start;
    for &slot in slots {
        line.push((place, slot));
        place = (place.0 + step.0, place.1 + step.1);
    }
    line
}

fn is_connected(cells: &Arrangement, steps: &[Place]) -> bool {
    let touch = |a: Place, b: Place| steps.contains(&(a.0 - b.0, a.1 - b.1));
    let mut joined = vec![cells[0].0];
    for _ in 1..cells.len() {
        for &(place, _) in cells {
            if !joined.contains(&place) && joined.iter().any(|&other| touch(place, other)) {
                joined.push(place);
            }
        }
    }
    joined.len() == cells.len()
}

fn transform(cells: &Arrangement, change: impl Fn(Place) -> Place) -> Arrangement {
    cells.iter().map(|&(place, slot)| (change(place), slot)).collect()
}

/// A picture moved by every offset that could bring it on to the board, however it has been turned.
fn translations(cells: &Arrangement) -> Vec<Arrangement> {
    let mut moved = Vec::new();
    for files in -9..14 {
        for ranks in -9..14 {
            moved.push(transform(cells, |(file, rank)| (file + files, rank + ranks)));
        }
    }
    moved
}

// The same case, as the engine is given it.

/// The rows of a square drawing, top row first.
fn draw(grid: Grid, side: i32, symbol: impl Fn(Place) -> char) -> String {
    let mut drawing = String::new();
    for rank in (0..side).rev() {
        if grid == Grid::Hex {
            drawing.push_str(&" ".repeat(rank as usize));
        }
        let symbols: Vec<String> = (0..side).map(|file| symbol((file, rank)).to_string()).collect();
        drawing.push_str(&symbols.join(" "));
        drawing.push('\n');
    }
    drawing
}

fn key_letter(slot: usize) -> char {
    char::from(b'A' + slot as u8)
}

fn cell_name((file, rank): Place) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

impl Case {
    /// What follows `formation NAME`.
    fn definition(&self) -> String {
        let members: Vec<String> = self.slots.iter().map(|slot| self.member(slot)).collect();
        match &self.layout {
            Layout::Line { axis } => format!("= {axis} line of ({})", members.join(", ")),
            Layout::Touching => format!("= touching ({})", members.join(", ")),
            Layout::Picture { facing, cells } => {
                let symbol = |place: Place| match cells.iter().find(|&&(cell, _)| cell == place) {
                    Some(&(_, slot)) => key_letter(slot),
                    None => '.',
                };
                let rows = draw(self.position.grid, PICTURE_SIDE, symbol);
                let keys: Vec<String> = (0..members.len())
                    .map(|slot| format!("{} = {}\n", key_letter(slot), members[slot]))
                    .collect();
                format!("{facing} {{\n{rows}{}}}", keys.concat())
            }
        }
    }

    fn member(&self, slot: &Slot) -> String {
        let is_line = matches!(self.layout, Layout::Line { .. });
        let plus = if is_line && slot.repeats { "+" } else { "" };
        match slot.role {
            Some(role) => format!("({}){plus} as r{role}", slot.selector),
            None => format!("({}){plus}", slot.selector),
        }
    }
}

/// A game with one formation, `test`, and with the position in the corner of a board of `side` by `side`.
fn set_up(position: &Position, definition: &str, side: i32) -> Game {
    let grid = if position.grid == Grid::Hex { "hex" } else { "square" };
    let rows = draw(position.grid, side, |(file, rank)| if file == rank { 'm' } else { '.' });
    let rules = format!(
        "[game]\n[phases.play]\n[zones.marsh]\n[stats.bulk]\n\
         [cards.pawn]\nbulk = 1\n[cards.rook]\nbulk = 2\n\
         [maps.board]\ngrid = '{grid}'\nlegend = {{ m = 'marsh' }}\nrows = '''\n{rows}'''"
    );
    let files = vec![
        SourceFile { path: "game.toml".to_owned(), text: rules },
        SourceFile { path: "test.formations".to_owned(), text: format!("formation test {definition}\n") },
    ];
    let bundle = Bundle { packs: vec![Pack { name: "test".into(), files }], ..Bundle::default() };
    let rules = load(bundle).unwrap_or_else(|report| panic!("{report}"));
    let (mut game, _) = Game::new(rules, Start { seed: 0, blank: true }, None).unwrap();
    for place in places(SIDE) {
        let Some(piece) = position.piece(place) else { continue };
        let card = if piece.is_rook { "rook" } else { "pawn" };
        let put = Command::Put {
            owner: format!("p{}", piece.owner + 1),
            card: card.to_owned(),
            place: cell_name(place),
            inside: false,
            facing: None,
            seen_by: None,
        };
        game.apply(Viewer::Designer, put).unwrap();
    }
    game
}

/// The matches that the engine lists for a player, in order. One that is listed twice is here twice.
fn listed_matches(game: &Game, player: usize) -> Vec<Match> {
    let rules = game.rules().clone();
    let mut matches = Vec::new();
    for found in game.view(Viewer::Designer).formations(None).unwrap() {
        if found.player.index() != player {
            continue;
        }
        let mut members = Match::new();
        for member in &found.members {
            let role = member.role.map(|role| rules.names.roles.name(role.index())[1..].parse().unwrap());
            members.insert((rules.board.coordinates(member.cell), role));
        }
        matches.push(members);
    }
    matches.sort();
    matches
}

/// The cells that the engine finds for a selector.
fn selected(game: &Game, selector: &str, from: Option<Place>) -> BTreeSet<Place> {
    let from = from.map(cell_name);
    let Found::Cells(cells) = game.view(Viewer::Designer).find(selector, from.as_deref()).unwrap() else {
        panic!("a selector finds cells")
    };
    cells.iter().map(|cell| game.rules().board.coordinates(cell)).collect()
}

// The tests.

fn cells_in_role<'a>(matches: impl Iterator<Item = &'a Match>, role: usize) -> BTreeSet<Place> {
    matches.flatten().filter(|&&(_, filled)| filled == Some(role)).map(|&(place, _)| place).collect()
}

/// Checks each role's cells in p1's matches: in all of them, and in those that take in `through`.
fn check_roles(game: &Game, case: &Case, matches: &BTreeSet<Match>, through: Place) -> TestCaseResult {
    for role in case.slots.iter().filter_map(|slot| slot.role) {
        let found = selected(game, &format!("r{role} of test"), Some(through));
        prop_assert_eq!(found, cells_in_role(matches.iter(), role), "r{} {}", role, case.definition());

        let found = selected(game, &format!("r{role} of test with self"), Some(through));
        let taking_in = matches.iter().filter(|members| members.iter().any(|&(place, _)| place == through));
        prop_assert_eq!(found, cells_in_role(taking_in, role), "r{} with self {}", role, case.definition());
    }
    Ok(())
}

#[test]
fn the_matcher_finds_exactly_what_brute_force_does() {
    const CASES: u32 = 450;
    let searches_with_a_match = Cell::new(0);
    let cases = prop_oneof![line_cases(), touching_cases(), picture_cases()];
    check(7, CASES, (cases, (0..SIDE, 0..SIDE)), |(case, through)| {
        let definition = case.definition();
        let game = set_up(&case.position, &definition, SIDE);
        let expected = [case.brute_force(0), case.brute_force(1)];
        for (player, matches) in expected.iter().enumerate() {
            let in_order: Vec<Match> = matches.iter().cloned().collect();
            prop_assert_eq!(listed_matches(&game, player), in_order, "p{} {}", player + 1, definition);
            if !matches.is_empty() {
                searches_with_a_match.set(searches_with_a_match.get() + 1);
            }
        }

        // The set-at-a-time search, which lists no matches, covers the same cells.
        let covered: BTreeSet<Place> = expected.iter().flatten().flatten().map(|&(place, _)| place).collect();
        prop_assert_eq!(selected(&game, "in test", None), covered, "{}", definition);

        if case.position.player_at(through) == 0 {
            check_roles(&game, &case, &expected[0], through)?;
        }
        Ok(())
    });
    let matched: u32 = searches_with_a_match.get();
    assert!(matched > CASES, "only {matched} of {} searches had anything to find", 2 * CASES);
}

/// The cells of `forward AHEAD or sideways not BESIDE`, from a cell below the last rank and file.
fn fitting_neighbours(position: &Position, from: Place, ahead: &str, beside: &str) -> BTreeSet<Place> {
    let player = position.player_at(from);
    let mut cells = BTreeSet::new();
    for (files, ranks) in position.grid.steps() {
        let place = (from.0 + files, from.1 + ranks);
        let is_on_board = place.0 >= 0 && place.1 >= 0;
        let fits_ahead = ranks == forward(player) && position.fits(place, ahead, player);
        let fits_beside = ranks == 0 && !position.fits(place, beside, player);
        if is_on_board && (fits_ahead || fits_beside) {
            cells.insert(place);
        }
    }
    cells
}

#[test]
fn a_step_from_one_cell_finds_the_neighbours_that_fit() {
    let cases = (positions(2.0 / 3.0), prop::sample::select(SELECTORS), prop::sample::select(SELECTORS));
    check(8, 40, cases, |(position, ahead, beside)| {
        let selector = format!("forward ({ahead}) or sideways not ({beside})");
        for side in [SIDE, LARGE_SIDE] {
            let game = set_up(&position, "= my", side);
            for from in places(SIDE - 1) {
                let found = selected(&game, &selector, Some(from));
                let expected = fitting_neighbours(&position, from, ahead, beside);
                prop_assert_eq!(found, expected, "from {} on a board of side {}", cell_name(from), side);
            }
        }
        Ok(())
    });
}
