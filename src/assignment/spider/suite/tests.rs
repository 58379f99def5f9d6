//! Checks the bound and the sharpness of suites against plain simulations.

use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

use super::*;
use grader_reference::spider::Jump;

/// A suite that no file in the repository has been tuned to.
static SUITE: LazyLock<Vec<(&str, Field)>> = LazyLock::new(|| {
    let read = |draft: Draft<String>| (draft.group, draft.input.parse().unwrap());
    Spider::default()
        .generate(2027)
        .unwrap()
        .into_iter()
        .map(read)
        .collect()
});

fn is_solvable(field: Field) -> bool {
    field.solve().unwrap().is_some()
}

fn solvable_cases() -> Vec<Field> {
    let fields = SUITE.iter().map(|&(_, field)| field);
    fields.filter(|&field| is_solvable(field)).collect()
}

/// The solvable fields of the built-in suite.
fn built_in_cases() -> Vec<Field> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/cases/spider");
    let files = walkdir::WalkDir::new(folder)
        .into_iter()
        .map(Result::unwrap);
    let inputs = files.filter(|it| it.path().extension().is_some_and(|it| it == "in"));
    let fields = inputs.map(|it| fs::read_to_string(it.path()).unwrap().parse().unwrap());
    fields.filter(|&field| is_solvable(field)).collect()
}

fn longest_play(field: Field) -> usize {
    let next = field.moves().filter_map(|jump| field.apply(jump));
    next.map(|it| longest_play(it) + 1).max().unwrap_or(0)
}

/// Backtracking over the moves that `prune` leaves, in the order that it leaves them in.
fn search(field: Field, visited: &mut u64, prune: &mut impl FnMut(&mut Vec<&Jump>)) -> bool {
    *visited += 1;
    let board = Geometry::of(field.size());
    let moves = board.moves(field.bits());
    let mut jumps = moves
        .iter()
        .map(|&(jump, _)| &board.jumps()[jump])
        .collect();
    prune(&mut jumps);
    let play = |jump: &Jump| {
        jump.cells()
            .iter()
            .fold(field.bits(), |bits, cell| bits ^ 1 << cell)
    };
    let wins = |jump| search(board.field(play(jump)), visited, prune);
    field.spiders() == 1 || jumps.into_iter().any(wins)
}

/// Whether a program that prunes its moves so misses a solution of one of `cases`.
fn is_caught(cases: &[Field], mut prune: impl FnMut(&mut Vec<&Jump>)) -> bool {
    cases
        .iter()
        .any(|&field| !search(field, &mut 0, &mut prune))
}

/// Every order of the six directions, as the rank of each.
fn direction_orders() -> Vec<Vec<usize>> {
    (0..6).fold(vec![Vec::new()], |orders, rank| {
        let insertions = |order: &Vec<usize>, at| [&order[..at], &[rank], &order[at..]].concat();
        let longer = |order| (0..=rank).map(move |at| insertions(order, at));
        orders.iter().flat_map(longer).collect()
    })
}

#[test]
fn the_worst_searches_are_the_known_ones() {
    for (size, known) in [(4, 561), (5, 2_559_851)] {
        let mut sizes = SearchSizes::new(Geometry::of(size), MOST_COUNTED);
        let fields = 0..1 << (size * (size + 1) / 2);
        let worst = fields.map(|bits| sizes.work(bits).unwrap().worst).max();
        assert_eq!(worst, Some(known));
    }
}

#[test]
fn no_order_of_moves_passes_the_bound_and_every_order_meets_it_without_a_solution() {
    let mut random = Rand32::new(1);
    for &(_, field) in SUITE.iter() {
        let effort = Spider::default().effort(&field.input()).unwrap();
        assert!(effort.is_fair(1000), "{field}");
        for _ in 0..3 {
            let mut visited = 0;
            let solved = search(field, &mut visited, &mut |jumps| {
                jumps.sort_by_cached_key(|_| random.rand_u32());
            });
            assert_eq!(solved, is_solvable(field), "{field}");
            assert!(visited <= effort.positions, "{field}");
            assert!(solved || visited == effort.positions, "{field}");
        }
    }
}

#[test]
fn counting_stops_on_a_hopeless_field_of_the_largest_size() {
    let effort = Spider::default()
        .effort(&format!("15 e{}", "s".repeat(119)))
        .unwrap();
    assert!(effort.capped && !effort.is_fair(u64::MAX));
}

#[test]
fn groups_hold_what_their_names_say_and_no_field_twice() {
    for &(group, field) in SUITE.iter() {
        assert_eq!(
            group.ends_with("unsolvable"),
            !is_solvable(field),
            "{field}"
        );
        assert_eq!(
            group == "edge",
            is_solvable(field) && field.spiders() <= 2,
            "{field}"
        );
    }
    let inputs: BTreeSet<String> = SUITE.iter().map(|(_, field)| field.input()).collect();
    assert_eq!(inputs.len(), SUITE.len());
    assert!((120..=130).contains(&SUITE.len()));
    let sizes: BTreeSet<usize> = SUITE.iter().map(|(_, field)| field.size()).collect();
    assert_eq!(sizes, (1..=7).collect());
    assert!(solvable_cases().iter().any(|field| field.spiders() > 12));
}

#[test]
fn each_built_in_size_needs_every_cell_in_every_part_and_nearly_every_jump() {
    for size in 3..=LARGEST {
        let mut cases = built_in_cases();
        cases.retain(|field| field.size() == size);
        cases.sort_by_key(|field| field.spiders());
        let jumps = Geometry::of(size).jumps();
        let is_needed = |is_lost: &dyn Fn(&Jump) -> bool| {
            is_caught(&cases, |jumps| jumps.retain(|jump| !is_lost(jump)))
        };
        let mut spare = 0;
        for lost in jumps {
            if is_needed(&|jump| jump.cells() == lost.cells()) {
                continue;
            }
            spare += 1;
            // An outermost jump touches two sides of the triangle.
            let [from, _, to] = lost.cells().map(|cell| Geometry::of(size).margins(cell));
            let sides = (0..3).filter(|&side| from[side].min(to[side]) == 0);
            assert!(sides.count() < 2, "K = {size}: {:?}", lost.cells());
            for part in 0..3 {
                let cell = lost.cells()[part];
                assert!(
                    is_needed(&|jump| jump.cells()[part] == cell),
                    "K = {size}: {cell}"
                );
            }
        }
        assert!(spare * 10 <= jumps.len(), "K = {size}: {spare}");
    }
}

#[test]
fn every_order_of_directions_has_to_backtrack() {
    let mut cases = solvable_cases();
    cases.retain(|field| (4..=9).contains(&field.spiders()));
    for (number, rank) in direction_orders().iter().enumerate() {
        // Each order of directions is paired with one way to walk the cells.
        let (part, sign) = (number % 3, [1, -1][number / 3 % 2]);
        let cell = |jump: &Jump| sign * jump.cells()[part] as isize;
        let direction = |jump: &Jump| rank[jump.direction_index()] as isize;
        let by_cell = |jump: &&Jump| (cell(jump), direction(jump));
        let by_direction = |jump: &&Jump| (direction(jump), cell(jump));
        for key in [&by_cell as &dyn Fn(&&Jump) -> (isize, isize), &by_direction] {
            let first_only = |jumps: &mut Vec<&Jump>| {
                jumps.sort_by_key(key);
                jumps.truncate(1);
            };
            assert!(is_caught(&cases, first_only), "{number}");
        }
        let else_if = |jumps: &mut Vec<&Jump>| {
            jumps.sort_by_key(|jump| (jump.cells()[0], direction(jump)));
            jumps.dedup_by_key(|jump| jump.cells()[0]);
        };
        assert!(is_caught(&cases, else_if), "{rank:?}");
    }
}

#[test]
fn an_else_between_two_opposite_directions_loses_a_case() {
    let cases = solvable_cases();
    for first in 0..6 {
        let skips_opposite = |jumps: &mut Vec<&Jump>| {
            let tested = jumps.iter().filter(|jump| jump.direction_index() == first);
            let spiders: Vec<usize> = tested.map(|jump| jump.cells()[0]).collect();
            jumps.retain(|jump| {
                jump.direction_index() != 5 - first || !spiders.contains(&jump.cells()[0])
            });
        };
        assert!(is_caught(&cases, skips_opposite), "{first}");
    }
}

#[test]
fn a_hunt_has_every_small_field_and_fair_larger_ones_of_both_kinds() {
    let small: BTreeSet<String> = Spider::default().small_inputs().into_iter().collect();
    assert_eq!(small.len(), 2 + 8 + 64 + 1024);

    let drawn = |seed| Spider::default().larger_inputs(seed).skip(1270).take(30);
    assert!(drawn(1).eq(drawn(1)) && drawn(1).ne(drawn(2)));
    assert!(drawn(1).all(|input| Spider::default().effort(&input).unwrap().is_fair(1000)));
    let kind = |field: Field| (field.size(), is_solvable(field));
    let kinds: BTreeSet<_> = drawn(1).map(|input| kind(input.parse().unwrap())).collect();
    assert_eq!(kinds.len(), 6, "{kinds:?}");
}

#[test]
fn shrinking_crops_plays_and_thins() {
    let smaller: BTreeSet<String> = Spider::default()
        .shrink("3\nsse\nee\ne\n")
        .into_iter()
        .collect();
    let expected = [
        "2 ss e",
        "3 ees ee e",
        "3 see ee e",
        "3 ese ee e",
        "3 eee ee e",
    ];
    let input = |text: &str| text.parse::<Field>().unwrap().input();
    assert_eq!(smaller, expected.map(input).into());
}

#[test]
fn the_search_probes_are_what_they_claim() {
    for probe in &crate::assignment::spider::SEARCH_INPUTS {
        let field: Field = probe.input.parse().unwrap();
        let mut sizes = SearchSizes::new(field.geometry(), MOST_COUNTED);
        let search = sizes.work(field.bits()).unwrap();
        assert_eq!(field.spiders(), 10, "{field}");
        assert_eq!(longest_play(field), probe.moves, "{field}");
        assert_eq!(search.solvable, probe.is_solvable, "{field}");
    }
}
