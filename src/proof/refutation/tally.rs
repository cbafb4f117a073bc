//! Counting the mines, to show that the total cannot be met.
//!
//! Take some of the numbers and add up what they need. A patch that two of them share has been
//! counted twice, and a patch that none touches not at all. Putting that right by the patches'
//! bounds gives a bound on all the mines. The art is in which numbers to take.

use itertools::Itertools;

use super::{Arguer, Bound, Limits, Resting, Side, Total};
use crate::Result;
use crate::solver::PaddedCell;
use crate::work::Meter;

/// That the undecided cells would hold at least, or at most, `mines`: not as many as are left.
pub struct Tally {
    pub side: Side,
    pub mines: i32,
    pub numbers: Vec<PaddedCell>,
    /// The bounds, from the other side, on the patches that the numbers count more than once.
    pub shared: Vec<Bound>,
    /// How much is taken off for those.
    pub counted_again: i32,
    /// The bounds on the patches that the numbers do not touch, where not 0.
    pub outside: Vec<Bound>,
    /// The cells in no patch, where they count.
    pub elsewhere: i32,
    /// Whether one of the numbers touches the step's own cell.
    pub is_own_cell_counted: bool,
    /// Whether an inference has narrowed any other patch outside.
    pub is_outside_limited: bool,
}

/// Some of the clues, a bit for each.
type Choice = u64;

impl Arguer {
    pub(super) fn miscount(&self, limits: &Limits, meter: &mut Meter) -> Result<Resting<Tally>> {
        let Some(total) = self.total else { return Ok(None) };
        let mut touched: Vec<Choice> = vec![0; limits.len()];
        for (index, clue) in self.clues.iter().enumerate() {
            clue.patches.iter().for_each(|&patch| touched[patch] |= 1 << index);
        }
        let all = touched.iter().fold(0, |all, clues| all | clues);
        for (side, start) in Side::BOTH.into_iter().cartesian_product([all, 0]) {
            let count = MineCount { arguer: self, limits, touched: &touched, total, side };
            let choice = count.climb(start, meter)?;
            if side.excess(count.mines(choice), total.mines) > 0 {
                return Ok(Some(count.tally(choice)));
            }
        }
        Ok(None)
    }
}

struct MineCount<'a> {
    arguer: &'a Arguer,
    limits: &'a Limits,
    /// For each patch, the clues that touch it.
    touched: &'a [Choice],
    total: Total,
    side: Side,
}

impl MineCount<'_> {
    /// For each patch that is not counted just once: its bound, and how often that must be added.
    fn corrections(&self, choice: Choice) -> impl Iterator<Item = (Bound, i32)> {
        self.touched.iter().enumerate().filter_map(move |(patch, clues)| {
            let times = 1 - (clues & choice).count_ones() as i32;
            let side = if times > 0 { self.side } else { self.side.other() };
            let mines = self.limits[patch][side as usize].mines;
            (times != 0).then_some((Bound { patch, side, mines }, times))
        })
    }

    fn chosen(&self, choice: Choice) -> impl Iterator<Item = &super::Clue> {
        crate::game::bits::ones(choice).map(|index| &self.arguer.clues[index])
    }

    fn elsewhere(&self) -> i32 {
        if self.side == Side::AtMost { self.total.elsewhere } else { 0 }
    }

    fn mines(&self, choice: Choice) -> i32 {
        self.chosen(choice).map(|clue| clue.need).sum::<i32>()
            + self.corrections(choice).map(|(bound, times)| times * bound.mines).sum::<i32>()
            + self.elsewhere()
    }

    /// Takes or leaves one or two numbers at a time while that tightens the bound, or once it
    /// breaks the total, while that leaves fewer patches to speak of.
    fn climb(&self, mut choice: Choice, meter: &mut Meter) -> Result<Choice> {
        let merit = |choice: Choice| {
            let excess = self.side.excess(self.mines(choice), self.total.mines);
            let told = self.corrections(choice).filter(|(bound, _)| {
                self.limits[bound.patch][bound.side as usize].note.is_some()
                    || bound.side != self.side
            });
            (excess.min(1), -(2 * told.count() as i32 + choice.count_ones() as i32))
        };
        let clues = self.arguer.clues.len();
        loop {
            meter.spend((clues * clues * self.touched.len()) as u64)?;
            let changes = (0..clues).flat_map(|a| (0..=a).map(move |b| 1 << a | 1 << b));
            match changes.map(|change| choice ^ change).max_by_key(|&next| merit(next)) {
                Some(next) if merit(next) > merit(choice) => choice = next,
                _ => return Ok(choice),
            }
        }
    }

    fn tally(&self, choice: Choice) -> (Tally, Vec<usize>) {
        let (outside, shared): (Vec<_>, Vec<_>) =
            self.corrections(choice).partition(|&(_, times)| times > 0);
        let note = |&(bound, _): &(Bound, i32)| self.limits[bound.patch][bound.side as usize].note;
        let tally = Tally {
            is_own_cell_counted: self.touched[0] & choice != 0,
            is_outside_limited: outside.iter().any(|it| it.0.patch != 0 && note(it).is_some()),
            side: self.side,
            mines: self.mines(choice),
            numbers: self.chosen(choice).map(|clue| clue.number).collect(),
            counted_again: shared.iter().map(|(bound, times)| -times * bound.mines).sum(),
            shared: shared.into_iter().map(|(bound, _)| bound).collect(),
            outside: outside
                .into_iter()
                .map(|(bound, _)| bound)
                .filter(|it| it.mines > 0)
                .collect(),
            elsewhere: self.elsewhere(),
        };
        (tally, self.corrections(choice).filter_map(|it| note(&it)).collect())
    }
}
