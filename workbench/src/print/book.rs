//! The pages of a PDF: drawings at their true size, with the marks to cut by.

use super::area::{Area, Point, Size};
use super::colour::{FAINT, INK};
use super::fonts::Typeface;
use super::pen::{Pen, TextStyle};
use super::press::Press;
use crate::failure::{Failure, Result};
use crate::files::PDF_CREATOR;
use krilla::Document;
use krilla::geom::{self, Transform};
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use resvg::usvg::Tree;
use std::rc::Rc;

const POINTS_IN_A_MILLIMETRE: f32 = 72.0 / 25.4;
/// How far a back or a part of the board runs past its cut.
pub const BLEED: f32 = 1.5;

/// A drawing, and where on its page it goes.
pub struct Placed {
    pub drawing: Rc<Tree>,
    pub area: Area,
}

/// Where a page is cut: the whole that is cut out, and into how many columns and rows.
#[derive(Clone, Copy)]
pub struct Cuts {
    pub area: Area,
    pub columns: usize,
    pub rows: usize,
}

impl Cuts {
    /// The path of the crop marks.
    fn marks(self) -> String {
        let Area { x, y, w, h } = self.area;
        let mut path = String::new();
        for column in 0..=self.columns {
            let cut = x + w * column as f32 / self.columns as f32;
            path.push_str(&format!("M{cut} {}v-4M{cut} {}v4", y - BLEED, y + h + BLEED));
        }
        for row in 0..=self.rows {
            let cut = y + h * row as f32 / self.rows as f32;
            path.push_str(&format!("M{} {cut}h-4M{} {cut}h4", x - BLEED, x + w + BLEED));
        }
        path
    }
}

/// The crop marks, a note of what the page is, and a bar by which to check its scale.
fn draw_margins(pen: &mut Pen<'_>, paper: Size, cuts: Option<Cuts>, note: &str) {
    let middle = paper.h / 2.0;
    let marks = cuts.map(Cuts::marks).unwrap_or_default();
    let bar = format!("M6 {}h2m-1 0v50m-1 0h2", middle - 25.0);
    pen.draw(format_args!(r#"<path d="{marks}{bar}" fill="none" stroke="{INK}" stroke-width="0.15"/>"#));

    let small = TextStyle::centred(Typeface::Plain, 2.2, FAINT);
    pen.draw(format_args!(r#"<g transform="translate(7 {middle}) rotate(-90)">"#));
    pen.label("This bar is 50 mm at true size.", small, Area::around(Point { x: 0.0, y: -1.6 }, 48.0, 2.8));
    pen.draw(format_args!(r#"</g><g transform="translate({} {middle}) rotate(90)">"#, paper.w - 7.0));
    pen.label(note, small, Area::around(Point { x: 0.0, y: 0.0 }, 84.0, 2.8));
    pen.draw("</g>");
}

/// A PDF being made.
pub struct Book<'p, 'a> {
    pub press: &'p mut Press<'a>,
    pub is_two_sided: bool,
    pub pages: usize,
    document: Document,
}

impl<'p, 'a> Book<'p, 'a> {
    pub fn new(press: &'p mut Press<'a>, is_two_sided: bool) -> Self {
        let title = press.rules.about.name.clone();
        let mut document = Document::new();
        document.set_metadata(Metadata::new().title(title).creator(PDF_CREATOR.to_owned()));
        Self { press, is_two_sided, pages: 0, document }
    }

    pub fn add_page(&mut self, paper: Size, placed: &[Placed], cuts: Option<Cuts>, note: &str) -> Result<()> {
        self.pages += 1;
        let game: String = self.press.rules.about.name.chars().take(40).collect();
        let note = format!("{game}, page {}: {note}", self.pages);
        let whole = Area::sized(paper);
        let margins = self.press.drawing(whole, None, |pen| draw_margins(pen, paper, cuts, &note))?;
        let margins = Placed { drawing: Rc::new(margins), area: whole };

        let points = |millimetres: f32| millimetres * POINTS_IN_A_MILLIMETRE;
        let settings = PageSettings::from_wh(points(paper.w), points(paper.h));
        let mut page = self.document.start_page_with(settings.unwrap_or_default());
        let mut surface = page.surface();
        for Placed { drawing, area } in placed.iter().chain([&margins]) {
            surface.push_transform(&Transform::from_translate(points(area.x), points(area.y)));
            if let Some(size) = geom::Size::from_wh(points(area.w), points(area.h)) {
                _ = surface.draw_svg(drawing, size, SvgSettings::default());
            }
            surface.pop();
        }
        Ok(())
    }

    /// A page with nothing behind it, even when the file is printed on both sides.
    pub fn add_one_sided_page(
        &mut self,
        paper: Size,
        placed: &[Placed],
        cuts: Option<Cuts>,
        note: &str,
    ) -> Result<()> {
        self.add_page(paper, placed, cuts, note)?;
        if self.is_two_sided {
            self.add_page(paper, &[], None, "left blank")?;
        }
        Ok(())
    }

    pub fn into_bytes(self) -> Result<Vec<u8>> {
        self.document.finish().map_err(|error| Failure::new(format!("the PDF cannot be made: {error}")))
    }
}
