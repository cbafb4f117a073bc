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

    /// The layer is drawn from the first time that it is asked for.
    pub fn revealed(&mut self) -> Result<&SharedBytes> {
        let (games, cells) = (&self.games, self.games.cells());
        match &mut self.revealed {
            Some(layer) => Ok(layer),
            absent => {
                let layer = absent.insert(SharedBytes::new(games.size() * cells)?);
                for (index, out) in layer.sink().chunks(cells).enumerate() {
                    bits::unpack(games.get(index).open, out);
                }
                Ok(layer)
            }
        }
    }

    /// Writes the last counts of these games that have [`Self::just_ended`].
    pub fn final_counts(&self, indices: impl Iterator<Item = usize>, out: Sink<u8>) {
        let games = self.ended_games();
        for (index, out) in indices.zip(out.chunks(games.cells())) {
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
