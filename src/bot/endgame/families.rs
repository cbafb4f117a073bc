//! Groups layouts into *families*, whose members no safe click can tell apart.
//!
//! The two layouts of a coin flip are the plainest family. Any one way of playing wins at most one
//! layout of a family. So a set of layouts can give no more wins than it has families, which is a far
//! tighter bound than its size.

use bytemuck::Zeroable;

use super::layout::Layout;
use crate::game::bits::{self, WORD};
use crate::{Result, memory};

/// A family's members are sought only this many blocks of 64 layouts on from its first, so that the
/// time stays linear. A member that is missed starts a new family, which only loosens the bound.
const REACH: usize = 64;

/// A layout's index, and that of the first layout of its family. A set of layouts is a slice of these,
/// in which the members of each family stand side by side.
#[derive(Clone, Copy, Zeroable)]
pub struct Member {
    pub layout: u16,
    pub family: u16,
}

/// How many families have a member in `set`.
#[inline(always)]
pub fn count(set: &[Member]) -> usize {
    set.len() - set.windows(2).filter(|pair| pair[0].family == pair[1].family).count()
}

/// Sorts all the `layouts` into families, and returns them as a set. `cells` is how many undecided
/// cells the endgame has.
pub fn find(layouts: &[Layout], cells: usize) -> Result<Vec<Member>> {
    // `columns` has five words for each block of 64 layouts and each cell. Four hold the bits of the
    // cell's number in those layouts, and the fifth says which have a mine there. So one layout can
    // be compared with 64 others at a time.
    let words = layouts.len().div_ceil(WORD);
    let mut columns = memory::zeroed::<[u64; 5]>(words * cells)?;
    for (index, layout) in layouts.iter().enumerate() {
        let columns = &mut columns[index / WORD * cells..][..cells];
        for (plane, &bits) in layout.digits.iter().chain([&layout.mines]).enumerate() {
            let high = bits::ones((bits >> WORD) as u64).map(|cell| cell + WORD);
            for cell in bits::ones(bits as u64).chain(high) {
                columns[cell][plane] |= 1 << (index % WORD);
            }
        }
    }

    let mut unplaced = memory::zeroed::<u64>(words)?;
    (0..layouts.len()).for_each(|index| unplaced[index / WORD] |= 1 << (index % WORD));
    let mut set: Vec<Member> = memory::with_capacity(layouts.len())?;
    for first in 0..layouts.len() {
        let (home, bit) = (first / WORD, first % WORD);
        if unplaced[home] >> bit & 1 == 0 {
            continue;
        }
        let (start, own) = (set.len(), &columns[home * cells..][..cells]);
        for word in home..words.min(home + REACH) {
            // A layout cannot join the family if some cell is safe both in it and in the family's
            // first layout, and shows different numbers in the two.
            let mut alike = unplaced[word];
            for (own, [digits @ .., mines]) in own.iter().zip(&columns[word * cells..]) {
                let own = own.map(|plane| (plane >> bit & 1).wrapping_neg());
                let differ = (0..4).fold(0, |differ, power| differ | own[power] ^ digits[power]);
                alike &= !differ | mines | own[4];
                if alike == 0 {
                    break;
                }
            }
            for index in bits::ones(alike).map(|bit| word * WORD + bit) {
                let fits =
                    |it: &Member| layouts[usize::from(it.layout)].looks_like(&layouts[index]);
                if set[start..].iter().all(fits) {
                    set.push(Member { layout: index as u16, family: first as u16 });
                    unplaced[word] ^= 1 << (index % WORD);
                }
            }
        }
    }
    Ok(set)
}
