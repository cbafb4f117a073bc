//! A quicker solver for a small board of a real game, with the same answers as [`super::Position`].
//!
//! Before the exact count, it settles every cell that a single number decides, for the whole board
//! at once. For each cell it counts the known mines around, and then the known mines and unknown
//! cells together, in binary with one plane for each digit. Where the first count equals a number,
//! that number's unknown cells are safe. Where the second does, they are mines. A few such rounds
//! settle four clicks in five, and only the frontier that is left goes on to be counted.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};

use super::{Judgement, Knowledge, LayoutCounter, Supposition};
use crate::game::bits::{self, WORD};
use crate::game::{Cell, GameRef, Numbers, Setup, SmallPlane, VisiblePlanes};
use crate::memory::Sink;
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, simd};

/// Memory that a thread keeps from one position to the next.
#[derive(Default)]
pub struct Scratch {
    pub(super) knowledge: Knowledge,
    pub counter: LayoutCounter,
    pub(super) supposition: Supposition,
}

pub struct SmallBoardSolver<'a> {
    pub visible: VisiblePlanes<'a>,
    pub total: usize,
}

/// What single numbers have settled of the hidden cells.
#[derive(Default)]
pub(super) struct Settled {
    pub mines: SmallPlane,
    pub unknown: SmallPlane,
    /// The unknown cells that touch a number, and those numbers.
    pub frontier: SmallPlane,
    pub numbers: SmallPlane,
    is_any_safe: bool,
}

impl<'a> SmallBoardSolver<'a> {
    /// The solver for a game, if its board is small and its mines are laid.
    #[inline]
    pub fn of_game(setup: &'a Setup, GameRef { state, mines, open }: GameRef) -> Option<Self> {
        let visible = state.is_laid(&setup.rules).then(|| setup.visible_planes(mines, open))??;
        Some(Self { visible, total: state.rules(&setup.rules).mines() })
    }

    /// Settles cells by single numbers until nothing changes. If `wanted` is settled before that,
    /// it stops at once, and fills in only the mines and the unknown cells.
    #[inline]
    pub(super) fn settle(&self, wanted: Option<Cell>) -> Settled {
        let VisiblePlanes { grid, open, digits } = &self.visible;
        dispatch!(simd::level(), simd => {
            let (shifts, open) = (grid.shifts(simd), u64x8::from_slice(simd, open));
            let hidden = u64x8::from_slice(simd, &grid.on_board) & !open;
            let (mut mines, mut unknown) = (u64x8::splat(simd, 0), hidden);
            loop {
                let before = unknown;
                let full = matching(simd, shifts.numbers(mines | unknown), digits) & open;
                mines |= unknown & shifts.with_neighbours(full);
                let satisfied = matching(simd, shifts.numbers(mines), digits) & open;
                unknown &= !(mines | shifts.with_neighbours(satisfied));
                let mut settled = Settled { mines: mines.into(), unknown: unknown.into(), ..Settled::default() };
                if wanted.is_some_and(|cell| !bits::contains(&settled.unknown, cell)) {
                    break settled;
                }
                if unknown.simd_eq(before).all_true() {
                    settled.frontier = (unknown & shifts.with_neighbours(open)).into();
                    settled.numbers = (open & shifts.with_neighbours(unknown)).into();
                    settled.is_any_safe = !(mines | unknown).simd_eq(hidden).all_true();
                    break settled;
                }
            }
        })
    }

    /// As [`super::Position::judge`], in a game that is not over.
    #[inline]
    pub fn judge(&self, cell: Cell, scratch: &mut Scratch, meter: &mut Meter) -> Result<Judgement> {
        if bits::contains(&self.visible.open, cell) {
            return Ok(Judgement::NO_MOVE);
        }
        let settled = self.settle(Some(cell));
        if !bits::contains(&settled.unknown, cell) {
            let is_mine = bits::contains(&settled.mines, cell);
            return Ok(if is_mine { Judgement::MINE } else { Judgement::SAFE });
        }
        let Scratch { knowledge, counter, .. } = scratch;
        knowledge.load_frontier(self, &settled, None)?;
        counter.judge(knowledge, &[cell], settled.is_any_safe, meter)
    }

    /// As [`super::Position::probabilities`].
    pub fn probabilities(
        &self,
        scratch: &mut Scratch,
        meter: &mut Meter,
        mut out: Sink<f64>,
    ) -> Result<()> {
        let (settled, Scratch { knowledge, counter, .. }) = (self.settle(None), scratch);
        knowledge.load_frontier(self, &settled, None)?;
        counter.count(knowledge, meter.allow(WORK_LIMIT))?;
        let inside = counter.interior_risk().unwrap_or(0.0);
        dispatch!(simd::level(), _simd => {
            let words = settled.mines.iter().zip(&settled.unknown);
            for (mut out, (mines, unknown)) in out.reborrow().chunks(WORD).zip(words) {
                out.write_all((0..out.len()).map(|bit| {
                    let certain = if mines >> bit & 1 == 1 { 1.0 } else { 0.0 };
                    if unknown >> bit & 1 == 1 { inside } else { certain }
                }));
            }
        });
        for cell in bits::members(&settled.frontier) {
            out.set(cell.index(), counter.risk(knowledge, knowledge.padded(cell)));
        }
        Ok(())
    }
}

/// The cells where `counts` equals the number whose binary digits are `digits`.
#[inline(always)]
fn matching<S: Simd>(simd: S, counts: Numbers<u64x8<S>>, digits: &[SmallPlane; 4]) -> u64x8<S> {
    let mut different = u64x8::splat(simd, 0);
    for (count, digit) in counts.0.into_iter().zip(digits) {
        different |= count ^ u64x8::from_slice(simd, digit);
    }
    !different
}
