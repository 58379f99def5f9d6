//! Picks a few fields whose sets of bits cover as much as they can between them.

/// As a limit in `places`: one of the fields with the most spiders goes there.
pub const MOST: u32 = u32::MAX;

/// How often every place is filled. Later rounds choose each field again, given all the others;
/// more rounds can cover more, and take longer.
const ROUNDS: usize = 4;

/// Picks a different field of `pool` for each of `places`, which give the most spiders that each
/// may hold. A bit of set `n` is worth `weights[n]`, unless `had` has it. Returns the fields, and
/// the bits that are covered in the end.
pub fn cover<const N: usize>(
    pool: &[(u128, [u128; N])],
    places: &[u32],
    weights: [u32; N],
    had: [u128; N],
) -> (Vec<u128>, [u128; N]) {
    let covered_by = |chosen: &[Option<usize>]| {
        let add = |all: [u128; N], &index: &usize| union(all, pool[index].1);
        chosen.iter().flatten().fold(had, add)
    };
    let spiders: Vec<u32> = pool.iter().map(|(bits, _)| bits.count_ones()).collect();
    let densest = spiders.iter().copied().max().unwrap_or(0);
    let mut chosen = vec![None; places.len()];
    for (place, &most) in (0..ROUNDS).flat_map(|_| places.iter().enumerate()) {
        chosen[place] = None;
        let covered = covered_by(&chosen);
        let (least, most) = if most == MOST {
            (densest, densest)
        } else {
            (0, most)
        };
        let mut best = None;
        for (index, (_, sets)) in pool.iter().enumerate() {
            if spiders[index] < least || spiders[index] > most {
                continue;
            }
            let merit = Some((gain(sets, &covered, &weights), spiders[index]));
            if merit > best && !chosen.contains(&Some(index)) {
                best = merit;
                chosen[place] = Some(index);
            }
        }
    }
    let fields = chosen.iter().flatten().map(|&index| pool[index].0);
    (fields.collect(), covered_by(&chosen))
}

/// The bits of both.
pub fn union<const N: usize>(mut sets: [u128; N], others: [u128; N]) -> [u128; N] {
    for set in 0..N {
        sets[set] |= others[set];
    }
    sets
}

fn gain<const N: usize>(sets: &[u128; N], covered: &[u128; N], weights: &[u32; N]) -> u32 {
    let mut gain = 0;
    for set in 0..N {
        gain += weights[set] * (sets[set] & !covered[set]).count_ones();
    }
    gain
}
