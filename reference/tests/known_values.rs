//! The known counts of both puzzles, counted by the code.

use std::collections::HashMap;
use std::hash::Hash;

use grader_reference::frog::{Puzzle, State};
use grader_reference::spider::Field;

fn all_fields(size: usize) -> impl Iterator<Item = Field> {
    (0..).map_while(move |bits| Field::new(size, bits))
}

fn one_hole_fields(size: usize) -> impl Iterator<Item = Field> {
    let cells = size * (size + 1) / 2;
    (0..cells).map(move |hole| Field::new(size, ((1 << cells) - 1) ^ (1 << hole)).unwrap())
}

/// Solves `field`, and checks the solution if there is one.
fn is_solvable(field: Field) -> bool {
    let solution = field.solve().unwrap();
    solution
        .inspect(|solution| assert_eq!(field.validate(solution), Ok(())))
        .is_some()
}

/// The number of ways from `from` to a goal.
fn count_paths<P: Copy + Eq + Hash>(
    from: P,
    next: &impl Fn(P) -> Vec<P>,
    is_goal: &impl Fn(P) -> bool,
    known: &mut HashMap<P, u64>,
) -> u64 {
    if let Some(&count) = known.get(&from) {
        return count;
    }
    let onward: u64 = next(from)
        .into_iter()
        .map(|to| count_paths(to, next, is_goal, known))
        .sum();
    let count = onward + u64::from(is_goal(from));
    known.insert(from, count);
    count
}

fn spider_solutions(field: Field) -> u64 {
    let next = |field: Field| {
        field
            .moves()
            .map(|jump| field.apply(jump).unwrap())
            .collect()
    };
    count_paths(
        field,
        &next,
        &|field| field.spiders() == 1,
        &mut HashMap::new(),
    )
}

/// The jumps of a field as masks of from and over, and of to: each is legal where its two spiders
/// stand alone.
fn jumps(size: usize) -> Vec<(usize, usize)> {
    let cells = size * (size + 1) / 2;
    let pairs = (0..cells).flat_map(|one| (0..one).map(move |other| 1_usize << one | 1 << other));
    let moves = |pair| {
        Field::new(size, pair as u128)
            .unwrap()
            .moves()
            .map(move |jump| (pair, 1 << (jump.to() - 1)))
    };
    pairs.flat_map(moves).collect()
}

/// One bit for each field, set if it is solvable. It is found without the solver, by playing
/// backwards from the ideal fields, 64 fields at a time.
fn solvable_by_playing_backwards(size: usize) -> Vec<u64> {
    let cells = size * (size + 1) / 2;
    let mut solvable = vec![0_u64; 1 << (cells - 6)];
    (0..cells).for_each(|cell| solvable[(1 << cell) / 64] |= 1 << ((1 << cell) % 64));
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (pair, to) in jumps(size) {
            let line = pair | to;
            let landed = (0..64)
                .filter(|bit| bit & line == to % 64)
                .map(|bit| 1_u64 << bit);
            let landed: u64 = landed.sum();
            // Every word whose fields have, in their higher cells, the look of after the jump.
            let free = (solvable.len() - 1) & !(line / 64);
            let others =
                std::iter::successors(Some(free), |rest| Some(rest.checked_sub(1)? & free));
            for rest in others {
                let before = (solvable[rest | (to / 64)] & landed) >> (to % 64) << (pair % 64);
                let word = &mut solvable[rest | (pair / 64)];
                has_grown |= before & !*word != 0;
                *word |= before;
            }
        }
    }
    solvable
}

/// Counts the solvable fields, and checks the solver on every `stride`th field.
fn count_and_compare(size: usize, stride: usize) -> u32 {
    let solvable = solvable_by_playing_backwards(size);
    for bits in (0..solvable.len() * 64).step_by(stride) {
        let field = Field::new(size, bits as u128).unwrap();
        assert_eq!(
            is_solvable(field),
            solvable[bits / 64] >> (bits % 64) & 1 == 1,
            "\n{field}"
        );
    }
    solvable.iter().map(|word| word.count_ones()).sum()
}

#[test]
fn directed_jumps() {
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7].map(|size| jumps(size).len()),
        [0, 0, 6, 18, 36, 60, 90]
    );
}

#[test]
fn all_and_solvable_fields_up_to_size_5() {
    let sizes = [1, 2, 3, 4, 5];
    assert_eq!(
        sizes.map(|size| all_fields(size).count()),
        [2, 8, 64, 1_024, 32_768]
    );
    let solvable = |size| all_fields(size).filter(|&field| is_solvable(field)).count();
    assert_eq!(sizes.map(solvable), [1, 3, 21, 332, 13_935]);
}

#[test]
fn solvable_fields_of_size_6() {
    assert_eq!(count_and_compare(6, 211), 1_240_848);
}

#[test]
#[ignore = "takes about 15 CPU-seconds"]
fn solvable_fields_of_size_7() {
    assert_eq!(count_and_compare(7, 268_433), 160_477_539);
}

#[test]
fn solvable_fields_with_one_empty_cell() {
    let solvable = |size| {
        one_hole_fields(size)
            .filter(|&field| is_solvable(field))
            .count()
    };
    assert_eq!([4, 5, 6, 7].map(solvable), [6, 15, 21, 18]);
}

#[test]
fn spider_solution_counts() {
    assert_eq!(spider_solutions("4 ssss sse ss s".parse().unwrap()), 14);
    assert_eq!(
        one_hole_fields(5).map(spider_solutions).sum::<u64>(),
        438_984
    );
}

#[test]
fn frog_solution_lengths_and_counts() {
    let with_a_single_animal = [2, 3, 5, 8, 13, 21, 34, 55, 89, 144];
    for (frogs, toads) in (1..=10).flat_map(|frogs| (1..=10).map(move |toads| (frogs, toads))) {
        let puzzle = Puzzle::new(frogs, toads).unwrap();
        let solution = puzzle.solve();
        assert_eq!(puzzle.validate(&solution), Ok(()));
        assert_eq!(solution.len() - 1, frogs * toads + frogs + toads);

        let next = |state: State| {
            state
                .moves()
                .map(|step| state.apply(step).unwrap())
                .collect()
        };
        let count = count_paths(
            puzzle.start(),
            &next,
            &|state| state == puzzle.goal(),
            &mut HashMap::new(),
        );
        let expected = if frogs.min(toads) == 1 {
            with_a_single_animal[frogs.max(toads) - 1]
        } else {
            2
        };
        assert_eq!(count, expected, "{puzzle:?}");
    }
}

#[test]
fn the_largest_frog_puzzles_are_solved() {
    for (frogs, toads) in [(50, 50), (50, 1), (1, 50), (2, 50), (49, 23)] {
        let puzzle = Puzzle::parse_up_to(&format!("{frogs} {toads}"), 50).unwrap();
        let solution = puzzle.solve();
        assert_eq!(puzzle.validate(&solution), Ok(()));
        assert_eq!(solution.len() - 1, frogs * toads + frogs + toads);
    }
    assert!(Puzzle::parse_up_to("51 1", 99).is_err());
    assert!("11 1".parse::<Puzzle>().is_err());
}
