//! Shows the stacks on the board: a count on each one's cell, and a line below that spells it out.

use super::canvas::Label;
use super::paint::Paint;
use sandtable_engine::board::Cell;
use sandtable_engine::game::View;
use sandtable_engine::state::{TokenId, Tokens};

/// The size of a cell's stack, if the top token is not all of it.
fn hidden_stack(tokens: &Tokens, cell: Cell) -> Option<usize> {
    let stack = tokens.stack_at(cell);
    if stack.last().is_some_and(|&last| tokens.top(cell) != Some(last)) { Some(stack.len()) } else { None }
}

/// The label of a cell's top token, with the size of the stack there.
pub(super) fn counted(top: Label, tokens: &Tokens, cell: Cell) -> Label {
    match hidden_stack(tokens, cell) {
        Some(size) => Label::new(format!("{}×{size}", top.text), top.style),
        None => top,
    }
}

/// A line for each cell that is [`counted`], with each token on it after the word that is typed for it.
pub(super) fn lines(view: &View, paint: Paint, label: impl Fn(TokenId, Cell) -> Label) -> Vec<String> {
    let rules = view.rules();
    let tokens = &view.state().tokens;
    let mut lines = Vec::new();
    for cell in rules.board.all().iter().filter(|&cell| hidden_stack(tokens, cell).is_some()) {
        let mut entries = Vec::new();
        for id in tokens.on_cell(cell) {
            let Label { text, style } = label(id, cell);
            let word = view.speaker().token_word(id);
            let name = &rules[tokens.get(id).card].about.name;
            entries.push(format!("{word} {} {name}", paint.with(style, &text)));
        }
        lines.push(entries.join("  "));
    }
    lines
}
