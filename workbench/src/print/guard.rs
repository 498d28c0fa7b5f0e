//! Keeps absurd figures in someone's drawing from the renderer, which would run out of memory or panic.

use crate::failure::{Failure, Result};
use resvg::usvg::{Group, Node, Paint, Tree};
use std::panic;

/// How many times the size of its drawing a pattern's tile may be.
const LARGEST_TILE: f32 = 4.0;
/// The same for anything else.
const LARGEST_SHAPE: f32 = 100.0;

fn tile_fits(node: &Node, paint: &Paint, side: f32) -> bool {
    let Paint::Pattern(tile) = paint else { return true };
    let (across, down) = node.abs_transform().pre_concat(tile.transform()).get_scale();
    (tile.rect().width() * across).max(tile.rect().height() * down) <= LARGEST_TILE * side
}

/// `side` is the longer side of the drawing.
fn node_fits(node: &Node, side: f32) -> bool {
    let bounds = node.abs_layer_bounding_box();
    let mut fits = bounds.is_none_or(|bounds| bounds.width().max(bounds.height()) <= LARGEST_SHAPE * side);
    node.subroots(|inner| fits &= group_fits(inner, side * LARGEST_SHAPE));
    if !fits {
        return false;
    }
    match node {
        Node::Group(inner) => group_fits(inner, side),
        Node::Path(path) => {
            path.fill().is_none_or(|fill| tile_fits(node, fill.paint(), side))
                && path.stroke().is_none_or(|stroke| tile_fits(node, stroke.paint(), side))
        }
        Node::Text(text) => group_fits(text.flattened(), side),
        Node::Image(_) => true,
    }
}

fn group_fits(group: &Group, side: f32) -> bool {
    group.children().iter().all(|node| node_fits(node, side))
}

pub fn check_sizes(tree: &Tree) -> Result<(), String> {
    if group_fits(tree.root(), tree.size().width().max(tree.size().height())) {
        Ok(())
    } else {
        Err("a shape, pattern or filter in it is far larger than the whole".to_owned())
    }
}

/// Does some drawing. If the renderer panics after all, that is reported as a fault of the pictures.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(panic::AssertUnwindSafe(work));
    panic::set_hook(usual_hook);
    let message = "a template or picture cannot be drawn; \
                   look in its SVG for a size or an offset that is absurdly large or small";
    result.map_err(|_| Failure::new(message))
}
