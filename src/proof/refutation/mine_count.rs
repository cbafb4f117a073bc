//! Shows that a supposition leaves the board with too many or too few mines for its total.
//!
//! The count takes some of the step's numbers and adds up the mines that they still need. A patch (a
//! group of cells that touch the same numbers) is counted twice if two of those numbers share it, and
//! not at all if none touches it. Correcting the sum by each such patch's bounds gives a bound on all
//! the mines that are left. A local search chooses which numbers to take.

use itertools::Itertools;

use super::{Bound, Bounds, Refuter, Side, WithSources};
use crate::Result;
use crate::solver::PaddedCell;
use crate::work::Meter;

/// A count which shows that the undecided cells hold at least, or at most, `mines`. That is more, or
/// fewer, than the mines that are left to find.
pub struct MineCount {
    pub side: Side,
    pub mines: i32,
    /// The numbers whose needs are added up.
    pub numbers: Vec<PaddedCell>,
    /// The bounds on the patches that several of `numbers` touch. Their mines are subtracted, so a
    /// lower count takes their upper bounds, and the reverse.
    pub shared: Vec<Bound>,
    /// How many mines are taken off the sum for the `shared` patches.
    pub counted_again: i32,
    /// The bounds, other than 0, that are added for the patches that none of `numbers` touches.
    pub outside: Vec<Bound>,
    /// The mines that are added for the undecided cells in no patch: one each in an upper count, and
    /// none in a lower one.
    pub elsewhere: i32,
    /// Whether one of `numbers` touches the cell that the step settles.
    pub is_own_cell_counted: bool,
    /// Whether the count rests on an inference about a patch that none of `numbers` touches, other
    /// than the cell that the step settles.
    pub is_outside_limited: bool,
}

/// A set of the numbers that the step cites. Bit `i` stands for `Refuter::numbers[i]`.
type NumberSet = u64;

impl Refuter {
    /// Looks for a count by which the `tightest` bounds miss the mine total, if the step may use that.
    pub(super) fn conflict_with_total(
        &self,
        tightest: &Bounds,
        meter: &mut Meter,
    ) -> Result<WithSources<MineCount>> {
        let Some(mines_left) = self.mines_left else { return Ok(None) };
        let mut touched: Vec<NumberSet> = vec![0; tightest.len()];
        for (index, cited) in self.numbers.iter().enumerate() {
            cited.patches.iter().for_each(|&patch| touched[patch] |= 1 << index);
        }
        let all = touched.iter().fold(0, |all, numbers| all | numbers);
        for (side, start) in Side::BOTH.into_iter().cartesian_product([all, 0]) {
            let count = Counting { refuter: self, tightest, touched: &touched, mines_left, side };
            let choice = count.improve(start, meter)?;
            if side.excess(count.mines(choice), mines_left) > 0 {
                return Ok(Some(count.mine_count(choice)));
            }
        }
        Ok(None)
    }
}

/// The search for the numbers that give the best lower, or upper, count of the mines left.
struct Counting<'a> {
    refuter: &'a Refuter,
    tightest: &'a Bounds,
    /// For each patch, the numbers that touch it.
    touched: &'a [NumberSet],
    mines_left: i32,
    side: Side,
}

impl Counting<'_> {
    /// For each patch that the numbers in `choice` do not touch exactly once, the bound that corrects
    /// their sum, and how many times to add that bound. The factor is negative for a shared patch.
    fn corrections(&self, choice: NumberSet) -> impl Iterator<Item = (Bound, i32)> {
        self.touched.iter().enumerate().filter_map(move |(patch, numbers)| {
            let times = 1 - (numbers & choice).count_ones() as i32;
            let side = if times > 0 { self.side } else { self.side.other() };
            let mines = self.tightest[patch][side as usize].mines;
            (times != 0).then_some((Bound { patch, side, mines }, times))
        })
    }

    fn chosen(&self, choice: NumberSet) -> impl Iterator<Item = &super::CitedNumber> {
        crate::game::bits::ones(choice).map(|index| &self.refuter.numbers[index])
    }

    fn elsewhere(&self) -> i32 {
        if self.side == Side::AtMost { self.refuter.elsewhere } else { 0 }
    }

    fn mines(&self, choice: NumberSet) -> i32 {
        self.chosen(choice).map(|cited| cited.need).sum::<i32>()
            + self.corrections(choice).map(|(bound, times)| times * bound.mines).sum::<i32>()
            + self.elsewhere()
    }

    /// Improves `choice` by adding or removing one or two numbers at a time, while that tightens the
    /// count. Once the count misses the total, a change must instead make it shorter to tell.
    fn improve(&self, mut choice: NumberSet, meter: &mut Meter) -> Result<NumberSet> {
        let merit = |choice: NumberSet| {
            let excess = self.side.excess(self.mines(choice), self.mines_left);
            let told = self.corrections(choice).filter(|(bound, _)| {
                self.tightest[bound.patch][bound.side as usize].note.is_some()
                    || bound.side != self.side
            });
            (excess.min(1), -(2 * told.count() as i32 + choice.count_ones() as i32))
        };
        let numbers = self.refuter.numbers.len();
        loop {
            meter.spend((numbers * numbers * self.touched.len()) as u64)?;
            let changes = (0..numbers).flat_map(|a| (0..=a).map(move |b| 1 << a | 1 << b));
            match changes.map(|change| choice ^ change).max_by_key(|&next| merit(next)) {
                Some(next) if merit(next) > merit(choice) => choice = next,
                _ => return Ok(choice),
            }
        }
    }

    /// The count that `choice` gives, with the indices of the notes that it depends on.
    fn mine_count(&self, choice: NumberSet) -> (MineCount, Vec<usize>) {
        let (outside, shared): (Vec<_>, Vec<_>) =
            self.corrections(choice).partition(|&(_, times)| times > 0);
        let note =
            |&(bound, _): &(Bound, i32)| self.tightest[bound.patch][bound.side as usize].note;
        let mine_count = MineCount {
            is_own_cell_counted: self.touched[0] & choice != 0,
            is_outside_limited: outside.iter().any(|it| it.0.patch != 0 && note(it).is_some()),
            side: self.side,
            mines: self.mines(choice),
            numbers: self.chosen(choice).map(|cited| cited.number).collect(),
            counted_again: shared.iter().map(|(bound, times)| -times * bound.mines).sum(),
            shared: shared.into_iter().map(|(bound, _)| bound).collect(),
            outside: outside.iter().map(|it| it.0).filter(|bound| bound.mines > 0).collect(),
            elsewhere: self.elsewhere(),
        };
        (mine_count, self.corrections(choice).filter_map(|it| note(&it)).collect())
    }
}
