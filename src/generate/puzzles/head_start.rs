//! Plays the easy start of a game on bit planes, 64 cells at a time.
//!
//! On a large board with few mines, that start is nearly the whole game. Played cell by cell, it
//! would make the search for a puzzle that such a board does not have take many seconds.

use crate::game::{Cell, Numbers, Setup, bits};
use crate::{Result, memory};

/// The plane of the cells that are open after a first click and its flood. With `finds_mines`, play
/// goes on for as long as single numbers prove any cell safe.
pub fn open_cells(
    setup: &Setup,
    mines: &[u64],
    first: Cell,
    finds_mines: bool,
) -> Result<Vec<u64>> {
    let grid = &setup.grid;
    let away_from = |plane: &[u64], word| !Numbers::of_word(grid, plane, word).nonzero();
    let safe = |word: usize| grid.on_board[word] & !mines[word];
    let mut hidden_safe = memory::collect((0..grid.words()).map(safe))?;
    let mut unfound_mines = memory::copy_of(mines)?;
    bits::toggle(&mut hidden_safe, first);

    // The queue holds the words of the planes whose numbers may prove something new, because a cell
    // in them or beside them has been settled since they were last looked at.
    let mut queue = memory::with_capacity(grid.words())?;
    let mut is_queued = memory::zeroed::<bool>(grid.words())?;
    queue.push(bits::locate(first).0);
    while let Some(word) = queue.pop() {
        is_queued[word] = false;
        // `settle` clears the neighbours of `numbers` from a plane, and queues the words around them.
        let mut settle = |plane: &mut [u64], numbers: u64| {
            grid.around(word, numbers, |target, cells| {
                let settled = plane[target] & cells;
                if settled != 0 {
                    plane[target] ^= settled;
                    grid.around(target, settled, |next, near| {
                        if near != 0 && !std::mem::replace(&mut is_queued[next], true) {
                            queue.push(next);
                        }
                    });
                }
            });
        };
        // A number whose mines are all found proves its other neighbours safe.
        let (open, satisfied) = (safe(word) & !hidden_safe[word], away_from(&unfound_mines, word));
        let open = grid.grow_in_word(word, open, satisfied, hidden_safe[word]);
        settle(&mut hidden_safe, open & satisfied);
        if finds_mines {
            // A number with no safe neighbour left hidden proves its hidden neighbours to be mines.
            settle(&mut unfound_mines, open & away_from(&hidden_safe, word));
        }
    }
    memory::collect((0..grid.words()).map(|word| safe(word) & !hidden_safe[word]))
}
