//! Reads each `--vary`, and refuses whatever is wrong with it before any game is played.

use super::games::changed_batch;
use super::grid::{Figure, Grid};
use crate::failure::{Failure, Result};
use crate::host::FrontEnd;
use crate::lab::plan::rules_of;
use crate::library::Change;
use sandtable_engine::playtest::Batch;

/// The ranges that were typed, for a batch of the game as it is.
pub(super) fn read_grid(typed: &[String], batch: &Batch, front_end: FrontEnd) -> Result<Grid> {
    let flag = front_end.choose("--vary ", "");
    let mut figures: Vec<Figure> = Vec::new();
    for text in typed {
        let range = Change::parse(text)?;
        let subject = range.subject();
        if figures.iter().any(|figure| figure.range.subject() == subject) {
            return Err(Failure::new(format!("`{subject}` is given two ranges; give it one")));
        }
        let steps = range.each_value()?.unwrap_or_else(|| vec![range.clone()]);
        let figure =
            figure(range, &steps, batch).map_err(|why| Failure::new(format!("{flag}{text}: {why}")))?;
        figures.push(figure);
    }
    let grid = Grid::new(figures).ok_or_else(|| {
        Failure::new(format!(
            "these ranges can be combined in more than {} ways; narrow them, or vary fewer figures",
            Grid::MOST_CANDIDATES
        ))
    })?;
    for figure in &grid.figures {
        require_playable(figure, batch, flag)?;
    }
    Ok(grid)
}

/// `steps` has a change for each value of the range.
fn figure(range: Change, steps: &[Change], batch: &Batch) -> Result<Figure> {
    let present = range.present_value(&rules_of(&batch.variants[0]))?;
    let Ok(present) = present.parse::<i64>() else {
        let message =
            format!("it is `{present}` now, and `tune` varies only numbers; `sweep` tries other values");
        return Err(Failure::new(message));
    };
    let mut values = Vec::new();
    for step in steps {
        let Ok(value) = step.value.parse::<i64>() else {
            return Err(Failure::new("write a range of whole numbers such as 1..5, or a list such as 2,4,8"));
        };
        values.push(value);
    }
    if values.iter().all(|&value| value == present) {
        return Err(Failure::new(format!("it is {present} already; give it other values to try")));
    }
    Ok(Figure::new(range, values, present))
}

/// Fails unless the game loads and starts with each value of a figure. `flag` is put before its range.
fn require_playable(figure: &Figure, batch: &Batch, flag: &str) -> Result<()> {
    for (place, value) in figure.values.iter().enumerate() {
        if place != figure.present
            && let Err(failure) = changed_batch(batch, &[figure.change(place)])
        {
            let advice =
                format!("{flag}{}: the game cannot be played with {value}; leave that out", figure.range);
            return Err(Failure::Labelled(format!("{}\n{advice}", failure.labelled())));
        }
    }
    Ok(())
}
