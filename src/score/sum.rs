//! A score on its way from the cases to the grade, with the steps written out.

use num_rational::BigRational;
use num_traits::{ToPrimitive, Zero};

use crate::outcome::Points;

/// It reads "80 + 8 (style) = 88; 88 − 20% (2 days late) = 70.4": a percentage always follows the
/// number that it is taken of.
#[derive(Clone)]
pub struct Sum {
    /// In hundredths of a point.
    pub exact: BigRational,
    most: Points,
    finished: Vec<String>,
    start: String,
    steps: String,
}

impl Sum {
    /// `label` follows the first number.
    pub fn new(exact: BigRational, label: &str, most: Points) -> Self {
        Self {
            start: format!("{}{label}", round_down(&exact)),
            exact,
            most,
            finished: Vec::new(),
            steps: String::new(),
        }
    }

    pub fn add(&mut self, points: Points, label: &str) {
        self.exact += exactly(points);
        self.steps += &format!(" {} ({label})", signed(points));
    }

    /// Changes the score by `percent`, which is in hundredths like any [`Points`].
    pub fn scale(&mut self, percent: Points, label: &str) {
        self.subtotal();
        self.exact *= BigRational::new((100 * 100 + percent.0).into(), (100 * 100).into());
        let change = if percent.0 == 0 {
            "− 0".to_owned()
        } else {
            signed(percent)
        };
        self.steps += &format!(" {change}% ({label})");
    }

    pub fn take_percent(&mut self, percent: u32, label: &str) {
        self.scale(Points(-100 * i64::from(percent.min(100))), label);
    }

    /// The score, and its arithmetic unless there was no step.
    pub fn finish(mut self) -> (Points, Option<String>) {
        self.subtotal();
        let arithmetic = (!self.finished.is_empty()).then(|| self.finished.join("; "));
        (round_down(&self.exact), arithmetic)
    }

    fn subtotal(&mut self) {
        if self.steps.is_empty() {
            return;
        }
        let bounded = self
            .exact
            .clone()
            .clamp(BigRational::zero(), exactly(self.most));
        let bound = if bounded == self.exact {
            ""
        } else {
            ", as a score stays from 0 to full marks"
        };
        self.exact = bounded;
        let result = round_down(&self.exact).to_string();
        let steps = std::mem::take(&mut self.steps);
        self.finished
            .push(format!("{}{steps} = {result}{bound}", self.start));
        self.start = result;
    }
}

/// "+ 5", "− 2.5".
fn signed(points: Points) -> String {
    format!(
        "{} {}",
        if points.0 < 0 { '−' } else { '+' },
        Points(points.0.abs())
    )
}

fn exactly(points: Points) -> BigRational {
    BigRational::from_integer(points.0.into())
}

pub fn ratio(part: usize, whole: usize) -> BigRational {
    BigRational::new(part.into(), whole.into())
}

pub fn round_down(hundredths: &BigRational) -> Points {
    let whole = hundredths.floor().to_integer().to_i64();
    Points(whole.expect("points are bounded by the configuration"))
}
