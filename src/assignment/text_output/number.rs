//! Decimal numbers in a text. `nan`, `inf` and hexadecimal numbers are words like any other.

/// A number as it is written: `-12`, `0.5`, `.5` or `1e-9`.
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

    /// Whether it differs from `answer` by at most `tolerance`, absolutely or relative to `answer`.
    pub fn is_near(self, answer: Self, tolerance: f64) -> bool {
        let allowed = tolerance * answer.value.abs().max(1.0);
        // Reading a number rounds it, which must not decide: 1.1 is within 0.1 of 1.
        let rounding = f64::EPSILON * self.value.abs().max(answer.value.abs());
        if allowed < rounding {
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
