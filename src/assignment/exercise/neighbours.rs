//! Inputs that differ a little from the cases' own: a number moved, a letter changed.
//!
//! Nothing here knows which inputs are valid. One that is unlike every case is called doubtful.

use std::collections::HashSet;

use oorandom::Rand32;

/// How many neighbours differ from a case in one place, and how many in several. More would catch
/// more false fixes, at a run each for every fix.
const SINGLE_CHANGES: usize = 130;
const SEVERAL_CHANGES: usize = 70;
/// The longest input that has neighbours, and how many cases do. Longer ones are slower to run, and
/// a small change shows less in them.
const MOST_BYTES: usize = 2_048;
const MOST_CASES: usize = 20;
/// So many numbers in a row that are in order, or all different, in every case are taken to have
/// to be. Fewer are so by chance.
const TELLING_COUNT: usize = 5;
/// An exercise often rules out 0 or 1, and seldom a larger number that is near those of its cases.
const LEAST_USUAL: f64 = 2.0;

pub struct Neighbour {
    pub input: Vec<u8>,
    pub is_doubtful: bool,
}

/// A number, a word, or one other byte.
#[derive(Clone, PartialEq)]
enum Token {
    /// `digits` shifted by `decimals` places.
    Number {
        digits: i64,
        decimals: usize,
    },
    Word(Vec<u8>),
    Other(u8),
}

impl Token {
    fn value(&self) -> Option<f64> {
        match *self {
            Self::Number { digits, decimals } => Some(digits as f64 / 10_f64.powi(decimals as i32)),
            _ => None,
        }
    }

    fn spelt(&self) -> Vec<u8> {
        match self {
            Self::Number { decimals, .. } => {
                format!("{:.decimals$}", self.value().unwrap_or_default()).into()
            }
            Self::Word(word) => word.clone(),
            Self::Other(byte) => vec![*byte],
        }
    }
}

/// A number that would be spelt otherwise after a change, such as `007`, counts as a word.
fn tokens(mut input: &[u8]) -> Vec<Token> {
    let mut tokens = Vec::new();
    while let [first, rest @ ..] = input {
        let follows_value = !matches!(tokens.last(), None | Some(Token::Other(_)));
        let has_sign =
            *first == b'-' && !follows_value && rest.first().is_some_and(u8::is_ascii_digit);
        if !has_sign && !first.is_ascii_alphanumeric() {
            tokens.push(Token::Other(*first));
            input = rest;
            continue;
        }
        let goes_on = |pair: &&[u8]| {
            pair[0].is_ascii_alphanumeric() || pair[0] == b'.' && pair[1].is_ascii_digit()
        };
        let length = 1 + [rest, b" "].concat().windows(2).take_while(goes_on).count();
        let word = String::from_utf8_lossy(&input[..length]);
        let decimals = word.split_once('.').map_or(0, |it| it.1.len());
        let number = word
            .replace('.', "")
            .parse()
            .ok()
            .map(|digits| Token::Number { digits, decimals });
        let number = number.filter(|it| length < 15 && it.spelt() == word.as_bytes());
        tokens.push(number.unwrap_or_else(|| Token::Word(input[..length].to_vec())));
        input = &input[length..];
    }
    tokens
}

/// The neighbours of `cases`, always the same ones. None is one of the cases.
pub fn neighbours(cases: &[&[u8]]) -> Vec<Neighbour> {
    let short = cases
        .iter()
        .filter(|it| it.len() <= MOST_BYTES)
        .take(MOST_CASES);
    let parents: Vec<Vec<Token>> = short.map(|it| tokens(it)).collect();
    let mut seen: HashSet<Vec<u8>> = cases.iter().map(|it| it.to_vec()).collect();
    let (mut random, mut found) = (Rand32::new(1), Vec::new());
    let pool: Vec<&Token> = parents.iter().flatten().collect();
    for (wanted, most_changes) in [(SINGLE_CHANGES, 1), (SINGLE_CHANGES + SEVERAL_CHANGES, 5)] {
        for parent in parents.iter().cycle().take(10 * wanted) {
            let mut child = parent.clone();
            for _ in 0..=random.rand_range(0..most_changes) {
                change(&mut child, &pool, &mut random);
            }
            let input: Vec<u8> = child.iter().flat_map(Token::spelt).collect();
            if found.len() < wanted && seen.insert(input.clone()) {
                found.push(Neighbour {
                    input,
                    is_doubtful: !is_like(&child, &parents),
                });
            }
        }
    }
    found
}

fn pick<'a, T>(items: &'a [T], random: &mut Rand32) -> Option<&'a T> {
    (!items.is_empty()).then(|| &items[random.rand_range(0..items.len() as u32) as usize])
}

/// Changes one number or word of `input`. New letters are taken from the words in `pool`.
fn change(input: &mut [Token], pool: &[&Token], random: &mut Rand32) {
    let places = |is_wanted: fn(&Token) -> bool| -> Vec<usize> {
        (0..input.len())
            .filter(|&it| is_wanted(&input[it]))
            .collect()
    };
    let (values, numbers) = (
        places(|it| !matches!(it, Token::Other(_))),
        places(|it| it.value().is_some()),
    );
    let Some(&place) = pick(&values, random) else {
        return;
    };
    let other = pick(&numbers, random).copied().unwrap_or(place);
    // A whole number stays one, as the program may read it with `%d`.
    let is_whole = |it: &Token| matches!(it, Token::Number { decimals: 0, .. });
    let is_of_a_kind = is_whole(&input[place]) == is_whole(&input[other]) && other != place;
    match (&mut input[place], random.rand_range(0..4)) {
        (Token::Number { .. }, 0) if is_of_a_kind => input.swap(place, other),
        (Token::Number { .. }, 1) if is_of_a_kind => input[place] = input[other].clone(),
        (Token::Number { digits, decimals }, _) => {
            let unit = 10_i64.pow(random.rand_range(0..*decimals as u32 + 1));
            *digits += unit * pick(&[-3, -2, -1, 1, 2, 3], random).unwrap_or(&1);
        }
        (Token::Word(word), way) => {
            let at = random.rand_range(0..word.len() as u32) as usize;
            let class = |it: u8| {
                (
                    it.is_ascii_digit(),
                    it.is_ascii_uppercase(),
                    it.is_ascii_lowercase(),
                )
            };
            let letters = pool.iter().flat_map(|it| it.spelt());
            let letters: Vec<u8> = letters
                .filter(|&it| it.is_ascii_alphanumeric() && class(it) == class(word[at]))
                .collect();
            match (way, pick(&letters, random)) {
                (0, Some(_)) if word.len() > 2 => drop(word.remove(at)),
                (1, Some(&letter)) if word.len() > 1 => word.insert(at, letter),
                (_, Some(&letter)) => word[at] = letter,
                (_, None) => {}
            }
        }
        (Token::Other(_), _) => {}
    }
}

/// Whether `input` keeps to what all the `cases` have in common.
fn is_like(input: &[Token], cases: &[Vec<Token>]) -> bool {
    let numbers =
        |tokens: &[Token]| -> Vec<f64> { tokens.iter().filter_map(Token::value).collect() };
    let (own, known): (_, Vec<Vec<f64>>) =
        (numbers(input), cases.iter().map(|it| numbers(it)).collect());
    // Where inputs differ in length, the first number is mostly a count and the rest are one list.
    let has_columns = known.iter().all(|it| it.len() == own.len());
    let least = known
        .iter()
        .flatten()
        .copied()
        .fold(f64::INFINITY, f64::min);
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
        let keeps_sign =
            seen().any(|&it| it <= value.max(0.0) && (it < 0.0 || value >= 0.0)) || value > 0.0;
        keeps_sign
            && value >= least.min(LEAST_USUAL)
            && seen().any(|&it| it - 3.0 <= value)
            && seen().any(|&it| it >= value)
    };
    let lines = |tokens: &[Token]| -> Vec<Vec<f64>> {
        tokens
            .split(|it| *it == Token::Other(b'\n'))
            .map(numbers)
            .collect()
    };
    let rules: [fn(&[f64]) -> bool; 4] = [
        |line| line.is_sorted(),
        |line| line.iter().skip(1).is_sorted(),
        |line| line.iter().rev().is_sorted(),
        |line| (0..line.len()).all(|it| !line[..it].contains(&line[it])),
    ];
    let keeps_rules = |(number, line): (usize, &Vec<f64>)| {
        let seen: Vec<Vec<f64>> = cases
            .iter()
            .filter_map(|it| lines(it).into_iter().nth(number))
            .collect();
        let is_telling = seen.iter().any(|it| it.len() >= TELLING_COUNT);
        !is_telling
            || rules
                .iter()
                .all(|rule| rule(line) || !seen.iter().all(|it| rule(it)))
    };
    // A word that several cases share may be a command, which has no other spellings.
    let uses = |word: &Token| cases.iter().filter(|it| it.contains(word)).count();
    let parent = cases.iter().filter(|it| it.len() == input.len());
    let parent =
        parent.max_by_key(|it| it.iter().zip(input).filter(|(old, new)| old == new).count());
    let keeps_commands = parent.into_iter().flatten().zip(input).all(|(old, new)| {
        old == new || !matches!(old, Token::Word(_)) || uses(old) < 2 || uses(new) > 0
    });
    own.iter().enumerate().all(is_in_range)
        && lines(input).iter().enumerate().all(keeps_rules)
        && keeps_commands
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn any_input_is_spelt_back_as_it_was_and_has_neighbours_of_its_shape() {
        let config = ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::with_cases(60)
        };
        proptest!(config, |(input in "([-0-9.]{1,18}|[a-cA]{1,3}|[ \n,é]){0,8}")| {
            let spelt: Vec<u8> = tokens(input.as_bytes()).iter().flat_map(Token::spelt).collect();
            prop_assert_eq!(spelt, input.as_bytes());
            let blanks = |text: &[u8]| -> Vec<u8> { text.iter().copied().filter(u8::is_ascii_whitespace).collect() };
            for neighbour in neighbours(&[input.as_bytes()]) {
                prop_assert_ne!(&neighbour.input, input.as_bytes());
                prop_assert_eq!(blanks(&neighbour.input), blanks(input.as_bytes()));
            }
        });
    }

    #[test]
    fn an_input_unlike_every_case_is_doubtful() {
        let cases = ["3 7\n1 4 5 8 9\n", "2 4\n2 3 6 7 9\n"].map(|it| tokens(it.as_bytes()));
        let is_like = |input: &str| is_like(&tokens(input.as_bytes()), &cases);
        assert!(is_like("2 5\n1 3 5 8 9\n"));
        for input in [
            "0 5\n1 3 5 8 9\n",
            "2 8\n1 3 5 8 9\n",
            "2 5\n2 1 5 8 9\n",
            "2 5\n1 4 4 8 9\n",
        ] {
            assert!(!is_like(input), "{input}");
        }
    }
}
