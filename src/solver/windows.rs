//! Answers the questions about one move with no more work than they need.
//!
//! What some of the numbers prove, all of them do. So a move on a large board is first judged in a
//! window around it, and then in larger ones. In each, and last on the whole board, single numbers
//! come first, then pairs, and then a sweep of the move's own region. Only a move that none of these
//! settles needs the whole position counted.

use itertools::Itertools;

use super::supposition::if_possible;
use super::{CountedPosition, Judgement, Mark, Tools};
use crate::Result;
use crate::game::{Cell, Frame, Visible};
use crate::work::{Meter, NEVER, WORK_LIMIT};

/// The side of the first window, whose planes are one vector each. Each next one has twice the side.
const FIRST_SIDE: usize = 16;

/// A window is tried only if the board has this many times its cells.
const LEAST_SAVING: usize = 3;

/// The ticks allowed for a sweep in a window, for each of its cells. A glance gets those of the first.
const TICKS_PER_CELL: u64 = 1 << 10;

impl Visible<'_> {
    /// The verdict on opening one cell or a chord's, in a real game that is not over.
    #[inline]
    pub fn judge(self, cells: &[Cell], tools: &mut Tools, meter: &mut Meter) -> Result<Judgement> {
        if let Some(judgement) = self.judge_by_the_rules(cells) {
            return Ok(judgement);
        }
        for frame in self.windows(cells[0]) {
            let ticks = WORK_LIMIT.min(frame.shape.cells() as u64 * TICKS_PER_CELL);
            // If no layout fits a window, the whole board will say so, with its own name for the cell.
            if let Some(Some(judgement)) =
                if_possible(self.judge_in(frame, cells, ticks, tools, meter))?
            {
                return Ok(judgement);
            }
        }
        let judgement = self.judge_in(Frame::whole(self.shape), cells, WORK_LIMIT, tools, meter)?;
        Ok(judgement.unwrap_or(Judgement::UNKNOWN))
    }

    /// As [`Self::judge`], or `None` if that takes more than some microseconds, on a board of any size.
    #[inline]
    pub fn judge_at_a_glance(self, cells: &[Cell], tools: &mut Tools) -> Result<Option<Judgement>> {
        if let judgement @ Some(_) = self.judge_by_the_rules(cells) {
            return Ok(judgement);
        }
        let frame = self.windows(cells[0]).next().unwrap_or(Frame::whole(self.shape));
        let ticks = frame.shape.cells() as u64 * TICKS_PER_CELL;
        self.judge_in(frame, cells, ticks, tools, &mut Meter::new(NEVER))
    }

    #[inline]
    fn judge_by_the_rules(self, cells: &[Cell]) -> Option<Judgement> {
        if cells.iter().all(|&cell| self.is_open(cell)) {
            return Some(Judgement::NO_MOVE);
        }
        self.is_protected().then_some(Judgement::SAFE)
    }

    #[inline]
    fn windows(self, cell: Cell) -> impl Iterator<Item = Frame> {
        let frames = (0..).map(move |level| Frame::around(self.shape, cell, FIRST_SIDE << level));
        frames.take_while(move |frame| frame.shape.cells() * LEAST_SAVING <= self.shape.cells())
    }

    /// The verdict, if what is in the frame decides it within these `ticks`.
    fn judge_in(
        self,
        frame: Frame,
        cells: &[Cell],
        ticks: u64,
        tools: &mut Tools,
        meter: &mut Meter,
    ) -> Result<Option<Judgement>> {
        let cells: &[Cell] = match cells {
            &[cell] => &[frame.cell(cell)],
            chord => &chord.iter().map(|&cell| frame.cell(cell)).collect_vec(),
        };
        tools.look(self, frame)?;
        let Tools { visible, settled, .. } = tools;
        let touches_a_number =
            |&cell: &Cell| visible.grid.neighbours(cell).within(&visible.open) != 0;
        if !frame.is_whole() && !cells.iter().any(touches_a_number) {
            return Ok(None);
        }
        let judgement = settled.settle_until(visible, |settled| {
            Judgement::of_marks(cells.iter().map(|&cell| settled.mark(cell)))
        });
        if judgement.is_some() {
            return Ok(judgement);
        }

        tools.load_frontier(self.total, cells)?;
        let Tools { visible, settled, knowledge, counter, .. } = tools;
        knowledge.start_pairs_at(knowledge.padded(cells[0]));
        if let judgement @ Some(_) = knowledge.deduce_until(|knowledge| knowledge.judge(cells))? {
            return Ok(judgement);
        }

        let knowledge = &*knowledge;
        let padded = || cells.iter().map(|&cell| knowledge.padded(cell));
        let unknown = || padded().filter(|&cell| knowledge.mark(cell) == Mark::Unknown);
        let judged = meter.attempt(ticks, |meter| {
            counter.graph.begin(knowledge)?;
            unknown().try_for_each(|cell| counter.graph.sweep_at(knowledge, cell, meter))?;
            let judgement =
                Judgement::of_marks(unknown().map(|cell| match counter.certainty(cell) {
                    Some(true) => Mark::Mine,
                    Some(false) => Mark::Safe,
                    None => Mark::Unknown,
                }));
            if judgement.is_some() || !frame.is_whole() {
                return Ok(judgement);
            }
            counter.graph.finish(knowledge, None, meter)?;
            counter.weigh(knowledge, meter)?;
            let is_any_safe = settled.first_safe(visible).is_some();
            CountedPosition { knowledge, counter }.judge(cells, is_any_safe, meter).map(Some)
        })?;
        Ok(judged.flatten())
    }

    /// A cell that one or two numbers at a time prove safe. Which it is depends on the position alone.
    pub fn find_safe_locally(self, tools: &mut Tools) -> Result<Option<Cell>> {
        tools.look(self, Frame::whole(self.shape))?;
        let Tools { visible, settled, .. } = tools;
        if let safe @ Some(_) = settled.settle_until(visible, |settled| settled.first_safe(visible))
        {
            return Ok(safe);
        }
        tools.load_frontier(self.total, &[])?;
        Ok(tools.knowledge.find_safe_locally()?.map(|cell| tools.knowledge.unpadded(cell)))
    }
}
