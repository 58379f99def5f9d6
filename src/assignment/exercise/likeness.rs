//! Nothing tells which inputs an exercise allows. So a changed input is used only if it keeps to all
//! that the cases have in common, as far as that is not by chance.

use super::neighbours::Token;

/// An exercise often rules out 0 or 1, and seldom a larger number that is near those of its cases.
const LEAST_USUAL: f64 = 2.0;
/// How far a number may lie below the least of its kind.
const REACH: f64 = 3.0;
/// An order that so many pairs of numbers keep, and none breaks, is taken to be a rule. So is a list of
/// this length without two equal numbers. Less would throw out valid inputs, and more let invalid in.
const TELLING_PAIRS: usize = 7;
const TELLING_LIST: usize = 5;

/// Whether `input`, which was made from `parent`, is like the `cases`.
pub fn is_like(input: &[Token], parent: &[Token], cases: &[Vec<Token>]) -> bool {
    keeps_ranges(input, cases)
        && keeps_lists(input, cases)
        && keeps_bits(input, parent)
        && keeps_lengths(input, parent)
        && keeps_commands(input, parent, cases)
}

fn numbers(tokens: &[Token]) -> Vec<f64> {
    tokens.iter().filter_map(Token::value).collect()
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split(|it| *it == Token::Other(b'\n'))
}

/// No number is larger than the cases' in its place, of another sign, or out of an order between two places.
fn keeps_ranges(input: &[Token], cases: &[Vec<Token>]) -> bool {
    let (own, known): (_, Vec<Vec<f64>>) =
        (numbers(input), cases.iter().map(|it| numbers(it)).collect());
    // Where inputs differ in length, the first number is mostly a count and the rest are one list.
    let has_columns = known.iter().all(|it| it.len() == own.len());
    let least = known.iter().flatten().copied().fold(LEAST_USUAL, f64::min);
    let is_in_range = |(index, &value): (usize, &f64)| {
        let column = if has_columns || index == 0 {
            index..index + 1
        } else {
            1..usize::MAX
        };
        let seen = || {
            known
                .iter()
                .flat_map(|it| it.iter().take(column.end).skip(column.start))
        };
        let keeps_sign = value > 0.0 || seen().any(|&it| it < 0.0 || it == value);
        keeps_sign
            && value >= least
            && seen().any(|&it| it - REACH <= value)
            && seen().any(|&it| it >= value)
    };
    let keeps_order = |(one, other): (usize, usize)| {
        let orders: [fn(&f64, &f64) -> bool; 2] = [f64::lt, f64::le];
        orders.iter().all(|order| {
            order(&own[one], &own[other]) || !known.iter().all(|it| order(&it[one], &it[other]))
        })
    };
    // Among twice as many pairs of places, it takes one more case to rule out an order by chance.
    let places = own.len().min(20);
    let place_pairs = places * places.saturating_sub(1) / 2;
    let telling_cases = TELLING_PAIRS + place_pairs.next_power_of_two().ilog2() as usize;
    let columns = 0..if has_columns && known.len() >= telling_cases {
        places
    } else {
        0
    };
    let mut pairs = columns
        .clone()
        .flat_map(|one| columns.clone().map(move |other| (one, other)));
    own.iter().enumerate().all(is_in_range) && pairs.all(keeps_order)
}

/// A line is sorted, or has no two equal numbers, if that line of every case is so.
fn keeps_lists(input: &[Token], cases: &[Vec<Token>]) -> bool {
    lines(input).map(numbers).enumerate().all(|(number, line)| {
        let seen: Vec<Vec<f64>> = cases
            .iter()
            .filter_map(|it| lines(it).nth(number))
            .map(numbers)
            .collect();
        let keeps = |rule: fn(&[f64]) -> bool| rule(&line) || !seen.iter().all(|it| rule(it));
        let is_long = seen.iter().any(|it| it.len() >= TELLING_LIST);
        let pairs: usize = seen.iter().map(|it| it.len().saturating_sub(1)).sum();
        let keeps_order = || keeps(|it| it.is_sorted()) && keeps(|it| it.iter().rev().is_sorted());
        let keeps_list = || {
            keeps(|it| it.iter().skip(1).is_sorted())
                && keeps(|it| (0..it.len()).all(|at| !it[..at].contains(&it[at])))
        };
        (!is_long && pairs < TELLING_PAIRS || keeps_order()) && (!is_long || keeps_list())
    })
}

/// A line of zeros and ones, such as a row of a picture or of a graph's matrix, gets no other number.
fn keeps_bits(input: &[Token], parent: &[Token]) -> bool {
    let are_bits = |line: &[f64]| line.len() > 1 && line.iter().all(|it| [0.0, 1.0].contains(it));
    lines(parent)
        .zip(lines(input))
        .all(|(old, new)| !are_bits(&numbers(old)) || are_bits(&numbers(new)))
}

/// A number that gave the length of the word or of the line after it still does, with the line's end
/// counted or not.
fn keeps_lengths(input: &[Token], parent: &[Token]) -> bool {
    let excess = |tokens: &[Token], at: usize| -> Option<[f64; 2]> {
        let rest = tokens.get(at + 2..)?;
        let word = rest.first().filter(|it| matches!(it, Token::Word(_)))?;
        let line: usize = lines(rest).next()?.iter().map(|it| it.spelt().len()).sum();
        let value = tokens[at].value()?;
        Some([word.spelt().len(), line].map(|length| value - length as f64))
    };
    (0..parent.len()).all(|at| {
        let (old, new) = (
            excess(parent, at).into_iter().flatten(),
            excess(input, at).into_iter().flatten(),
        );
        old.zip(new)
            .all(|(old, new)| old == new || !(0.0..=1.0).contains(&old))
    })
}

/// A word that several cases share may be a command, which has no other spellings.
fn keeps_commands(input: &[Token], parent: &[Token], cases: &[Vec<Token>]) -> bool {
    let uses = |word: &Token| cases.iter().filter(|it| it.contains(word)).count();
    let mut words = parent
        .iter()
        .zip(input)
        .filter(|it| matches!(it.0, Token::Word(_)));
    words.all(|(old, new)| uses(old) < 2 || uses(new) > 0)
}

#[cfg(test)]
mod tests {
    use super::super::neighbours::tokens;
    use super::*;

    /// Asserts which changes of the first of `cases` are like them.
    #[track_caller]
    fn assert_likeness(cases: &[&str], like: &str, unlike: &[&str]) {
        let cases: Vec<Vec<Token>> = cases.iter().map(|it| tokens(it.as_bytes())).collect();
        let is_like = |input: &str| is_like(&tokens(input.as_bytes()), &cases[0], &cases);
        assert!(is_like(like));
        assert_eq!(unlike.iter().find(|it| is_like(it)), None);
    }

    #[test]
    fn an_input_has_to_keep_to_what_all_cases_have_in_common() {
        let lists = ["3 7\n1 4 5 8 9\n", "2 4\n2 3 6 7 9\n"];
        let unlike = [
            "0 5\n1 3 5 8 9\n",
            "2 8\n1 3 5 8 9\n",
            "2 5\n2 1 5 8 9\n",
            "2 5\n1 4 4 8 9\n",
        ];
        assert_likeness(&lists, "2 5\n1 3 5 8 9\n", &unlike);
        assert_likeness(&["4 abab", "6 hehehe"], "4 abhb", &["5 abab", "4 aba"]);
        assert_likeness(&["add 3", "add 5", "drop 4"], "add 4", &["ado 3"]);
        let pictures = ["2 3\n0 1 0\n1 1 0", "2 2\n1 0\n0 1"];
        assert_likeness(&pictures, "2 3\n0 1 1\n1 1 0", &["2 3\n0 2 0\n1 1 0"]);
        let intervals = ["2\n9", "3\n4", "5\n8", "2\n3", "6\n7", "4\n9", "7\n8"];
        assert_likeness(&intervals, "5\n6", &["6\n5", "5\n5"]);
        // In all of these the second interval starts before the first ends, but by chance.
        let two_intervals = [
            "2 6\n4 9", "3 9\n2 5", "5 8\n7 9", "6 7\n2 3", "2 9\n8 9", "4 5\n3 8", "7 9\n2 4",
        ];
        assert_likeness(&two_intervals, "2 5\n7 9", &["6 2\n4 9"]);
    }
}
