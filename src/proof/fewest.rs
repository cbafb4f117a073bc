//! The fewest open numbers that prove some cell safe, without the mine total.
//!
//! Some numbers prove a cell safe if every layout with a mine there breaks one of them. So each such
//! layout gives a *demand*: a proof must use one of the numbers that the layout breaks. The search
//! chooses numbers to meet the demands known so far, and then looks for a layout that fits them. If
//! there is none, they are a proof. If there is one, it gives a new demand. Every cell is tried with
//! one number, then with two, and so on, so the first proof found is a smallest.

use itertools::Itertools;

use crate::game::{Cell, Seed};
use crate::solver::{Knowledge, LayoutCounter, PaddedCell, Position};
use crate::work::{Meter, WORK_LIMIT};
use crate::{Result, memory};

/// The largest proof that is looked for. It also bounds the depth of the recursion.
pub const MOST_NUMBERS: usize = 64;

/// How many more numbers a layout is made to fit, so that it breaks few and its demand is narrow.
const EXTRA_NUMBERS: usize = 12;

type Demand = Vec<PaddedCell>;

/// A smallest set of numbers that proves a cell safe, in row order, or nothing if the numbers prove
/// no cell safe. It is `None` if every proof takes more than `most`.
pub fn fewest_numbers(
    position: &Position,
    most: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Cell>>> {
    let mut counter = LayoutCounter::default();
    let mut solved = position.sweep(&mut counter, meter)?;
    counter.settle_swept(&mut solved);
    let mut goals = memory::collect(solved.safe().iter().map(|&cell| (cell, Vec::new())))?;
    if goals.is_empty() {
        return Ok(Some(Vec::new()));
    }
    // Most proofs take one number or two, and those are found without a layout.
    let bare = Knowledge::new(position)?;
    let singles = bare.numbers().filter_map(|number| bare.single_deduction(number));
    let pairs = bare.numbers().filter(|_| most > 1).flat_map(|number| bare.pair_deductions(number));
    if let Some(found) = singles.chain(pairs).find(|found| found.safe(&bare).next().is_some()) {
        let numbers = found.partner.into_iter().chain([found.number]).sorted();
        return Ok(Some(numbers.map(|number| bare.unpadded(number)).collect()));
    }
    let mut search = ProofSearch::new(position, meter)?;
    meter.allow(WORK_LIMIT);
    for size in 1..=most.min(MOST_NUMBERS) {
        for (cell, demands) in &mut goals {
            if search.complete(*cell, demands, size, meter)? {
                let numbers = search.chosen.iter().sorted();
                return Ok(Some(numbers.map(|&number| solved.unpadded(number)).collect()));
            }
        }
    }
    Ok(None)
}

struct ProofSearch {
    /// The numbers, with nothing deduced from them.
    bare: Knowledge,
    /// A layout by padded cell. It fits every number, but for the changes in `flipped`.
    is_mine: Vec<bool>,
    flipped: Vec<PaddedCell>,
    /// By padded cell, how many more mines the layout has around a number than the number shows.
    surplus: Vec<i8>,
    /// The cells that the search for a layout may not flip any more.
    is_fixed: Vec<bool>,
    /// The numbers of the proof so far.
    chosen: Vec<PaddedCell>,
    /// The numbers that have been tried in place of a chosen one, and led to no proof.
    excluded: Vec<PaddedCell>,
}

impl ProofSearch {
    fn new(position: &Position, meter: &mut Meter) -> Result<Self> {
        let bare = Knowledge::new(position)?;
        let mut layout = memory::zeroed::<u8>(position.shape().cells())?;
        position.sample(Seed::default(), meter, &mut layout)?;
        let padded_cells = bare.cells().last().map_or(0, |last| last as usize + 1);
        let mut is_mine = memory::zeroed(padded_cells)?;
        for (cell, _) in bare.cells().zip(layout).filter(|&(_, mine)| mine == 1) {
            is_mine[cell as usize] = true;
        }
        let (surplus, is_fixed) = (memory::zeroed(padded_cells)?, memory::zeroed(padded_cells)?);
        let [flipped, chosen, excluded] = Default::default();
        Ok(Self { bare, is_mine, flipped, surplus, is_fixed, chosen, excluded })
    }

    /// Whether up to `room` more numbers make the chosen ones a proof that `cell` is safe. If so,
    /// they stay chosen.
    fn complete(
        &mut self,
        cell: PaddedCell,
        demands: &mut Vec<Demand>,
        room: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        meter.spend(16 * demands.len() as u64)?;
        // Each unmet demand is cut down to the numbers that may still be chosen, narrowest first.
        let is_unmet = |demand: &&Demand| !demand.iter().any(|one| self.chosen.contains(one));
        let choices = |demand: &Demand| {
            demand.iter().copied().filter(|one| !self.excluded.contains(one)).collect_vec()
        };
        let unmet = demands.iter().filter(is_unmet).map(choices).sorted_by_key(Vec::len);
        let unmet = unmet.as_slice();
        let Some(narrowest) = unmet.first() else {
            let Some(demand) = self.new_demand(cell, meter)? else { return Ok(true) };
            memory::push(demands, demand)?;
            return self.complete(cell, demands, room, meter);
        };
        if count_disjoint(unmet) > room {
            return Ok(false);
        }
        let excluded_before = self.excluded.len();
        for &number in narrowest {
            self.chosen.push(number);
            if self.complete(cell, demands, room - 1, meter)? {
                return Ok(true);
            }
            self.excluded.extend(self.chosen.pop());
        }
        self.excluded.truncate(excluded_before);
        Ok(false)
    }

    /// A demand that the chosen numbers do not meet, or `None` if they prove `cell` safe.
    fn new_demand(&mut self, cell: PaddedCell, meter: &mut Meter) -> Result<Option<Demand>> {
        let (mut fitted, mut tried) = (self.chosen.clone(), Vec::new());
        let Some(mut broken) = self.flip_any(&[cell], &fitted, meter)? else { return Ok(None) };
        while let Some(&number) = broken.iter().find(|number| !tried.contains(*number))
            && tried.len() < EXTRA_NUMBERS
        {
            tried.push(number);
            fitted.push(number);
            match self.flip_any(&[cell], &fitted, meter)? {
                Some(others) => broken = others,
                None => fitted.truncate(fitted.len() - 1),
            }
        }
        Ok(Some(broken))
    }

    /// Looks for a layout that fits `numbers` and has one of `cells` flipped, and gives the other
    /// numbers that it breaks. The layout is then put back as it was.
    fn flip_any(
        &mut self,
        cells: &[PaddedCell],
        numbers: &[PaddedCell],
        meter: &mut Meter,
    ) -> Result<Option<Demand>> {
        let mut broken = None;
        for &cell in cells {
            // The cell stays fixed afterwards, since every layout that flips it has then been tried.
            self.is_fixed[cell as usize] = true;
            self.flip(cell);
            self.flipped.push(cell);
            broken = self.mend(numbers, meter)?;
            self.flipped.pop();
            self.flip(cell);
            if broken.is_some() {
                break;
            }
        }
        cells.iter().for_each(|&cell| self.is_fixed[cell as usize] = false);
        Ok(broken)
    }

    /// As [`Self::flip_any`], flipping whatever it takes. The number with the least choice is first.
    fn mend(&mut self, numbers: &[PaddedCell], meter: &mut Meter) -> Result<Option<Demand>> {
        meter.spend(8 * numbers.len() as u64)?;
        let is_broken = |&number: &PaddedCell| self.surplus(number) != 0;
        let choice = |&number: &_| self.remedies(number).count() as i8 - self.surplus(number).abs();
        match numbers.iter().copied().filter(is_broken).min_by_key(choice) {
            Some(number) if choice(&number) < 0 => Ok(None),
            Some(number) => self.flip_any(&self.remedies(number).collect_vec(), numbers, meter),
            None => {
                let near = self.flipped.iter().flat_map(|&cell| self.bare.numbers_around(cell));
                Ok(Some(near.filter(is_broken).sorted().dedup().collect()))
            }
        }
    }

    fn flip(&mut self, cell: PaddedCell) {
        self.is_mine[cell as usize] ^= true;
        let change = if self.is_mine[cell as usize] { 1 } else { -1 };
        for number in self.bare.numbers_around(cell) {
            self.surplus[number as usize] += change;
        }
    }

    fn surplus(&self, number: PaddedCell) -> i8 {
        self.surplus[number as usize]
    }

    /// The cells that may be flipped to bring a broken number nearer to what it shows.
    fn remedies(&self, number: PaddedCell) -> impl Iterator<Item = PaddedCell> {
        let has_too_many = self.surplus(number) > 0;
        self.bare.unknown_around(number).filter(move |&cell| {
            !self.is_fixed[cell as usize] && self.is_mine[cell as usize] == has_too_many
        })
    }
}

/// Counts some demands that share no number. A proof needs a number for each of them.
fn count_disjoint(demands: &[Demand]) -> usize {
    let (mut taken, mut count) = (Vec::new(), 0);
    for demand in demands {
        if !demand.iter().any(|number| taken.contains(number)) {
            taken.extend_from_slice(demand);
            count += 1;
        }
    }
    count
}
