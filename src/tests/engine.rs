//! The engine through its Rust interface, with overflow checks on.

use std::collections::HashMap;

use crate::game::{FirstClick, Minefield, Move, MoveKind, Rules, Seed, Shape, Status, bits};
use crate::{Error, format};
use itertools::iproduct;

const RULES: [FirstClick; 3] = [FirstClick::Opening, FirstClick::Safe, FirstClick::Any];

fn game(rows: i64, cols: i64, mines: i64, first_click: FirstClick) -> Result<Minefield, Error> {
    Minefield::new(Rules::new(Shape::new(rows, cols)?, mines, first_click, true)?, Seed::new(0)?)
}

fn reveal(field: &mut Minefield, row: i64, col: i64) -> u32 {
    let cell = field.rules().shape().cell(row, col).unwrap();
    field.play(Move { kind: MoveKind::Reveal, cell }).unwrap()
}

/// How many standard deviations the chi-squared statistic lies from its mean.
pub(super) fn deviation_from_uniform(counts: &[usize]) -> f64 {
    let mean = counts.iter().sum::<usize>() as f64 / counts.len() as f64;
    let statistic: f64 = counts.iter().map(|&count| (count as f64 - mean).powi(2) / mean).sum();
    let freedom = (counts.len() - 1) as f64;
    (statistic - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn every_layout_is_equally_likely() {
    // These totals go from no bulk draw at all, through a dense one, to drawing the safe cells.
    for (first_click, mines) in iproduct!(RULES, [1, 2, 3, 5, 7, 9]) {
        let (rows, cols, allowed) = match first_click {
            FirstClick::Opening => (3, 7, 17),
            FirstClick::Safe => (2, 7, 13),
            FirstClick::Any => (2, 7, 14),
        };
        let layouts = (0..mines).fold(1, |ways, taken| ways * (allowed - taken) / (taken + 1));
        let mut field = game(rows, cols, mines, first_click).unwrap();
        let mut seen = HashMap::new();
        for seed in 0..25 * layouts {
            field.reset(Seed::new(seed).ok());
            reveal(&mut field, 0, 0);
            *seen.entry(field.layout().unwrap()[0]).or_insert(0) += 1;
        }
        assert_eq!(seen.len() as i64, layouts, "{first_click} with {mines} mines");
        let deviation = deviation_from_uniform(&seen.into_values().collect::<Vec<_>>());
        assert!(deviation.abs() < 4.0, "{first_click} with {mines} mines: {deviation}");
    }
}

#[test]
fn every_allowed_cell_is_equally_likely_at_every_density() {
    for (first_click, (rows, cols), sixteenths) in iproduct!(RULES, [(16, 30), (9, 70)], 1..=12) {
        let mines = rows * cols * sixteenths / 16;
        let mut field = game(rows, cols, mines, first_click).unwrap();
        let mut counts = vec![0; (rows * cols) as usize];
        for _ in 0..1500 {
            field.reset(None);
            reveal(&mut field, 2, 4);
            bits::members(field.layout().unwrap()).for_each(|cell| counts[cell.index()] += 1);
        }
        counts.retain(|&count| count > 0);
        let protected =
            RULES.iter().zip([9, 1, 0]).find(|(rule, _)| **rule == first_click).unwrap().1;
        assert_eq!(counts.len() as i64, rows * cols - protected);

        let chance = mines as f64 / counts.len() as f64;
        let scores = counts.iter().map(|&count| {
            (count as f64 - 1500.0 * chance).powi(2) / (1500.0 * chance * (1.0 - chance))
        });
        let mean_score = scores.sum::<f64>() / counts.len() as f64;
        assert!(
            (mean_score - 1.0).abs() < 0.27,
            "{first_click} {rows}x{cols}/{mines}: {mean_score}"
        );
    }
}

#[test]
fn every_mine_count_is_refused_or_honours_every_first_click() {
    for (rows, cols, first_click) in iproduct!(1..=6, 1..=6, RULES) {
        let protected =
            if first_click == FirstClick::Opening { rows.min(3) * cols.min(3) } else { 1 };
        for mines in -1..=rows * cols + 1 {
            let built = game(rows, cols, mines, first_click);
            assert_eq!(built.is_ok(), (0..=rows * cols - protected).contains(&mines));
            let Ok(mut field) = built else { continue };
            for (row, col) in iproduct!(0..rows, 0..cols) {
                field.reset(None);
                reveal(&mut field, row, col);
                assert_eq!(bits::count(field.layout().unwrap()) as i64, mines);
                let shown = field.counts().unwrap()[(row * cols + col) as usize];
                match first_click {
                    FirstClick::Opening => assert_eq!(shown, 0),
                    FirstClick::Safe => assert!(shown <= 8),
                    FirstClick::Any => assert_eq!(shown > 8, field.status() == Status::Lost),
                }
            }
        }
    }
}

#[test]
fn the_largest_board_opens_on_a_small_stack() {
    let opened = std::thread::Builder::new().stack_size(256 << 10).spawn(|| {
        let mut field = game(4096, 4096, 1, FirstClick::Opening).unwrap();
        (reveal(&mut field, 2000, 2000), field.status())
    });
    assert_eq!(opened.unwrap().join().unwrap(), (4096 * 4096 - 1, Status::Won));
}

#[test]
fn no_change_of_one_byte_panics_or_loads_another_game() {
    let mut field = game(5, 6, 8, FirstClick::Opening).unwrap();
    reveal(&mut field, 2, 2);
    let saved = format::dump(&field, format::Format::Json).unwrap();
    for (index, byte) in iproduct!(0..saved.len(), *b"019-.*!oF\"[{ \xff") {
        let mut edited = saved.clone();
        edited[index] = byte;
        match format::parse_game(&edited, Default::default()) {
            Ok(loaded) => assert_eq!(loaded.text().unwrap(), field.text().unwrap()),
            Err(error) => assert!(matches!(error, Error::Format(_)), "{error:?}"),
        }
    }
}
