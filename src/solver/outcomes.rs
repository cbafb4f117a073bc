//! The exact chance of each thing that a click may show.

use std::ops::Range;

use super::{CountedPosition, Fate, Knowledge, Mark, PaddedCell};
use super::{Supposition, Tools};
use crate::Result;
use crate::game::{Cell, FirstClick, Visible};
use crate::work::{Meter, WORK_LIMIT};

/// The chances that a click shows 0 to 8, and then that it is a mine.
pub type Outcomes = [f64; 10];

const MINE: usize = 9;

fn certain(outcome: usize) -> Outcomes {
    std::array::from_fn(|other| f64::from(other == outcome))
}

impl Fate {
    /// What `outcomes` become if the click is sure to have this fate.
    pub fn narrow(self, outcomes: Outcomes) -> Outcomes {
        if self == Self::Mine {
            return certain(MINE);
        }
        let safe: f64 = outcomes[..MINE].iter().sum();
        std::array::from_fn(|outcome| if outcome == MINE { 0.0 } else { outcomes[outcome] / safe })
    }
}

impl Visible<'_> {
    /// The outcomes of a click on a hidden cell, in a real game that is not over.
    pub fn outcomes(self, cell: Cell, tools: &mut Tools, meter: &mut Meter) -> Result<Outcomes> {
        if self.first_click == FirstClick::Opening {
            return Ok(certain(0));
        }
        tools.deduce(self, &[cell])?;
        let Tools { knowledge, counter, supposition, .. } = tools;
        let cell = knowledge.padded(cell);
        if knowledge.mark(cell) == Mark::Mine {
            return Ok(certain(MINE));
        }
        counter.count(knowledge, meter.allow(WORK_LIMIT))?;
        let position = CountedPosition { knowledge, counter };
        let risk = if self.is_protected() { 0.0 } else { position.risk(cell) };
        if risk == 1.0 {
            return Ok(certain(MINE));
        }
        let ln_layouts = ln_layouts_by_number(position, cell, supposition, meter)?;
        let most = ln_layouts.into_iter().fold(f64::NEG_INFINITY, f64::max);
        let weights = ln_layouts.map(|ln| libm::exp(ln - most));
        let total: f64 = weights.iter().sum();
        let mut outcomes = [risk; 10];
        for ((outcome, weight), ln) in outcomes.iter_mut().zip(weights).zip(ln_layouts) {
            // Rounding is never allowed to make a possible number look impossible.
            let least = if ln.is_finite() { f64::MIN_POSITIVE } else { 0.0 };
            *outcome = least.max(weight / total * (1.0 - risk));
        }
        Ok(outcomes)
    }
}

/// The logarithm of how many layouts have `cell` show each number, on some common scale.
fn ln_layouts_by_number(
    position: CountedPosition,
    cell: PaddedCell,
    supposition: &mut Supposition,
    meter: &mut Meter,
) -> Result<[f64; 9]> {
    let (mut ln_layouts, mut ln_scale, mut last_mines) = ([f64::NEG_INFINITY; 9], 0.0, None);
    for number in position.knowledge.possible_numbers(cell) {
        let open = |knowledge: &mut Knowledge| knowledge.open(cell, number);
        let Some(total) = supposition.total(position, meter.allow(WORK_LIMIT), open)? else {
            continue;
        };
        // Each total is a multiple of the ways to put some number of mines in the interior, whose
        // cells are the same every time. Those binomials are huge, and their logarithms too coarse
        // to subtract, so the scale is carried from one to the next by a small factor for each mine.
        let ln_growth = |mines: Range<usize>| -> f64 {
            mines.map(|mines| libm::log((total.interior - mines) as f64 / (mines + 1) as f64)).sum()
        };
        let mines = total.interior_mines;
        let last = last_mines.replace(mines).unwrap_or(mines);
        ln_scale += ln_growth(last..mines) - ln_growth(mines..last);
        ln_layouts[usize::from(number)] = total.ln_multiple + ln_scale;
    }
    Ok(ln_layouts)
}
