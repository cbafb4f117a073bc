//! What can be read out of a batch without changing it.

use super::{Batch, Encoding};
use crate::Result;
use crate::game::{GameRef, HIDDEN, Picture, bits};
use crate::memory::{self, SharedBytes, Sink};

/// How many counts are taken out of their layer at a time to be encoded, if a board is no larger.
const COUNTS_AT_A_TIME: usize = 4096;

impl Batch {
    pub fn counts(&self) -> &SharedBytes {
        &self.counts
    }

    /// It is blank until [`Self::keep_revealed_drawn`].
    pub fn revealed(&self) -> &SharedBytes {
        &self.revealed
    }

    pub fn keep_revealed_drawn(&mut self) {
        if !std::mem::replace(&mut self.draws_revealed, true) {
            for (index, out) in self.revealed.sink().chunks(self.games.cells()).enumerate() {
                bits::unpack(self.games.get(index).open, out);
            }
        }
    }

    /// Writes the last counts of each game that has [`Self::just_ended`].
    pub fn final_counts(&self, out: Sink<u8>) {
        let games = self.ended_games();
        for (index, out) in self.just_ended().zip(out.chunks(games.cells())) {
            let GameRef { mines, open, .. } = games.get(index);
            games.setup.draw(mines, open, Picture::counts_only(out));
        }
    }

    /// Writes 1 for each mine, and 0 elsewhere and where the mines are not laid yet.
    pub fn peek_mines(&self, out: Sink<u8>) {
        for (index, out) in out.chunks(self.games.cells()).enumerate() {
            let is_laid = self.games.is_laid(index);
            bits::unpack(if is_laid { self.games.get(index).mines } else { &self.no_flags }, out);
        }
    }

    /// Writes 1 for each hidden cell and 0 for each open one.
    pub fn action_masks(&mut self, out: Sink<u8>) -> Result<()> {
        self.encode(out, |counts, mut out| {
            out.write_all(counts.iter().map(|&count| u8::from(count == HIDDEN)));
        })
    }

    pub fn observe_counts(&mut self, out: Sink<u8>) {
        let (cells, counts) =
            (self.workers.part_size(self.size()) * self.games.cells(), &self.counts);
        self.workers.run(out.chunks(cells).enumerate(), &mut self.queues, |(part, out), _| {
            counts.copy_to(part * cells, out);
        });
    }

    pub fn observe_one_hot(&mut self, out: Sink<f32>) -> Result<()> {
        let cells = self.games.cells();
        self.encode(out, |counts, out| Encoding::one_hot(counts, cells, out))
    }

    /// Has `encode` fill each part of `out` from a copy of the same games' counts.
    fn encode<T: Copy + Send>(
        &mut self,
        out: Sink<T>,
        encode: impl Fn(&[u8], Sink<T>) + Sync,
    ) -> Result<()> {
        let (cells, games) = (self.games.cells(), self.workers.part_size(self.size()));
        let (per_cell, layer) = (out.len() / (self.size() * cells), &self.counts);
        let at_a_time = cells * (COUNTS_AT_A_TIME / cells).clamp(1, games);
        let copies = self.queues.iter().map(|_| memory::zeroed::<u8>(at_a_time));
        let mut copies = copies.collect::<Result<Vec<_>>>()?;
        let parts = out.chunks(games * cells * per_cell).enumerate();
        self.workers.run(parts, &mut copies, |(part, out), copy| {
            for (piece, out) in out.chunks(at_a_time * per_cell).enumerate() {
                let counts = &mut copy[..out.len() / per_cell];
                layer.copy_to(part * games * cells + piece * at_a_time, counts.into());
                encode(counts, out);
            }
        });
        Ok(())
    }
}
