//! Points as a gradebook writes them, with a decimal point or a decimal comma.

use super::spelling::is_number;
use crate::outcome::Points;

/// Reads `100`, `12.50`, `12,5`, `1.25E+01` or `1,000.00`. `1,000` may be 1 or 1000, so it is
/// refused unless the sheet's `decimal_mark` is known.
pub fn parse(text: &str, decimal_mark: Option<char>) -> Option<Points> {
    let text = text
        .trim_start_matches('\'')
        .replace(char::is_whitespace, "");
    if text.contains("E+") || text.contains("E-") {
        return text
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|it| *it >= 0.0)
            .map(Points::from_number);
    }
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let is_grouped = whole.contains(['.', ',']);
    let could_be_thousands = fraction.len() == 3
        && !whole.starts_with('0')
        && (is_grouped || (1..=3).contains(&whole.len()));
    let (whole, fraction) = match decimal_mark {
        _ if !could_be_thousands => (whole, fraction),
        Some(mark) if text[whole.len()..].starts_with(mark) => (whole, fraction),
        Some(_) => (&*text, ""),
        None => return None,
    };
    let is_date = whole
        .split(['.', ','])
        .skip(1)
        .any(|group| group.len() != 3);
    let whole = whole.replace(['.', ','], "");
    let is_plain = !is_date && is_number(&format!("{whole}{fraction}"));
    let hundredths = format!("{whole}{fraction:0<2.2}");
    hundredths.parse().ok().filter(|_| is_plain).map(Points)
}

/// The last point or comma of `text`.
pub fn last_mark(text: &str) -> Option<char> {
    text.chars().rfind(|mark| ['.', ','].contains(mark))
}

/// The decimal mark of `text`, if it is a number that can be read in only one way.
pub fn decimal_mark(text: &str) -> Option<char> {
    parse(text, None).and(last_mark(text))
}

/// `score` of `out_of` as a share of `maximum`. It is rounded down, like every score.
pub fn scale(score: Points, out_of: Points, maximum: Points) -> Points {
    let scaled = i128::from(score.0) * i128::from(maximum.0) / i128::from(out_of.0.max(1));
    Points(scaled.try_into().unwrap_or(i64::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_in_either_notation_and_never_guessed() {
        for (text, hundredths) in [
            ("100", 10_000),
            ("12,5", 1_250),
            ("1.250E+01", 1_250),
            ("100.00000", 10_000),
            ("0,000001", 0),
            ("1.00E-06", 0),
            ("1,000.00", 100_000),
            ("1.000,50", 100_050),
            ("1\u{A0}000,5", 100_050),
        ] {
            assert_eq!(parse(text, None), Some(Points(hundredths)), "{text}");
        }
        assert_eq!(parse("1.000", Some('.')), Some(Points(100)));
        assert_eq!(parse("1.000", Some(',')), Some(Points(100_000)));
        for text in [
            "",
            "1,000",
            "1.000",
            "EX",
            "-5",
            "1e3",
            "01.02.2026",
            "99999999999999999999",
        ] {
            assert_eq!(parse(text, None), None, "{text}");
        }
    }

    #[test]
    fn only_a_full_score_scales_to_the_maximum() {
        let scaled = |score| scale(Points(score), Points(10_000), Points(500)).to_string();
        assert_eq!(
            [scaled(10_000), scaled(9_999), scaled(0)],
            ["5", "4.99", "0"]
        );
    }
}
