//! The number of layouts, to the last digit.

use num_bigint::BigUint;

use super::paths::count_forwards;
use super::sweep::Graph;
use super::weight::Count;
use super::{Contradiction, Knowledge};
use crate::work::Meter;
use crate::{Result, memory};

pub fn count(graph: &Graph, knowledge: &Knowledge, meter: &mut Meter) -> Result<BigUint> {
    let frontier_mines = graph.frontier_mines(knowledge)?;
    let mut reach = Vec::<BigUint>::new();
    count_forwards(graph, &mut reach, meter)?;
    let (root, left) = (graph.node(graph.root), knowledge.mines_left());

    // Each further mine on the frontier is one fewer inside, which multiplies the ways to fill the
    // interior by a small fraction. The loop adds up the layouts as multiples of the first of those
    // ways, over a common denominator, so that only one huge binomial is needed.
    let (mut sum, mut numerator, mut denominator) =
        (BigUint::ZERO, BigUint::from(1_u8), BigUint::from(1_u8));
    for mines in frontier_mines.clone() {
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
    let first = choose(graph.interior, left - frontier_mines.start, meter.allow(u64::MAX))?;
    Ok(first * sum / denominator)
}

/// The binomial coefficient, as a product of its prime factors, which needs no long division.
fn choose(n: usize, k: usize, meter: &mut Meter) -> Result<BigUint> {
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
    product(&factors, meter)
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
