//! The solver and all that stands on it, with overflow checks and debug assertions on.

use super::layouts_that_fit;
use crate::batch::{Autoreset, Batch, Options, Seeding};
use crate::bot::{Course, Policy, score, win_chances};
use crate::episode::{Dealer, Referee, Rewards, Source};
use crate::game::{Cell, FirstClick, Minefield, Move, MoveKind, Rules, Seed, Shape, bits};
use crate::hint::hint;
use crate::solver::{LayoutCounter, Position, Verdict};
use crate::work::Threads;
use crate::work::{Meter, NEVER};
use itertools::iproduct;

const THREADS: Threads = Threads { count: Some(2), interrupt: NEVER };
const BOARDS: [(i64, i64, i64); 5] = [(1, 30, 5), (30, 1, 5), (5, 5, 8), (9, 9, 20), (16, 30, 99)];

fn rules((rows, cols, mines): (i64, i64, i64), flood: bool) -> Rules {
    Rules::new(Shape::new(rows, cols).unwrap(), mines, FirstClick::Opening, flood).unwrap()
}

#[test]
fn bots_lose_only_forced_guesses_and_no_no_guess_game() {
    for (board, policy, no_guess) in iproduct!(BOARDS, [Policy::Fast, Policy::Best], [false, true])
    {
        let rules = rules(board, true).with_no_guess(no_guess).unwrap();
        let dealer = Dealer::new(rules.stated(), Source::Total(board.2));
        let referee = Referee::new(&rules, Rewards::default(), None).unwrap();
        let options = Options { referee, autoreset: Autoreset::Disabled, threads: None };
        let batch = Batch::new(40, dealer.unwrap(), options, &Seeding::Trials(Seed::default()));
        let score =
            score(batch.unwrap().games(), policy, Course::default(), [0, 0], THREADS).unwrap();
        let is_blameless =
            |loss: &&Option<_>| loss.is_none_or(|it| it == Verdict::Forced && !no_guess);
        let blameless = score.endings.iter().map(|(_, loss)| loss).filter(is_blameless).count();
        assert_eq!(blameless, 40, "{board:?} {policy} no_guess={no_guess}");
    }
}

#[test]
fn certainties_agree_with_the_true_layout_all_through_a_game() {
    let meter = &mut Meter::new(NEVER);
    for (board, seed) in iproduct!(BOARDS, 0..4) {
        let rules = rules(board, seed % 2 == 0);
        let (shape, mut field) =
            (rules.shape(), Minefield::new(rules, Seed::new(seed).unwrap()).unwrap());
        let (mut flags, mut risks) = (bits::empty(shape).unwrap(), vec![0.0; shape.cells()]);
        while !field.is_over() {
            let position = Position::of(&field).unwrap();
            let hint = hint(&position, &flags, meter).unwrap();
            position.probabilities(meter, &mut risks).unwrap();
            assert!((risks[hint.cell.index()] - hint.probability).abs() < 1e-12);
            if let Ok(mines) = field.layout() {
                let truth = |cell| f64::from(bits::contains(mines, cell));
                assert!(shape.all_cells().all(|cell| risks[cell.index()] != 1.0 - truth(cell)));
                let mut sample = vec![0; shape.cells()];
                position.sample(Seed::default(), meter, &mut sample).unwrap();
                assert_eq!(sample.iter().filter(|&&cell| cell == 1).count(), rules.mines());
            }
            if hint.is_mine {
                bits::toggle(&mut flags, hint.cell);
            } else {
                field.play(Move { kind: MoveKind::Reveal, cell: hint.cell }).unwrap();
            }
        }
    }
}

/// Whether two layouts fit that differ in `cell`, and that show the same number wherever both are safe.
fn has_twin(position: &Position, layouts: &[u64], layout: u64, cell: Cell) -> bool {
    let shape = position.shape();
    let number = |layout: u64, at: Cell| {
        let (row, col) = shape.row_col(at);
        let touches = |&other: &Cell| {
            let (other_row, other_col) = shape.row_col(other);
            row.abs_diff(other_row) <= 1 && col.abs_diff(other_col) <= 1
        };
        bits::members(&[layout]).filter(touches).count()
    };
    layouts.iter().filter(|&&twin| bits::contains(&[twin ^ layout], cell)).any(|&twin| {
        let mut safe = shape.all_cells().filter(|&at| !bits::contains(&[twin | layout], at));
        safe.all(|at| number(layout, at) == number(twin, at))
    })
}

#[test]
fn a_formed_coin_flip_has_twin_layouts_and_wins_as_often_as_any_move() {
    let (meter, counter) = (&mut Meter::new(NEVER), &mut LayoutCounter::default());
    let (mut flips, mut others) = (0, 0);
    for ((rows, cols, mines), seed) in iproduct!([(2, 9, 5), (3, 6, 6), (4, 5, 7)], 0..400) {
        let rules = Rules::new(Shape::new(rows, cols).unwrap(), mines, FirstClick::Any, false);
        let mut field = Minefield::new(rules.unwrap(), Seed::new(seed).unwrap()).unwrap();
        let (shape, layout) = (field.rules().shape(), field.layout().unwrap()[0]);
        for cell in shape.all_cells().filter(|&cell| !bits::contains(&[layout], cell)) {
            if Seed::new(seed).unwrap().member(cell.index()).choose(3) > 0 {
                field.play(Move { kind: MoveKind::Reveal, cell }).unwrap();
            }
        }
        let position = Position::of(&field).unwrap();
        for cell in position.hidden().filter(|_| !field.is_over()) {
            let judgement = position.judge(cell, meter).unwrap();
            if !position.is_coin_flip(&[cell], judgement, counter, meter).unwrap() {
                others += usize::from(judgement.may_be_coin_flip());
                continue;
            }
            flips += 1;
            let layouts = layouts_that_fit(&field);
            assert!(layouts.iter().all(|&layout| has_twin(&position, &layouts, layout, cell)));
            let mut chances = vec![0.0; shape.cells()];
            win_chances(&position, meter, &mut chances).unwrap();
            assert!(!chances.iter().any(|&other| other > chances[cell.index()]), "{seed}");
        }
    }
    assert!(flips > 100 && others > 100, "{flips} and {others}");
}
