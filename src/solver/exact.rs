//! The number of layouts, to the last digit.

use num_bigint::BigUint;

use super::paths::count_forwards;
use super::sweep::Graph;
use super::weight::{Count, Weight, Wide};
use super::{Contradiction, Knowledge};
use crate::work::Meter;
use crate::{Result, memory};

pub fn count(graph: &Graph, knowledge: &Knowledge, meter: &mut Meter) -> Result<BigUint> {
    let frontier_mines = graph.frontier_mines(knowledge)?;
    let (root, left) = (graph.node(graph.root), knowledge.mines_left());
    let factors = binomial_factors(graph.interior, left - frontier_mines.start)?;
    let mut reach = memory::with_capacity::<BigUint>(graph.weights)?;
    // Big integers abort when they cannot allocate, so their memory is asked for beforehand.
    memory::check_room(bytes_needed(graph, factors.len() + frontier_mines.len(), meter)?)?;
    count_forwards(graph, &mut reach, meter)?;

    // Each further mine on the frontier is one fewer inside, which multiplies the ways to fill the
    // interior by a small fraction. The loop adds up the layouts as multiples of the first of those
    // ways, over a common denominator, so that only one huge binomial is needed.
    let (mut sum, mut numerator, mut denominator) =
        (BigUint::ZERO, BigUint::from(1_u8), BigUint::from(1_u8));
    for mines in frontier_mines {
        let ways = &reach[root.offset as usize + mines - root.least as usize];
        meter.spend(BigUint::cost(ways, &numerator))?;
        sum.add_product(ways, &numerator);
        let inside = left - mines;
        numerator *= inside;
        sum *= graph.interior + 1 - inside;
        denominator *= graph.interior + 1 - inside;
    }
    if sum == BigUint::ZERO {
        return Err(Contradiction::WrongTotal { mines: knowledge.mines() }.into());
    }
    // The binomial is as long as the answer, however easy the position, so no limit applies to it.
    Ok(product(&factors, meter.allow(u64::MAX))? * sum / denominator)
}

/// At most how much memory the big integers take, when the graph's counts are multiplied by
/// `small_factors` numbers of 32 bits. A rounded count of the same paths gives their lengths.
fn bytes_needed(graph: &Graph, small_factors: usize, meter: &Meter) -> Result<usize> {
    /// A long multiplication or division keeps fewer numbers than this of its result's length.
    const WORKING_COPIES: f64 = 16.0;
    const SMALLEST_ALLOCATION: f64 = 48.0;
    /// An allocator takes memory from the system in blocks, so it needs more than it gives out.
    const ALLOCATOR_SLACK: f64 = 256.0 * 1024.0;

    let mut rounded = Vec::<Wide>::new();
    count_forwards(graph, &mut rounded, &mut Meter::new(meter.interrupt()))?;
    let (mut table, mut longest) = (0.0, 0.0_f64);
    for count in rounded.iter().filter(|count| !count.is_zero()) {
        let bytes = count.ln() / (8.0 * std::f64::consts::LN_2);
        // A number that has grown may hold twice the memory that it uses.
        table += 2.0 * bytes + SMALLEST_ALLOCATION;
        longest = longest.max(bytes);
    }
    let working = WORKING_COPIES * (longest + 4.0 * small_factors as f64);
    Ok((table + working + ALLOCATOR_SLACK) as usize)
}

/// The prime factors of a binomial coefficient. Their product needs no long division.
fn binomial_factors(n: usize, k: usize) -> Result<Vec<u32>> {
    let mut is_composite = memory::zeroed::<bool>(n + 1)?;
    let mut factors = Vec::new();
    for prime in 2..=n {
        if is_composite[prime] {
            continue;
        }
        for multiple in (prime.saturating_mul(prime)..=n).step_by(prime) {
            is_composite[multiple] = true;
        }
        let in_factorial = |of: usize| -> usize {
            std::iter::successors(Some(of / prime), |&rest| (rest > 0).then(|| rest / prime)).sum()
        };
        let power = in_factorial(n) - in_factorial(k) - in_factorial(n - k);
        memory::reserve(&mut factors, power)?;
        factors.extend(std::iter::repeat_n(prime as u32, power));
    }
    Ok(factors)
}

fn product(factors: &[u32], meter: &mut Meter) -> Result<BigUint> {
    if factors.len() <= 16 {
        return Ok(factors.iter().product());
    }
    let (a, b) = factors.split_at(factors.len() / 2);
    let (a, b) = (product(a, meter)?, product(b, meter)?);
    meter.spend(BigUint::cost(&a, &b))?;
    Ok(a * b)
}
