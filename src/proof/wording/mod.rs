//! Puts steps into sentences for a beginner. The text of a step names the step's own cell last.

mod refutation;

use itertools::Itertools;

use super::Pattern;
use super::refutation::refute;
use super::step::{Reason, Step};
use crate::Result;
use crate::game::bits;
use crate::solver::{Knowledge, Mark, PaddedCell, Position};
use crate::words::{counted, listed};
use crate::work::Meter;

/// A sentence lists at most this many numbers. The step's `because` still has them all.
const MOST_LISTED: usize = 12;

pub struct Wording<'a> {
    pub position: &'a Position,
    /// What is known before the step.
    pub known: &'a Knowledge,
    /// The plane of the player's flags, or empty if there are none.
    pub flags: &'a [u64],
}

fn is_or_are(count: usize) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

fn capitalised(mut text: String) -> String {
    text[..1].make_ascii_uppercase();
    text
}

fn verdict(is_mine: bool) -> &'static str {
    if is_mine { "a mine" } else { "safe" }
}

impl Wording<'_> {
    pub fn step(&self, step: &Step, meter: &mut Meter) -> Result<String> {
        let lead_in = match &step.reason {
            &Reason::Single([number]) => format!("{}, so", self.single(number, step.is_mine)),
            &Reason::Pair(numbers) => format!("{}, so", self.pair(numbers, step)),
            Reason::Group(_) => self.argument(step, meter)?,
            Reason::Total(numbers) => match (self.known.mines_left(), &numbers[..]) {
                (0, _) => format!("{}, so", self.total()),
                (left, []) => {
                    let (cells, are) = (counted(left, "cell"), is_or_are(left));
                    format!("{}. Only {cells} {are} undecided, so", self.total())
                }
                _ => format!("{}. {}", self.total(), self.argument(step, meter)?),
            },
        };
        Ok(format!("{lead_in} {} is {}.", self.place(step.cell), verdict(step.is_mine)))
    }

    fn place(&self, cell: PaddedCell) -> String {
        format!("{:?}", self.known.row_col(cell))
    }

    fn places(&self, cells: impl IntoIterator<Item = PaddedCell>) -> String {
        listed(cells.into_iter().sorted().map(|cell| self.place(cell)))
    }

    fn shown(&self, number: PaddedCell) -> u8 {
        self.position.counts()[self.known.unpadded(number).index()]
    }

    /// Such as "the 2 at (3, 4)".
    fn name(&self, number: PaddedCell) -> String {
        format!("the {} at {}", self.shown(number), self.place(number))
    }

    fn names(&self, numbers: &[PaddedCell]) -> String {
        if numbers.len() > MOST_LISTED {
            return format!("{} and {} other numbers", self.name(numbers[0]), numbers.len() - 1);
        }
        listed(numbers.iter().sorted().map(|&number| self.name(number)))
    }

    fn around(&self, number: PaddedCell, mark: Mark) -> Vec<PaddedCell> {
        self.known.neighbours(number).filter(|&cell| self.known.mark(cell) == mark).collect()
    }

    /// "flagged" if all these known mines are, and otherwise "known".
    fn how_known(&self, mut mines: impl Iterator<Item = PaddedCell>) -> &'static str {
        let is_flagged = |cell| bits::contains(self.flags, self.known.unpadded(cell));
        if !self.flags.is_empty() && mines.all(is_flagged) { "flagged" } else { "known" }
    }

    /// Such as "2 known mines", if a number touches any.
    fn known_mines(&self, number: PaddedCell) -> Option<String> {
        let mines = self.around(number, Mark::Mine);
        let noun = format!("{} mine", self.how_known(mines.iter().copied()));
        (!mines.is_empty()).then(|| counted(mines.len(), &noun))
    }

    /// Such as "needs 2 mines", or with known mines, "needs 1 more mine".
    fn needs(&self, number: PaddedCell) -> String {
        let noun = if self.known_mines(number).is_some() { "more mine" } else { "mine" };
        format!("needs {}", counted(self.known.need(number), noun))
    }

    fn single(&self, number: PaddedCell, is_mine: bool) -> String {
        let name = capitalised(self.name(number));
        if is_mine {
            let hidden = counted(self.shown(number), "hidden cell");
            let safe = self.around(number, Mark::Safe);
            return match safe.len() {
                0 => format!("{name} touches only {hidden}"),
                count => format!(
                    "Apart from {}, which {} safe, {} touches only {hidden}",
                    self.places(safe),
                    is_or_are(count),
                    self.name(number)
                ),
            };
        }
        match self.known_mines(number) {
            Some(mines) => {
                let places = self.places(self.around(number, Mark::Mine));
                format!("{name} already touches {mines}, at {places}")
            }
            None => format!("{name} touches no mines"),
        }
    }

    fn pair(&self, [a, b]: [PaddedCell; 2], step: &Step) -> String {
        let touches = |number, cell| self.known.unknown_around(number).contains(&cell);
        // The cells that only `needy` touches are mines. Those that only `other` touches are safe.
        let (needy, other) = if touches(a, step.cell) == step.is_mine { (a, b) } else { (b, a) };
        let (shared, own): (Vec<_>, Vec<_>) =
            self.known.unknown_around(needy).partition(|&cell| touches(other, cell));
        let mut sentences = Vec::new();
        for number in [a.min(b), a.max(b)] {
            if let Some(mines) = self.known_mines(number) {
                let (name, need) = (capitalised(self.name(number)), self.known.need(number));
                sentences.push(format!("{name} touches {mines}, so it counts as a {need}"));
            }
        }
        if let Some(pattern) = step.pattern(self.known) {
            let at_face_value = Pattern::of(self.known, [a, b], |number| self.shown(number) as i8);
            sentences.push(match at_face_value == Some(pattern) || !sentences.is_empty() {
                true => format!("This is the {pattern} pattern"),
                false => format!("With known mines taken off, this is the {pattern} pattern"),
            });
        }
        let there = if shared.len() == 1 { "the shared cell" } else { "the shared cells" };
        sentences.push(format!(
            "{} share {}",
            capitalised(self.names(&[a, b])),
            self.places(shared)
        ));

        let is_bare =
            [Mark::Mine, Mark::Safe].iter().all(|&mark| self.around(needy, mark).is_empty());
        let noun = if is_bare { "other hidden cell" } else { "other undecided cell" };
        let (room, least) = match own.len() {
            0 => (format!("no {noun}"), ""),
            cells => (format!("only {}", counted(cells, noun)), "at least "),
        };
        let want =
            format!("{} {} and has {room}", capitalised(self.name(needy)), self.needs(needy));
        let (name, mines) = (self.name(other), self.known.need(other));
        sentences.extend(if step.is_mine {
            let (name, needs) = (capitalised(name), self.needs(other));
            [format!("{name} {needs}, so {there} can hold at most {mines}"), want]
        } else {
            let hold = format!("{want}, so {there} must hold {least}{mines}");
            [hold, format!("That is all that {name} still needs")]
        });
        sentences.join(". ")
    }

    fn total(&self) -> String {
        let (all, found, left) =
            (self.known.mines(), self.known.known_mines(), self.known.mines_left());
        let how =
            self.how_known(self.known.cells().filter(|&it| self.known.mark(it) == Mark::Mine));
        match (found, left) {
            (0, 0) => "There are no mines left to find".into(),
            (0, _) => format!("There {} {} left to find", is_or_are(left), counted(left, "mine")),
            (1, 0) => format!("The only mine is {how}, and none is left to find"),
            (2, 0) => format!("Both mines are {how}, and none is left to find"),
            (_, 0) => format!("All {all} mines are {how}, and none is left to find"),
            _ => {
                let (known, are) = (format!("{found} {} {how}", is_or_are(found)), is_or_are(left));
                format!("Of the {all} mines, {known}, so {left} {are} left to find")
            }
        }
    }

    /// The argument for a hard step, up to the words of its conclusion.
    fn argument(&self, step: &Step, meter: &mut Meter) -> Result<String> {
        Ok(match refute(self.known, step, meter)? {
            Some(refutation) => refutation::describe(self, &refutation),
            None => format!(
                "Suppose {} were {}. Every way to place the mines around {} would then give some \
                 number{} too many or too few, but the cases are too many to list. So",
                self.place(step.cell),
                verdict(!step.is_mine),
                self.names(step.reason.numbers()),
                if matches!(step.reason, Reason::Total(_)) { ", or the board," } else { "" }
            ),
        })
    }
}
