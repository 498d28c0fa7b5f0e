//! Holds the formation matcher against a search that tries every choice of cells.

use sandtable_engine::dice::Random;
use sandtable_engine::game::{Command, Found, Game, Start, load};
use sandtable_engine::pack::{Bundle, Pack};
use sandtable_engine::text::SourceFile;
use std::collections::BTreeSet;

const SIDE: i32 = 5;
const SELECTORS: [&str; 8] =
    ["my pawn", "my", "enemy", "empty", "marsh", "my bulk >= 2", "not enemy", "pawn or empty"];

type Place = (i32, i32);
/// A piece's owner and whether it is the big one.
type Piece = Option<(usize, bool)>;
/// Cells with their roles.
type Arrangement = BTreeSet<(Place, Option<usize>)>;

struct Case {
    hex: bool,
    pieces: Vec<Vec<Piece>>,
    /// For each slot, its selector and its role.
    slots: Vec<(usize, Option<usize>)>,
}

impl Case {
    fn fits(&self, (file, rank): Place, slot: usize, player: usize) -> bool {
        let Some(&piece) = self.pieces.get(rank as usize).and_then(|row| row.get(file as usize)) else {
            return false;
        };
        let (mine, big) = (piece.is_some_and(|it| it.0 == player), piece.is_some_and(|it| it.1));
        let enemy = piece.is_some() && !mine;
        [mine && !big, mine, enemy, piece.is_none(), file == rank, mine && big, !enemy, !big]
            [self.slots[slot].0]
    }

    fn member(&self, slot: usize, repeats: bool) -> String {
        let (selector, role) = self.slots[slot];
        format!(
            "({}){}{}",
            SELECTORS[selector],
            if repeats { "+" } else { "" },
            role.map_or(String::new(), |role| format!(" as r{role}"))
        )
    }

    /// Steps to the cells that touch, in files and ranks.
    fn around(&self) -> Vec<Place> {
        let all = (-1..=1).flat_map(|file| (-1..=1).map(move |rank| (file, rank)));
        all.filter(|&(file, rank)| (file, rank) != (0, 0) && !(self.hex && file == rank)).collect()
    }

    fn keep(&self, cells: &[(Place, usize)], player: usize, found: &mut BTreeSet<Arrangement>) {
        if cells.iter().all(|&(place, slot)| self.fits(place, slot, player)) {
            found.insert(cells.iter().map(|&(place, slot)| (place, self.slots[slot].1)).collect());
        }
    }
}

fn places() -> impl Iterator<Item = Place> {
    (0..SIDE).flat_map(|file| (0..SIDE).map(move |rank| (file, rank)))
}

type Search = Box<dyn Fn(&Case, usize) -> BTreeSet<Arrangement>>;

fn line(case: &Case, random: &mut Random) -> (String, Search) {
    let axis = [
        "",
        "diagonal",
        "vertical",
        "horizontal",
        "straight",
        "forward",
        "diagonally ahead",
        "diagonally behind",
    ][random.below(if case.hex { 1 } else { 8 })];
    let repeats: Vec<bool> = case.slots.iter().map(|_| random.below(3) == 0).collect();
    let members: Vec<String> =
        repeats.iter().enumerate().map(|(slot, &repeats)| case.member(slot, repeats)).collect();
    let search = move |case: &Case, player: usize| {
        let allowed = |&(file, rank): &Place| match axis {
            "diagonal" => file != 0 && rank != 0,
            "vertical" => file == 0,
            "diagonally ahead" => file != 0 && rank == [1, -1][player],
            "diagonally behind" => file != 0 && rank == [-1, 1][player],
            "horizontal" => rank == 0,
            "straight" => file == 0 || rank == 0,
            "forward" => (file, rank) == (0, [1, -1][player]),
            _ => true,
        };
        let mut runs: Vec<Vec<usize>> = vec![vec![]];
        for (slot, &repeats) in repeats.iter().enumerate() {
            let lengths = 1..=if repeats { SIDE as usize } else { 1 };
            runs = runs
                .iter()
                .flat_map(|run| lengths.clone().map(move |length| [run.clone(), vec![slot; length]].concat()))
                .collect();
        }
        let mut found = BTreeSet::new();
        for (start, step) in places()
            .flat_map(|start| case.around().into_iter().filter(allowed).map(move |step| (start, step)))
        {
            for run in &runs {
                let cells: Vec<_> = run
                    .iter()
                    .zip(0..)
                    .map(|(&slot, n)| ((start.0 + n * step.0, start.1 + n * step.1), slot))
                    .collect();
                case.keep(&cells, player, &mut found);
            }
        }
        found
    };
    (format!("= {axis} line of ({})", members.join(", ")), Box::new(search))
}

fn touching(case: &Case) -> (String, Search) {
    let search = |case: &Case, player: usize| {
        let mut choices: Vec<Vec<(Place, usize)>> = vec![vec![]];
        for slot in 0..case.slots.len() {
            let extend = |chosen: &Vec<(Place, usize)>| {
                let free = places()
                    .filter(|&place| case.fits(place, slot, player) && chosen.iter().all(|it| it.0 != place));
                free.map(|place| [chosen.clone(), vec![(place, slot)]].concat()).collect::<Vec<_>>()
            };
            choices = choices.iter().flat_map(extend).collect();
        }
        let (mut found, around) = (BTreeSet::new(), case.around());
        for cells in choices {
            let mut joined = vec![cells[0].0];
            for _ in 1..cells.len() {
                let touches = |place: &Place| {
                    !joined.contains(place)
                        && joined.iter().any(|it| around.contains(&(place.0 - it.0, place.1 - it.1)))
                };
                joined.extend(cells.iter().map(|it| it.0).find(touches));
            }
            if joined.len() == cells.len() {
                case.keep(&cells, player, &mut found);
            }
        }
        found
    };
    let members: Vec<String> = (0..case.slots.len()).map(|slot| case.member(slot, false)).collect();
    (format!("= touching ({})", members.join(", ")), Box::new(search))
}

fn picture(case: &Case, random: &mut Random) -> (String, Search) {
    let facing =
        ["", "fixed", "facing enemy", "rotated", "mirrored", "rotated mirrored", "facing enemy mirrored"]
            [random.below(7)];
    let mut free: Vec<Place> = (0..3).flat_map(|file| (0..3).map(move |rank| (file, rank))).collect();
    let slots = (0..case.slots.len()).chain((random.below(2) == 0).then_some(0));
    let cells: Vec<(Place, usize)> =
        slots.map(|slot| (free.swap_remove(random.below(free.len())), slot)).collect();
    let letter = |slot: usize| char::from(b'A' + slot as u8);
    let symbol = |place: Place| cells.iter().find(|it| it.0 == place).map_or('.', |it| letter(it.1));
    let row = |rank: i32| {
        format!(
            "{}{} {} {}\n",
            " ".repeat(if case.hex { rank as usize } else { 0 }),
            symbol((0, rank)),
            symbol((1, rank)),
            symbol((2, rank))
        )
    };
    let keys: String = (0..case.slots.len())
        .map(|slot| format!("{} = {}\n", letter(slot), case.member(slot, false)))
        .collect();
    let text = format!("{facing} {{\n{}{keys}}}", [2, 1, 0].map(row).concat());
    let search = move |case: &Case, player: usize| {
        let sides = if case.hex { 6 } else { 4 };
        let turn = |(file, rank): Place| if case.hex { (-rank, file + rank) } else { (-rank, file) };
        let flip = |(file, rank): Place| if case.hex { (-file - rank, rank) } else { (-file, rank) };
        let own = if facing.contains("enemy") { player * sides / 2 } else { 0 };
        let mut found = BTreeSet::new();
        for turns in (0..sides).filter(|&turns| facing.contains("rotated") || turns == own) {
            for flipped in [false, facing.contains("mirrored")] {
                let placed = |place: Place| {
                    (0..turns).fold(if flipped { flip(place) } else { place }, |place, _| turn(place))
                };
                for (file, rank) in (-9..14).flat_map(|file| (-9..14).map(move |rank| (file, rank))) {
                    let moved: Vec<_> = cells
                        .iter()
                        .map(|&(place, slot)| ((placed(place).0 + file, placed(place).1 + rank), slot))
                        .collect();
                    case.keep(&moved, player, &mut found);
                }
            }
        }
        found
    };
    (text, Box::new(search))
}

fn game(case: &Case, formation: &str, side: i32) -> Game {
    let row = |rank: i32| {
        let cells: String = (0..side).map(|file| if file == rank { "m " } else { ". " }).collect();
        format!("{}{cells}\n", " ".repeat(if case.hex { rank as usize } else { 0 }))
    };
    let rules = format!(
        "[game]\n[phases.play]\n[zones.marsh]\n[stats.bulk]\n[cards.pawn]\nbulk = 1\n[cards.rook]\nbulk = 2\n\
         [maps.board]\ngrid = '{}'\nlegend = {{ m = 'marsh' }}\nrows = '''\n{}'''",
        if case.hex { "hex" } else { "square" },
        (0..side).rev().map(row).collect::<String>(),
    );
    let files = [("game.toml", rules), ("test.formations", format!("formation test {formation}\n"))];
    let files = files.map(|(path, text)| SourceFile { path: path.to_owned(), text }).to_vec();
    let rules = load(Bundle { packs: vec![Pack { name: "test".into(), files }], ..Bundle::default() })
        .unwrap_or_else(|report| panic!("{report}"));
    let (mut game, _) = Game::new(rules, Start { seed: 0, blank: true }, None).unwrap();
    for (file, rank) in places() {
        if let Some((owner, big)) = case.pieces[rank as usize][file as usize] {
            let place = format!("{}{}", char::from(b'a' + file as u8), rank + 1);
            let card = if big { "rook" } else { "pawn" }.to_owned();
            game.apply(Command::Put {
                owner: format!("p{}", owner + 1),
                card,
                place,
                inside: false,
                facing: None,
                seen_by: None,
            })
            .unwrap();
        }
    }
    game
}

#[test]
fn the_matcher_finds_exactly_what_brute_force_does() {
    let (mut random, mut matched) = (Random::new(7), 0);
    for number in 0..450 {
        let mut piece = || (random.below(4) != 0).then(|| (random.below(2), random.below(3) == 0));
        let pieces = (0..SIDE).map(|_| (0..SIDE).map(|_| piece()).collect()).collect();
        let slots = (0..1 + random.below(3))
            .map(|_| (random.below(SELECTORS.len()), [None, None, Some(0), Some(1)][random.below(4)]))
            .collect();
        let case = Case { hex: number % 2 == 1, pieces, slots };
        let (text, search) = match number % 3 {
            0 => line(&case, &mut random),
            1 => touching(&case),
            _ => picture(&case, &mut random),
        };
        let mut game = game(&case, &text, SIDE);
        let rules = game.rules().clone();
        let role = |role: sandtable_engine::state::RoleId| {
            rules.names.roles.name(role.index())[1..].parse().unwrap()
        };
        let matches = game.formations(None).unwrap();
        let mut covered = BTreeSet::new();
        for player in 0..2 {
            let theirs = matches.iter().filter(|found| found.player.index() == player);
            let mut found: Vec<Arrangement> = theirs
                .map(|it| {
                    it.members
                        .iter()
                        .map(|it| (rules.board.coordinates(it.cell), it.role.map(role)))
                        .collect()
                })
                .collect();
            found.sort();
            let expected: Vec<Arrangement> = search(&case, player).into_iter().collect();
            assert_eq!(found, expected, "case {number}, p{}: {text}", player + 1);
            covered.extend(expected.iter().flatten().map(|it| it.0));
            matched += usize::from(!expected.is_empty());
        }
        // The set-at-a-time search, which lists no matches, covers the same cells.
        let Found::Cells(cells) = game.find("in test", None).unwrap() else {
            panic!("a selector finds cells")
        };
        assert_eq!(
            cells.iter().map(|cell| rules.board.coordinates(cell)).collect::<BTreeSet<_>>(),
            covered,
            "case {number}: {text}"
        );
        // So does each role's, alone and in only the matches that take in one cell.
        let (through, mine) = ((random.below(5) as i32, random.below(5) as i32), search(&case, 0));
        let through_name = rules.board.name(rules.board.cell(through.0, through.1).unwrap());
        for (role, with) in
            case.slots.iter().filter_map(|slot| slot.1).flat_map(|role| [(role, ""), (role, " with self")])
        {
            let Found::Cells(cells) =
                game.find(&format!("r{role} of test{with}"), Some(&through_name)).unwrap()
            else {
                panic!("a selector finds cells")
            };
            let wanted =
                mine.iter().filter(|found| with.is_empty() || found.iter().any(|it| it.0 == through));
            // From a token, `my` is its owner.
            if case.pieces[through.1 as usize][through.0 as usize].is_none_or(|(owner, _)| owner == 0) {
                assert_eq!(
                    cells.iter().map(|cell| rules.board.coordinates(cell)).collect::<BTreeSet<_>>(),
                    wanted.flatten().filter(|it| it.1 == Some(role)).map(|it| it.0).collect(),
                    "case {number}, r{role}{with} from {through_name}: {text}"
                );
            }
        }
    }
    assert!(matched > 450, "only {matched} of 900 searches had anything to find");
}

#[test]
fn a_step_from_one_cell_finds_the_neighbours_that_fit() {
    let mut random = Random::new(8);
    for number in 0..40 {
        let mut piece = || (random.below(3) != 0).then(|| (random.below(2), random.below(3) == 0));
        let pieces = (0..SIDE).map(|_| (0..SIDE).map(|_| piece()).collect()).collect();
        let slots = (0..2).map(|_| (random.below(SELECTORS.len()), None)).collect();
        let case = Case { hex: number % 2 == 1, pieces, slots };
        let mut game = game(&case, "= my", [SIDE, 20][number / 2 % 2]);
        let board = game.rules().board.clone();
        let text = format!("forward {} or sideways not {}", case.member(0, false), case.member(1, false));
        for (file, rank) in places().filter(|&(file, rank)| file.max(rank) < SIDE - 1) {
            let player = case.pieces[rank as usize][file as usize].map_or(0, |(owner, _)| owner);
            let fits = |&(files, ranks): &Place| {
                let to = (file + files, rank + ranks);
                board.cell(to.0, to.1).is_some()
                    && (ranks == [1, -1][player] && case.fits(to, 0, player)
                        || ranks == 0 && !case.fits(to, 1, player))
            };
            let expected =
                case.around().into_iter().filter(fits).filter_map(|by| board.cell(file + by.0, rank + by.1));
            let from = board.name(board.cell(file, rank).unwrap());
            let Found::Cells(cells) = game.find(&text, Some(&from)).unwrap() else {
                panic!("a selector finds cells")
            };
            assert_eq!(cells, expected.collect(), "case {number}: {text} from {from}");
        }
    }
}
