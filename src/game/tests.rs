//! Checks what Python cannot see: that every kernel plays alike, at every vector level.

use fearless_simd::Level;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::kernel::KernelChoice;
use super::*;

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        best.as_sse4_2().map(Level::Sse4_2).into_iter().chain(best.as_avx2().map(Level::Avx2)),
    );
    levels.dedup_by_key(|level| std::mem::discriminant(level));
    levels
}

/// After each click: the cells reported open, the plane of open cells and both layers.
type Trace = Vec<(Vec<usize>, Vec<u64>, Vec<u8>, Vec<u8>)>;

fn play(rules: Rules, choice: KernelChoice, seed: i64) -> Trace {
    let setup = &mut Setup::new(rules).unwrap();
    setup.engine = choice;
    let shape = setup.rules.shape();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
    let flags = bits::pack(shape, std::iter::repeat_with(|| rng.next_u64() % 12 == 0)).unwrap();
    let (mut counts, mut revealed) = (vec![HIDDEN; shape.cells()], vec![0; shape.cells()]);
    let (mut mines, mut open) = (bits::empty(shape).unwrap(), bits::empty(shape).unwrap());
    let (mut state, mut queue) = (State::default(), FloodQueue::new(setup.words()).unwrap());
    let click = |turn| {
        let mut board = Board {
            setup,
            state: &mut state,
            mines: &mut mines,
            open: &mut open,
            flags: &flags,
            picture: Picture { counts: (&mut counts).into(), revealed: (&mut revealed).into() },
            queue: &mut queue,
        };
        if turn == 0 {
            board.restart(Seed::new(seed).unwrap(), rules.safe_cells());
        }
        let cell = shape.action((rng.next_u64() % shape.cells() as u64) as i64).unwrap();
        let mut told = Vec::new();
        let on_open = |start, cells| told.extend(bits::cells_from(start, cells).map(Cell::index));
        let opened = board.reveal(cell, on_open);
        assert_eq!(opened as usize, told.len());
        assert_eq!(setup.counts(&mines, &open).unwrap(), counts);
        told.sort_unstable();
        (told, open.clone(), counts.clone(), revealed.clone())
    };
    (0..12).map(click).collect()
}

#[test]
fn every_kernel_plays_as_the_general_one_without_vectors() {
    let mut small_boards = 0;
    for (rows, cols) in
        itertools::iproduct!([1, 2, 5, 9, 16, 17, 64, 200], [1, 2, 3, 8, 9, 16, 29, 30, 31, 65])
    {
        let shape = Shape::new(rows, cols).unwrap();
        for (seed, first_click) in
            (0..6).zip([FirstClick::Opening, FirstClick::Safe, FirstClick::Any].repeat(2))
        {
            let Ok(rules) = Rules::new(shape, rows * cols * seed / 25, first_click, true) else {
                continue;
            };
            let small_words = Setup::new(rules).unwrap().engine.small_words;
            small_boards += usize::from(small_words.is_some());
            let expected =
                play(rules, KernelChoice { level: Level::fallback(), small_words: None }, seed);
            for (level, small_words) in itertools::iproduct!(levels(), [None, small_words]) {
                let choice = KernelChoice { level, small_words };
                assert!(play(rules, choice, seed) == expected, "{rules:?} {choice:?}");
            }
        }
    }
    assert!(small_boards > 200, "only {small_boards} boards reached the small kernel");
}

#[test]
fn a_block_is_the_cell_and_its_neighbours() {
    for (rows, cols) in [(1, 1), (1, 70), (70, 1), (3, 2), (17, 30), (4, 63), (3, 64), (3, 65)] {
        let shape = Shape::new(rows, cols).unwrap();
        let grid = grid::Grid::new(shape).unwrap();
        let members = |run: &bits::Run| bits::cells_from(run.start, run.mask);
        for (row, col) in itertools::iproduct!(0..rows, 0..cols) {
            let cell = shape.cell(row, col).unwrap();
            let expected: Vec<_> = itertools::iproduct!(row - 1..=row + 1, col - 1..=col + 1)
                .filter_map(|(row, col)| shape.cell(row, col).ok())
                .collect();
            assert_eq!(grid.block(cell).iter().flat_map(members).collect::<Vec<_>>(), expected);
            if grid.is_small() {
                assert_eq!(members(&grid.small_block(cell)).collect::<Vec<_>>(), expected);
            }
        }
    }
}
