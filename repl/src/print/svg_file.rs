//! Reads an SVG file that someone else drew: a card's template, or a picture.
//!
//! It is parsed and written out again with its links checked. A card's words go in only as the
//! content of a `<text>`, escaped, so they can never be markup, a style or an address.

use super::CARD;
use super::shapes::escape;
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use sandtable_engine::pack::{Base, Rules};
use sandtable_engine::text::{Diagnostic, Location, did_you_mean, nearest, normal};

const SVG: &str = "http://www.w3.org/2000/svg";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
const DEEPEST: usize = 100;
const MOST_NODES: u32 = 200_000;

/// What a gap can hold, besides a stat.
const FIELDS: [&str; 9] = ["name", "id", "kind", "faction", "keywords", "text", "symbol", "pack", "game"];
/// The ids of the rectangles that are filled in, after `card-`.
const BOXES: [&str; 6] = ["name", "sorts", "stats", "text", "picture", "diagram"];

/// Part of a file: markup, or a gap in it.
pub enum Piece {
    Markup(String),
    Field(&'static str),
    Stat(usize),
    Colour,
    Box(&'static str, (f32, f32)),
}

/// Gives the address at which a linked picture can be drawn, or why it cannot.
pub type Linker<'a> = dyn FnMut(&str) -> Result<String, String> + 'a;

struct Reader<'a> {
    path: &'a str,
    text: &'a str,
    /// `None` in a picture, which has no gaps.
    rules: Option<&'a Rules>,
    link: &'a mut Linker<'a>,
    /// How many of its own units make a millimetre.
    scale: f32,
    pieces: Vec<Piece>,
    mistakes: Vec<Diagnostic>,
}

/// The number in a length, and what follows it.
fn length(text: &str) -> Option<(f32, &str)> {
    let number = text.trim().trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    Some((number.parse().ok().filter(|it: &f32| it.is_finite())?, &text.trim()[number.len()..]))
}

/// The part of its plane that a drawing shows.
fn view(root: Node<'_, '_>) -> Option<[f32; 4]> {
    let pixels = |name: &str| {
        let (number, unit) = length(root.attribute(name)?)?;
        let units = [("", 96.0), ("px", 96.0), ("mm", 25.4), ("cm", 2.54), ("in", 1.0), ("pt", 72.0)];
        Some(number * 96.0 / units.iter().find(|it| it.0 == unit)?.1)
    };
    let view: [f32; 4] = match root.attribute("viewBox") {
        Some(text) => {
            text.split([' ', ',']).filter_map(|it| Some(length(it)?.0)).collect::<Vec<_>>().try_into().ok()?
        }
        None => [0.0, 0.0, pixels("width")?, pixels("height")?],
    };
    (view[2] > 0.0 && view[3] > 0.0).then_some(view)
}

impl Reader<'_> {
    fn add(&mut self, markup: &str) {
        match self.pieces.last_mut() {
            Some(Piece::Markup(last)) => last.push_str(markup),
            _ => self.pieces.push(Piece::Markup(markup.to_owned())),
        }
    }

    fn blame(&mut self, at: std::ops::Range<usize>, message: impl Into<String>, hint: Option<String>) {
        if self.mistakes.len() < 50 {
            self.mistakes.push(Diagnostic::at(Location::new(self.path, self.text, at), message, hint));
        }
    }

    /// Some text, with its gaps. Only `{{colour}}` may stand where `is_words` is false.
    fn gapped(&mut self, text: &str, is_words: bool, at: std::ops::Range<usize>) {
        let Some(rules) = self.rules else { return self.add(&escape(text)) };
        let mut parts = text.split("{{");
        self.add(&escape(parts.next().unwrap_or("")));
        for part in parts {
            let Some((name, after)) = part.split_once("}}") else {
                return self.blame(
                    at,
                    "this `{{` is not closed",
                    Some("write a gap whole and in one style, as in {{name}}".to_owned()),
                );
            };
            let name = normal(name.trim());
            match (FIELDS.iter().find(|field| **field == name), rules.names.stats.get(&name)) {
                _ if name == "colour" => self.pieces.push(Piece::Colour),
                _ if !is_words => {
                    let hint =
                        "elsewhere only {{colour}} may; for the picture, draw a <rect id=\"card-picture\">";
                    self.blame(at.clone(), "a gap must stand inside a <text>", Some(hint.to_owned()));
                }
                (_, Some(stat))
                    if matches!(rules.stats[stat].default, Some(Base::Formula(_) | Base::Stat(_)))
                        && rules.stats[stat].printed != Some(true) =>
                {
                    self.blame(
                        at.clone(),
                        format!("`{name}` is worked out in play"),
                        Some("to print it, give the stat `printed = true`".to_owned()),
                    );
                }
                (_, Some(stat)) => self.pieces.push(Piece::Stat(stat)),
                (Some(field), _) => self.pieces.push(Piece::Field(field)),
                _ => {
                    let hint = did_you_mean(&name, rules.names.stats.iter().chain(FIELDS));
                    self.blame(at.clone(), format!("a card has no `{name}`"), Some(hint));
                }
            }
            self.add(&escape(after));
        }
    }

    fn attributes(&mut self, node: Node<'_, '_>, is_fitted: bool) {
        let tag = node.tag_name().name();
        let mut is_linked = false;
        for attribute in node.attributes() {
            let (name, value) = (attribute.name(), attribute.value());
            match attribute.namespace() {
                _ if name == "href" && (tag == "a" || std::mem::replace(&mut is_linked, true)) => {}
                _ if name == "href" => {
                    let address = match tag {
                        _ if value.starts_with('#') => Ok(value.to_owned()),
                        "image" | "feImage" => (self.link)(value),
                        _ => Err("only an <image> may name another file".to_owned()),
                    };
                    match address {
                        Ok(address) => self.add(&format!(r#" href="{}""#, escape(&address))),
                        Err(why) => self.blame(attribute.range(), why, None),
                    }
                }
                // An editor names a layer after its text, and usvg would write such a name out unescaped.
                None if name.starts_with("data-") || name.starts_with("aria-") => {}
                None if ["id", "result"].contains(&name) && value.contains(['&', '<', '>', '"', '{']) => {}
                None if name == "numOctaves" && length(value).is_none_or(|it| it.0 > 10.0) => {
                    self.blame(attribute.range(), "noise has at most 10 octaves", None)
                }
                None if is_fitted
                    && ["width", "height", "viewBox", "preserveAspectRatio"].contains(&name) => {}
                None => {
                    self.add(&format!(r#" {name}=""#));
                    self.gapped(value, false, attribute.range());
                    self.add("\"");
                }
                Some(XML) if name == "space" => self.add(&format!(r#" xml:space="{}""#, escape(value))),
                Some(_) => {}
            }
        }
    }

    /// Follows a rectangle with what goes in it, if its id asks for something.
    fn fill(&mut self, node: Node<'_, '_>) {
        let Some(name) =
            node.attribute("id").and_then(|id| id.strip_prefix("card-")).filter(|_| self.rules.is_some())
        else {
            return;
        };
        let side = |name: &str| {
            node.attribute(name).and_then(length).filter(|it| matches!(it.1, "" | "px")).map(|it| it.0)
        };
        let Some(kind) = BOXES.iter().find(|known| **known == name) else {
            if let Some(meant) = nearest(name, BOXES).filter(|_| node.has_tag_name("rect")) {
                self.blame(
                    node.range(),
                    format!("nothing goes in `card-{name}`"),
                    Some(format!("did you mean `card-{meant}`?")),
                );
            }
            return;
        };
        let (true, Some(w @ 0.001..), Some(h @ 0.001..)) =
            (node.has_tag_name("rect"), side("width"), side("height"))
        else {
            return self.blame(
                node.range(),
                "this must be a <rect> whose `width` and `height` are plain numbers",
                None,
            );
        };
        let (x, y, scale) = (side("x").unwrap_or(0.0), side("y").unwrap_or(0.0), self.scale);
        let transform = escape(node.attribute("transform").unwrap_or(""));
        self.add(&format!(
            r#"<g transform="{transform} translate({x} {y}) scale({scale})" stroke="none" color=""#
        ));
        let styled = node
            .attribute("style")
            .and_then(|style| style.split(';').find_map(|it| it.trim().strip_prefix("color:")));
        self.gapped(styled.or(node.attribute("color")).unwrap_or("inherit").trim(), false, node.range());
        self.add("\">");
        self.pieces.push(Piece::Box(kind, (w / scale, h / scale)));
        self.add("</g>");
    }

    fn children(&mut self, parent: Node<'_, '_>, depth: usize) {
        for node in parent.children() {
            let (tag, is_ours) =
                (node.tag_name().name(), node.tag_name().namespace().is_none_or(|it| it == SVG));
            if node.is_text() {
                let is_words = ["text", "tspan", "textPath"].contains(&parent.tag_name().name());
                self.gapped(node.text().unwrap_or(""), is_words, node.range());
            } else if tag == "flowRoot" {
                self.blame(
                    node.range(),
                    "flowed text is not standard SVG, and would not be drawn",
                    Some("in Inkscape, use Text, Convert to Text".to_owned()),
                );
            } else if depth > DEEPEST {
                return self.blame(node.range(), format!("a drawing is nested at most {DEEPEST} deep"), None);
            } else if node.is_element()
                && is_ours
                && !["script", "foreignObject", "metadata", "title", "desc"].contains(&tag)
            {
                self.add(&format!("<{tag}"));
                self.attributes(node, false);
                self.add(">");
                self.children(node, depth + 1);
                self.add(&format!("</{tag}>"));
                self.fill(node);
            }
        }
    }

    fn read(mut self) -> Result<Vec<Piece>, Vec<Diagnostic>> {
        let options =
            ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..ParsingOptions::default() };
        let document = Document::parse_with_options(self.text, options).map_err(|error| {
            let line: usize =
                self.text.split_inclusive('\n').take(error.pos().row as usize - 1).map(str::len).sum();
            let at = line
                + self.text[line..]
                    .chars()
                    .take(error.pos().col as usize - 1)
                    .map(char::len_utf8)
                    .sum::<usize>();
            vec![Diagnostic::at(
                Location::new(self.path, self.text, at..at + 1),
                format!("this is not well-formed SVG: {error}"),
                None,
            )]
        })?;
        let root = document.root_element();
        self.add(&format!(r#"<svg xmlns="{SVG}""#));
        match (view(root), self.rules) {
            _ if root.tag_name().name() != "svg" => self.blame(root.range(), "this is not an <svg>", None),
            (_, None) => {}
            (Some([x, y, w, h]), _) if (w / h * CARD.1 / CARD.0 - 1.0).abs() < 0.03 => {
                self.scale = w / CARD.0;
                self.add(&format!(
                    r#" width="{}mm" height="{}mm" viewBox="{x} {y} {w} {h}" preserveAspectRatio="none""#,
                    CARD.0, CARD.1
                ));
            }
            _ => self.blame(
                root.range(),
                "a template has the shape of a card",
                Some("give it viewBox=\"0 0 63 88\"".to_owned()),
            ),
        }
        self.attributes(root, self.rules.is_some());
        self.add(">");
        self.children(root, 0);
        self.add("</svg>");
        if self.mistakes.is_empty() { Ok(self.pieces) } else { Err(self.mistakes) }
    }
}

/// A picture's SVG, safe to draw.
pub fn read_picture<'a>(
    path: &'a str,
    text: &'a str,
    link: &'a mut Linker<'a>,
) -> Result<String, Vec<Diagnostic>> {
    let reader = Reader { path, text, rules: None, link, scale: 1.0, pieces: vec![], mistakes: vec![] };
    match reader.read()?.pop() {
        Some(Piece::Markup(markup)) => Ok(markup),
        _ => Ok(String::new()),
    }
}

pub fn read_template<'a>(
    path: &'a str,
    text: &'a str,
    rules: &'a Rules,
    link: &'a mut Linker<'a>,
) -> Result<Vec<Piece>, Vec<Diagnostic>> {
    Reader { path, text, rules: Some(rules), link, scale: 1.0, pieces: vec![], mistakes: vec![] }.read()
}
