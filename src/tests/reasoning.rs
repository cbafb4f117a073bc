//! The solver and all that stands on it, with overflow checks and debug assertions on.

use crate::batch::{Autoreset, Batch, Options, Seeding};
use crate::bot::{Policy, score};
use crate::episode::{Dealer, Referee, Rewards, Source};
use crate::game::{FirstClick, Minefield, Move, MoveKind, Rules, Seed, Shape, bits};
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
        let dealer =
            Dealer::new(rules.shape(), FirstClick::Opening, true, no_guess, Source::Total(board.2));
        let referee = Referee::new(&rules, Rewards::default(), None).unwrap();
        let options = Options { referee, autoreset: Autoreset::Disabled, threads: None };
        let batch = Batch::new(40, dealer.unwrap(), options, &Seeding::Trials(Seed::default()));
        let score = score(batch.unwrap().games(), policy, None, 0, THREADS).unwrap();
        let is_blameless =
            |loss: &&Option<_>| loss.is_none_or(|it| it == Verdict::Forced && !no_guess);
        let blameless = score.losses.iter().filter(is_blameless).count();
        assert_eq!(blameless, 40, "{board:?} {policy} no_guess={no_guess}");
    }
}

#[test]
fn certainties_agree_with_the_true_layout_all_through_a_game() {
    let (meter, mut counter) = (&mut Meter::new(NEVER), LayoutCounter::default());
    for (board, seed) in iproduct!(BOARDS, 0..4) {
        let rules = rules(board, seed % 2 == 0);
        let (shape, mut field) =
            (rules.shape(), Minefield::new(rules, Seed::new(seed).unwrap()).unwrap());
        let (mut flags, mut risks) = (bits::empty(shape).unwrap(), vec![0.0; shape.cells()]);
        while !field.is_over() {
            let position = Position::of(&field).unwrap();
            let hint = hint(&position, &flags, meter).unwrap();
            position.probabilities(&mut counter, meter, &mut risks).unwrap();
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
