//! Where squares and hexes lie on paper.

use super::area::{Area, Point};
use sandtable_engine::board::{Drawn, Shape};

/// Squares or hexes of one width, from a side to the side opposite.
#[derive(Clone, Copy)]
pub struct Grid {
    pub shape: Shape,
    pub cell: f32,
}

impl Grid {
    /// From a hex's centre to a corner.
    fn radius(self) -> f32 {
        self.cell / 3f32.sqrt()
    }

    pub fn centre(self, position: Drawn) -> Point {
        let step = match self.shape {
            Shape::Square => Point { x: self.cell, y: self.cell },
            Shape::Hex => Point { x: self.cell / 2.0, y: self.radius() * 1.5 },
            Shape::FlatHex => Point { x: self.radius() * 1.5, y: self.cell / 2.0 },
        };
        Point { x: position.x as f32 * step.x, y: -position.y as f32 * step.y }
    }

    /// The least area that holds some cells.
    pub fn bounds(self, cells: impl Iterator<Item = Drawn>) -> Area {
        let mut low = Point { x: f32::MAX, y: f32::MAX };
        let mut high = Point { x: f32::MIN, y: f32::MIN };
        for position in cells {
            let Point { x, y } = self.centre(position);
            low = Point { x: low.x.min(x), y: low.y.min(y) };
            high = Point { x: high.x.max(x), y: high.y.max(y) };
        }
        let middle = Point { x: (low.x + high.x) / 2.0, y: (low.y + high.y) / 2.0 };
        let cell_width = if self.shape == Shape::FlatHex { 2.0 * self.radius() } else { self.cell };
        let cell_height = if self.shape == Shape::Hex { 2.0 * self.radius() } else { self.cell };
        Area::around(middle, high.x - low.x + cell_width, high.y - low.y + cell_height)
    }

    /// The `points` of the cell round a centre.
    pub fn outline(self, centre: Point) -> String {
        let half = self.cell / 2.0;
        let radius = self.radius();
        let corners: &[(f32, f32)] = match self.shape {
            Shape::Square => &[(-half, -half), (half, -half), (half, half), (-half, half)],
            Shape::Hex => &[
                (0.0, -radius),
                (half, -radius / 2.0),
                (half, radius / 2.0),
                (0.0, radius),
                (-half, radius / 2.0),
                (-half, -radius / 2.0),
            ],
            Shape::FlatHex => &[
                (-radius, 0.0),
                (-radius / 2.0, -half),
                (radius / 2.0, -half),
                (radius, 0.0),
                (radius / 2.0, half),
                (-radius / 2.0, half),
            ],
        };
        corners.iter().map(|(across, down)| format!("{},{} ", centre.x + across, centre.y + down)).collect()
    }

    /// The two ends of the side that the cells round two centres share.
    pub fn border(self, one: Point, other: Point) -> [Point; 2] {
        let side = if self.shape.is_hex() { self.radius() } else { self.cell };
        let share = side / self.cell / 2.0;
        [-share, share].map(|share| Point {
            x: (one.x + other.x) / 2.0 - (other.y - one.y) * share,
            y: (one.y + other.y) / 2.0 + (other.x - one.x) * share,
        })
    }

    /// The same outline, as part of a path.
    pub fn path(self, centre: Point) -> String {
        format!("M{}Z", self.outline(centre))
    }

    /// Every cell from one corner to another that lines up with `sample`.
    pub fn cells_between(self, low: Drawn, high: Drawn, sample: Drawn) -> Vec<Drawn> {
        let mut cells = Vec::new();
        for y in low.y..=high.y {
            for x in low.x..=high.x {
                if self.shape == Shape::Square || (x + y + sample.x + sample.y) % 2 == 0 {
                    cells.push(Drawn { x, y });
                }
            }
        }
        cells
    }
}
