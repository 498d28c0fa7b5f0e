//! Compiles a formation into slots, and the ways those slots can lie on the board.

use super::parse::{Compiler, Rule, child, name_of, parse};
use super::{Selector, Vocabulary};
use crate::board::{Board, Direction, Drawn, Heading, Offset, Rotation, Shape, read_drawing};
use crate::state::RoleId;
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};
use pest::iterators::Pair;

/// The most cells that a picture or a line may name.
const MAX_CELLS: usize = 64;
/// The most members of a touching group, whose arrangements grow much faster.
const MAX_TOUCHING: usize = 8;

/// What one or more cells of a formation must hold.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub selector: Selector,
    pub role: Option<RoleId>,
}

/// One cell of a line, or with `repeats` a run of one or more.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub slot: usize,
    pub repeats: bool,
}

/// A picture turned one way: each cell's offset from the first, and its slot.
pub(super) type Variant = Vec<(Offset, usize)>;

/// Each list has one entry for each way that a player can face.
#[derive(Clone, Debug)]
pub(super) enum Layout {
    Picture(Vec<Vec<Variant>>),
    Line(Vec<Run>, Vec<Vec<Direction>>),
    /// One slot for each member.
    Touching(Vec<usize>),
}

/// A compiled formation.
#[derive(Clone, Debug)]
pub struct Formation {
    pub(super) slots: Vec<Slot>,
    pub(super) layout: Layout,
    /// The slot whose token's facing turns a picture, in place of the player's.
    pub(super) leader: Option<usize>,
    /// A picture's cells as they are drawn, each with its slot.
    pub(super) drawn: Vec<(Drawn, usize)>,
    /// How its members stand, in the language's own words, such as `diagonal line` or `facing enemy`.
    pub manner: String,
    /// The definition as written.
    pub text: Text,
}

impl Formation {
    /// Compiles a whole definition, `formation NAME ...`, or just the shape that would follow its `=`.
    pub fn compile(source: &Text, words: &dyn Vocabulary) -> Result<Formation> {
        let named =
            source.text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("formation"));
        let mut parts: Vec<Pair<'_, Rule>> =
            parse(if named { Rule::formation_file } else { Rule::shape_text }, source)?.collect();
        if named {
            parts = parts.into_iter().take(1).flat_map(Pair::into_inner).collect();
        }
        let facings: Vec<_> = parts.iter().filter(|part| part.as_rule() == Rule::facing).collect();
        let mut builder = Builder {
            compiler: Compiler { source, words, given: &[] },
            slots: Vec::new(),
            roles: Vec::new(),
            drawn: Vec::new(),
        };
        let is_shape = |part: &&Pair<'_, Rule>| {
            matches!(part.as_rule(), Rule::picture | Rule::line | Rule::touching | Rule::single)
        };
        let shape = parts
            .iter()
            .find(is_shape)
            .ok_or_else(|| Problem::new("this formation is empty").at(source.span))?;
        let layout = match (shape.as_rule(), facings.first()) {
            (Rule::picture, _) => builder.picture(shape, &facings)?,
            (_, Some(facing)) => {
                return Err(Problem::new(format!("`{}` applies only to a picture", facing.as_str()))
                    .at(builder.compiler.span(facing))
                    .hint("a line takes `vertical`, `horizontal`, `diagonal`, `straight` or `forward` before `line of`"));
            }
            (Rule::line, _) => builder.line(shape)?,
            _ => builder.group(shape)?,
        };
        let leading = facings
            .iter()
            .filter_map(|facing| Some((normal(facing.as_str()).strip_prefix("facing_")?.to_owned(), facing)))
            .find(|(name, _)| name != "enemy");
        let leader = leading
            .map(|(name, facing)| {
                builder.leader(&name, &layout).map_err(|problem| problem.at(builder.compiler.span(facing)))
            })
            .transpose()?;
        let words: Vec<&str> = match shape.as_rule() {
            Rule::line => {
                child(shape, Rule::axis).map(|axis| axis.as_str()).into_iter().chain(["line"]).collect()
            }
            Rule::touching => vec!["touching"],
            _ => facings.iter().map(|facing| facing.as_str()).collect(),
        };
        let manner = words.join(" ").split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        Ok(Formation {
            leader,
            slots: builder.slots,
            layout,
            drawn: builder.drawn,
            manner,
            text: source.clone(),
        })
    }

    /// What each cell must hold.
    pub fn selectors(&self) -> impl Iterator<Item = &Selector> {
        self.slots.iter().map(|slot| &slot.selector)
    }

    /// Whether the shape fits anywhere on a board.
    pub fn fits_on(&self, board: &Board) -> bool {
        let fits = |offsets: &mut dyn Iterator<Item = Offset>| {
            !offsets
                .fold(board.all().clone(), |at, by| at & &board.shift(board.all(), by.reversed()))
                .is_empty()
        };
        match &self.layout {
            Layout::Picture(variants) => {
                variants.iter().flatten().any(|cells| fits(&mut cells.iter().map(|cell| cell.0)))
            }
            Layout::Line(runs, ways) => ways.iter().flatten().map(|&way| board.step_offset(way)).any(|by| {
                fits(&mut (0..runs.len() as i32).map(|n| Offset { files: by.files * n, ranks: by.ranks * n }))
            }),
            Layout::Touching(slots) => slots.len() <= board.all().len(),
        }
    }
}

struct Builder<'a> {
    compiler: Compiler<'a>,
    slots: Vec<Slot>,
    /// The name of each slot's role.
    roles: Vec<String>,
    drawn: Vec<(Drawn, usize)>,
}

impl Builder<'_> {
    /// Adds the selector and role of a member or a picture's key.
    fn slot(&mut self, pair: &Pair<'_, Rule>) -> Result<usize> {
        let selector =
            self.compiler.selector(&child(pair, Rule::selector).unwrap_or_else(|| pair.clone()))?;
        let role = child(pair, Rule::role).and_then(|role| child(&role, Rule::name));
        self.roles.push(role.as_ref().map(|name| normal(name_of(name)).into_owned()).unwrap_or_default());
        // A formation typed on the spot may use a name that the rules lack; it is then a role of its own.
        let fresh = RoleId::new(u32::MAX as usize - self.slots.len());
        let role = role.map(|name| self.compiler.words.role(name_of(&name)).unwrap_or(fresh));
        self.slots.push(Slot { selector, role });
        Ok(self.slots.len() - 1)
    }

    /// The slot of the role after `facing`.
    fn leader(&self, role: &str, layout: &Layout) -> Result<usize> {
        let slot = self.roles.iter().position(|name| name == role).ok_or_else(|| {
            let known =
                self.roles.iter().map(String::as_str).filter(|name| !name.is_empty()).chain(["enemy"]);
            Problem::new(format!("this picture has no role `{role}` to face as"))
                .hint(did_you_mean(role, known))
        })?;
        match layout {
            Layout::Picture(turns)
                if turns[0][0].iter().filter(|cell| self.roles[cell.1] == role).count() == 1 =>
            {
                Ok(slot)
            }
            _ => Err(Problem::new(format!(
                "more than one cell is `{role}`, so there is no telling which way the picture faces"
            ))),
        }
    }

    fn runs(&mut self, shape: &Pair<'_, Rule>, most: usize) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for member in shape.clone().into_inner().filter(|part| part.as_rule() == Rule::member) {
            let count = child(&member, Rule::number).map_or(Ok(1), |count| self.compiler.number(&count))?;
            if count < 1 || count > (most - runs.len()) as i64 {
                let message = format!("this kind of formation has from 1 to {most} members");
                return Err(Problem::new(message).at(self.compiler.span(&member)));
            }
            let (slot, repeats) = (self.slot(&member)?, child(&member, Rule::repeat).is_some());
            if repeats && shape.as_rule() != Rule::line {
                return Err(Problem::new("`+` repeats only in a line")
                    .at(self.compiler.span(&member))
                    .hint("give a number instead"));
            }
            runs.extend((1..=count).map(|n| Run { slot, repeats: repeats && n == count }));
        }
        Ok(runs)
    }

    fn group(&mut self, shape: &Pair<'_, Rule>) -> Result<Layout> {
        let slots: Vec<usize> = self.runs(shape, MAX_TOUCHING)?.iter().map(|run| run.slot).collect();
        if shape.as_rule() == Rule::single && slots.len() > 1 {
            return Err(Problem::new("this does not say how they stand")
                .at(self.compiler.span(shape))
                .hint("put `line of` or `touching` before it"));
        }
        Ok(Layout::Touching(slots))
    }

    fn line(&mut self, line: &Pair<'_, Rule>) -> Result<Layout> {
        let shape = self.compiler.words.board().shape();
        let axis = child(line, Rule::axis);
        let headings: &[Heading] = match (axis.as_ref().map(|axis| normal(axis.as_str())).as_deref(), shape) {
            (Some("forward"), _) => &[Heading::Ahead],
            (Some("diagonally_ahead"), _) => &[Heading::DiagonallyAhead],
            (Some("diagonally_behind"), _) => &[Heading::DiagonallyBehind],
            (Some("vertical"), _) => &[Heading::Ahead, Heading::Behind],
            (Some("horizontal"), _) => &[Heading::Sideways],
            (Some("diagonal"), _) => &[Heading::DiagonallyAhead, Heading::DiagonallyBehind],
            (Some(_), _) => &[Heading::Ahead, Heading::Behind, Heading::Sideways],
            (None, _) => &[Heading::Forward, Heading::Backward, Heading::Sideways],
        };
        let runs = self.runs(line, MAX_CELLS)?;
        // A line that reads the same from both ends need only be tried in half the directions.
        let reversible =
            runs.iter().zip(runs.iter().rev()).all(|(a, b)| (a.slot, a.repeats) == (b.slot, b.repeats));
        let ways = |forward: Rotation| {
            let all: Vec<Direction> =
                headings.iter().flat_map(|heading| heading.directions(shape, forward)).collect();
            all.iter()
                .copied()
                .filter(|&way| !(reversible && way > way.opposite() && all.contains(&way.opposite())))
                .collect()
        };
        Ok(Layout::Line(runs.clone(), shape.rotations().map(ways).collect()))
    }

    fn picture(&mut self, picture: &Pair<'_, Rule>, facings: &[&Pair<'_, Rule>]) -> Result<Layout> {
        let (source, board) = (self.compiler.source, self.compiler.words.board());
        let parts = |rule: Rule| picture.clone().into_inner().filter(move |part| part.as_rule() == rule);
        let mut keys: Vec<(String, Span)> = Vec::new();
        for key in parts(Rule::key) {
            let symbol = child(&key, Rule::symbol).unwrap_or_else(|| key.clone());
            let (name, span) = (symbol.as_str().to_owned(), self.compiler.span(&symbol));
            if let Some((_, first)) = keys.iter().find(|(known, _)| *known == name) {
                return Err(Problem::new(format!("`{name}` has two keys"))
                    .at(span)
                    .note(*first, "the first is here"));
            }
            self.slot(&key)?;
            keys.push((name, span));
        }
        let rows: Vec<Text> = parts(Rule::row).map(|row| source.slice(row.as_str())).collect();
        let mut cells: Vec<(Drawn, usize)> = Vec::new();
        for mark in read_drawing(&rows, board.shape())?.into_iter().filter(|mark| mark.symbol != '.') {
            let symbol = mark.symbol.to_string();
            let slot = keys.iter().position(|(key, _)| *key == symbol).ok_or_else(|| {
                Problem::new(format!("`{symbol}` has no key"))
                    .at(mark.span)
                    .hint(format!("add `{symbol} = ...` under the picture"))
            })?;
            cells.push((mark.at, slot));
        }
        if let Some((_, (key, span))) =
            keys.iter().enumerate().find(|(slot, _)| cells.iter().all(|cell| cell.1 != *slot))
        {
            return Err(Problem::new(format!("`{key}` is not in the picture")).at(*span));
        }
        if !(1..=MAX_CELLS).contains(&cells.len()) {
            return Err(Problem::new(format!("a picture has from 1 to {MAX_CELLS} lettered cells"))
                .at(self.compiler.span(picture)));
        }
        let has = |word: &str| facings.iter().any(|facing| normal(facing.as_str()).starts_with(word));
        let variants = |forward: Rotation| {
            let turns: Vec<Rotation> = match (has("rotated"), has("facing")) {
                (true, _) => board.shape().rotations().collect(),
                (false, true) => vec![forward],
                (false, false) => vec![Rotation(0)],
            };
            let flips = [false, true].into_iter().take(1 + usize::from(has("mirrored")));
            let mut all: Vec<Variant> = flips
                .flat_map(|flip| turns.iter().map(move |&turn| (flip, turn)))
                .map(|(flip, turn)| variant(board, &cells, flip, turn))
                .collect();
            all.sort();
            all.dedup();
            all
        };
        let layout = Layout::Picture(board.shape().rotations().map(variants).collect());
        self.drawn = cells;
        Ok(layout)
    }
}

/// A picture mirrored and turned, with its cells in order and measured from the first.
fn variant(board: &Board, cells: &[(Drawn, usize)], mirrored: bool, turn: Rotation) -> Variant {
    let shape: Shape = board.shape();
    let place = |at: Drawn| {
        let at = at.minus(cells[0].0);
        shape.rotate(if mirrored { at.mirrored() } else { at }, turn)
    };
    let mut placed: Vec<(Drawn, usize)> = cells.iter().map(|&(at, slot)| (place(at), slot)).collect();
    placed.sort();
    placed.iter().map(|&(at, slot)| (board.offset(at.minus(placed[0].0)), slot)).collect()
}
