//! Decimal numbers in a text. Hexadecimal numbers are words like any other.

use serde::Serialize;

use super::spot::Spot;

/// By how much a number may differ from the answer's. It is near if it is within either.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Tolerance {
    pub absolute: f64,
    pub relative: f64,
}

impl From<f64> for Tolerance {
    fn from(both: f64) -> Self {
        Self {
            absolute: both,
            relative: both,
        }
    }
}

/// A number as it is written: `-12`, `0.5`, `.5`, `1e-9`, `nan` or `-INF`.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub text: &'a [u8],
    /// The digits after the point.
    pub decimals: usize,
    pub value: f64,
}

impl<'a> Number<'a> {
    /// The number that starts at `at`. A part of `1.2.3` is none, nor is one too large for a double.
    pub fn at(text: &'a [u8], at: usize) -> Option<Self> {
        let (before, text) = text.split_at(at);
        if matches!(before.last(), Some(b'0'..=b'9' | b'.')) {
            return None;
        }
        let sign = |at: usize| usize::from(matches!(text.get(at), Some(b'+' | b'-')));
        let digits = |at: usize| {
            text[at..]
                .iter()
                .take_while(|it| it.is_ascii_digit())
                .count()
        };
        let fraction = |at: usize| match text.get(at) {
            Some(b'.') => digits(at + 1),
            _ => 0,
        };
        let letters = text[sign(0)..]
            .iter()
            .take(9)
            .take_while(|it| it.is_ascii_alphabetic());
        if let length @ 1.. = letters.count() {
            let text = &text[..sign(0) + length];
            let value = str::from_utf8(text).ok()?.parse().ok()?;
            return Some(Self {
                text,
                decimals: 0,
                value,
            });
        }
        let mut end = sign(0) + digits(sign(0));
        let decimals = fraction(end);
        if decimals > 0 {
            end += 1 + decimals;
        }
        if end == sign(0) || fraction(end) > 0 {
            return None;
        }
        if matches!(text.get(end), Some(b'e' | b'E')) {
            let exponent = end + 1 + sign(end + 1);
            if digits(exponent) > 0 {
                end = exponent + digits(exponent);
            }
        }
        let text = &text[..end];
        let value: f64 = str::from_utf8(text).ok()?.parse().ok()?;
        value.is_finite().then_some(Self {
            text,
            decimals,
            value,
        })
    }

    /// This number at `here` and `other` at `there`. If only one is followed by a point, and is
    /// whole, it takes that point in.
    pub fn with_points(self, here: Spot<'a>, other: Self, there: Spot<'a>) -> (Self, Self) {
        let has_point =
            |it: Self, spot: Spot<'_>| spot.text.get(spot.at + it.text.len()) == Some(&b'.');
        let longer = |it: Self, spot: Spot<'a>| Self {
            text: &spot.text[spot.at..][..it.text.len() + usize::from(it.is_whole())],
            ..it
        };
        match (has_point(self, here), has_point(other, there)) {
            (true, false) => (longer(self, here), other),
            (false, true) if self.decimals > 0 => (self, longer(other, there)),
            _ => (self, other),
        }
    }

    /// Whether it is written with nothing but digits and a sign, as a count is.
    fn is_whole(self) -> bool {
        self.text.iter().all(|it| b"+-0123456789".contains(it))
    }

    /// Whether it is within `tolerance` of `answer`, or equal to it if that is written as a whole number.
    pub fn is_near(self, answer: Self, tolerance: Tolerance) -> bool {
        if !self.value.is_finite() || !answer.value.is_finite() {
            return self.value == answer.value || self.value.is_nan() && answer.value.is_nan();
        }
        let allowed = match answer.is_whole() {
            true => 0.0,
            false => tolerance
                .absolute
                .max(tolerance.relative * answer.value.abs()),
        };
        // Reading a number rounds it, which must not decide: 1.1 is within 0.1 of 1.0.
        let rounding = f64::EPSILON * self.value.abs().max(answer.value.abs());
        if allowed <= rounding {
            self.value == answer.value && self.significant_digits() == answer.significant_digits()
        } else {
            (self.value - answer.value).abs() <= allowed + rounding
        }
    }

    /// Whether one of the two is the other, rounded to fewer decimals.
    pub fn is_rounded_otherwise(self, other: Self) -> bool {
        let has_exponent = |it: Self| it.text.iter().any(u8::is_ascii_alphabetic);
        let half_a_unit = 0.5 * 0.1_f64.powf(self.decimals.min(other.decimals) as f64);
        let rounding = f64::EPSILON * self.value.abs().max(other.value.abs());
        self.decimals != other.decimals
            && !(has_exponent(self) || has_exponent(other))
            && (self.value - other.value).abs() <= half_a_unit + rounding
    }

    fn significant_digits(self) -> String {
        let mantissa = self.text.iter().take_while(|it| !it.is_ascii_alphabetic());
        let digits = mantissa.filter(|it| it.is_ascii_digit());
        let digits: String = digits.map(|&digit| char::from(digit)).collect();
        digits.trim_matches('0').to_owned()
    }
}
