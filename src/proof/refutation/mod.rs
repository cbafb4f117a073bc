//! The argument behind a hard step: suppose the opposite, and follow it until something breaks.
//!
//! Cells that touch the same cited numbers form a patch, and all that matters of a patch is how few
//! and how many mines it can hold. Each number in turn narrows these bounds, and each new bound
//! notes the bounds that it came from. When a number or the total can no longer be met, tracing
//! those notes back gives just the inferences that led there. If nothing breaks, the argument
//! splits into two cases on one patch, with as few levels of cases as will do.

mod tally;

use itertools::Itertools;

use super::Tier;
use super::step::Step;
use crate::Result;
use crate::solver::{Knowledge, PaddedCell};
use crate::work::Meter;
pub use tally::Tally;

/// Beyond these, nobody would read the argument to its end.
const MOST_NUMBERS: usize = 64;
const MOST_LEVELS_OF_CASES: usize = 3;

/// The work for finding one argument.
const ARGUING_STEPS: u64 = 1 << 22;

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

    /// How far a count with this kind of bound is forced past what is `wanted`.
    fn excess(self, bound: i32, wanted: i32) -> i32 {
        if self == Self::AtLeast { bound - wanted } else { wanted - bound }
    }
}

/// That a patch holds at least or at most so many mines.
#[derive(Clone, Copy)]
pub struct Bound {
    pub patch: usize,
    pub side: Side,
    pub mines: i32,
}

/// Bounds, all on the same side, that one number forces.
pub struct Inference {
    pub number: PaddedCell,
    pub bounds: Vec<Bound>,
    /// Whether it rests on a supposition, or is plain fact.
    pub is_supposed: bool,
}

/// Why a supposition cannot hold.
pub struct Branch {
    pub supposed: Bound,
    pub inferences: Vec<Inference>,
    pub ending: Ending,
}

pub enum Ending {
    /// The undecided cells of a number would hold at least or at most these mines: not its need.
    Number {
        number: PaddedCell,
        side: Side,
        mines: i32,
    },
    Total(Tally),
    Cases(Box<[Branch; 2]>),
}

impl Branch {
    fn sentences(&self) -> usize {
        let ending = match &self.ending {
            Ending::Number { .. } => 1,
            Ending::Total(tally) => 2 + tally.shared.len(),
            Ending::Cases(cases) => 2 + cases.iter().map(Self::sentences).sum::<usize>(),
        };
        1 + self.inferences.len() + ending
    }
}

pub struct Refutation {
    /// The cells of each patch. The first is the step's own cell alone.
    pub patches: Vec<Vec<PaddedCell>>,
    pub root: Branch,
}

impl Refutation {
    pub fn sentences(&self) -> usize {
        self.root.sentences()
    }
}

/// The argument for a step that follows from `known`, unless it is too long to tell.
pub fn refute(known: &Knowledge, step: &Step, meter: &mut Meter) -> Result<Option<Refutation>> {
    if step.reason.numbers().len() > MOST_NUMBERS {
        return Ok(None);
    }
    let mut arguer = Arguer::new(known, step);
    let (side, mines) = if step.is_mine { (Side::AtMost, 0) } else { (Side::AtLeast, 1) };
    let unbounded =
        |cells: &Vec<_>| [0, cells.len() as i32].map(|mines| Limit { mines, note: None });
    let limits = arguer.patches.iter().map(unbounded).collect_vec();
    let found = meter.attempt(ARGUING_STEPS, |meter| {
        let mut tries = (0..=MOST_LEVELS_OF_CASES)
            .map(|levels| arguer.suppose(Bound { patch: 0, side, mines }, &limits, levels, meter));
        tries.find_map(Result::transpose).transpose()
    })?;
    Ok(found.flatten().map(|(root, _)| Refutation { patches: arguer.patches, root }))
}

struct Clue {
    number: PaddedCell,
    need: i32,
    patches: Vec<usize>,
}

/// The bound on one side of a patch, with the index of its note unless it is plain from the start.
#[derive(Clone, Copy)]
struct Limit {
    mines: i32,
    note: Option<usize>,
}

/// For each patch, by [`Side`].
type Limits = [[Limit; 2]];

struct Note {
    bound: Bound,
    /// None for a supposition.
    number: Option<PaddedCell>,
    sources: Vec<usize>,
    is_supposed: bool,
}

/// The mines left to find, and the undecided cells that are in no patch.
#[derive(Clone, Copy)]
struct Total {
    mines: i32,
    elsewhere: i32,
}

struct Arguer {
    patches: Vec<Vec<PaddedCell>>,
    clues: Vec<Clue>,
    total: Option<Total>,
    notes: Vec<Note>,
}

/// Part of an argument, with the notes from before it that it rests on.
type Resting<T> = Option<(T, Vec<usize>)>;

impl Arguer {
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
        let clue = |&number: &PaddedCell| Clue {
            number,
            need: known.need(number).into(),
            patches: patches
                .iter()
                .positions(|patch| touched(patch[0]).contains(&number))
                .collect(),
        };
        let total = (step.reason.tier() == Tier::Total).then(|| Total {
            mines: known.mines_left() as i32,
            elsewhere: (known.unknown_cells() - patches.iter().map(Vec::len).sum::<usize>()) as i32,
        });
        Self { clues: numbers.iter().map(clue).collect(), patches, total, notes: Vec::new() }
    }

    /// Shows that `supposed` cannot hold, in at most so many `levels` of cases.
    fn suppose(
        &mut self,
        supposed: Bound,
        limits: &Limits,
        levels: usize,
        meter: &mut Meter,
    ) -> Result<Resting<Branch>> {
        let (first, mut limits) = (self.notes.len(), limits.to_vec());
        let note = Note { bound: supposed, number: None, sources: Vec::new(), is_supposed: true };
        self.note(note, &mut limits);
        let ending = match self.follow(&mut limits, meter)? {
            None if levels > 0 => self.split(&limits, levels - 1, meter)?,
            ending => ending,
        };
        // Backwards through this branch's notes, keeping those that something kept rests on.
        let notes = self.notes.split_off(first);
        let Some((ending, mut used)) = ending else { return Ok(None) };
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
        Ok(Some((Branch { supposed, inferences, ending }, used)))
    }

    fn note(&mut self, note: Note, limits: &mut Limits) {
        let Bound { patch, side, mines } = note.bound;
        limits[patch][side as usize] = Limit { mines, note: Some(self.notes.len()) };
        self.notes.push(note);
    }

    /// Narrows the bounds until something breaks, or no more can be. Each round works from the
    /// bounds of the round before, so that the shortest chain is the first to arrive.
    fn follow(&mut self, limits: &mut Limits, meter: &mut Meter) -> Result<Resting<Ending>> {
        loop {
            meter.spend(64 * (1 + self.clues.len()) as u64)?;
            let mut found = Vec::new();
            for (clue, side) in self.clues.iter().cartesian_product(Side::BOTH) {
                let limit = |patch: usize| limits[patch][side as usize];
                let sources = |except| {
                    let others = clue.patches.iter().filter(|&&patch| Some(patch) != except);
                    others.filter_map(|&patch| limit(patch).note).collect_vec()
                };
                let mines = clue.patches.iter().map(|&patch| limit(patch).mines).sum();
                if side.excess(mines, clue.need) > 0 {
                    let ending = Ending::Number { number: clue.number, side, mines };
                    return Ok(Some((ending, sources(None))));
                }
                // What its other patches hold at least leaves this one at most the rest, and the
                // other way about.
                for &patch in &clue.patches {
                    let mines = clue.need - (mines - limit(patch).mines);
                    let bound = Bound { patch, side: side.other(), mines };
                    if is_news(bound, limits) {
                        let (number, sources) = (Some(clue.number), sources(Some(patch)));
                        let is_supposed = sources.iter().any(|&note| self.notes[note].is_supposed);
                        found.push(Note { bound, number, sources, is_supposed });
                    }
                }
            }
            if let Some((tally, sources)) = self.miscount(limits, meter)? {
                return Ok(Some((Ending::Total(tally), sources)));
            }
            if found.is_empty() {
                return Ok(None);
            }
            // A bound that crosses its opposite is held back: its number breaks in the next round.
            for note in found {
                let Bound { patch, side, mines } = note.bound;
                let opposite = limits[patch][side.other() as usize].mines;
                if is_news(note.bound, limits) && side.excess(mines, opposite) <= 0 {
                    self.note(note, limits);
                }
            }
        }
    }

    /// The shortest pair of cases, on any patch, that both break.
    fn split(
        &mut self,
        limits: &Limits,
        levels: usize,
        meter: &mut Meter,
    ) -> Result<Resting<Ending>> {
        let mut best: Resting<[Branch; 2]> = None;
        let length = |cases: &[Branch; 2]| cases[0].sentences() + cases[1].sentences();
        for (patch, [least, most]) in limits.iter().enumerate() {
            for mines in least.mines..most.mines {
                let more = Bound { patch, side: Side::AtLeast, mines: mines + 1 };
                let fewer = Bound { patch, side: Side::AtMost, mines };
                if let Some((first, mut used)) = self.suppose(more, limits, levels, meter)?
                    && let Some((second, also)) = self.suppose(fewer, limits, levels, meter)?
                {
                    let cases = [first, second];
                    if best.as_ref().is_none_or(|(best, _)| length(&cases) < length(best)) {
                        used.extend(also);
                        best = Some((cases, used));
                    }
                }
            }
        }
        Ok(best.map(|(cases, used)| (Ending::Cases(Box::new(cases)), used)))
    }
}

fn is_news(Bound { patch, side, mines }: Bound, limits: &Limits) -> bool {
    side.excess(mines, limits[patch][side as usize].mines) > 0
}
