//! Keeps absurd figures in someone's drawing from the renderer, which would run out of memory or panic.

use resvg::usvg::{Group, Node, Paint, Tree};

/// How many times the size of its drawing a pattern's tile may be, and anything else.
const TILE: f32 = 4.0;
const SHAPE: f32 = 100.0;

fn is_modest(group: &Group, side: f32) -> bool {
    group.children().iter().all(|node| {
        let mut is_fine =
            node.abs_layer_bounding_box().is_none_or(|it| it.width().max(it.height()) <= SHAPE * side);
        node.subroots(|inner| is_fine &= is_modest(inner, side * SHAPE));
        let tile_fits = |paint: &Paint| {
            let Paint::Pattern(tile) = paint else { return true };
            let (across, down) = node.abs_transform().pre_concat(tile.transform()).get_scale();
            (tile.rect().width() * across).max(tile.rect().height() * down) <= TILE * side
        };
        is_fine
            && match node {
                Node::Group(inner) => is_modest(inner, side),
                Node::Path(path) => path
                    .fill()
                    .map(|it| it.paint())
                    .into_iter()
                    .chain(path.stroke().map(|it| it.paint()))
                    .all(tile_fits),
                Node::Text(text) => is_modest(text.flattened(), side),
                Node::Image(_) => true,
            }
    })
}

pub fn checked(tree: Tree) -> Result<Tree, String> {
    let is_fine = is_modest(tree.root(), tree.size().width().max(tree.size().height()));
    is_fine
        .then_some(tree)
        .ok_or_else(|| "a shape, pattern or filter in it is far larger than the whole".to_owned())
}

/// Does some drawing. If the renderer panics after all, that is told as a fault of the pictures.
pub fn guarded<T>(work: impl FnOnce() -> T) -> crate::failure::Result<T> {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    std::panic::set_hook(usual);
    result.map_err(|_| crate::failure::Failure::new("a template or picture cannot be drawn; look in its SVG for a size or an offset that is absurdly large or small"))
}
