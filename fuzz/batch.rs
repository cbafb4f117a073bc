//! A batch that was read must be stored the same again, and still play.

use minesweeper::batch::{Batch, Prepared, Results};
use minesweeper::format;
use minesweeper::work::{NEVER, Threads};

pub fn check_batch(mut batch: Batch) {
    let (size, rules) = (batch.size(), *batch.dealer().rules());
    for cell in rules.shape().all_cells().take(3) {
        let stored = format::batch::write(&batch).unwrap();
        assert_eq!(format::batch::write(&format::batch::read(&stored).unwrap()).unwrap(), stored);
        let (mut rewards, mut terminated, mut truncated) =
            (vec![0.0; size], vec![0; size], vec![0; size]);
        let results = Results {
            rewards: (&mut rewards).into(),
            terminated: (&mut terminated).into(),
            truncated: (&mut truncated).into(),
            ..Results::default()
        };
        // Finding its layouts would take most of the fuzzer's time.
        if !rules.no_guess() {
            let (actions, threads) =
                (vec![cell; size], Threads { count: Some(1), interrupt: NEVER });
            let prepared =
                Prepared::new(batch.games(), batch.options(), &actions, &mut [], threads).unwrap();
            batch.step(&actions, &prepared, results).unwrap();
        }
    }
}
