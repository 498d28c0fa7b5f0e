//! Holds the board's set arithmetic, routes and sight against slow, plain methods.

use super::*;
use crate::dice::Random;
use std::collections::{BTreeMap, BTreeSet};

fn scatter(board: &Board, random: &mut Random, one_in: usize) -> CellSet {
    board.all().iter().filter(|_| random.below(one_in) == 0).collect()
}

fn any_cell(board: &Board, random: &mut Random) -> Cell {
    board.all().iter().nth(random.below(board.all().len())).unwrap()
}

#[test]
fn shifting_a_set_moves_each_cell_on_boards_of_any_size() {
    let mut random = Random::new(1);
    for (width, height) in [(1, 1), (8, 8), (11, 11), (90, 2), (13, 21), (20, 16), (70, 9), (40, 40)] {
        let board = Board::new(Shape::Square, width, height, false);
        for _ in 0..60 {
            let cells = scatter(&board, &mut random, 3);
            let mut between = |side: i32| random.below(2 * side as usize + 1) as i32 - side;
            let by = Offset { files: between(width), ranks: between(height) };
            let expected: CellSet = cells.iter().filter_map(|cell| board.moved(cell, by)).collect();
            assert_eq!(board.shift(&cells, by), expected, "{width}x{height} by {by:?}");
            assert_eq!(sized!(board, B => board.shift(&B::read(&cells), by).into_set()), expected);
        }
    }
}

#[test]
fn set_operators_agree_with_ordered_sets() {
    let (board, mut random) = (Board::new(Shape::Square, 30, 30, false), Random::new(2));
    for density in [2, 40, 400] {
        let (a, b) = (scatter(&board, &mut random, density), scatter(&board, &mut random, density));
        let (plain_a, plain_b): (BTreeSet<Cell>, BTreeSet<Cell>) = (a.iter().collect(), b.iter().collect());
        assert_eq!(&a | &b, plain_a.union(&plain_b).copied().collect());
        assert_eq!(&a & &b, plain_a.intersection(&plain_b).copied().collect());
        assert_eq!(&a - &b, plain_a.difference(&plain_b).copied().collect());
        assert_eq!((a.len(), a.meets(&b)), (plain_a.len(), !plain_a.is_disjoint(&plain_b)));
        assert_eq!(&a - &a, CellSet::EMPTY);
        assert!(plain_a.iter().enumerate().all(|(position, &cell)| a.nth(position) == Some(cell)));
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
        let around = board.adjacent(&CellSet::of(board.parse("g7").unwrap()));
        let expected = ["f7", "h7", "g6", "h6", "f8", "g8"].map(|name| board.parse(name).unwrap());
        assert_eq!(around, expected.into_iter().collect());
    }
}

#[test]
fn distance_is_the_steps_of_a_search_on_an_empty_board() {
    for shape in [Shape::Square, Shape::Hex] {
        let board = Board::new(shape, 7, 6, false);
        for from in board.all().iter() {
            let (mut steps, mut queue) =
                (BTreeMap::from([(from, 0)]), std::collections::VecDeque::from([from]));
            while let Some(cell) = queue.pop_front() {
                for next in shape.sides().iter().filter_map(|&way| board.step(cell, way)) {
                    if !steps.contains_key(&next) {
                        steps.insert(next, steps[&cell] + 1);
                        queue.push_back(next);
                    }
                }
            }
            assert!(steps.iter().all(|(&to, &count)| board.distance(from, to) == count));
            let near: CellSet =
                steps.iter().filter(|(_, count)| **count <= 3).map(|(&cell, _)| cell).collect();
            assert_eq!(board.within(&CellSet::of(from), 3), near);
        }
    }
}

#[test]
fn a_flood_holds_what_steps_can_reach_on_boards_of_any_size() {
    let mut random = Random::new(9);
    for case in 0..60 {
        let side = [7, 11, 17, 25][case % 4];
        let board = Board::new([Shape::Square, Shape::Hex, Shape::Hex][case % 3], side, side, case % 5 == 0);
        let (from, through) = (scatter(&board, &mut random, 30), scatter(&board, &mut random, 2));
        let mut reached: Vec<Cell> = from.iter().filter(|&cell| through.contains(cell)).collect();
        let mut next = 0;
        while let Some(&cell) = reached.get(next) {
            let around = board.shape().sides().iter().filter_map(|&way| board.step(cell, way));
            let new: Vec<Cell> =
                around.filter(|&it| through.contains(it) && !reached.contains(&it)).collect();
            reached.extend(new);
            next += 1;
        }
        assert_eq!(board.flood(&from, &through), reached.into_iter().collect(), "case {case}");
    }
}

/// The cost of one step, if the route allows it.
fn step_cost(board: &Board, route: &Route, from: Cell, way: Direction) -> Option<(Cell, u32)> {
    let open = |cell: Option<Cell>| cell.filter(|&cell| !route.blocked.contains(cell) || cell == route.start);
    let to = open(board.step(from, way))?;
    let ((from_file, from_rank), (to_file, to_rank)) = (board.coordinates(from), board.coordinates(to));
    let flanks = [board.cell(from_file, to_rank), board.cell(to_file, from_rank)];
    if board.shape().corners().contains(&way)
        && !route.slips
        && flanks.iter().all(|&cell| open(cell).is_none())
    {
        return None;
    }
    let price = route.costly.iter().find(|(cells, _)| cells.contains(to)).map_or(1, |(_, price)| *price);
    Some((to, price * route.factors[way as usize]))
}

/// Tries every walk, and keeps the fewest avoided cells and then the least cost for each end.
fn every_walk(
    board: &Board,
    route: &Route,
    at: Cell,
    budget: u32,
    so_far: (u32, u32, u32),
    best: &mut BTreeMap<Cell, BTreeSet<(u32, u32)>>,
) {
    let (avoided, cost, diagonals) = so_far;
    best.entry(at).or_default().insert((avoided, cost));
    for &way in board.shape().directions() {
        let diagonals = diagonals + u32::from(board.shape().corners().contains(&way));
        match step_cost(board, route, at, way) {
            Some((to, step)) if cost + step <= budget && diagonals <= route.diagonals => {
                every_walk(
                    board,
                    route,
                    to,
                    budget,
                    (avoided + u32::from(route.avoided.contains(to)), cost + step, diagonals),
                    best,
                );
            }
            _ => {}
        }
    }
}

#[test]
fn routes_agree_with_trying_every_walk() {
    let mut random = Random::new(3);
    for case in 0..300 {
        let side = [6, 6, 12, 17, 20][case % 5];
        let board = Board::new([Shape::Square, Shape::Square, Shape::Hex][case % 3], side, side, false);
        let mut route = Route::new(any_cell(&board, &mut random), (1, 1));
        route.blocked = scatter(&board, &mut random, 4);
        route.no_stopping = scatter(&board, &mut random, 6);
        route.avoided = scatter(&board, &mut random, 4);
        route.costly = vec![(scatter(&board, &mut random, 4), 2), (scatter(&board, &mut random, 8), 3)];
        route.factors[random.below(8)] = 2;
        (route.diagonals, route.slips) = ([0, 1, 1, 2, u32::MAX][random.below(5)], random.below(2) == 0);
        let (budget, mut walks) = (1 + random.below(5) as u32, BTreeMap::new());
        every_walk(&board, &route, route.start, budget, (0, 0, 0), &mut walks);
        for cell in board.within(&CellSet::of(route.start), 6).iter() {
            let stops = cell == route.start || !route.no_stopping.contains(cell);
            assert_eq!(
                route.arrives(&board, cell, budget),
                stops && walks.contains_key(&cell),
                "case {case}"
            );
        }
        walks.remove(&route.start);

        let ends: CellSet = walks.keys().copied().filter(|&cell| !route.no_stopping.contains(cell)).collect();
        assert_eq!(route.reach(&board, budget), ends, "case {case}");
        for (&goal, ways) in &walks {
            assert_eq!(
                route.cost(&board, &CellSet::of(goal)),
                ways.iter().map(|way| way.1).min(),
                "case {case}"
            );
            let (path, cost) = route.path(&board, goal, budget).unwrap().unwrap();
            let avoided = path.iter().filter(|&&cell| route.avoided.contains(cell)).count() as u32;
            assert_eq!((Some(&(avoided, cost)), path.last()), (ways.first(), Some(&goal)), "case {case}");
            let steps = [route.start].into_iter().chain(path.clone()).zip(path);
            let walked = steps.map(|(from, to)| {
                step_cost(&board, &route, from, board.direction(from, to)?)
                    .filter(|step| step.0 == to)
                    .map(|step| step.1)
            });
            assert_eq!(walked.sum::<Option<u32>>(), Some(cost), "case {case}");
        }
    }
}

#[test]
fn a_cheap_route_that_spends_the_diagonal_does_not_hide_one_that_saves_it() {
    // b2 is one diagonal from a1, but only the dearer way round still has the diagonal for c3.
    let board = Board::new(Shape::Square, 3, 3, false);
    let cell = |name: &str| board.parse(name).unwrap();
    let route = Route {
        blocked: ["b3", "c2"].map(cell).into_iter().collect(),
        diagonals: 1,
        ..Route::new(cell("a1"), (1, 1))
    };
    assert!(route.reach(&board, 3).contains(cell("c3")));
    assert!(!route.reach(&board, 2).contains(cell("c3")));
    assert_eq!(
        route.path(&board, cell("c3"), 3).unwrap().map(|(cells, cost)| (cells[1], cost)),
        Some((cell("b2"), 3))
    );
}

#[test]
fn a_large_mover_needs_room_for_all_of_itself() {
    let board = Board::new(Shape::Square, 5, 2, false);
    let cell = |name: &str| board.parse(name).unwrap();
    let route = Route {
        blocked: ["a1", "b2", "e2"].map(cell).into_iter().collect(),
        ..Route::new(cell("a1"), (2, 2))
    };
    assert_eq!(route.reach(&board, 9), ["b1", "c1"].map(cell).into_iter().collect());
}

/// The squares that a segment touches, edges and corners included, with points in 1/`UNIT`s of a square.
const UNIT: i64 = 1000;

fn touched(board: &Board, a: (i64, i64), b: (i64, i64)) -> CellSet {
    let touches = |cell: &Cell| {
        let (file, rank) = board.coordinates(*cell);
        let (x, y) = (i64::from(file) * UNIT, i64::from(rank) * UNIT);
        let side = |(px, py): (i64, i64)| ((b.0 - a.0) * (py - a.1) - (b.1 - a.1) * (px - a.0)).signum();
        let sides: i64 = [(x, y), (x + UNIT, y), (x, y + UNIT), (x + UNIT, y + UNIT)].map(side).iter().sum();
        sides.abs() < 4
            && a.0.min(b.0) <= x + UNIT
            && a.0.max(b.0) >= x
            && a.1.min(b.1) <= y + UNIT
            && a.1.max(b.1) >= y
    };
    board.all().iter().filter(touches).collect()
}

#[test]
fn sight_agrees_with_drawing_lines_between_many_points() {
    let (board, mut random) = (Board::new(Shape::Square, 6, 5, false), Random::new(4));
    let from = board.cell(0, 0).unwrap();
    // Points close to the edges and corners, where the lines that only just get through begin.
    let along = [1, 3, 90, 170, 260, 340, 420, 499, 580, 660, 740, 830, 910, 997, 999];
    let points: Vec<(i64, i64)> =
        along.iter().flat_map(|&at| [(at, 1), (at, 999), (1, at), (999, at)]).collect();
    for to in board.all().iter().filter(|&to| to != from && board.distance(from, to) <= 8) {
        let (file, rank) = board.coordinates(to);
        let ends = points.iter().flat_map(|&a| {
            points.iter().map(move |b| (a, (i64::from(file) * UNIT + b.0, i64::from(rank) * UNIT + b.1)))
        });
        let own: CellSet = [from, to].into_iter().collect();
        let lines: std::collections::HashSet<CellSet> =
            ends.map(|(a, b)| touched(&board, a, b) - &own).collect();
        for _ in 0..150 {
            let sight = Sight {
                blocked: scatter(&board, &mut random, 5),
                cover: scatter(&board, &mut random, 3),
                centres: false,
            };
            let least = lines
                .iter()
                .filter(|line| !line.meets(&sight.blocked))
                .map(|line| (line & &sight.cover).len())
                .min();
            assert_eq!(
                sight.line(&board, from, to).map(|line| sight.cover_on(&line)),
                least,
                "to {}: {sight:?}",
                board.name(to)
            );
        }
    }
}

#[test]
fn a_centre_line_is_blocked_by_an_inside_but_not_by_a_corner() {
    let board = Board::new(Shape::Square, 6, 6, false);
    let sees = |blockers: &[&str], to: &str| {
        let sight = Sight {
            blocked: blockers.iter().map(|name| board.parse(name).unwrap()).collect(),
            centres: true,
            ..Sight::default()
        };
        sight.line(&board, board.parse("a1").unwrap(), board.parse(to).unwrap()).is_some()
    };
    assert!(sees(&["a2", "b1", "b3", "c2"], "c3") && !sees(&["b2"], "c3"));
    assert!(!sees(&["b1"], "c2") && !sees(&["b2"], "c2") && sees(&["a2", "c1"], "c2"));
    assert!(sees(&["c1", "b2"], "d2") && !sees(&["b1"], "d2") && !sees(&["c2"], "d2"));
}

#[test]
fn sight_is_the_same_from_both_ends_and_in_a_mirror() {
    let mut random = Random::new(5);
    for (shape, centres) in [(Shape::Square, false), (Shape::Square, true), (Shape::Hex, true)].repeat(4) {
        let board = Board::new(shape, 7, 7, false);
        // Swapping files and ranks is a reflection of both shapes.
        let flip = |cell: Cell| board.cell(board.coordinates(cell).1, board.coordinates(cell).0).unwrap();
        let sight = Sight {
            blocked: scatter(&board, &mut random, 5),
            cover: scatter(&board, &mut random, 3),
            centres,
        };
        let mirrored = Sight {
            blocked: sight.blocked.iter().map(flip).collect(),
            cover: sight.cover.iter().map(flip).collect(),
            centres,
        };
        let cover = |sight: &Sight, from, to| sight.line(&board, from, to).map(|line| sight.cover_on(&line));
        for (a, b) in board.all().iter().flat_map(|a| board.all().iter().map(move |b| (a, b))) {
            assert_eq!(
                cover(&sight, a, b),
                cover(&sight, b, a),
                "{shape:?} {} {}",
                board.name(a),
                board.name(b)
            );
            assert_eq!(
                cover(&sight, a, b),
                cover(&mirrored, flip(a), flip(b)),
                "{shape:?} {} {}",
                board.name(a),
                board.name(b)
            );
        }
    }
}
