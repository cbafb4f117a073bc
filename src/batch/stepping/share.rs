//! The loop in which a batch spends its time.
//!
//! Games are stepped a block at a time, in three passes. The first pass handles only the common case,
//! a click on a board that is laid, and lists the games that need more. The second lays the games
//! that are at their first click several at once, which is much quicker than one by one. The third
//! reports and replaces the games that have ended. Under the option `start`, a fourth makes the first
//! click of the new games, again several at once.

use crate::batch::storage::Place;
use crate::batch::{Autoreset, Options, Results, Slot};
use crate::episode::{Dealer, Opening, Outcome, Referee};
use crate::game::{Board, Cell, FirstClick, FloodQueue, Kernel, LANES, Picture, Setup};
use crate::memory::{SharedPart, Sink, prefetch};
use crate::solver::Judgement;

/// The games in a block. They are few enough to stay in cache from the first pass to the last.
const BLOCK: usize = 256;

/// How many games ahead the planes and the clicked cell are fetched into cache.
const LOOKAHEAD: usize = 8;

/// The games that one thread steps in one go.
pub(super) struct Share<'a> {
    pub actions: &'a [Cell],
    pub judgements: &'a [Judgement],
    pub openings: &'a [Option<Opening>],
    pub slots: &'a mut [Slot],
    pub planes: &'a mut [u64],
    pub replaced_slots: &'a mut [Slot],
    pub replaced_planes: &'a mut [u64],
    pub counts: SharedPart<'a>,
    pub revealed: Sink<'a, u8>,
    pub results: Results<'a>,
}

impl<'a> Share<'a> {
    /// Takes off the first `games`, or as many as are left.
    #[inline(always)]
    pub fn split_off(&mut self, games: usize, words: usize, cells: usize) -> Self {
        fn front<'a, T>(items: &mut &'a [T], len: usize) -> &'a [T] {
            items.split_off(..len.min(items.len())).unwrap_or_default()
        }
        fn front_mut<'a, T>(items: &mut &'a mut [T], len: usize) -> &'a mut [T] {
            items.split_off_mut(..len.min(items.len())).unwrap_or_default()
        }
        Self {
            actions: front(&mut self.actions, games),
            judgements: front(&mut self.judgements, games),
            openings: front(&mut self.openings, games),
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
    pub fn step(
        mut self,
        kernel: impl Kernel,
        options: &Options,
        dealer: &Dealer,
        setup: &Setup,
        no_flags: &[u64],
        queue: &mut FloodQueue,
    ) {
        let (cells, words) = (setup.rules.shape().cells(), kernel.words(&setup.grid));
        let flags = &no_flags[..words];
        let (mut unlaid, mut ended) = (List::EMPTY, List::EMPTY);
        while !self.actions.is_empty() {
            let mut block = self.split_off(BLOCK, words, cells);
            let size = block.actions.len();
            // The lengths are checked once here, so that the compiler can leave out a check per game.
            assert!(block.slots.len() == size && block.planes.len() == size * 2 * words);
            assert!(block.results.rewards.len() == size);
            // First pass: click on every board that has its mines.
            for game in 0..size {
                block.fetch_ahead(game, words, cells);
                if !block.slots[game].state.is_laid(&setup.rules) {
                    unlaid.push(game);
                } else if block.play(game, kernel, &options.referee, setup, flags, queue) {
                    ended.push(game);
                }
            }
            // Second pass: lay the other boards around their clicks, and then make those clicks.
            for games in unlaid.take().chunks(LANES) {
                let (slots, actions) = (&*block.slots, block.actions);
                setup.lay_many(
                    kernel,
                    games,
                    |game| (&slots[game].state, actions[game]),
                    block.planes,
                );
                for &game in games {
                    if block.play(game, kernel, &options.referee, setup, flags, queue) {
                        ended.push(game);
                    }
                }
            }
            // Third pass: report the endings, and start new games where that is due.
            block.results.terminated.fill(0);
            block.results.truncated.fill(0);
            for &game in ended.take() {
                if block.conclude(game, options.autoreset, dealer, setup, flags, queue) {
                    unlaid.push(game);
                }
            }
            // Fourth pass: make the new games' starts.
            let dealt = unlaid.take();
            if dealer.start().is_some() {
                block.start(dealt, kernel, dealer, setup, flags, queue);
            }
            let draw = |out: Sink<u8>| setup.draw_counts(block.planes, out);
            block.counts.copy_or(block.results.observations, draw);
        }
    }

    #[inline(always)]
    fn fetch_ahead(&mut self, game: usize, words: usize, cells: usize) {
        if let Some(ahead) = self.actions.get(game + LOOKAHEAD) {
            prefetch(self.planes, (game + LOOKAHEAD) * 2 * words);
            prefetch(self.planes, (game + LOOKAHEAD) * 2 * words + words);
            self.counts.sink().prefetch((game + LOOKAHEAD) * cells + ahead.index());
        }
    }

    #[inline(always)]
    fn place<'b>(
        &'b mut self,
        game: usize,
        setup: &'b Setup,
        flags: &'b [u64],
        queue: &'b mut FloodQueue,
    ) -> Place<'b> {
        let (cells, words) = (setup.rules.shape().cells(), flags.len());
        let (mines, open) = self.planes[game * 2 * words..][..2 * words].split_at_mut(words);
        let Slot { state, record } = &mut self.slots[game];
        let revealed = if self.revealed.is_empty() {
            Sink::default()
        } else {
            self.revealed.reborrow().nth(game, cells)
        };
        let picture = Picture { counts: self.counts.sink().nth(game, cells), revealed };
        Place { board: Board { setup, state, mines, open, flags, picture, queue }, record }
    }

    /// Steps one game whose mines are in their plane, and says whether it has ended, now or before.
    #[inline(always)]
    fn play(
        &mut self,
        game: usize,
        kernel: impl Kernel,
        referee: &Referee,
        setup: &Setup,
        flags: &[u64],
        queue: &mut FloodQueue,
    ) -> bool {
        let (cell, judgement) = (self.actions[game], self.judgements.get(game));
        let Place { mut board, record } = self.place(game, setup, flags, queue);
        let mut reward = 0.0;
        record.ending = Outcome::Running;
        if record.episode.is_running() {
            let opened = board.reveal_laid(kernel, cell, |_, _| {});
            reward = record.episode.step(referee, opened, board.state, judgement);
            record.ending = record.episode.outcome;
        }
        let has_ended = !record.episode.is_running();
        self.results.rewards.set(game, reward);
        has_ended
    }

    /// Reports a game that has ended, and replaces it if the autoreset mode says to do so now.
    /// Says whether it did.
    #[inline(always)]
    fn conclude(
        &mut self,
        game: usize,
        autoreset: Autoreset,
        dealer: &Dealer,
        setup: &Setup,
        flags: &[u64],
        queue: &mut FloodQueue,
    ) -> bool {
        let (ended, planes) =
            (&self.slots[game], game * 2 * flags.len()..(game + 1) * 2 * flags.len());
        let (gives_way, reported) = match autoreset {
            Autoreset::SameStep => (true, ended.record.ending),
            Autoreset::NextStep => (!ended.record.just_ended(), ended.record.ending),
            Autoreset::Disabled => (false, ended.record.episode.outcome),
        };
        self.results.terminated.set(game, reported.is_terminal().into());
        self.results.truncated.set(game, (reported == Outcome::Truncated).into());
        if autoreset == Autoreset::SameStep {
            self.replaced_slots[game] = *ended;
            self.replaced_planes[planes.clone()].copy_from_slice(&self.planes[planes]);
        }
        if gives_way {
            let (seed, ending) = (ended.state.seed.next(), ended.record.ending);
            let mut place = self.place(game, setup, flags, queue);
            place.start(seed, dealer.deal(seed));
            place.record.ending = ending;
        }
        gives_way
    }

    /// Makes the first click of each of these blank games.
    #[inline(always)]
    fn start(
        &mut self,
        dealt: &[usize],
        kernel: impl Kernel,
        dealer: &Dealer,
        setup: &Setup,
        flags: &[u64],
        queue: &mut FloodQueue,
    ) {
        // These games come with their mines laid, so there is nothing to gain by taking several.
        if dealer.needs_openings() || setup.rules.first_click() == FirstClick::Any {
            for &game in dealt {
                let opening = self.openings.get(game).and_then(Option::as_ref);
                dealer.start_board(&mut self.place(game, setup, flags, queue).board, opening);
            }
            return;
        }
        for games in dealt.chunks(LANES) {
            let slots = &*self.slots;
            let game =
                |game: usize| (&slots[game].state, dealer.first_cell(slots[game].state.seed));
            setup.lay_many(kernel, games, game, self.planes);
            for &game in games {
                let mut board = self.place(game, setup, flags, queue).board;
                board.reveal_laid(kernel, dealer.first_cell(board.state.seed), |_, _| {});
                dealer.pass_over(&mut board);
            }
        }
    }
}

/// The indices of some of a block's games.
struct List {
    games: [usize; BLOCK],
    count: usize,
}

impl List {
    const EMPTY: Self = Self { games: [0; BLOCK], count: 0 };

    #[inline(always)]
    fn push(&mut self, game: usize) {
        self.games[self.count] = game;
        self.count += 1;
    }

    #[inline(always)]
    fn take(&mut self) -> &[usize] {
        &self.games[..std::mem::take(&mut self.count)]
    }
}
