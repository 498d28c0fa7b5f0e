//! Holds the board's set arithmetic, routes and sight against slow, plain methods.

mod ground;

use super::bits::{Bits, sized};
use super::cells::{Cell, CellSet};
use super::direction::Direction;
use super::grid::{Board, Offset};
use super::route::Route;
use super::shape::Shape;
use super::sight::Sight;
use crate::work::Meter;
use proptest::bool::weighted;
use proptest::sample::select;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, RngSeed, TestRunner};
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};

/// Tries a property on so many inputs. If it panics, reports the simplest input found that makes it.
fn check<S: Strategy>(seed: u64, cases: u32, inputs: S, property: impl Fn(S::Value)) {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(seed),
        // The default generator is slow when it is not optimised, and each cell of a set takes a draw.
        rng_algorithm: RngAlgorithm::XorShift,
        failure_persistence: None,
        // Sets shrink a cell at a time.
        max_shrink_iters: 10_000,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&inputs, |input| {
        property(input);
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
}

/// Sets that hold about one in so many of a board's cells, and shrink by losing them.
fn any_set(board: &Board, one_in: u32) -> impl Strategy<Value = CellSet> + use<> {
    let cells: Vec<Cell> = board.all().iter().collect();
    let choices = proptest::collection::vec(weighted(1.0 / f64::from(one_in)), cells.len());
    choices.prop_map(move |is_chosen: Vec<bool>| {
        let mut set = CellSet::EMPTY;
        for (index, &cell) in cells.iter().enumerate() {
            if is_chosen[index] {
                set.insert(cell);
            }
        }
        set
    })
}

fn any_cell(board: &Board) -> impl Strategy<Value = Cell> + use<> {
    let cells: Vec<Cell> = board.all().iter().collect();
    select(cells)
}

fn any_route(board: &Board) -> impl Strategy<Value = Route> + use<> {
    let sets = (any_set(board, 4), any_set(board, 6), any_set(board, 4));
    let costly = (any_set(board, 4), any_set(board, 8));
    let steps = (0..8usize, select(vec![0, 1, 1, 2, u32::MAX]), proptest::bool::ANY);
    (any_cell(board), sets, costly, steps).prop_map(|(start, sets, costly, steps)| {
        let (blocked, no_stopping, avoided) = sets;
        let (costing_two, costing_three) = costly;
        let (doubled_direction, diagonals, may_squeeze) = steps;
        let mut factors = [1; 8];
        factors[doubled_direction] = 2;
        Route {
            blocked,
            no_stopping,
            avoided,
            costly: vec![(costing_two, 2), (costing_three, 3)],
            factors,
            diagonals,
            may_squeeze,
            ..Route::new(start, (1, 1))
        }
    })
}

fn any_sight(board: &Board, centres: bool) -> impl Strategy<Value = Sight> + use<> {
    (any_set(board, 5), any_set(board, 3)).prop_map(move |(blocked, cover)| Sight {
        blocked,
        cover,
        centres,
        relief: None,
    })
}

fn named_cells(board: &Board, names: &[&str]) -> CellSet {
    names.iter().map(|name| board.parse(name).unwrap()).collect()
}

#[test]
fn shifting_a_set_moves_each_cell_on_boards_of_any_size() {
    for (width, height) in [(1, 1), (8, 8), (11, 11), (90, 2), (13, 21), (20, 16), (70, 9), (40, 40)] {
        let board = Board::new(Shape::Square, width, height, false);
        let inputs = (any_set(&board, 3), -width..=width, -height..=height);
        check(board.all().len() as u64, 60, inputs, |(cells, files, ranks)| {
            let by = Offset { files, ranks };
            let expected: CellSet = cells.iter().filter_map(|cell| board.moved(cell, by)).collect();
            assert_eq!(board.shift(&cells, by), expected, "{width}x{height}");
            let shifted = sized!(board, B => board.shift(&B::read(&cells), by).into_set());
            assert_eq!(shifted, expected, "{width}x{height}");
        });
    }
}

#[test]
fn set_operators_agree_with_ordered_sets() {
    let board = Board::new(Shape::Square, 30, 30, false);
    for one_in in [2, 40, 400] {
        check(2, 10, (any_set(&board, one_in), any_set(&board, one_in)), |(a, b)| {
            let plain_a: BTreeSet<Cell> = a.iter().collect();
            let plain_b: BTreeSet<Cell> = b.iter().collect();
            assert_eq!(&a | &b, plain_a.union(&plain_b).copied().collect());
            assert_eq!(&a & &b, plain_a.intersection(&plain_b).copied().collect());
            assert_eq!(&a - &b, plain_a.difference(&plain_b).copied().collect());
            assert_eq!(&a - &a, CellSet::EMPTY);
            assert_eq!(a.len(), plain_a.len());
            assert_eq!(a.meets(&b), !plain_a.is_disjoint(&plain_b));
            for (position, &cell) in plain_a.iter().enumerate() {
                assert_eq!(a.nth(position), Some(cell));
            }
        });
    }
}

#[test]
fn cells_have_the_names_that_players_give_them() {
    let board = Board::new(Shape::Square, 30, 12, false);
    for (name, file, rank) in [("a1", 0, 0), ("z12", 25, 11), ("aa3", 26, 2), ("ad10", 29, 9)] {
        assert_eq!(board.parse(name), board.cell(file, rank));
        assert_eq!(board.name(board.cell(file, rank).unwrap()), name);
    }
    assert_eq!(board.parse("@P1"), board.cell(15, 0));
    for name in ["", "a", "1", "a0", "a13", "ae1", "a-1", "a+1", "é1", "a99999999999"] {
        assert_eq!(board.parse(name), None, "{name}");
    }
}

#[test]
fn a_hex_touches_the_six_that_the_rules_name() {
    for ranks_down in [false, true] {
        let board = Board::new(Shape::Hex, 13, 13, ranks_down);
        let around = board.adjacent(&named_cells(&board, &["g7"]));
        assert_eq!(around, named_cells(&board, &["f7", "h7", "g6", "h6", "f8", "g8"]));
    }
}

/// A breadth-first search: the side steps to each cell that can be reached without leaving `through`.
fn steps_from(board: &Board, starts: &CellSet, through: &CellSet) -> BTreeMap<Cell, u32> {
    let mut waiting: VecDeque<Cell> = starts.iter().filter(|&cell| through.contains(cell)).collect();
    let mut steps: BTreeMap<Cell, u32> = waiting.iter().map(|&cell| (cell, 0)).collect();
    while let Some(cell) = waiting.pop_front() {
        for &direction in board.shape().sides() {
            if let Some(next) = board.step(cell, direction)
                && through.contains(next)
                && !steps.contains_key(&next)
            {
                steps.insert(next, steps[&cell] + 1);
                waiting.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn distance_is_the_steps_of_a_search_on_an_empty_board() {
    for shape in [Shape::Square, Shape::Hex] {
        let board = Board::new(shape, 7, 6, false);
        for from in board.all().iter() {
            let mut near = CellSet::EMPTY;
            for (to, steps) in steps_from(&board, &CellSet::of(from), board.all()) {
                assert_eq!(board.distance(from, to), steps);
                if steps <= 3 {
                    near.insert(to);
                }
            }
            assert_eq!(board.within(&CellSet::of(from), 3), near);
        }
    }
}

#[test]
fn a_flood_holds_what_steps_can_reach_on_boards_of_any_size() {
    let kinds = [(Shape::Square, false), (Shape::Square, true), (Shape::Hex, false), (Shape::Hex, true)];
    let mut seed = 0;
    for side in [7, 11, 17, 25] {
        for (shape, ranks_down) in kinds {
            let board = Board::new(shape, side, side, ranks_down);
            seed += 1;
            check(seed, 8, (any_set(&board, 30), any_set(&board, 2)), |(from, through)| {
                let expected: CellSet = steps_from(&board, &from, &through).into_keys().collect();
                assert_eq!(
                    board.flood(&from, &through, &Meter::default()),
                    expected,
                    "{shape:?} {side}, ranks down: {ranks_down}"
                );
            });
        }
    }
}

/// The cell that one step enters and its cost, if the route allows it.
fn step_cost(board: &Board, route: &Route, from: Cell, direction: Direction) -> Option<(Cell, u32)> {
    let is_open = |cell: Cell| !route.blocked.contains(cell) || cell == route.start;
    let to = board.step(from, direction).filter(|&cell| is_open(cell))?;
    if board.shape().corners().contains(&direction) && !route.may_squeeze {
        let (from_file, from_rank) = board.coordinates(from);
        let (to_file, to_rank) = board.coordinates(to);
        let flanks = [board.cell(from_file, to_rank), board.cell(to_file, from_rank)];
        if !flanks.into_iter().flatten().any(is_open) {
            return None;
        }
    }
    let price = match route.costly.iter().find(|(cells, _)| cells.contains(to)) {
        Some((_, price)) => *price,
        None => 1,
    };
    Some((to, price * route.factors[direction as usize]))
}

/// What a walk has used up. The least is the best: the fewest avoided cells, and then the lowest cost.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Totals {
    avoided: u32,
    cost: u32,
    diagonals: u32,
}

/// The totals of every walk within a budget, by the cell where it ends.
fn every_walk(board: &Board, route: &Route, budget: u32) -> BTreeMap<Cell, BTreeSet<Totals>> {
    let mut walks: BTreeMap<Cell, BTreeSet<Totals>> = BTreeMap::new();
    let mut waiting = vec![(route.start, Totals::default())];
    while let Some((cell, so_far)) = waiting.pop() {
        walks.entry(cell).or_default().insert(so_far);
        for &direction in board.shape().directions() {
            let Some((to, cost)) = step_cost(board, route, cell, direction) else { continue };
            let totals = Totals {
                avoided: so_far.avoided + u32::from(route.avoided.contains(to)),
                cost: so_far.cost + cost,
                diagonals: so_far.diagonals + u32::from(board.shape().corners().contains(&direction)),
            };
            if totals.cost <= budget && totals.diagonals <= route.diagonals {
                waiting.push((to, totals));
            }
        }
    }
    walks
}

/// What it costs to enter these cells in turn. Panics at a step that the route does not allow.
fn cost_of_walking(board: &Board, route: &Route, path: &[Cell]) -> u32 {
    let mut from = route.start;
    let mut total = 0;
    for &to in path {
        let direction = board.direction(from, to).unwrap();
        let (entered, cost) = step_cost(board, route, from, direction).unwrap();
        assert_eq!(entered, to);
        total += cost;
        from = to;
    }
    total
}

fn assert_route_agrees_with_every_walk(board: &Board, route: &Route, budget: u32) {
    let name = format!("{:?} {}", board.shape(), board.width());
    let mut walks = every_walk(board, route, budget);
    for cell in board.within(&CellSet::of(route.start), 6).iter() {
        let may_stop = cell == route.start || !route.no_stopping.contains(cell);
        assert_eq!(
            route.arrives(board, cell, budget, &Meter::default()).unwrap(),
            may_stop && walks.contains_key(&cell),
            "{name}"
        );
    }
    walks.remove(&route.start);

    let ends: CellSet = walks.keys().copied().filter(|&cell| !route.no_stopping.contains(cell)).collect();
    assert_eq!(route.reach(board, budget, &Meter::default()).unwrap(), ends, "{name}");
    for (&goal, totals) in &walks {
        let cheapest = totals.iter().map(|walk| walk.cost).min();
        assert_eq!(route.cost(board, &CellSet::of(goal), &Meter::default()).unwrap(), cheapest, "{name}");

        let best = totals.first().unwrap();
        let (path, cost) = route.path(board, goal, budget, &Meter::default()).unwrap().unwrap();
        let avoided = path.iter().filter(|&&cell| route.avoided.contains(cell)).count() as u32;
        assert_eq!(avoided, best.avoided, "{name}");
        assert_eq!(cost, best.cost, "{name}");
        assert_eq!(path.last(), Some(&goal), "{name}");
        assert_eq!(cost_of_walking(board, route, &path), cost, "{name}");
    }
}

#[test]
fn routes_agree_with_trying_every_walk() {
    let mut seed = 0;
    for side in [6, 6, 12, 17, 20] {
        for (shape, cases) in [(Shape::Square, 40), (Shape::Hex, 20)] {
            let board = Board::new(shape, side, side, false);
            seed += 1;
            check(seed, cases, (any_route(&board), 1..=5u32), |(route, budget)| {
                assert_route_agrees_with_every_walk(&board, &route, budget);
            });
        }
    }
}

#[test]
fn a_cheap_route_that_spends_the_diagonal_does_not_hide_one_that_saves_it() {
    // b2 is one diagonal from a1, but only the dearer way round still has the diagonal for c3.
    let board = Board::new(Shape::Square, 3, 3, false);
    let cell = |name: &str| board.parse(name).unwrap();
    let blocked = named_cells(&board, &["b3", "c2"]);
    let route = Route { blocked, diagonals: 1, ..Route::new(cell("a1"), (1, 1)) };
    assert!(route.reach(&board, 3, &Meter::default()).unwrap().contains(cell("c3")));
    assert!(!route.reach(&board, 2, &Meter::default()).unwrap().contains(cell("c3")));
    let (path, cost) = route.path(&board, cell("c3"), 3, &Meter::default()).unwrap().unwrap();
    assert_eq!(path[1], cell("b2"));
    assert_eq!(cost, 3);
}

#[test]
fn a_large_mover_needs_room_for_all_of_itself() {
    let board = Board::new(Shape::Square, 5, 2, false);
    let blocked = named_cells(&board, &["a1", "b2", "e2"]);
    let route = Route { blocked, ..Route::new(board.parse("a1").unwrap(), (2, 2)) };
    assert_eq!(route.reach(&board, 9, &Meter::default()).unwrap(), named_cells(&board, &["b1", "c1"]));
}

/// The side of a square, in the units of a [`Point`].
const UNIT: i64 = 1000;

#[derive(Clone, Copy)]
struct Point {
    x: i64,
    y: i64,
}

fn lowest_corner(board: &Board, cell: Cell) -> Point {
    let (file, rank) = board.coordinates(cell);
    Point { x: i64::from(file) * UNIT, y: i64::from(rank) * UNIT }
}

/// Whether the segment from `a` to `b` touches the square with this lowest corner, even at an edge or corner.
fn touches(a: Point, b: Point, Point { x, y }: Point) -> bool {
    let side = |x: i64, y: i64| ((b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x)).signum();
    let sides = side(x, y) + side(x + UNIT, y) + side(x, y + UNIT) + side(x + UNIT, y + UNIT);
    let is_wholly_to_one_side = sides.abs() == 4;
    let overlaps_in_x = a.x.min(b.x) <= x + UNIT && a.x.max(b.x) >= x;
    let overlaps_in_y = a.y.min(b.y) <= y + UNIT && a.y.max(b.y) >= y;
    !is_wholly_to_one_side && overlaps_in_x && overlaps_in_y
}

/// Points close to a square's edges and corners, where the lines that only just get through begin.
fn points_near_edges(board: &Board, cell: Cell) -> Vec<Point> {
    let corner = lowest_corner(board, cell);
    let mut points = Vec::new();
    for along in [1, 3, 90, 170, 260, 340, 420, 499, 580, 660, 740, 830, 910, 997, 999] {
        for (x, y) in [(along, 1), (along, 999), (1, along), (999, along)] {
            points.push(Point { x: corner.x + x, y: corner.y + y });
        }
    }
    points
}

/// For many segments from one square to another, the other squares that each touches.
fn lines_between(board: &Board, from: Cell, to: Cell) -> HashSet<CellSet> {
    let others: Vec<Cell> = board.all().iter().filter(|&cell| cell != from && cell != to).collect();
    let ends = points_near_edges(board, to);
    let mut lines = HashSet::new();
    for start in points_near_edges(board, from) {
        for &end in &ends {
            let touched = others.iter().filter(|&&cell| touches(start, end, lowest_corner(board, cell)));
            lines.insert(touched.copied().collect::<CellSet>());
        }
    }
    lines
}

/// The cover on the best clear line, if there is one.
fn cover_between(sight: &Sight, board: &Board, from: Cell, to: Cell) -> Option<usize> {
    sight.line(board, from, to, &Meter::default()).unwrap().map(|line| sight.cover_on(&line))
}

#[test]
fn sight_agrees_with_drawing_lines_between_many_points() {
    let board = Board::new(Shape::Square, 6, 5, false);
    let from = board.cell(0, 0).unwrap();
    for to in board.all().iter().filter(|&to| to != from && board.distance(from, to) <= 8) {
        let lines = lines_between(&board, from, to);
        check(to.index() as u64, 150, any_sight(&board, false), |sight| {
            let clear_lines = lines.iter().filter(|line| !line.meets(&sight.blocked));
            let least_cover = clear_lines.map(|line| (line & &sight.cover).len()).min();
            assert_eq!(cover_between(&sight, &board, from, to), least_cover, "to {}", board.name(to));
        });
    }
}

#[test]
fn a_centre_line_is_blocked_by_an_inside_but_not_by_a_corner() {
    let board = Board::new(Shape::Square, 6, 6, false);
    let sees = |blockers: &[&str], to: &str| {
        let sight = Sight { blocked: named_cells(&board, blockers), centres: true, ..Sight::default() };
        sight
            .line(&board, board.parse("a1").unwrap(), board.parse(to).unwrap(), &Meter::default())
            .unwrap()
            .is_some()
    };
    assert!(sees(&["a2", "b1", "b3", "c2"], "c3") && !sees(&["b2"], "c3"));
    assert!(!sees(&["b1"], "c2") && !sees(&["b2"], "c2") && sees(&["a2", "c1"], "c2"));
    assert!(sees(&["c1", "b2"], "d2") && !sees(&["b1"], "d2") && !sees(&["c2"], "d2"));
}

fn assert_sight_is_symmetric(board: &Board, sight: &Sight) {
    // Swapping files and ranks is a reflection of both shapes.
    let flip = |cell: Cell| {
        let (file, rank) = board.coordinates(cell);
        board.cell(rank, file).unwrap()
    };
    let mirrored = Sight {
        blocked: sight.blocked.iter().map(flip).collect(),
        cover: sight.cover.iter().map(flip).collect(),
        centres: sight.centres,
        relief: None,
    };
    for a in board.all().iter() {
        for b in board.all().iter() {
            let name = format!("{:?} {} {}", board.shape(), board.name(a), board.name(b));
            let cover = cover_between(sight, board, a, b);
            assert_eq!(cover, cover_between(sight, board, b, a), "{name}");
            assert_eq!(cover, cover_between(&mirrored, board, flip(a), flip(b)), "{name}");
        }
    }
}

#[test]
fn sight_is_the_same_from_both_ends_and_in_a_mirror() {
    for (seed, shape, centres) in [(1, Shape::Square, false), (2, Shape::Square, true), (3, Shape::Hex, true)]
    {
        let board = Board::new(shape, 7, 7, false);
        check(seed, 4, any_sight(&board, centres), |sight| assert_sight_is_symmetric(&board, &sight));
    }
}

#[test]
fn edges_and_touching_cells_are_those_that_single_steps_find() {
    for (shape, ranks_down) in [(Shape::Square, false), (Shape::Hex, false), (Shape::Hex, true)] {
        // A ring round a hole, which is no edge, on a board whose sets are not all inline.
        let whole = Board::new(shape, 23, 21, ranks_down);
        let middle = whole.cell(11, 10).unwrap();
        let kept = whole.all().iter().filter(|&cell| (4..=13).contains(&whole.distance(middle, cell)));
        let places: Vec<_> = kept.map(|cell| whole.drawn(cell)).collect();
        let (board, cells) = Board::from_drawing(shape, ranks_down, &places).unwrap();
        for &direction in shape.directions() {
            let step = board.step_offset(direction);
            let is_last = |&cell: &Cell| {
                let mut offsets =
                    (1..30).map(|far| Offset { files: step.files * far, ranks: step.ranks * far });
                offsets.all(|offset| board.moved(cell, offset).is_none())
            };
            assert_eq!(board.edge(&[direction]), board.all().iter().filter(is_last).collect::<CellSet>());
        }
        for &from in &cells {
            let touching: CellSet = cells.iter().copied().filter(|&to| board.touches(from, to)).collect();
            assert_eq!(touching, board.adjacent(&CellSet::of(from)));
        }
    }
}
