//! Lines of sight, in exact integer geometry and the same from both ends.

use super::{Board, Cell, CellSet, Shape};

/// The terms on which one cell sees another. The two cells themselves never block or count.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Sight {
    pub blocked: CellSet,
    /// Cells that a line may cross, but as few of them as it can.
    pub cover: CellSet,
    /// Only the line between the two centres counts, and touching a corner does not block it.
    /// Otherwise any line from inside one square to inside the other will do, if it touches no
    /// blocker at all. Hex boards always use centres; a line along an edge may take either side.
    pub centres: bool,
}

impl Sight {
    /// The cells between two others on the clear line that crosses the least cover, if any is clear.
    pub fn line(&self, board: &Board, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let (start, end) = (board.coordinates(from), board.coordinates(to));
        let span = (end.0 - start.0, end.1 - start.1);
        let mut best: Option<(usize, Vec<Cell>)> = None;
        let cell_at = |(files, ranks): (i32, i32)| board.cell(start.0 + files, start.1 + ranks);
        let clear =
            |at: (i32, i32)| at == span || !cell_at(at).is_some_and(|cell| self.blocked.contains(cell));
        // Returns whether a better line could still be found.
        let mut offer = |steps: &[(i32, i32)]| {
            if steps.iter().all(|&at| clear(at)) {
                let cells: Vec<Cell> =
                    steps.iter().filter(|&&at| at != span).filter_map(|&at| cell_at(at)).collect();
                let cover = self.cover_on(&cells);
                if best.as_ref().is_none_or(|(least, _)| cover < *least) {
                    best = Some((cover, cells));
                }
            }
            !matches!(best, Some((0, _)))
        };
        match board.shape() {
            Shape::Hex => _ = offer(&hex_line(span, 1)) && offer(&hex_line(span, -1)),
            Shape::Square if self.centres => _ = offer(&centre_line(span)),
            Shape::Square => _ = any_line(span, &mut Vec::new(), &clear, &mut offer),
        }
        best.map(|(_, cells)| cells)
    }

    pub fn cover_on(&self, line: &[Cell]) -> usize {
        line.iter().filter(|&&cell| self.cover.contains(cell)).count()
    }
}

/// The squares whose insides the line between two centres crosses, after the first.
fn centre_line((files, ranks): (i32, i32)) -> Vec<(i32, i32)> {
    let (across, up) = (files.abs(), ranks.abs());
    let (mut x, mut y, mut cells) = (0, 0, Vec::new());
    while (x, y) != (across, up) {
        // Which comes first, the next vertical edge or the next horizontal one? Level is a corner.
        let order = ((2 * x + 1) * up).cmp(&((2 * y + 1) * across));
        x += i32::from(order.is_le());
        y += i32::from(order.is_ge());
        cells.push((x * files.signum(), y * ranks.signum()));
    }
    cells
}

/// Offers each run of squares that some straight line crosses on its way to `span`, until `offer`
/// has had enough. Those runs are exactly the shortest side-step routes that one straight strip
/// can hold, so each is extended only while it stays straight.
fn any_line(
    span: (i32, i32),
    route: &mut Vec<(i32, i32)>,
    clear: &impl Fn((i32, i32)) -> bool,
    offer: &mut impl FnMut(&[(i32, i32)]) -> bool,
) -> bool {
    let (x, y) = route.last().copied().unwrap_or((0, 0));
    if (x, y) == span {
        return offer(route);
    }
    let onward = [(x != span.0, (x + span.0.signum(), y)), (y != span.1, (x, y + span.1.signum()))];
    onward.into_iter().filter(|&(needed, next)| needed && clear(next)).all(|(_, next)| {
        route.push(next);
        let go_on = !is_straight(route, span) || any_line(span, route, clear, offer);
        route.pop();
        go_on
    })
}

/// Whether a route that was straight before its last step still is. A route is straight when any
/// two stretches of equal length differ by at most one in their steps across; so each stretch must
/// also be within one of its fair share of the whole way.
fn is_straight(route: &[(i32, i32)], span: (i32, i32)) -> bool {
    let across = |steps: usize| if steps == 0 { 0 } else { route[steps - 1].0.abs() };
    let (steps, whole) = (route.len(), span.0.abs() + span.1.abs());
    (1..=steps).all(|length| {
        let last = across(steps) - across(steps - length);
        (last * whole - length as i32 * span.0.abs()).abs() < 2 * whole
            && (length..steps).all(|end| (across(end) - across(end - length) - last).abs() <= 1)
    })
}

/// The hexes on the line between two centres, after the first, leaning to one `side` along edges.
fn hex_line((files, ranks): (i32, i32), side: i32) -> Vec<(i32, i32)> {
    const SCALE: i32 = 8;
    let steps = (files.abs() + ranks.abs() + (files + ranks).abs()) / 2;
    let unit = steps * SCALE;
    let nearest = |step: i32| {
        let exact = [files * step * SCALE + side, ranks * step * SCALE + side];
        let exact = [exact[0] + side, exact[1], -exact[0] - exact[1] - side];
        let rounded = exact.map(|part| (2 * part + unit).div_euclid(2 * unit));
        let worst = (0..3).max_by_key(|&axis| (rounded[axis] * unit - exact[axis]).abs());
        match worst {
            Some(0) => (-rounded[1] - rounded[2], rounded[1]),
            Some(1) => (rounded[0], -rounded[0] - rounded[2]),
            _ => (rounded[0], rounded[1]),
        }
    };
    (1..=steps).map(nearest).collect()
}
