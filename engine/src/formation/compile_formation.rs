//! Compiles a formation's definition into its slots and layout.

use super::compile_word::SelectorCompiler;
use super::layout::{DrawnCell, Formation, Layout, Run, Slot, Variant, VariantCell};
use super::manner::Manner;
use super::parse::{Rule, child, children, name_of, parse, starts_definition};
use super::vocabulary::Vocabulary;
use crate::board::{Board, Direction, Heading, Rotation, Shape, read_drawing};
use crate::state::RoleId;
use crate::text::{Problem, Result, Span, Text, did_you_mean, normal};
use pest::iterators::Pair;

/// The most cells that a picture or a line may name.
const MAX_CELLS: usize = 64;
/// The most members of a touching group, whose arrangements grow much faster.
const MAX_TOUCHING: usize = 8;
/// The most members of a line that may be absent. Each doubles the lines to look for.
const MAX_ABSENT: usize = 4;

impl Formation {
    /// Compiles a whole definition, `formation NAME ...`, or just the shape that would follow its `=`.
    pub fn compile(source: &Text, words: &dyn Vocabulary) -> Result<Formation> {
        let parts = parse_parts(source)?;
        let Some(shape) = parts.iter().find(|part| is_shape(part.as_rule())) else {
            return Err(Problem::new("this formation is empty").at(source.span));
        };
        let facings: Vec<_> = parts.iter().filter(|part| part.as_rule() == Rule::facing).cloned().collect();
        let mut builder = FormationBuilder {
            compiler: SelectorCompiler {
                source,
                words,
                given: &[],
                window_roles: &[],
                may_have_origin: false,
            },
            slots: Vec::new(),
            roles: Vec::new(),
            drawn: Vec::new(),
        };
        let layout = builder.layout(shape, &facings)?;
        let leader = builder.leader(&facings)?;
        builder.slots.shrink_to_fit();
        Ok(Formation {
            slots: builder.slots,
            cost: 2 * layout.size() as u64 * words.board().shift_cost(),
            layout,
            leader,
            drawn: builder.drawn,
            manner: Manner::of(shape, &facings),
            text: source.clone(),
        })
    }
}

/// The parts of a definition, or of a shape written without a name.
fn parse_parts(source: &Text) -> Result<Vec<Pair<'_, Rule>>> {
    if !starts_definition(&source.text) {
        return Ok(parse(Rule::shape_text, source)?.collect());
    }
    Ok(match parse(Rule::formation_file, source)?.next() {
        Some(definition) => definition.into_inner().collect(),
        None => Vec::new(),
    })
}

fn is_shape(rule: Rule) -> bool {
    matches!(rule, Rule::picture | Rule::line | Rule::touching | Rule::single)
}

/// The symbol before the `=` of a picture's key.
struct Key {
    symbol: String,
    span: Span,
}

struct FormationBuilder<'a> {
    compiler: SelectorCompiler<'a>,
    slots: Vec<Slot>,
    /// The name of each slot's role, or an empty one.
    roles: Vec<String>,
    drawn: Vec<DrawnCell>,
}

impl FormationBuilder<'_> {
    fn layout(&mut self, shape: &Pair<'_, Rule>, facings: &[Pair<'_, Rule>]) -> Result<Layout> {
        if shape.as_rule() == Rule::picture {
            return self.picture(shape, facings);
        }
        if let Some(facing) = facings.first() {
            let hint = "a line takes `vertical`, `horizontal`, `diagonal`, `straight` or `forward` \
                        before `line of`";
            return Err(Problem::new(format!("`{}` applies only to a picture", facing.as_str()))
                .at(self.compiler.span(facing))
                .hint(hint));
        }
        if shape.as_rule() == Rule::line { self.line(shape) } else { self.group(shape) }
    }

    /// Adds the selector and role of a member or a picture's key, and returns the slot's index.
    fn add_slot(&mut self, pair: &Pair<'_, Rule>) -> Result<usize> {
        let written = child(pair, Rule::selector).unwrap_or_else(|| pair.clone());
        let selector = self.compiler.selector(&written)?;
        let index = self.slots.len();
        let mut role = None;
        let mut role_name = String::new();
        if let Some(name) = child(pair, Rule::role).and_then(|role| child(&role, Rule::name)) {
            // A formation typed on the spot may use a name that the rules lack; it is then a role of its own.
            let fresh = RoleId::new(u32::MAX as usize - index);
            role = Some(self.compiler.words.role(name_of(&name)).unwrap_or(fresh));
            role_name = normal(name_of(&name)).into_owned();
        }
        self.roles.push(role_name);
        self.slots.push(Slot { selector, role });
        Ok(index)
    }

    /// The slot of the first role that is named after `facing`.
    fn leader(&self, facings: &[Pair<'_, Rule>]) -> Result<Option<usize>> {
        for facing in facings {
            let words = normal(facing.as_str());
            if let Some(role) = words.strip_prefix("facing_")
                && role != "enemy"
            {
                let slot =
                    self.leader_slot(role).map_err(|problem| problem.at(self.compiler.span(facing)))?;
                return Ok(Some(slot));
            }
        }
        Ok(None)
    }

    /// The slot of a role that exactly one cell of the picture must have.
    fn leader_slot(&self, role: &str) -> Result<usize> {
        let Some(slot) = self.roles.iter().position(|name| name == role) else {
            let mut known: Vec<&str> =
                self.roles.iter().map(String::as_str).filter(|name| !name.is_empty()).collect();
            known.push("enemy");
            return Err(Problem::new(format!("this picture has no role `{role}` to face as"))
                .hint(did_you_mean(role, known)));
        };
        if self.drawn.iter().filter(|cell| self.roles[cell.slot] == role).count() != 1 {
            return Err(Problem::new(format!(
                "more than one cell is `{role}`, so there is no telling which way the picture faces"
            )));
        }
        Ok(slot)
    }

    /// One run for each member, of which there may be at most `limit`.
    fn runs(&mut self, shape: &Pair<'_, Rule>, limit: usize) -> Result<Vec<Run>> {
        let mut runs = Vec::new();
        for member in children(shape, Rule::member) {
            let count = match child(&member, Rule::number) {
                Some(count) => self.compiler.number(&count)?,
                None => 1,
            };
            if count < 1 || count > (limit - runs.len()) as i64 {
                let message = format!("this kind of formation has from 1 to {limit} members");
                return Err(Problem::new(message).at(self.compiler.span(&member)));
            }
            let slot = self.add_slot(&member)?;
            let mark = child(&member, Rule::repeat).map(|mark| mark.as_str());
            if let Some(mark) = mark
                && shape.as_rule() != Rule::line
            {
                return Err(Problem::new(format!("`{mark}` repeats only in a line"))
                    .at(self.compiler.span(&member))
                    .hint("give a number instead"));
            }
            let may_be_absent = mark == Some("*");
            if may_be_absent && child(&member, Rule::number).is_some() {
                return Err(Problem::new("`*` means any number, even none, so it takes no number")
                    .at(self.compiler.span(&member))
                    .hint("for that many or more, write `+`"));
            }
            for _ in 1..count {
                runs.push(Run { slot, repeats: false, may_be_absent: false });
            }
            runs.push(Run { slot, repeats: mark.is_some(), may_be_absent });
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
        let headings = line_headings(line, shape);
        let runs = self.runs(line, MAX_CELLS)?;
        let shorter = shorter_lines(&runs).map_err(|problem| problem.at(self.compiler.span(line)))?;
        let directions =
            shape.rotations().map(|forward| line_directions(&runs, headings, shape, forward)).collect();
        Ok(Layout::Line { runs, shorter, directions })
    }

    fn picture(&mut self, picture: &Pair<'_, Rule>, facings: &[Pair<'_, Rule>]) -> Result<Layout> {
        let keys = self.keys(picture)?;
        self.drawn = self.drawn_cells(picture, &keys)?;
        let board = self.compiler.words.board();
        let variants =
            board.shape().rotations().map(|forward| variants(board, &self.drawn, facings, forward));
        Ok(Layout::Picture(variants.collect()))
    }

    /// Adds a slot for each of a picture's keys, in order.
    fn keys(&mut self, picture: &Pair<'_, Rule>) -> Result<Vec<Key>> {
        let mut keys: Vec<Key> = Vec::new();
        for key in children(picture, Rule::key) {
            let written = child(&key, Rule::symbol).unwrap_or_else(|| key.clone());
            let symbol = written.as_str().to_owned();
            let span = self.compiler.span(&written);
            if let Some(first) = keys.iter().find(|known| known.symbol == symbol) {
                return Err(Problem::new(format!("`{symbol}` has two keys"))
                    .at(span)
                    .note(first.span, "the first is here"));
            }
            self.add_slot(&key)?;
            keys.push(Key { symbol, span });
        }
        Ok(keys)
    }

    /// Reads a picture's rows. Each symbol must have a key, and each key must be used.
    fn drawn_cells(&self, picture: &Pair<'_, Rule>, keys: &[Key]) -> Result<Vec<DrawnCell>> {
        let source = self.compiler.source;
        let rows: Vec<Text> = children(picture, Rule::row).map(|row| source.slice(row.as_str())).collect();
        let mut cells = Vec::new();
        for mark in read_drawing(&rows, self.compiler.words.board().shape())? {
            if mark.symbol == '.' {
                continue;
            }
            let symbol = mark.symbol.to_string();
            let Some(slot) = keys.iter().position(|key| key.symbol == symbol) else {
                return Err(Problem::new(format!("`{symbol}` has no key"))
                    .at(mark.span)
                    .hint(format!("add `{symbol} = ...` under the picture")));
            };
            cells.push(DrawnCell { position: mark.position, slot });
        }
        for (slot, key) in keys.iter().enumerate() {
            if cells.iter().all(|cell| cell.slot != slot) {
                return Err(Problem::new(format!("`{}` is not in the picture", key.symbol)).at(key.span));
            }
        }
        if !(1..=MAX_CELLS).contains(&cells.len()) {
            return Err(Problem::new(format!("a picture has from 1 to {MAX_CELLS} lettered cells"))
                .at(self.compiler.span(picture)));
        }
        Ok(cells)
    }
}

/// A line without each choice of the members that may be absent.
fn shorter_lines(runs: &[Run]) -> Result<Vec<Vec<Run>>> {
    let absent = runs.iter().filter(|run| run.may_be_absent).count();
    if absent == runs.len() {
        return Err(Problem::new("this line could have no cells at all").hint("write `+` for one `*`"));
    }
    if absent > MAX_ABSENT {
        return Err(Problem::new(format!("a line has at most {MAX_ABSENT} members with `*`")));
    }
    let mut lines = vec![runs.to_vec()];
    for optional in runs.iter().filter(|run| run.may_be_absent) {
        for mut line in lines.clone() {
            line.retain(|run| run != optional);
            lines.push(line);
        }
    }
    Ok(lines.split_off(1))
}

/// The headings that a line's axis allows.
fn line_headings(line: &Pair<'_, Rule>, shape: Shape) -> &'static [Heading] {
    let Some(axis) = child(line, Rule::axis) else {
        return &[Heading::Forward, Heading::Backward, Heading::Sideways];
    };
    let axis = normal(axis.as_str());
    match &*axis {
        "forward" => &[Heading::Ahead],
        "diagonally_ahead" => &[Heading::DiagonallyAhead],
        "diagonally_behind" => &[Heading::DiagonallyBehind],
        "vertical" => &[Heading::Ahead, Heading::Behind],
        "horizontal" => &[Heading::Sideways],
        "diagonal" => &[Heading::DiagonallyAhead, Heading::DiagonallyBehind],
        _ if shape == Shape::FlatHex => &[Heading::Forward, Heading::Backward],
        _ => &[Heading::Ahead, Heading::Behind, Heading::Sideways],
    }
}

/// The directions in which to try a line, for a player who faces one way.
fn line_directions(runs: &[Run], headings: &[Heading], shape: Shape, forward: Rotation) -> Vec<Direction> {
    let all: Vec<Direction> =
        headings.iter().flat_map(|heading| heading.directions(shape, forward)).collect();
    // A line that reads the same from both ends need only be tried in half the directions.
    let is_symmetric = runs.iter().eq(runs.iter().rev());
    if !is_symmetric {
        return all;
    }
    let is_redundant =
        |direction: Direction| direction > direction.opposite() && all.contains(&direction.opposite());
    all.iter().copied().filter(|&direction| !is_redundant(direction)).collect()
}

/// The distinct ways in which a picture may lie, for a player who faces one way.
fn variants(
    board: &Board,
    cells: &[DrawnCell],
    facings: &[Pair<'_, Rule>],
    forward: Rotation,
) -> Vec<Variant> {
    let says = |word: &str| facings.iter().any(|facing| normal(facing.as_str()).starts_with(word));
    let rotations: Vec<Rotation> = if says("rotated") {
        board.shape().rotations().collect()
    } else if says("facing") {
        vec![forward]
    } else {
        vec![Rotation(0)]
    };
    let mut variants: Vec<Variant> =
        rotations.iter().map(|&rotation| rotated(board, cells, rotation)).collect();
    if says("mirrored") {
        let mirrored: Vec<DrawnCell> = cells
            .iter()
            .map(|cell| DrawnCell { position: cell.position.mirrored(), slot: cell.slot })
            .collect();
        for &rotation in &rotations {
            variants.push(rotated(board, &mirrored, rotation));
        }
    }
    variants.sort();
    variants.dedup();
    variants
}

/// A picture turned one way, with its cells in order and measured from the first.
fn rotated(board: &Board, cells: &[DrawnCell], rotation: Rotation) -> Variant {
    let pivot = cells[0].position;
    let mut placed = cells.to_vec();
    for cell in &mut placed {
        cell.position = board.shape().rotate(cell.position.minus(pivot), rotation);
    }
    placed.sort();
    let first = placed[0].position;
    placed
        .iter()
        .map(|cell| VariantCell { offset: board.offset(cell.position.minus(first)), slot: cell.slot })
        .collect()
}
