//! The step: the loop in which a batch spends its time.

use super::storage::Place;
use super::{Autoreset, Batch, Games, Options, Slot, check_one_each};
use crate::episode::{Dealer, Outcome};
use crate::game::{Board, Cell, FloodQueue, Kernel, LayoutRequest, Picture, Setup, with_kernel};
use crate::memory::{self, CACHE_LINE, SharedPart, Sink, prefetch};
use crate::solver::Judgement;
use crate::work::Threads;
use crate::{Result, generate};

/// How many games ahead the planes and the clicked cell are fetched into cache.
const LOOKAHEAD: usize = 8;

/// Where a step writes, with an item for each game. The flags are 0 or 1.
#[derive(Default)]
pub struct Results<'a> {
    pub rewards: Sink<'a, f32>,
    pub terminated: Sink<'a, u8>,
    pub truncated: Sink<'a, u8>,
    /// For a copy of the counts after the step, unless it is empty. Made game by game, it overlaps
    /// with the play, and so costs less than a copy afterwards.
    pub observations: Sink<'a, u8>,
}

impl<'a> Results<'a> {
    fn split_off(&mut self, games: usize, cells: usize) -> Self {
        Self {
            rewards: self.rewards.split_off(games),
            terminated: self.terminated.split_off(games),
            truncated: self.truncated.split_off(games),
            observations: self.observations.split_off(games * cells),
        }
    }

    pub fn reborrow(&mut self) -> Results<'_> {
        Results {
            rewards: self.rewards.reborrow(),
            terminated: self.terminated.reborrow(),
            truncated: self.truncated.reborrow(),
            observations: self.observations.reborrow(),
        }
    }
}

/// What the solver has worked out for a step, which a plain batch does without.
#[derive(Default)]
pub struct Prepared {
    /// The no-guess games that the step begins, and their mines.
    begun: Vec<usize>,
    layouts: Vec<Vec<u64>>,
    /// One for each game, or none.
    judgements: Vec<Judgement>,
}

impl Prepared {
    pub fn new(
        games: &Games,
        options: &Options,
        actions: &[Cell],
        threads: Threads,
    ) -> Result<Self> {
        check_one_each("actions", actions.len(), games.size())?;
        let mut prepared = Self::default();
        if games.setup.rules.no_guess() {
            prepared.begun =
                memory::gather((0..games.size()).filter(|&game| !games.is_laid(game)))?;
            let requests = memory::collect(prepared.begun.iter().map(|&game| {
                let (rules, seed) = (games.rules(game), games.slots[game].state.seed);
                LayoutRequest { rules, seed, first: actions[game] }
            }))?;
            prepared.layouts = generate::layouts(&requests, threads)?;
        }
        if options.referee.judges_clicks() {
            prepared.judgements = games.judge(actions, threads)?;
        }
        Ok(prepared)
    }
}

/// The games that one thread steps in one go.
struct Share<'a> {
    actions: &'a [Cell],
    judgements: &'a [Judgement],
    slots: &'a mut [Slot],
    planes: &'a mut [u64],
    replaced_slots: &'a mut [Slot],
    replaced_planes: &'a mut [u64],
    counts: SharedPart<'a>,
    revealed: Sink<'a, u8>,
    results: Results<'a>,
}

impl Batch {
    /// Reveals one cell in every game. `prepared` must be for these games as they stand.
    pub fn step(&mut self, actions: &[Cell], prepared: &Prepared, results: Results) -> Result<()> {
        check_one_each("actions", actions.len(), self.size())?;
        let (cells, words) = (self.games.cells(), self.games.setup.words());
        let games = self.workers.part_size(self.size());
        let mut shares = memory::with_capacity(self.size().div_ceil(games))?;
        for (&game, mines) in prepared.begun.iter().zip(&prepared.layouts) {
            self.games.parts_mut(game).2.copy_from_slice(mines);
        }
        let (replaced_slots, replaced_planes) = match &mut self.replaced {
            Some(Games { slots, planes, .. }) => (&mut slots[..], &mut planes[..]),
            None => Default::default(),
        };
        let revealed = if self.draws_revealed { self.revealed.sink() } else { Sink::default() };
        let mut rest = Share {
            actions,
            judgements: &prepared.judgements,
            slots: &mut self.games.slots,
            planes: &mut self.games.planes,
            replaced_slots,
            replaced_planes,
            counts: self.counts.as_part(),
            revealed,
            results,
        };
        while !rest.actions.is_empty() {
            shares.push(rest.split_off(games, words, cells));
        }
        let (options, dealer) = (&self.options, &self.dealer);
        let (setup, no_flags) = (&*self.games.setup, &self.no_flags);
        self.workers.run(shares.into_iter(), &mut self.queues, |share, queue| {
            with_kernel!(setup.engine, kernel => share.step(kernel, options, dealer, setup, no_flags, queue));
        });
        Ok(())
    }
}

impl<'a> Share<'a> {
    /// Takes off the first `games`, or as many as are left.
    fn split_off(&mut self, games: usize, words: usize, cells: usize) -> Self {
        fn front<'a, T>(items: &mut &'a [T], len: usize) -> &'a [T] {
            items.split_off(..len.min(items.len())).unwrap_or_default()
        }
        fn front_mut<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            items.split_off_mut(..len.min(items.len())).unwrap_or_default()
        }
        Self {
            actions: front(&mut self.actions, games),
            judgements: front(&mut self.judgements, games),
            slots: front_mut(&mut self.slots, games),
            planes: front_mut(&mut self.planes, games * 2 * words),
            replaced_slots: front_mut(&mut self.replaced_slots, games),
            replaced_planes: front_mut(&mut self.replaced_planes, games * 2 * words),
            counts: self.counts.split_off(games * cells),
            revealed: self.revealed.split_off(games * cells),
            results: self.results.split_off(games, cells),
        }
    }

    #[inline(always)]
    fn step(
        self,
        kernel: impl Kernel,
        &Options { ref referee, autoreset, .. }: &Options,
        dealer: &Dealer,
        setup: &Setup,
        flags: &[u64],
        queue: &mut FloodQueue,
    ) {
        let (cells, words) = (setup.rules.shape().cells(), kernel.words(&setup.grid));
        let Self { actions, judgements, slots, planes, replaced_slots, replaced_planes, .. } = self;
        let (mut counts, mut revealed, mut results) = (self.counts, self.revealed, self.results);
        let (slots, flags) = (&mut slots[..actions.len()], &flags[..words]);
        for (index, planes) in (0..actions.len()).zip(planes.chunks_exact_mut(2 * words)) {
            if let Some(ahead) = actions.get(index + LOOKAHEAD) {
                prefetch(planes, LOOKAHEAD * 2 * words);
                prefetch(planes, LOOKAHEAD * 2 * words + words);
                counts.sink().prefetch(LOOKAHEAD * cells + ahead.index());
                if !revealed.is_empty() {
                    revealed.prefetch(LOOKAHEAD * cells + ahead.index());
                }
            }
            let (mines, open) = planes.split_at_mut(words);
            let (Slot { state, record }, mut own_counts) =
                (&mut slots[index], counts.split_off(cells));
            let picture =
                Picture { counts: own_counts.sink(), revealed: revealed.split_off(cells) };
            let mut board = Board { setup, state, mines, open, flags, picture, queue };

            let (mut reward, mut ending) = (0.0, Outcome::Running);
            let gives_way = if record.episode.is_running() {
                let opened = board.reveal(actions[index], keep_no_history);
                reward = record.episode.step(referee, opened, board.state, judgements.get(index));
                ending = record.episode.outcome;
                ending != Outcome::Running && autoreset == Autoreset::SameStep
            } else {
                autoreset == Autoreset::NextStep
            };
            let mut outcome = record.episode.outcome;
            if gives_way {
                if autoreset == Autoreset::SameStep {
                    replaced_slots[index] = Slot { state: *board.state, record: *record };
                    let kept = &mut replaced_planes[index * 2 * words..][..2 * words];
                    kept[..words].copy_from_slice(board.mines);
                    kept[words..].copy_from_slice(board.open);
                }
                let seed = board.state.seed.next();
                Place { board: board.reborrow(), record }.start(seed, dealer.deal(seed));
                outcome = ending;
            }
            record.ending = ending;
            results.rewards.set(index, reward);
            results.terminated.set(index, outcome.is_terminal().into());
            results.truncated.set(index, (outcome == Outcome::Truncated).into());
            if !results.observations.is_empty() {
                // A large board's copy is long enough for the processor to fetch ahead by itself.
                for offset in (0..cells.min(8 * CACHE_LINE)).step_by(CACHE_LINE) {
                    results.observations.prefetch(2 * cells + offset);
                    counts.sink().prefetch(cells + offset);
                }
                own_counts.copy_to(results.observations.split_off(cells));
            }
        }
    }
}

/// A closure would be a new type for each kernel, and the flood would be compiled again for each.
#[inline(always)]
fn keep_no_history(_start: usize, _cells: u64) {}
