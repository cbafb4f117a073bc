//! Games without luck, held against trying every layout.

use std::collections::HashMap;

use itertools::iproduct;

use super::engine::deviation_from_uniform;
use super::layouts_that_fit;
use crate::episode::Click;
use crate::game::{FirstClick, Minefield, Move, MoveKind, Rules, Seed, Shape, Start};
use crate::game::{StatedRules, Status, bits};
use crate::work::{Meter, NEVER};
use crate::{Error, format};

/// A fixed game of 3x5 without luck, whose planes are one word each.
fn game(mines: u64, open: u64) -> Minefield {
    let start = Start { mines: vec![mines, 0], open: vec![open, 0], exploded: None };
    let rules = start.fixed_rules(Shape::new(3, 5).unwrap(), false).unwrap().stated();
    let rules = StatedRules { luck: false, ..rules }.check().unwrap();
    Minefield::starting_at(rules, None, start).unwrap()
}

fn play(field: &mut Minefield, kind: MoveKind, action: i64) {
    let played = Move { kind, cell: field.rules().shape().action(action).unwrap() };
    let prepared = Click::new(field, played, false).unwrap().prepare(&mut Meter::new(NEVER));
    field.play_on(played, prepared.unwrap().layout).unwrap();
}

#[test]
fn layouts_stay_uniform_among_those_that_agree_with_a_moves_fate() {
    let plane = |cells: &[u64]| cells.iter().map(|cell| 1 << cell).sum::<u64>();
    let (reveal, flag, chord) = (MoveKind::Reveal, MoveKind::Flag, MoveKind::Chord);
    // Cell 0 shows 1. If cell 14 is open too it shows 0, and then its neighbours are safe.
    let (mines, forced, needless) = (plane(&[1, 3, 11]), plane(&[0]), plane(&[0, 14]));
    let cases = [
        (forced, &[(reveal, 6)][..], plane(&[6]), false),
        (forced, &[(reveal, 4)], plane(&[4]), false),
        (forced, &[(flag, 1), (chord, 0)], plane(&[5, 6]), false),
        (needless, &[(reveal, 6)], plane(&[6]), true),
        (needless, &[(reveal, 4)], plane(&[4]), true),
        (needless, &[(flag, 1), (chord, 0)], plane(&[5, 6]), true),
    ];
    for (open, moves, cells, is_fatal) in cases {
        let before = layouts_that_fit(&game(mines, open));
        let mut seen = HashMap::new();
        for (seed, (_, &layout)) in iproduct!(0..25, &before).enumerate() {
            let mut field = game(layout, open);
            field.seed_redraws(Seed::new(seed as i64).unwrap());
            moves.iter().for_each(|&(kind, action)| play(&mut field, kind, action));
            assert_eq!(field.status() == Status::Lost, is_fatal);
            let after = field.layout().unwrap()[0];
            assert_eq!(
                after == layout,
                (layout & cells != 0) == is_fatal,
                "they move if they must"
            );
            *seen.entry(after).or_insert(0) += 1;
            field.undo();
            assert_eq!(field.layout().unwrap()[0], layout);
        }
        let agreeing = Vec::from_iter(before.iter().filter(|&it| (it & cells != 0) == is_fatal));
        assert_eq!(seen.len(), agreeing.len());
        // Each layout that agreed was kept 25 times, and the rest of its count was drawn.
        let drawn = Vec::from_iter(agreeing.into_iter().map(|layout| seen[layout] - 25));
        let deviation = deviation_from_uniform(&drawn);
        assert!(deviation.abs() < 4.0, "{moves:?}, fatal: {is_fatal}: {deviation}");
    }
}

#[test]
fn no_change_of_one_byte_panics_or_loads_another_board() {
    let rules = Rules::new(Shape::new(3, 5).unwrap(), 7, FirstClick::Safe, true).unwrap().stated();
    let rules = StatedRules { luck: false, ..rules }.check().unwrap();
    let mut field = Minefield::new(rules, Seed::default()).unwrap();
    while field.earlier_layouts().len() < 2 {
        field.reset(None);
        for action in [0, 14, 4, 10] {
            if !field.is_over() {
                play(&mut field, MoveKind::Reveal, action);
            }
        }
    }
    let saved = format::dump(&field, format::Format::Json).unwrap();
    for (index, byte) in iproduct!(0..saved.len(), *b"0139-.*!oF\"[{ \xff") {
        let mut edited = saved.clone();
        edited[index] = byte;
        match format::parse_game(&edited, Default::default()) {
            Ok(mut loaded) => {
                assert_eq!(loaded.text().unwrap(), field.text().unwrap());
                while loaded.undo() {
                    assert!(loaded.layout().ok().is_none_or(|mines| bits::count(mines) == 7));
                }
            }
            Err(error) => assert!(matches!(error, Error::Format(_)), "{error:?}"),
        }
    }
}
