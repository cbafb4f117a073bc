//! Each cell's chance of being a mine, for one board or for many.
//!
//! Along a game, a board's [`Memo`] spares most of the work. What was proved of an earlier position
//! still holds, and a click that changes no number of the frontier changes no chance.

use std::cell::RefCell;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x4};
use strum::{Display, EnumString, VariantNames};

use super::scratch::Tools;
use super::{Mark, Position, Scratch};
use crate::game::bits::{self, WORD};
use crate::game::{FirstClick, Frame, Shape, Visible, VisiblePlanes};
use crate::memory::{self, Sink};
use crate::work::{Meter, Threads, WORK_LIMIT};
use crate::{Error, Result, simd};

/// A position that was counted, with its answer. It is checked against the next position before it is
/// used, so it may be given any, and it changes only the speed.
#[derive(Default)]
pub struct Memo {
    /// The shape and the total, or `None` if there is no position.
    board: Option<(Shape, usize)>,
    words: Vec<MemoWord>,
    /// The risk of each cell of the frontier, in row order.
    risks: Vec<f64>,
    interior_risk: f64,
}

/// One word of each plane, once all is settled that one or two numbers at a time decide.
#[derive(Clone, Copy)]
struct MemoWord {
    open: u64,
    digits: [u64; 4],
    mines: u64,
    unknown: u64,
    frontier: u64,
}

impl Memo {
    /// Whether `visible` is this position with no more than some safe cells opened. Deductions end in
    /// the same place in whatever order they are made, so they can then go on from here.
    fn leads_to(&self, visible: &VisiblePlanes, total: usize) -> bool {
        self.board == Some((visible.shape(), total))
            && self.words.iter().zip(&*visible.open).enumerate().all(|(word, (then, open))| {
                let digits = visible.digits_of(word).into_iter().zip(then.digits);
                let changed = digits.fold(!open, |all, (now, then)| all | (now ^ then));
                (then.open & changed) | (then.mines & open) == 0
            })
    }

    /// Takes on the position that `tools` have just counted.
    fn record(&mut self, tools: &Tools, total: usize) -> Result<()> {
        let Tools { visible, settled, knowledge, counter, .. } = tools;
        let words = visible.shape().cells().div_ceil(WORD);
        self.board = None;
        memory::clear_for(&mut self.words, words)?;
        memory::clear_for(&mut self.risks, counter.graph.frontier.cells)?;
        for word in 0..words {
            let (mut mines, mut unknown) = (settled.mines[word], settled.unknown[word]);
            for cell in bits::cells_from(word * WORD, settled.frontier[word]) {
                let (padded, bit) = (knowledge.padded(cell), bits::locate(cell).1);
                match knowledge.mark(padded) {
                    Mark::Unknown => self.risks.push(counter.risk(knowledge, padded)),
                    Mark::Mine => (mines, unknown) = (mines | bit, unknown & !bit),
                    _ => unknown &= !bit,
                }
            }
            let (open, frontier) = (visible.open[word], settled.frontier[word] & unknown);
            let digits = visible.digits_of(word);
            self.words.push(MemoWord { open, digits, mines, unknown, frontier });
        }
        self.interior_risk = counter.interior_risk().unwrap_or(0.0);
        self.board = Some((visible.shape(), total));
        Ok(())
    }

    fn write(&self, mut out: Sink<f64>) {
        /// Each four bits, as four ones and zeros.
        const SPREAD: [[f64; 4]; 16] = {
            let (mut table, mut entry) = ([[0.0; 4]; 16], 0);
            while entry < 64 {
                table[entry / 4][entry % 4] = ((entry / 4) >> (entry % 4) & 1) as f64;
                entry += 1;
            }
            table
        };
        let (mut risks, interior) = (self.risks.iter(), self.interior_risk);
        dispatch!(simd::level(), simd => {
            for word in &self.words {
                let (mut out, mut mines, mut unknown) = (out.split_off(WORD), word.mines, word.unknown);
                for start in (0..out.len()).step_by(4) {
                    let certain = f64x4::from_slice(simd, &SPREAD[mines as usize % 16]);
                    let inside = f64x4::from_slice(simd, &SPREAD[unknown as usize % 16]) * interior;
                    let four: [f64; 4] = (certain + inside).into();
                    match out.len() - start {
                        4.. => out.write_at(start, &four),
                        room => out.write_at(start, &four[..room]),
                    }
                    (mines, unknown) = (mines >> 4, unknown >> 4);
                }
                for (bit, &risk) in bits::ones(word.frontier).zip(&mut risks) {
                    out.set(bit, risk);
                }
            }
        });
    }
}

impl Visible<'_> {
    /// Writes each cell's chance of being a mine. `memo` is that of this board's last position.
    pub fn probabilities(
        self,
        memo: Option<&mut Memo>,
        tools: &mut Tools,
        meter: &mut Meter,
        mut out: Sink<f64>,
    ) -> Result<()> {
        let Some(memo) = memo else {
            let mut blank = Memo { board: None, ..std::mem::take(&mut tools.memo) };
            let result = self.probabilities(Some(&mut blank), tools, meter, out);
            tools.memo = blank;
            return result;
        };
        if self.is_protected() {
            out.fill(0.0);
            return Ok(());
        }
        tools.look(self, Frame::whole(self.shape))?;
        let Tools { visible, settled, knowledge, counter, .. } = tools;
        let goes_on = memo.leads_to(visible, self.total);
        if goes_on {
            for (word, then) in memo.words.iter().enumerate() {
                settled.mines[word] = then.mines;
                settled.suspects[word] &= then.mines | then.unknown;
            }
        }
        settled.settle(visible);
        settled.find_frontier(visible);
        let earlier = memo.words.iter().map(|then| (then.open, then.unknown));
        if !goes_on || settled.compare_with(visible, earlier) {
            knowledge.load_frontier(visible, settled, self.total, &[])?;
            knowledge.deduce()?;
            counter.count(knowledge, meter.allow(WORK_LIMIT))?;
            memo.record(tools, self.total)?;
        }
        memo.write(out);
        Ok(())
    }
}

/// What a call about many positions does when one of them is beyond the work limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum OnLimit {
    Raise,
    Nan,
}

/// A [`Memo`] for each of many boards. It takes no memory until it is used.
#[derive(Default)]
pub struct Memos(Vec<Memo>);

impl Memos {
    /// Has `solve` fill each board's part of `out`, given its index and its memo.
    pub fn solve_each(
        &mut self,
        cells: usize,
        on_limit: OnLimit,
        threads: Threads,
        out: Sink<f64>,
        solve: impl Fn(usize, &mut Memo, &mut Tools, &mut Meter, Sink<f64>) -> Result<()> + Sync,
    ) -> Result<()> {
        let (boards, per_task) = (out.len() / cells, Threads::items_per_task(cells));
        let more = boards.saturating_sub(self.0.len());
        memory::reserve(&mut self.0, more)?;
        self.0.resize_with(boards, Memo::default);
        let tasks = out.chunks(per_task * cells).zip(self.0.chunks_mut(per_task)).enumerate();
        let scratch = || Ok(Scratch::default());
        threads.run(tasks, per_task * cells, scratch, |(task, (out, memos)), tools, meter| {
            for (board, (mut out, memo)) in (task * per_task..).zip(out.chunks(cells).zip(memos)) {
                match solve(board, memo, tools, meter, out.reborrow()) {
                    Err(Error::SolverLimit { .. }) if on_limit == OnLimit::Nan => {
                        out.fill(f64::NAN)
                    }
                    result => result?,
                }
            }
            Ok(())
        })
    }
}

/// Stored boards are solved this many cells at a time, which bounds the memos that a thread keeps.
const MOST_STORED_CELLS: usize = 1 << 21;

thread_local! {
    /// A program that has only observations often asks about the same games at every step.
    static STORED: RefCell<Memos> = RefCell::default();
}

/// [`Visible::probabilities`] for many boards of one shape, each with its own total. Every count must
/// be from 0 to 8, or hidden.
pub fn probabilities(
    (shape, first_click): (Shape, FirstClick),
    counts: &[u8],
    totals: &[i64],
    on_limit: OnLimit,
    threads: Threads,
    out: Sink<f64>,
) -> Result<()> {
    let (cells, mut memos) = (shape.cells(), STORED.take());
    let solve = |board: usize,
                 memo: &mut Memo,
                 tools: &mut Tools,
                 meter: &mut Meter,
                 mut out: Sink<f64>| {
        let (counts, total) = (&counts[board * cells..][..cells], totals[board]);
        let visible = Visible::of_counts(shape, counts, total as usize, first_click);
        let counted = (total >= 0 && !visible.is_protected())
            .then(|| visible.probabilities(Some(memo), tools, meter, out.reborrow()));
        // A board that can be counted needs no checks. Any other gets them, for their plainer words.
        if let Some(done @ (Ok(()) | Err(Error::Interrupted))) = counted {
            return done;
        }
        let position =
            Position::new(shape, bytemuck::cast_slice::<_, i8>(counts), total, first_click);
        let solved = position.and_then(|position| match counted {
            Some(beyond @ Err(Error::SolverLimit { .. })) => beyond,
            _ => position.visible().probabilities(None, tools, meter, out),
        });
        solved.map_err(|error| match error {
            Error::Inconsistent(cause) => Error::InconsistentBoard { board, cause },
            _ => error,
        })
    };
    let per_part = (MOST_STORED_CELLS / cells).max(1);
    let result = out.chunks(per_part * cells).enumerate().try_for_each(|(part, out)| {
        memos.solve_each(cells, on_limit, threads, out, |board, memo, tools, meter, out| {
            solve(part * per_part + board, memo, tools, meter, out)
        })
    });
    if cells <= MOST_STORED_CELLS {
        STORED.set(memos);
    }
    result
}
