//! Reads `[edges]` and `[counters.cell]`, and lays out the chosen map's `edges` and `figures`.

use super::values::colour;
use crate::board::{Cell, StepSet};
use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::model::{CounterType, EdgeKind};
use crate::pack::source::{Definition, Fields, Node};
use crate::state::{Ground, MOST_EDGE_KINDS, Scope};
use crate::text::{Problem, Result, Span, Text, normal};
use std::sync::Arc;

/// The words that say where edges lie, or which are meant.
const EDGE_WORDS: [&str; 3] = ["and", "not", "or"];

/// An edge that a map names by its two cells.
struct ListedEdge {
    kind: usize,
    from: Cell,
    to: Cell,
    span: Span,
}

impl Loader<'_> {
    /// Comes after the map, and before any selector.
    pub fn read_ground(&mut self, edges: &[Definition], counters: &[Definition]) {
        if let Some(extra) = edges.get(MOST_EDGE_KINDS) {
            let problem = Problem::new(format!("there are more than {MOST_EDGE_KINDS} kinds of edge"));
            self.mistakes.add(problem.at(extra.id.span));
        }
        for definition in edges {
            let kind = self.edge_kind(definition);
            self.rules.edge_kinds.push(kind);
        }
        for definition in counters {
            self.read_cell_counter(definition);
        }
        if let Some(extra) = counters.get(limits::COUNTERS) {
            let problem = Problem::new(format!("there are more than {} cell counters", limits::COUNTERS));
            self.mistakes.add(problem.at(extra.id.span));
            return;
        }
        let cells = (self.rules.board.width() * self.rules.board.height()) as usize;
        let mut ground = Ground {
            edges: edges.iter().map(|_| Arc::default()).collect(),
            figures: self
                .rules
                .cell_figures
                .iter()
                .map(|counter| Arc::new(vec![counter.start; cells]))
                .collect(),
        };
        if let Some(node) = &self.map_edges {
            self.lay_edges(node, &mut ground);
        }
        self.lay_figures(&mut ground);
        if !edges.is_empty() || !counters.is_empty() {
            self.rules.ground = Some(Arc::new(ground));
        }
    }

    fn edge_kind(&self, definition: &Definition) -> EdgeKind {
        let id = &definition.id;
        if EDGE_WORDS.contains(&&*normal(&id.text)) {
            let problem = Problem::new(format!("`{}` cannot be a kind of edge", id.text)).at(id.span);
            self.mistakes.add(problem.hint("choose another name"));
        }
        let mut fields = Fields::of(&definition.node, "a kind of edge", self.mistakes);
        let kind = EdgeKind {
            about: self.about(&mut fields, id),
            colour: fields.read("colour", colour).unwrap_or_default(),
            is_crossing: fields.flag("crossing"),
            stops_pushes: fields.flag("stops_pushes"),
        };
        fields.finish();
        kind
    }

    fn read_cell_counter(&mut self, definition: &Definition) {
        self.check_cell_counter_name(&definition.id);
        let mut counter = self.counter(definition);
        if !matches!(counter.kind, CounterType::Number | CounterType::Flag | CounterType::Player) {
            let problem = Problem::new("a cell's counter holds a `number`, a `flag` or a `player`");
            self.mistakes.add(problem.at(definition.node.get("type").unwrap_or(&definition.node).span));
            counter.kind = CounterType::Number;
        }
        self.rules.cell_figures.push(counter);
    }

    fn check_cell_counter_name(&self, id: &Text) {
        let name = self.script_name(id);
        if self.reader.is_property("cell", &name) {
            let problem = Problem::new(format!("every cell already has a `{name}`"));
            self.mistakes.add(problem.at(id.span).hint("choose another name"));
        }
        let names = &self.rules.names;
        let of_tokens = [Scope::Token, Scope::Card].map(|scope| &names.counters[scope as usize]);
        let others = [&names.zones, &names.cards, &names.tags, &names.traits, &names.stats];
        for list in others.into_iter().chain(of_tokens) {
            if let Some(other) = list.get(&name) {
                let message =
                    format!("`{name}` is a cell counter, so a selector could not tell what is meant");
                let problem = Problem::new(message).at(list.span(other)).note(id.span, "the counter is here");
                self.mistakes.add(problem.hint("rename one of them"));
                return;
            }
        }
    }

    /// Those that are named cell by cell are laid last, so that a door makes its own gap in a wall.
    fn lay_edges(&self, node: &Node, ground: &mut Ground) {
        let mut listed = Vec::new();
        for (name, lines) in self.mistakes.ok(node.entries()).unwrap_or(&[]) {
            let Some(kind) = self.mistakes.ok(self.find(&self.rules.names.edges, name)) else { continue };
            for line in lines.items() {
                self.mistakes.ok(self.lay_line(kind, line, ground, &mut listed));
            }
        }
        let board = &self.rules.board;
        let mut laid = StepSet::default();
        for ListedEdge { kind, from, to, span } in listed {
            if laid.contains(board, from, to)
                && let Some(rival) = self.rules.rival_edge(ground, kind, from, to)
            {
                self.mistakes.add(self.shared_side(rival, from, to).at(span));
            }
            if !self.rules.edge_kinds[kind].is_crossing {
                laid.set_edge(board, from, to, true);
            }
            self.rules.lay_edge(ground, kind, from, to, true);
        }
    }

    fn shared_side(&self, rival: usize, from: Cell, to: Cell) -> Problem {
        let board = &self.rules.board;
        let rival = self.rules.names.edges.name(rival);
        Problem::new(format!(
            "there is already a `{rival}` between {} and {}",
            board.name(from),
            board.name(to)
        ))
        .hint("a side has one kind of edge, besides any with `crossing = true`; leave one of them out")
    }

    /// Lays a border at once, and adds edges that are named cell by cell to `listed`.
    fn lay_line(
        &self,
        kind: usize,
        line: &Node,
        ground: &mut Ground,
        listed: &mut Vec<ListedEdge>,
    ) -> Result<()> {
        let text = line.text()?;
        let named = self.rules.named_edges(kind, text)?;
        if named.pairs.is_empty() {
            return Err(Problem::new(format!("there is no edge `{}`", text.text))
                .at(line.span)
                .hint("an edge has a cell on each side, so the rim of the board has none"));
        }
        for (from, to) in named.pairs {
            if named.are_listed {
                listed.push(ListedEdge { kind, from, to, span: line.span });
            } else {
                self.rules.lay_edge(ground, kind, from, to, true);
            }
        }
        Ok(())
    }

    /// The legend's come first, and then `figures` in the order written.
    fn lay_figures(&self, ground: &mut Ground) {
        let mut faulty: Vec<Span> = Vec::new();
        for (name, cell, value) in &self.rules.map.legend_figures {
            // One entry of a legend stands for many cells, and its mistake is told once.
            if !faulty.contains(&name.span)
                && self.mistakes.ok(self.lay_figure(name, value, [*cell], ground)).is_none()
            {
                faulty.push(name.span);
            }
        }
        let Some(node) = &self.map_figures else { return };
        for (name, values) in self.mistakes.ok(node.entries()).unwrap_or(&[]) {
            for (value, places) in self.mistakes.ok(values.entries()).unwrap_or(&[]) {
                for place in places.items() {
                    let cells = place.text().and_then(|text| self.rules.named_region(text));
                    self.mistakes
                        .ok(cells.and_then(|cells| self.lay_figure(name, value, cells.iter(), ground)));
                }
            }
        }
    }

    fn lay_figure(
        &self,
        name: &Text,
        value: &Text,
        cells: impl IntoIterator<Item = Cell>,
        ground: &mut Ground,
    ) -> Result<()> {
        let figure = self.find(&self.rules.names.cell_figures, name)?;
        if self.rules.cell_figures[figure].kind == CounterType::Player && self.is_empty_seat(&value.text) {
            return Ok(());
        }
        let stored =
            self.rules.parse_figure(figure, &value.text).map_err(|problem| problem.at(value.span))?;
        let figures = Arc::make_mut(&mut ground.figures[figure]);
        for cell in cells {
            figures[cell.index()] = stored;
        }
        Ok(())
    }
}
