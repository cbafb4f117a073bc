//! The numbers above a grid that state its size, its mine total, or both.

use itertools::Itertools;

use crate::Result;
use crate::format::text::{Line, fault, is_separator};
use crate::game::Shape;
use crate::words::counted;

#[derive(Clone)]
pub struct Size {
    pub line: usize,
    /// The total alone, the two sides, or the sides and the total.
    pub numbers: Vec<usize>,
}

impl Size {
    /// The size that `lines` state when read together, or `None` if they hold anything else.
    pub fn of(lines: &[Line]) -> Option<Self> {
        let numbers = lines.iter().map(|&line| numbers(line)).collect::<Option<Vec<_>>>()?.concat();
        let has_sides = matches!(numbers.len(), 2 | 3) && !numbers[..2].contains(&0);
        (numbers.len() == 1 || has_sides).then(|| Self { line: lines[0].number, numbers })
    }

    pub fn has_sides(&self) -> bool {
        self.numbers.len() > 1
    }

    pub fn total(&self) -> Option<usize> {
        self.numbers.last().copied().filter(|_| self.numbers.len() != 2)
    }

    /// Whether a lone number could as well be the side of a square grid.
    pub fn may_be_side(&self, shape: Shape) -> bool {
        self.numbers == [shape.rows()] && shape.rows() == shape.cols() && shape.rows() > 1
    }

    /// Checks the stated sides against the grid's shape. They may come in either order.
    pub fn check_shape(&self, shape: Shape) -> Result<()> {
        let [first, second, ..] = self.numbers[..] else { return Ok(()) };
        let (rows, cols) = (shape.rows(), shape.cols());
        let found = format!("{} of {}", counted(rows, "row"), counted(cols, "cell"));
        let is_true = [[rows, cols], [cols, rows]].contains(&[first, second]);
        self.check(is_true, format!("the size as {first} by {second}, but the grid has {found}"))
    }

    /// Checks the stated total against a count of `mines` from elsewhere. `source` brings in that
    /// count in the error, as in "the total given is".
    pub fn check_total(&self, shape: Shape, mines: usize, source: &str) -> Result<()> {
        let Some(total) = self.total().filter(|_| !self.may_be_side(shape)) else { return Ok(()) };
        self.check(total == mines, format!("{}, but {source} {mines}", counted(total, "mine")))
    }

    fn check(&self, is_true: bool, stated: String) -> Result<()> {
        if is_true { Ok(()) } else { Err(fault(self.line, format!("this line states {stated}"))) }
    }
}

/// Up to four whole numbers from a line such as `9 9 10`, `30x16` or `# 10`, or `None` if the line
/// has anything else.
pub fn numbers(line: Line) -> Option<Vec<usize>> {
    let text = Some(line.content().trim_matches('"')).filter(|text| text.len() < 100)?;
    let text = text.strip_prefix("# ").unwrap_or(text);
    let is_times = |next| matches!(next, 'x' | 'X' | '×');
    let parts = match text.contains(is_times) {
        true => text.split(is_times).map(str::trim).take(4).collect_vec(),
        false => text.split(is_separator).filter(|part| !part.is_empty()).take(4).collect_vec(),
    };
    let number = |part: &str| {
        let is_plain = part.bytes().all(|byte| byte.is_ascii_digit()) && part.len() <= 8;
        (is_plain && (part == "0" || !part.starts_with('0'))).then(|| part.parse().ok())?
    };
    parts.into_iter().map(number).collect()
}
