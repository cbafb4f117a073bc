//! What can be read out of a batch without changing it.

use super::{Batch, Form, Games};
use crate::Result;
use crate::game::{GameRef, HIDDEN, Picture, bits};
use crate::memory::{self, Blank, Lease, SharedBytes, Sink};

/// Counts are copied out to be encoded, about this many at a time.
const COUNTS_AT_A_TIME: usize = 4096;

/// The games that the last step ended, as they ended, with an item for each in every list.
pub struct Endings {
    pub indices: Vec<i64>,
    pub seeds: Vec<i64>,
    /// How many steps each game took.
    pub lengths: Vec<i64>,
    pub mines: Vec<i64>,
    /// The last boards, one after another.
    pub counts: Vec<u8>,
}

impl Batch {
    pub fn lend_counts(&mut self) -> Lease {
        self.counts.lend()
    }

    /// The layer of open cells is kept up to date only from the first call of this.
    pub fn lend_revealed(&mut self) -> Result<Lease> {
        let (games, cells) = (&self.games, self.games.cells());
        match &mut self.revealed {
            Some(layer) => Ok(layer.lend()),
            absent => {
                let layer = absent.insert(SharedBytes::new(games.size() * cells)?);
                for (index, out) in layer.sink().chunks(cells).enumerate() {
                    bits::unpack(games.get(index).open, out);
                }
                Ok(layer.lend())
            }
        }
    }

    /// Fills `out` with the counts of the games from `first` on.
    fn write_counts(&self, first: usize, out: Blank<u8>) {
        let Games { setup, planes, .. } = &self.games;
        self.counts.copy_or(first * self.games.cells(), out, |out| {
            setup.draw_counts(&planes[first * 2 * setup.words()..], out);
        });
    }

    pub fn endings(&self) -> Result<Endings> {
        let (games, mut indices) = (self.ended_games(), memory::collect(0..self.size())?);
        memory::keep(&mut indices, |index| self.games.slots[index].record.just_ended());
        let mut counts = memory::zeroed(indices.len() * games.cells())?;
        for (&index, out) in indices.iter().zip(counts.chunks_exact_mut(games.cells())) {
            let GameRef { mines, open, .. } = games.get(index);
            games.setup.draw(mines, open, Picture::counts_only(out.into()));
        }
        let each =
            |fact: &dyn Fn(usize) -> i64| memory::collect(indices.iter().map(|&index| fact(index)));
        Ok(Endings {
            indices: each(&|index| index as i64)?,
            seeds: each(&|index| games.slots[index].state.seed.get())?,
            lengths: each(&|index| games.slots[index].record.episode.steps as i64)?,
            mines: each(&|index| games.total(index))?,
            counts,
        })
    }

    /// Writes 1 for each mine, and 0 elsewhere and where the mines are not laid yet.
    pub fn peek_mines(&self, out: Sink<u8>) {
        for (index, out) in out.chunks(self.games.cells()).enumerate() {
            let is_laid = self.games.is_laid(index);
            bits::unpack(if is_laid { self.games.get(index).mines } else { &self.no_flags }, out);
        }
    }

    /// Writes 1 for each hidden cell and 0 for each open one.
    pub fn action_masks(&self, out: Blank<u8>) -> Result<()> {
        self.encode(out, |_, counts, out| {
            out.write_all(counts.iter().map(|&count| u8::from(count == HIDDEN)));
        })
    }

    /// Writes the bytes of every board in this form.
    pub fn observe(&self, form: Form, out: Blank<u8>) -> Result<()> {
        let (games, part_size) = (&self.games, self.workers.part_size(self.size()));
        if form.plane_type.is_some() {
            return self.encode(out, |first, counts, out| {
                form.write(counts, games.cells(), &|board| games.total(first + board), out);
            });
        }
        let parts = out.split(part_size * games.cells()).into_iter().enumerate();
        self.workers.run(parts, &mut vec![(); self.workers.0], |(part, out), ()| {
            self.write_counts(part * part_size, out);
        });
        Ok(())
    }

    /// Fills `out` a few games at a time. `encode` gets the index of the first of those games, a
    /// copy of their counts, and their part of `out`.
    fn encode(
        &self,
        out: Blank<u8>,
        encode: impl Fn(usize, &[u8], Blank<u8>) + Sync,
    ) -> Result<()> {
        let (cells, per_game) = (self.games.cells(), out.len() / self.size());
        let part_size = self.workers.part_size(self.size());
        let at_a_time = (COUNTS_AT_A_TIME / cells).clamp(1, part_size);
        let copies = self.queues.iter().map(|_| memory::zeroed::<u8>(at_a_time * cells));
        let mut copies = copies.collect::<Result<Vec<_>>>()?;
        let parts = out.split(part_size * per_game).into_iter().enumerate();
        self.workers.run(parts, &mut copies, |(part, mut rest), copy| {
            let mut first = part * part_size;
            while !rest.is_empty() {
                let out = rest.split_off(at_a_time * per_game);
                let counts = &mut copy[..out.len() / per_game * cells];
                self.write_counts(first, Sink::from(&mut *counts).into());
                encode(first, counts, out);
                first += at_a_time;
            }
        });
        Ok(())
    }
}
