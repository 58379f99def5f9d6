//! Inputs that differ a little from the cases' own: a number moved, a letter changed.

use std::collections::HashSet;

use oorandom::Rand32;

use super::likeness;
use crate::sandbox::Invocation;
use crate::trial::Case;

/// How many neighbours differ from a case in one place, and how many in several. More would catch
/// more false fixes, at a run each for every fix.
const SINGLE_CHANGES: usize = 130;
const SEVERAL_CHANGES: usize = 70;
/// The longest input that has neighbours, and how many cases do. Longer ones are slower to run, and
/// a small change shows less in them.
const MOST_BYTES: usize = 2_048;
const MOST_CASES: usize = 20;

/// A number, a word, or one other byte.
#[derive(Clone, PartialEq)]
pub enum Token {
    /// `digits` shifted by `decimals` places.
    Number {
        digits: i64,
        decimals: usize,
    },
    Word(Vec<u8>),
    Other(u8),
}

impl Token {
    pub fn value(&self) -> Option<f64> {
        match *self {
            Self::Number { digits, decimals } => Some(digits as f64 / 10_f64.powi(decimals as i32)),
            _ => None,
        }
    }

    pub fn spelt(&self) -> Vec<u8> {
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
pub fn tokens(mut input: &[u8]) -> Vec<Token> {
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

/// The neighbours of `cases`, each with a case that it differs from only in standard input, and in the
/// arguments that are numbers. Those are varied as if they were the first lines of the input.
pub fn of_cases<'a>(cases: &[&'a dyn Case]) -> Vec<(&'a dyn Case, Invocation)> {
    let is_number = |arg: &str| matches!(tokens(arg.as_bytes())[..], [Token::Number { .. }]);
    // The cases by all that stays the same, each with the text that does not.
    let mut families: Vec<(_, &dyn Case, Vec<Vec<u8>>)> = Vec::new();
    for &case in cases {
        let given = case.invocation();
        let kept = given
            .args
            .iter()
            .map(|it| (!is_number(it)).then(|| it.clone()));
        let status = case.status();
        let same = (kept.collect::<Vec<_>>(), given.files.clone(), status);
        let numbers = given.args.iter().filter(|it| is_number(it));
        let lines = numbers.flat_map(|it| it.bytes().chain([b'\n']));
        let text = lines.chain(given.stdin.iter().copied()).collect();
        match families.iter().position(|it| it.0 == same) {
            Some(known) => families[known].2.push(text),
            None if families.len() < MOST_CASES => families.push((same, case, vec![text])),
            None => {}
        }
    }
    let share = (SINGLE_CHANGES + SEVERAL_CHANGES) / families.len().max(1);
    let mut found = Vec::new();
    for ((kept, files, _), parent, texts) in families {
        let texts: Vec<&[u8]> = texts.iter().map(Vec::as_slice).collect();
        for text in neighbours(&texts).into_iter().take(share) {
            let varied = kept.iter().filter(|it| it.is_none()).count();
            let mut lines = text.splitn(varied + 1, |&it| it == b'\n');
            let mut next =
                || String::from_utf8_lossy(lines.next().unwrap_or_default()).into_owned();
            let given = Invocation {
                args: kept
                    .iter()
                    .map(|it| it.clone().unwrap_or_else(&mut next))
                    .collect(),
                stdin: lines.next().unwrap_or_default().to_vec(),
                files: files.clone(),
            };
            found.push((parent, given));
        }
    }
    found
}

/// The neighbours of `cases`, always the same ones. None is one of the cases.
fn neighbours(cases: &[&[u8]]) -> Vec<Vec<u8>> {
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
            if found.len() < wanted
                && seen.insert(input.clone())
                && likeness::is_like(&child, parent, &parents)
            {
                found.push(input);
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
                prop_assert_ne!(&neighbour, input.as_bytes());
                prop_assert_eq!(blanks(&neighbour), blanks(input.as_bytes()));
            }
        });
    }
}
