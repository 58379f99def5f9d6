//! Points as a gradebook writes them, with a decimal point or a decimal comma.

use crate::outcome::Points;

/// Reads `100`, `12.50`, `12,5`, `1.25E+01` or `1,000.00`. `1,000` is refused, as it may be 1 or 1000.
pub fn parse(text: &str) -> Option<Points> {
    let text = text
        .trim_start_matches('\'')
        .replace(char::is_whitespace, "");
    if text.contains("E+") {
        return text
            .replace(',', ".")
            .parse()
            .ok()
            .filter(|it| *it >= 0.0)
            .map(Points::from_number);
    }
    let (whole, fraction) = text.rsplit_once(['.', ',']).unwrap_or((&text, ""));
    let is_grouped = whole.contains(['.', ',']);
    let could_be_thousands = fraction.len() == 3 && (is_grouped || whole.len() <= 3);
    let mut groups = whole.split(['.', ',']).skip(1);
    let is_date = groups.any(|group| group.len() != 3);
    let whole = whole.replace(['.', ','], "");
    let are_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    if could_be_thousands
        || is_date
        || whole.is_empty()
        || !are_digits(&whole)
        || !are_digits(fraction)
    {
        return None;
    }
    let hundredths = format!("{whole}{fraction:0<2.2}");
    hundredths.parse().ok().map(Points)
}

/// The decimal mark of `text`, if it is a number that has one.
pub fn mark(text: &str) -> Option<char> {
    parse(text)?;
    text.chars().rfind(|mark| ['.', ','].contains(mark))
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
            ("1,000.00", 100_000),
            ("1.000,50", 100_050),
            ("1\u{A0}000,5", 100_050),
        ] {
            assert_eq!(parse(text), Some(Points(hundredths)), "{text}");
        }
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
            assert_eq!(parse(text), None, "{text}");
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
