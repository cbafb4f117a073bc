//! Finds the argument for a step that takes more than two numbers, or the mine total. The argument
//! supposes the opposite of the step, and follows that to a contradiction.
//!
//! Undecided cells that touch the same ones of the step's numbers form a *patch*. All that matters
//! about a patch is its *bounds*: the fewest and the most mines that it can hold. A number's *need*
//! is how many mines it has yet to find, and each need narrows the bounds of the patches around it.
//! A *note* records which earlier bounds each new one came from. When a number or the total can no
//! longer be met, tracing the notes back gives just the inferences that led there. If no
//! contradiction comes, the argument splits into two cases on one patch, nested as little as will do.

mod mine_count;

use itertools::Itertools;

use super::Tier;
use super::step::Step;
use crate::Result;
use crate::solver::{Knowledge, PaddedCell};
use crate::work::Meter;
pub use mine_count::MineCount;

/// No argument is sought that cites more numbers than this, or nests its cases more deeply, since
/// nobody would read it to the end.
const MOST_NUMBERS: usize = 64;
const MOST_LEVELS_OF_CASES: usize = 3;

/// The work allowed for finding one argument.
const REFUTING_TICKS: u64 = 1 << 22;

/// Whether a bound is a lower or an upper one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    AtLeast,
    AtMost,
}

impl Side {
    const BOTH: [Self; 2] = [Self::AtLeast, Self::AtMost];

    fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// By how many mines "at least `bound`", or "at most `bound`", misses a count of `wanted`. It is
    /// 0 or less if the bound allows that count.
    fn excess(self, bound: i32, wanted: i32) -> i32 {
        if self == Self::AtLeast { bound - wanted } else { wanted - bound }
    }
}

/// The claim that a patch holds at least, or at most, so many mines.
#[derive(Clone, Copy)]
pub struct Bound {
    pub patch: usize,
    pub side: Side,
    pub mines: i32,
}

/// What one number shows about the patches around it. The bounds are all lower or all upper ones.
pub struct Inference {
    pub number: PaddedCell,
    pub bounds: Vec<Bound>,
    /// Whether the inference depends on a supposition, and so is not plain fact.
    pub is_supposed: bool,
}

/// An argument that the bound `supposed` cannot hold: its `inferences` lead to a `conflict`.
pub struct Branch {
    pub supposed: Bound,
    pub inferences: Vec<Inference>,
    pub conflict: Conflict,
}

/// The contradiction that a supposition leads to.
pub enum Conflict {
    /// The undecided cells around `number` would hold at least, or at most, `mines`, which is more or
    /// fewer than it needs.
    Number { number: PaddedCell, side: Side, mines: i32 },
    /// The board would hold more or fewer mines than its total.
    Total(MineCount),
    /// One of two further suppositions must be true, and each leads to a contradiction.
    Cases(Box<[Branch; 2]>),
}

impl Branch {
    /// About how many sentences it takes to tell this argument.
    pub fn sentences(&self) -> usize {
        let conflict = match &self.conflict {
            Conflict::Number { .. } => 1,
            Conflict::Total(count) => 2 + count.shared.len(),
            Conflict::Cases(cases) => 2 + cases.iter().map(Self::sentences).sum::<usize>(),
        };
        1 + self.inferences.len() + conflict
    }
}

pub struct Refutation {
    /// The cells of each patch. Patch 0 is just the cell that the step settles.
    pub patches: Vec<Vec<PaddedCell>>,
    pub root: Branch,
}

/// The argument that `step` follows from `known`, or `None` if it is too long to find or to tell.
pub fn refute(known: &Knowledge, step: &Step, meter: &mut Meter) -> Result<Option<Refutation>> {
    if step.reason.numbers().len() > MOST_NUMBERS {
        return Ok(None);
    }
    let mut refuter = Refuter::new(known, step);
    let (side, mines) = if step.is_mine { (Side::AtMost, 0) } else { (Side::AtLeast, 1) };
    let unnoted = |mines| Tightest { mines, note: None };
    let sizes = refuter.patches.iter().map(|cells| cells.len() as i32);
    let tightest = sizes.map(|size| [0, size].map(unnoted)).collect_vec();
    let found = meter.attempt(REFUTING_TICKS, |meter| {
        let mut tries = (0..=MOST_LEVELS_OF_CASES).map(|levels| {
            refuter.suppose(Bound { patch: 0, side, mines }, &tightest, levels, meter)
        });
        tries.find_map(Result::transpose).transpose()
    })?;
    Ok(found.flatten().map(|(root, _)| Refutation { patches: refuter.patches, root }))
}

/// One of the numbers that the step cites, with the indices of the patches that it touches.
struct CitedNumber {
    number: PaddedCell,
    need: i32,
    patches: Vec<usize>,
}

/// The tightest lower or upper bound so far on a patch's mines, with the index of the note that says
/// how it was found. The first bounds, 0 and the patch's size, have no note.
#[derive(Clone, Copy)]
struct Tightest {
    mines: i32,
    note: Option<usize>,
}

/// For each patch, its tightest lower and upper bounds, indexed by [`Side`].
type Bounds = [[Tightest; 2]];

/// How a bound was found. It follows from `number` and the earlier notes whose indices are in
/// `sources`. If there is no number, the bound was supposed.
struct Note {
    bound: Bound,
    number: Option<PaddedCell>,
    sources: Vec<usize>,
    is_supposed: bool,
}

struct Refuter {
    patches: Vec<Vec<PaddedCell>>,
    numbers: Vec<CitedNumber>,
    /// The mines left to find, if the step uses the total.
    mines_left: Option<i32>,
    /// How many undecided cells are in no patch.
    elsewhere: i32,
    notes: Vec<Note>,
}

/// Part of an argument, if one was found, with the indices of the earlier notes that it depends on.
type WithSources<T> = Option<(T, Vec<usize>)>;

impl Refuter {
    fn new(known: &Knowledge, step: &Step) -> Self {
        let numbers = step.reason.numbers().iter().copied().sorted().collect_vec();
        let touched = |cell| known.numbers_around(cell).filter(|one| numbers.contains(one));
        let cells = numbers.iter().flat_map(|&number| known.unknown_around(number));
        let mut patches = vec![vec![step.cell]];
        for cell in cells.filter(|&cell| cell != step.cell).sorted().dedup() {
            match patches[1..].iter_mut().find(|patch| touched(patch[0]).eq(touched(cell))) {
                Some(patch) => patch.push(cell),
                None => patches.push(vec![cell]),
            }
        }
        let cited = |&number: &PaddedCell| {
            let patches = patches.iter().positions(|patch| touched(patch[0]).contains(&number));
            CitedNumber { number, need: known.need(number).into(), patches: patches.collect() }
        };
        let numbers = numbers.iter().map(cited).collect();
        let mines_left = (step.reason.tier() == Tier::Total).then(|| known.mines_left() as i32);
        let elsewhere = known.unknown_cells() - patches.iter().map(Vec::len).sum::<usize>();
        Self { patches, numbers, mines_left, elsewhere: elsewhere as i32, notes: Vec::new() }
    }

    /// Looks for an argument that `supposed` cannot hold, with cases nested at most `levels` deep.
    fn suppose(
        &mut self,
        supposed: Bound,
        tightest: &Bounds,
        levels: usize,
        meter: &mut Meter,
    ) -> Result<WithSources<Branch>> {
        let (first, mut tightest) = (self.notes.len(), tightest.to_vec());
        let note = Note { bound: supposed, number: None, sources: Vec::new(), is_supposed: true };
        self.note(note, &mut tightest);
        let conflict = match self.propagate(&mut tightest, meter)? {
            None if levels > 0 => self.split(&tightest, levels - 1, meter)?,
            conflict => conflict,
        };
        // Most of the notes made under this supposition played no part. A backward pass keeps each
        // note that the conflict or a kept note depends on.
        // Consecutive notes from the same number are told as one inference.
        let notes = self.notes.split_off(first);
        let Some((conflict, mut used)) = conflict else { return Ok(None) };
        let mut inferences: Vec<Inference> = Vec::new();
        for (index, note) in notes.into_iter().enumerate().rev() {
            let Note { bound, number, sources, is_supposed } = note;
            let Some(number) = number.filter(|_| used.contains(&(first + index))) else { continue };
            used.extend(sources);
            match inferences.last_mut() {
                Some(next)
                    if (next.number, next.bounds[0].side, next.is_supposed)
                        == (number, bound.side, is_supposed) =>
                {
                    next.bounds.insert(0, bound);
                }
                _ => inferences.push(Inference { number, bounds: vec![bound], is_supposed }),
            }
        }
        inferences.reverse();
        used.retain(|&note| note < first);
        Ok(Some((Branch { supposed, inferences, conflict }, used)))
    }

    fn note(&mut self, note: Note, tightest: &mut Bounds) {
        let Bound { patch, side, mines } = note.bound;
        tightest[patch][side as usize] = Tightest { mines, note: Some(self.notes.len()) };
        self.notes.push(note);
    }

    /// Narrows the bounds until there is a conflict or nothing changes. Each round works from the
    /// bounds of the round before, so that the shortest chain of inferences is the first to arrive.
    fn propagate(
        &mut self,
        tightest: &mut Bounds,
        meter: &mut Meter,
    ) -> Result<WithSources<Conflict>> {
        loop {
            meter.spend(64 * (1 + self.numbers.len()) as u64)?;
            let mut found = Vec::new();
            for (cited, side) in self.numbers.iter().cartesian_product(Side::BOTH) {
                let tightest_of = |patch: usize| tightest[patch][side as usize];
                let sources = |except| {
                    let others = cited.patches.iter().filter(|&&patch| Some(patch) != except);
                    others.filter_map(|&patch| tightest_of(patch).note).collect_vec()
                };
                let mines = cited.patches.iter().map(|&patch| tightest_of(patch).mines).sum();
                if side.excess(mines, cited.need) > 0 {
                    let conflict = Conflict::Number { number: cited.number, side, mines };
                    return Ok(Some((conflict, sources(None))));
                }
                // If the number's other patches hold at least so many mines, this patch holds at
                // most the rest of its need. The same goes with "at least" and "at most" swapped.
                for &patch in &cited.patches {
                    let mines = cited.need - (mines - tightest_of(patch).mines);
                    let bound = Bound { patch, side: side.other(), mines };
                    if is_tighter(bound, tightest) {
                        let (number, sources) = (Some(cited.number), sources(Some(patch)));
                        let is_supposed = sources.iter().any(|&note| self.notes[note].is_supposed);
                        found.push(Note { bound, number, sources, is_supposed });
                    }
                }
            }
            if let Some((count, sources)) = self.conflict_with_total(tightest, meter)? {
                return Ok(Some((Conflict::Total(count), sources)));
            }
            if found.is_empty() {
                return Ok(None);
            }
            // A lower bound above the patch's upper one, or the reverse, is not recorded. The next
            // round finds the same contradiction as a number that cannot be met, which reads better.
            for note in found {
                let Bound { patch, side, mines } = note.bound;
                let opposite = tightest[patch][side.other() as usize].mines;
                if is_tighter(note.bound, tightest) && side.excess(mines, opposite) <= 0 {
                    self.note(note, tightest);
                }
            }
        }
    }

    /// Tries each split of a patch into "more than n mines" and "at most n". Of the splits in which
    /// both cases lead to a conflict, it returns the one that is shortest to tell.
    fn split(
        &mut self,
        tightest: &Bounds,
        levels: usize,
        meter: &mut Meter,
    ) -> Result<WithSources<Conflict>> {
        let mut best: WithSources<[Branch; 2]> = None;
        let length = |cases: &[Branch; 2]| cases[0].sentences() + cases[1].sentences();
        for (patch, [least, most]) in tightest.iter().enumerate() {
            for mines in least.mines..most.mines {
                let more = Bound { patch, side: Side::AtLeast, mines: mines + 1 };
                let fewer = Bound { patch, side: Side::AtMost, mines };
                if let Some((first, mut used)) = self.suppose(more, tightest, levels, meter)?
                    && let Some((second, also)) = self.suppose(fewer, tightest, levels, meter)?
                {
                    let cases = [first, second];
                    if best.as_ref().is_none_or(|(best, _)| length(&cases) < length(best)) {
                        used.extend(also);
                        best = Some((cases, used));
                    }
                }
            }
        }
        Ok(best.map(|(cases, used)| (Conflict::Cases(Box::new(cases)), used)))
    }
}

fn is_tighter(Bound { patch, side, mines }: Bound, tightest: &Bounds) -> bool {
    side.excess(mines, tightest[patch][side as usize].mines) > 0
}
