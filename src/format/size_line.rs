//! A first line that states the size, the mine total, or both.

use itertools::Itertools;

use super::table::below_title;
use super::text::{Line, Lines, is_separator};
use crate::Result;
use crate::game::Shape;
use crate::words::counted;

pub struct SizeLine<'a> {
    pub line: Line<'a>,
    /// The total alone, the two sides, or the sides and the total.
    pub numbers: Vec<usize>,
    pub is_below_title: bool,
    pub below: Lines<'a>,
}

impl<'a> SizeLine<'a> {
    /// The first line under any title, if it could be one.
    pub fn find(mut lines: Lines<'a>) -> Option<Self> {
        let mut below = below_title(lines.clone(), |line| numbers(line).is_some())?;
        let line = below.next()?;
        below.clone().next()?;
        let is_below_title = lines.next()?.number < line.number;
        Some(Self { line, numbers: numbers(line)?, is_below_title, below })
    }

    /// The grid shows which side is which, so they may come in either order.
    pub fn check_shape(&self, shape: Shape) -> Result<()> {
        let (rows, cols) = (shape.rows(), shape.cols());
        match self.numbers[..] {
            [first, second, ..] if ![[rows, cols], [cols, rows]].contains(&[first, second]) => {
                Err(self.line.fault(format!(
                    "this line states the size as {first} by {second}, but the grid has {} of {}",
                    counted(rows, "row"),
                    counted(cols, "cell")
                )))
            }
            _ => Ok(()),
        }
    }

    pub fn has_sides(&self) -> bool {
        self.numbers.len() > 1
    }

    pub fn total(&self) -> Option<usize> {
        self.numbers.last().copied().filter(|_| self.numbers.len() != 2)
    }

    /// Whether its one number could as well be the side of a square grid.
    pub fn may_be_side(&self, shape: Shape) -> bool {
        self.numbers == [shape.rows()] && shape.rows() == shape.cols() && shape.rows() > 1
    }

    /// Checks it against the `mines` that are known from elsewhere, as `source` puts it.
    pub fn check_total(&self, shape: Shape, mines: usize, source: &str) -> Result<()> {
        match self.total() {
            Some(total) if total != mines && !self.may_be_side(shape) => Err(self
                .line
                .fault(format!("this line states {}, but {source}", counted(total, "mine")))),
            _ => Ok(()),
        }
    }
}

/// One to three whole numbers, with separators or an `x` between them.
pub fn numbers(line: Line) -> Option<Vec<usize>> {
    let text = line.content().trim_matches('"');
    let is_times = |next| matches!(next, 'x' | 'X' | '×');
    let parts = if text.contains(is_times) {
        text.split(is_times).map(str::trim).take(4).collect_vec()
    } else {
        text.split(is_separator).filter(|part| !part.is_empty()).take(4).collect_vec()
    };
    let number = |part: &str| {
        let is_plain = part.bytes().all(|byte| byte.is_ascii_digit()) && part.len() <= 8;
        (is_plain && (part == "0" || !part.starts_with('0'))).then(|| part.parse().ok())?
    };
    let numbers: Vec<usize> = parts.into_iter().map(number).collect::<Option<_>>()?;
    let has_sides = matches!(numbers.len(), 2 | 3) && !numbers[..2].contains(&0);
    (numbers.len() == 1 || has_sides).then_some(numbers)
}
