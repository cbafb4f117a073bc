//! Hints as sentences for a beginner.

use itertools::Itertools;

use super::{Claim, Percent, Reason};
use crate::game::Cell;
use crate::solver::{Knowledge, LocalDeduction, PaddedCell, Position};

/// Longer lists are no help in a sentence; the hint still has them all.
const MOST_LISTED: usize = 6;

pub(super) struct Wording<'a> {
    pub position: &'a Position,
    pub knowledge: &'a Knowledge,
}

fn counted(count: impl Into<i64>, noun: &str) -> String {
    match count.into() {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

impl Wording<'_> {
    fn number(&self, cell: PaddedCell) -> u8 {
        self.position.counts()[self.knowledge.unpadded(cell).index()]
    }

    /// Such as "2 at (3, 4)".
    fn name(&self, cell: PaddedCell) -> String {
        format!("{} at {:?}", self.number(cell), self.knowledge.row_col(cell))
    }

    fn needs(&self, cell: PaddedCell) -> String {
        let need = self.knowledge.need(cell);
        counted(need, if need as u8 == self.number(cell) { "mine" } else { "more mine" })
    }

    pub fn guess(&self, cell: Cell, probability: f64) -> String {
        let cell = self.position.shape().row_col(cell);
        if self.position.is_protected() {
            return format!(
                "The first click is always safe, and {cell:?} is the best place for it."
            );
        }
        let chance = Percent::of(probability).in_words();
        format!(
            "No cell is sure to be safe. The best guess is {cell:?}, where the chance of a mine is {chance}."
        )
    }

    pub fn claim(&self, claim: &Claim, numbers: &[PaddedCell]) -> String {
        let cell = self.knowledge.row_col(claim.cell);
        let (truth, opposite) = if claim.is_mine { ("a mine", "safe") } else { ("safe", "a mine") };
        let mines_left = (self.knowledge.mines() - self.knowledge.known_mines()) as i64;
        let left = counted(mines_left, "mine");
        let premise = match claim.reason {
            Reason::Local(LocalDeduction { number, partner: None, .. }) => {
                self.alone(number, claim.is_mine)
            }
            Reason::Local(found @ LocalDeduction { partner: Some(partner), .. }) => {
                self.together(found, partner, claim.is_mine)
            }
            Reason::Group(_) => {
                format!(
                    "If {cell:?} were {opposite}, {} could not all be right",
                    self.list(numbers)
                )
            }
            Reason::Total(_) if mines_left == 0 => "No mines are left to find".into(),
            Reason::Total(_) if numbers.is_empty() => {
                format!("With {left} left to find, no hidden cell is spare")
            }
            Reason::Total(_) => format!(
                "With exactly {left} left to find, {} could not be right if {cell:?} were {opposite}",
                self.list(numbers)
            ),
        };
        format!("{premise}, so {cell:?} is {truth}.")
    }

    fn alone(&self, cell: PaddedCell, is_mine: bool) -> String {
        let touches = match self.number(cell) {
            0 => "touches no mines".into(),
            number if is_mine => format!("touches only {}", counted(number, "hidden cell")),
            number => format!("already touches {}", counted(number, "flagged mine")),
        };
        format!("The {} {touches}", self.name(cell))
    }

    fn together(&self, found: LocalDeduction, partner: PaddedCell, is_mine: bool) -> String {
        let opening = format!("The {} needs {}", self.name(found.number), self.needs(found.number));
        let (other, shared) = (self.name(partner), self.knowledge.need(partner));
        let own = found.mines(self.knowledge).count() as i64;
        if is_mine {
            let rest = counted(own, "other cell");
            return format!(
                "{opening}. The {other} allows only {shared} in the cells that they share, and that \
                 leaves just {rest}"
            );
        }
        let middle = match own {
            0 => format!("all its hidden cells also touch the {other}"),
            _ => format!("at least {shared} must also touch the {other}"),
        };
        format!("{opening}, and {middle}. That is all that the {other} still needs")
    }

    fn list(&self, numbers: &[PaddedCell]) -> String {
        let name = |&cell| format!("the {}", self.name(cell));
        match numbers {
            [only] => name(only),
            [rest @ .., last] if numbers.len() <= MOST_LISTED => {
                format!("{} and {}", rest.iter().map(name).join(", "), name(last))
            }
            _ => format!("{} and {} other numbers", name(&numbers[0]), numbers.len() - 1),
        }
    }
}
