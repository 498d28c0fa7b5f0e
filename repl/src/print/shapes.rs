//! Colours, areas, pictures and cells, and the SVG that draws them.

use sandtable_engine::board::{Drawn, Shape};
use sandtable_engine::pack::{Rules, rgb};
use sandtable_engine::state::PlayerId;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Colour(pub [u8; 3]);

pub const INK: Colour = Colour([0x24, 0x21, 0x1c]);
pub const FAINT: Colour = Colour([0x6b, 0x63, 0x55]);
pub const WHITE: Colour = Colour([0xff; 3]);
const NOBODY: Colour = Colour([0x8a, 0x81, 0x70]);

impl Colour {
    pub fn named(name: &str) -> Option<Colour> {
        rgb(name).map(Colour)
    }

    pub fn of(rules: &Rules, owner: Option<PlayerId>) -> Colour {
        owner.and_then(|owner| Colour::named(&rules[owner].colour)).unwrap_or(NOBODY)
    }

    /// So much of this colour, and the rest of another.
    fn over(self, other: Colour, share: f32) -> Colour {
        Colour(
            [0, 1, 2]
                .map(|at| (f32::from(self.0[at]) * share + f32::from(other.0[at]) * (1.0 - share)) as u8),
        )
    }

    pub fn tint(self, share: f32) -> Colour {
        self.over(WHITE, share)
    }

    pub fn shade(self, share: f32) -> Colour {
        self.over(INK, share)
    }

    fn is_light(self) -> bool {
        let [red, green, blue] = self.0.map(f32::from);
        0.3 * red + 0.59 * green + 0.11 * blue > 150.0
    }

    /// Ink that can be read on it.
    pub fn ink(self) -> Colour {
        if self.is_light() { INK } else { WHITE }
    }

    /// The colour, dark enough to be read on white.
    pub fn deep(self) -> Colour {
        self.shade(if self.is_light() { 0.5 } else { 0.8 })
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// A rectangle. It is written as the attributes that place one.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

impl Area {
    pub fn sized((w, h): (f32, f32)) -> Area {
        Area { x: 0.0, y: 0.0, w, h }
    }

    pub fn around((x, y): (f32, f32), w: f32, h: f32) -> Area {
        Area { x: x - w / 2.0, y: y - h / 2.0, w, h }
    }

    pub fn inset(self, across: f32, down: f32) -> Area {
        Area::around(self.centre(), (self.w - 2.0 * across).max(0.01), (self.h - 2.0 * down).max(0.01))
    }

    pub fn centre(self) -> (f32, f32) {
        (self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    /// Cuts a strip off the top, and returns it.
    pub fn take_top(&mut self, h: f32) -> Area {
        let strip = Area { h: h.min(self.h), ..*self };
        (self.y, self.h) = (self.y + strip.h, self.h - strip.h);
        strip
    }

    pub fn take_bottom(&mut self, h: f32) -> Area {
        let h = h.min(self.h);
        self.h -= h;
        Area { y: self.y + self.h, h, ..*self }
    }

    pub fn take_left(&mut self, w: f32) -> Area {
        let strip = Area { w: w.min(self.w), ..*self };
        (self.x, self.w) = (self.x + strip.w, self.w - strip.w);
        strip
    }

    pub fn holds(self, (x, y): (f32, f32)) -> bool {
        (self.x..=self.x + self.w).contains(&x) && (self.y..=self.y + self.h).contains(&y)
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"x="{}" y="{}" width="{}" height="{}""#, self.x, self.y, self.w, self.h)
    }
}

/// A picture that has been read, by its number among them.
#[derive(Clone, Copy)]
pub struct Picture {
    pub number: usize,
    /// Its width over its height.
    pub aspect: f32,
    pub is_drawn: bool,
}

impl Picture {
    pub fn covering(self, area: Area) -> String {
        format!(r#"<image {area} href="{}" preserveAspectRatio="xMidYMid slice"/>"#, self.number)
    }

    /// A photograph fills the area if that crops little. Anything else is shown whole.
    pub fn within(self, area: Area) -> String {
        let rim = if self.is_drawn { area.w.min(area.h) * 0.06 } else { 0.0 };
        match self.aspect * area.h / area.w {
            0.75..1.34 if !self.is_drawn => self.covering(area),
            _ => format!(r#"<image {} href="{}"/>"#, area.inset(rim, rim), self.number),
        }
    }
}

/// A whole SVG file that shows one area at its true size.
pub fn document(Area { x, y, w, h }: Area, body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{w}mm" height="{h}mm" viewBox="{x} {y} {w} {h}">{body}</svg>"#
    )
}

/// Text that stays text, between tags or in an attribute.
pub fn escape(text: &str) -> String {
    let legal = |c: char| !matches!(c, '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    html_escape::encode_quoted_attribute(
        &text.chars().map(|c| if legal(c) { c } else { '\u{fffd}' }).collect::<String>(),
    )
    .into_owned()
}

/// Squares or hexes of one width.
#[derive(Clone, Copy)]
pub struct Grid {
    pub shape: Shape,
    pub cell: f32,
}

impl Grid {
    fn radius(self) -> f32 {
        self.cell / 3f32.sqrt()
    }

    pub fn centre(self, at: Drawn) -> (f32, f32) {
        let (across, down) = match self.shape {
            Shape::Square => (self.cell, self.cell),
            Shape::Hex => (self.cell / 2.0, self.radius() * 1.5),
        };
        (at.x as f32 * across, -at.y as f32 * down)
    }

    /// The least area that holds some cells.
    pub fn bounds(self, cells: impl Iterator<Item = Drawn>) -> Area {
        let (mut low, mut high) = ((f32::MAX, f32::MAX), (f32::MIN, f32::MIN));
        for (x, y) in cells.map(|at| self.centre(at)) {
            (low, high) = ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)));
        }
        let tall = if self.shape == Shape::Hex { 2.0 * self.radius() } else { self.cell };
        Area::around(
            ((low.0 + high.0) / 2.0, (low.1 + high.1) / 2.0),
            high.0 - low.0 + self.cell,
            high.1 - low.1 + tall,
        )
    }

    /// The `points` of the cell round a centre.
    pub fn outline(self, (x, y): (f32, f32)) -> String {
        let (half, radius) = (self.cell / 2.0, self.radius());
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
        };
        corners.iter().map(|(across, down)| format!("{},{} ", x + across, y + down)).collect()
    }

    /// Every cell from one corner to another that lines up with `like`.
    pub fn span(self, low: Drawn, high: Drawn, like: Drawn) -> impl Iterator<Item = Drawn> {
        let all = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Drawn { x, y }));
        all.filter(move |at| self.shape == Shape::Square || (at.x + at.y + like.x + like.y) % 2 == 0)
    }
}
