//! The names that players give to runs of numbers along a wall.

use crate::solver::{Knowledge, Mark, PaddedCell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub enum Pattern {
    #[strum(serialize = "1-1")]
    OneOne,
    #[strum(serialize = "1-2")]
    OneTwo,
    #[strum(serialize = "1-2-1")]
    OneTwoOne,
    #[strum(serialize = "1-2-2-1")]
    OneTwoTwoOne,
}

impl Pattern {
    /// Every pattern, the shortest first.
    pub const ALL: [Self; 4] = [Self::OneOne, Self::OneTwo, Self::OneTwoOne, Self::OneTwoTwoOne];

    fn values(self) -> &'static [i8] {
        match self {
            Self::OneOne => &[1, 1],
            Self::OneTwo => &[1, 2],
            Self::OneTwoOne => &[1, 2, 1],
            Self::OneTwoTwoOne => &[1, 2, 2, 1],
        }
    }

    /// Whether this pattern settles any cell directly from `known`.
    pub fn applies(self, known: &Knowledge) -> bool {
        let mut pairs = known.numbers().flat_map(|number| known.pair_deductions(number));
        pairs.any(|found| {
            let named = |other| Self::of(known, [found.number, other], |one| known.need(one));
            found.partner.and_then(named) == Some(self)
        })
    }

    /// The longest pattern that contains the neighbouring numbers `a` and `b`, each taken at its
    /// `value`. Every undecided cell beside the pattern must lie in one line, called the wall.
    pub(super) fn of(
        known: &Knowledge,
        [a, b]: [PaddedCell; 2],
        value: impl Fn(PaddedCell) -> i8,
    ) -> Option<Self> {
        const WAYS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
        let (rows, cols) = WAYS.into_iter().find(|&way| known.beside(a, way) == b)?;
        let touches_only_wall = |number, wall: (i32, i32)| {
            let cells = [-1, 0, 1]
                .map(|along| known.beside(number, (wall.0 + along * rows, wall.1 + along * cols)));
            known.unknown_around(number).all(|cell| cells.contains(&cell))
        };
        let wall =
            [(cols, rows), (-cols, -rows)].into_iter().find(|&wall| touches_only_wall(a, wall))?;
        // The values along the wall, going from one of the two numbers away from the other.
        let onward = |from, way| {
            let cells = std::iter::successors(Some(from), move |&cell| {
                Some(known.beside(cell, way)).filter(|&next| known.mark(next) == Mark::Open)
            });
            cells.take_while(move |&number| touches_only_wall(number, wall)).map(&value)
        };
        let ends = [(a, (-rows, -cols)), (b, (rows, cols))];
        // Whether `values`, cut in two at `at`, runs outwards from the two numbers.
        let splits = |values: &[i8], at: usize, [before, after]: [(PaddedCell, (i32, i32)); 2]| {
            onward(before.0, before.1).take(at).eq(values[..at].iter().rev().copied())
                && onward(after.0, after.1).take(values.len() - at).eq(values[at..].iter().copied())
        };
        Self::ALL.into_iter().rfind(|pattern| {
            let values = pattern.values();
            (1..values.len())
                .any(|at| splits(values, at, ends) || splits(values, at, [ends[1], ends[0]]))
        })
    }
}
