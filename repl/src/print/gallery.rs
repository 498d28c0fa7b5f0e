//! The pictures, templates and fonts that cards name, each read and checked once.

use super::fonts::Fonts;
use super::shapes::Picture;
use super::svg_file::{read_picture, read_template};
use super::template::Template;
use super::{guard, jpeg};
use crate::files::{Asset, Homes, decode};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, ImageKind, Tree};
use sandtable_engine::pack::{Printing, Rules};
use sandtable_engine::text::{Diagnostic, Text};
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

const MOST_PIXELS: f32 = 40e6;
/// How deep SVG pictures may hold one another.
const DEEPEST: usize = 3;

/// Where a file is named: the pack, the file that it stands in, and the name.
type Naming = (usize, String, String);

pub struct Gallery<'a> {
    rules: &'a Rules,
    homes: &'a Homes,
    pub fonts: Fonts,
    images: Vec<ImageKind>,
    /// `None` for what could not be read.
    pictures: HashMap<Naming, Option<Picture>>,
    templates: HashMap<Naming, Option<Template>>,
    font_files: BTreeSet<Naming>,
    /// The whole path of every file that was read from disk.
    pub paths: BTreeSet<PathBuf>,
    /// The fonts that drawings asked for in vain.
    pub unknown_fonts: Mutex<BTreeSet<String>>,
    pub mistakes: Vec<Diagnostic>,
}

impl<'a> Gallery<'a> {
    pub fn new(rules: &'a Rules, homes: &'a Homes, all: impl Iterator<Item = Printing> + Clone) -> Self {
        let mut gallery = Self {
            rules,
            homes,
            fonts: Fonts::new(),
            images: vec![],
            pictures: HashMap::new(),
            templates: HashMap::new(),
            font_files: BTreeSet::new(),
            paths: BTreeSet::new(),
            unknown_fonts: Mutex::default(),
            mistakes: vec![],
        };
        all.clone().flat_map(|printing| printing.fonts).for_each(|name| gallery.add_font(&name));
        for Printing { picture, back, template, .. } in all {
            picture.iter().chain(&back).for_each(|name| gallery.add_picture(name));
            template.iter().for_each(|name| gallery.add_template(name));
        }
        gallery
    }

    fn naming(&self, name: &Text) -> Naming {
        let pack = self.rules.pack_of(name.span).map_or(0, |pack| pack.0.into());
        (pack, self.rules.sources.path(name.span).to_owned(), name.text.clone())
    }

    pub fn picture(&self, name: &Option<Text>) -> Option<Picture> {
        *self.pictures.get(&self.naming(name.as_ref()?))?
    }

    pub fn template(&self, name: &Option<Text>) -> Option<&Template> {
        self.templates.get(&self.naming(name.as_ref()?))?.as_ref()
    }

    fn find(&mut self, (pack, file, name): &Naming) -> Result<Asset, String> {
        let asset = self.homes.find(*pack, file, name).map_err(|failure| failure.to_string())?;
        self.paths.extend(Path::new(&asset.path).canonicalize());
        Ok(asset)
    }

    /// The result, or else its fault noted at the name.
    fn blame<T>(&mut self, name: &Text, result: Result<T, String>) -> Option<T> {
        let place = || self.rules.sources.locate(name.span);
        let fault = result
            .as_ref()
            .err()
            .filter(|_| self.mistakes.len() < 200)
            .and_then(|why| Some(Diagnostic::at(place()?, sandtable_engine::pack::printable(why), None)));
        self.mistakes.extend(fault);
        result.ok()
    }

    fn add_font(&mut self, name: &Text) {
        let naming = self.naming(name);
        if self.font_files.insert(naming.clone()) {
            let added = self.find(&naming).and_then(|Asset { path, bytes }| {
                self.fonts.add(bytes).then_some(()).ok_or(format!("{path} is not a .ttf or .otf font"))
            });
            self.blame(name, added);
        }
    }

    fn add_picture(&mut self, name: &Text) {
        let naming = self.naming(name);
        if !self.pictures.contains_key(&naming) {
            let picture = self.find(&naming).and_then(|asset| self.read(naming.0, asset, 0));
            let picture = self.blame(name, picture);
            self.pictures.insert(naming, picture);
        }
    }

    fn add_template(&mut self, name: &Text) {
        let (naming, rules) = (self.naming(name), self.rules);
        if !self.templates.contains_key(&naming) {
            let asset = self.find(&naming);
            let template = self.blame(name, asset).and_then(|Asset { path, bytes }| {
                let template =
                    read_template(&path, &decode(&bytes), rules, &mut |to| self.link(naming.0, &path, to, 0));
                template.map(Template).map_err(|mistakes| self.mistakes.extend(mistakes)).ok()
            });
            self.templates.insert(naming, template);
        }
    }

    /// The address of a picture that an SVG file holds or names.
    fn link(&mut self, pack: usize, file: &str, to: &str, depth: usize) -> Result<String, String> {
        let naming = (pack, file.to_owned(), to.to_owned());
        if let Some(known) = self.pictures.get(&naming) {
            return known.map(|it| it.number.to_string()).ok_or("this picture cannot be drawn".to_owned());
        } else if depth >= DEEPEST {
            return Err(format!("pictures are at most {DEEPEST} deep inside one another"));
        }
        let asset = match data_url::DataUrl::process(to) {
            Ok(url) => url
                .decode_to_vec()
                .map(|(bytes, _)| Asset { path: file.to_owned(), bytes })
                .map_err(|_| "this picture is damaged".to_owned()),
            Err(_) => self.find(&(
                pack,
                file.to_owned(),
                percent_encoding::percent_decode_str(to).decode_utf8_lossy().into_owned(),
            )),
        };
        let picture = asset.and_then(|asset| self.read(pack, asset, depth + 1));
        self.pictures.insert(naming, picture.clone().ok());
        Ok(picture?.number.to_string())
    }

    /// Takes a picture in, by what it holds rather than by its name, once it is seen to draw.
    fn read(
        &mut self,
        pack: usize,
        Asset { path, mut bytes }: Asset,
        depth: usize,
    ) -> Result<Picture, String> {
        let mut turn = None;
        let image = match &bytes[..] {
            [0x89, b'P', b'N', b'G', ..] => ImageKind::PNG(Arc::new(bytes)),
            [0xff, 0xd8, ..] => {
                turn = Some(
                    jpeg::take_orientation(&mut bytes)
                        .ok_or_else(|| format!("{path} is damaged or cut short"))?,
                );
                ImageKind::JPEG(Arc::new(bytes))
            }
            [b'G', b'I', b'F', ..] => ImageKind::GIF(Arc::new(bytes)),
            [b'R', b'I', b'F', b'F', ..] => ImageKind::WEBP(Arc::new(bytes)),
            _ if decode(&bytes).trim_start().starts_with('<') => {
                let svg = read_picture(&path, &decode(&bytes), &mut |to| self.link(pack, &path, to, depth));
                let svg = svg.map_err(|mistakes| {
                    self.mistakes.extend(mistakes);
                    format!("{path} cannot be drawn")
                })?;
                ImageKind::SVG(self.parse(&svg).map_err(|error| format!("{path} cannot be drawn: {error}"))?)
            }
            _ => return Err(format!("{path} is not a PNG, JPEG, GIF, WebP or SVG picture")),
        };
        let (number, is_drawn) = (self.images.len(), matches!(image, ImageKind::SVG(_)));
        self.images.push(image);
        let damaged = || format!("{path} is damaged or blank");
        let alone =
            self.parse(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg"><image href="{number}"/></svg>"#));
        let alone = alone.ok().filter(|tree| tree.root().has_children()).ok_or_else(damaged)?;
        let (w, h) = (alone.size().width(), alone.size().height());
        if w * h > MOST_PIXELS && !is_drawn {
            return Err(format!(
                "{path} has more than {} million pixels; 750 by 1050 is enough for a whole card",
                MOST_PIXELS / 1e6
            ));
        }
        let (w, h, alone) = match turn.and_then(|turn| jpeg::upright(turn, w, h, number)) {
            Some(svg) => {
                let upright = self.parse(&svg).map_err(|_| damaged())?;
                self.images[number] = ImageKind::SVG(upright.clone());
                (upright.size().width(), upright.size().height(), upright)
            }
            None => (w, h, alone),
        };
        let mut trial = Pixmap::new(64, 64).ok_or_else(damaged)?;
        resvg::render(&alone, Transform::from_scale(64.0 / w, 64.0 / h), &mut trial.as_mut());
        trial
            .pixels()
            .iter()
            .any(|pixel| pixel.alpha() > 0)
            .then_some(Picture { number, aspect: w / h, is_drawn })
            .ok_or_else(damaged)
    }

    /// A drawing, with our fonts and pictures and no way to reach any others.
    pub fn parse(&self, svg: &str) -> Result<Tree, String> {
        let (fonts, images, unknown) = (&self.fonts, &self.images, &self.unknown_fonts);
        let select = move |font: &usvg::Font, _: &mut Arc<_>| {
            fonts.select(font).or_else(|| {
                unknown
                    .lock()
                    .into_iter()
                    .for_each(|mut all| all.extend(font.families().first().map(ToString::to_string)));
                Some(fonts.stand_in(font))
            })
        };
        let options = usvg::Options {
            font_family: "DejaVu Sans".to_owned(),
            fontdb: Arc::clone(&fonts.database),
            font_resolver: FontResolver { select_font: Box::new(select), ..FontResolver::default() },
            image_href_resolver: ImageHrefResolver {
                resolve_data: Box::new(|_, _, _| None),
                resolve_string: Box::new(move |number, _| images.get(number.parse::<usize>().ok()?).cloned()),
            },
            ..usvg::Options::default()
        };
        Tree::from_str(svg, &options).map_err(|error| error.to_string()).and_then(guard::checked)
    }
}
