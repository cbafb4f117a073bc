//! Puts steps into sentences for a beginner. The text of a step names the step's own cell last.

mod refutation;

use std::fmt::Display;

use itertools::Itertools;

use super::prose::Coordinates;
use super::refutation::refute;
use super::step::{Reason, Step};
use super::{Pattern, Prose, Writer};
use crate::Result;
use crate::game::bits;
use crate::solver::{Knowledge, Mark, PaddedCell, Position};
use crate::words::{append, counted, listed};
use crate::work::Meter;

/// A sentence lists at most this many numbers. The step's `because` still has them all.
const MOST_LISTED: usize = 12;

/// The words for `step`. `known` is what is known before it, and `flags` is the plane of the player's
/// flags, or is empty if there are none.
pub fn tell(
    position: &Position,
    known: &Knowledge,
    flags: &[u64],
    step: &Step,
    meter: &mut Meter,
) -> Result<Prose> {
    let mut wording = Wording { position, known, flags, writer: Writer::new(position) };
    let lead_in = wording.reason(step, meter)?;
    let own = wording.name_cell(step.cell);
    wording.say(format_args!("{lead_in} {own} is {}", verdict(step.is_mine)));
    Ok(wording.writer.finish())
}

/// A method that tells a reason says all its sentences but the last. It returns the start of that
/// one, which the step's conclusion is to finish.
struct Wording<'a> {
    position: &'a Position,
    known: &'a Knowledge,
    flags: &'a [u64],
    writer: Writer<'a>,
}

fn is_or_are(count: usize) -> &'static str {
    if count == 1 { "is" } else { "are" }
}

fn verdict(is_mine: bool) -> &'static str {
    if is_mine { "a mine" } else { "safe" }
}

impl Wording<'_> {
    fn reason(&mut self, step: &Step, meter: &mut Meter) -> Result<String> {
        Ok(match &step.reason {
            &Reason::Single([number]) => self.single(number, step.is_mine) + ", so",
            &Reason::Pair(numbers) => self.pair(numbers, step) + ", so",
            Reason::Group(_) => self.argument(step, meter)?,
            Reason::Total(_) if self.known.mines_left() == 0 => self.total() + ", so",
            Reason::Total(numbers) => {
                self.say(self.total());
                if numbers.is_empty() {
                    let left = self.known.mines_left();
                    format!("Only {} {} undecided, so", counted(left, "cell"), is_or_are(left))
                } else {
                    self.argument(step, meter)?
                }
            }
        })
    }

    /// Adds a sentence, which must have every cell that was named since the last one.
    fn say(&mut self, sentence: impl Display) {
        self.writer.say(sentence);
    }

    fn name_cell(&mut self, cell: PaddedCell) -> Coordinates {
        self.writer.name(self.known.unpadded(cell))
    }

    fn name_cells(&mut self, cells: impl IntoIterator<Item = PaddedCell>) -> String {
        listed(cells.into_iter().sorted().map(|cell| self.name_cell(cell)))
    }

    fn shown(&self, number: PaddedCell) -> u8 {
        self.position.counts()[self.known.unpadded(number).index()]
    }

    /// Such as "the 2 at (3, 4)".
    fn name(&mut self, number: PaddedCell) -> String {
        let mut name = String::with_capacity(24);
        append(&mut name, format_args!("the {} at {}", self.shown(number), self.name_cell(number)));
        name
    }

    fn names(&mut self, numbers: &[PaddedCell]) -> String {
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
        let mines = Some(self.around(number, Mark::Mine)).filter(|mines| !mines.is_empty())?;
        let how = self.how_known(mines.iter().copied());
        Some(counted(mines.len(), &[how, " mine"].concat()))
    }

    /// Such as "needs 2 mines", or with known mines, "needs 1 more mine".
    fn needs(&self, number: PaddedCell) -> String {
        let noun = if self.around(number, Mark::Mine).is_empty() { "mine" } else { "more mine" };
        format!("needs {}", counted(self.known.need(number), noun))
    }

    fn single(&mut self, number: PaddedCell, is_mine: bool) -> String {
        let name = self.name(number);
        if is_mine {
            let hidden = counted(self.shown(number), "hidden cell");
            let safe = self.around(number, Mark::Safe);
            return match safe.len() {
                0 => format!("{name} touches only {hidden}"),
                count => {
                    let (safe, are) = (self.name_cells(safe), is_or_are(count));
                    format!("Apart from {safe}, which {are} safe, {name} touches only {hidden}")
                }
            };
        }
        match self.known_mines(number) {
            Some(mines) => {
                let cells = self.name_cells(self.around(number, Mark::Mine));
                format!("{name} already touches {mines}, at {cells}")
            }
            None => format!("{name} touches no mines"),
        }
    }

    fn pair(&mut self, [a, b]: [PaddedCell; 2], step: &Step) -> String {
        let known = self.known;
        let touches = |number, cell| known.unknown_around(number).contains(&cell);
        // The cells that only `needy` touches are mines. Those that only `other` touches are safe.
        let (needy, other) = if touches(a, step.cell) == step.is_mine { (a, b) } else { (b, a) };
        let (shared, own): (Vec<_>, Vec<_>) =
            known.unknown_around(needy).partition(|&cell| touches(other, cell));
        let mut is_reduced = false;
        for number in [a.min(b), a.max(b)] {
            if let Some(mines) = self.known_mines(number) {
                let (name, need) = (self.name(number), known.need(number));
                self.say(format_args!("{name} touches {mines}, so it counts as a {need}"));
                is_reduced = true;
            }
        }
        if let Some(pattern) = step.pattern(known) {
            let at_face_value = Pattern::of(known, [a, b], |number| self.shown(number) as i8);
            self.say(match at_face_value == Some(pattern) || is_reduced {
                true => format!("This is the {pattern} pattern"),
                false => format!("With known mines taken off, this is the {pattern} pattern"),
            });
        }
        let there = if shared.len() == 1 { "the shared cell" } else { "the shared cells" };
        let (both, shared) = (self.names(&[a, b]), self.name_cells(shared));
        self.say(format_args!("{both} share {shared}"));

        let mines = known.need(other);
        if step.is_mine {
            let (name, needs) = (self.name(other), self.needs(other));
            self.say(format_args!("{name} {needs}, so {there} can hold at most {mines}"));
            return self.want(needy, own.len());
        }
        let (want, least) =
            (self.want(needy, own.len()), if own.is_empty() { "" } else { "at least " });
        self.say(format_args!("{want}, so {there} must hold {least}{mines}"));
        format!("That is all that {} still needs", self.name(other))
    }

    /// What one number of a pair needs, and that it has only `own` cells that the other lacks.
    fn want(&mut self, number: PaddedCell, own: usize) -> String {
        let is_bare =
            [Mark::Mine, Mark::Safe].iter().all(|&mark| self.around(number, mark).is_empty());
        let noun = if is_bare { "other hidden cell" } else { "other undecided cell" };
        let room =
            if own == 0 { format!("no {noun}") } else { format!("only {}", counted(own, noun)) };
        format!("{} {} and has {room}", self.name(number), self.needs(number))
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

    /// Tells the argument by contradiction for a step that one or two numbers do not settle.
    fn argument(&mut self, step: &Step, meter: &mut Meter) -> Result<String> {
        if let Some(refutation) = refute(self.known, step, meter)? {
            return Ok(refutation::describe(self, &refutation));
        }
        let own = self.name_cell(step.cell);
        self.say(format_args!("Suppose {own} were {}", verdict(!step.is_mine)));
        let numbers = self.names(step.reason.numbers());
        let board = if matches!(step.reason, Reason::Total(_)) { ", or the board," } else { "" };
        self.say(format_args!(
            "Every way to place the mines around {numbers} would then give some number{board} too \
             many or too few, but the cases are too many to list"
        ));
        Ok("So".into())
    }
}
