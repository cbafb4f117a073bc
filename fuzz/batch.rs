//! A batch that was read must be stored the same again, and still play.

use minesweeper::batch::{Batch, Results};
use minesweeper::format;

pub fn check_batch(mut batch: Batch) {
    let (size, shape) = (batch.size(), batch.options().rules.shape());
    for cell in shape.all_cells().take(3) {
        let stored = format::batch::write(&batch).unwrap();
        assert_eq!(format::batch::write(&format::batch::read(&stored).unwrap()).unwrap(), stored);
        let results = Results {
            rewards: &mut vec![0.0; size],
            terminated: &mut vec![0; size],
            truncated: &mut vec![0; size],
            observations: None,
        };
        if !batch.options().rules.no_guess() {
            batch.step(&vec![cell; size], &[], results).unwrap();
        }
    }
}
