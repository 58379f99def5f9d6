//! The time that each rule offers to the cases that have not finished.
//!
//! No offer shrinks when another case finishes or a limit is raised, and a case runs again whenever
//! it is offered more than it has had. That is why more time never costs a program a case.

use super::{FIRST_LOOK_MS, LastRun, PACE_FACTOR, PlannedCase, is_out_of_time};

/// A case may take this many times as long as a run that says less about it than a right answer on
/// a like case does.
const LOOSE_FACTOR: u64 = 2;
/// The lightest and the heaviest case that still do not finish get this many times the program's
/// slowest right answer.
const RETRY_PACE_FACTOR: u64 = 30;
/// What the first looks and the samples of a stuck program share. With one full limit, the compile,
/// the findings and the search for a fix, it then costs under five seconds.
const SHARED_MS: u64 = 1500;
/// Shorter samples would be more, but would miss a program that needs a moment for every case.
const SHORTEST_SAMPLE_MS: u64 = 100;

/// The index of a case, and its time in milliseconds.
pub type Offer = (usize, u64);

pub struct Offers<'a, T> {
    pub planned: &'a [PlannedCase],
    pub outcomes: &'a [LastRun<T>],
    /// The cases that ran out of time in their first look.
    pub slow: &'a [usize],
}

impl<T> Offers<'_, T> {
    /// What the runs that finished have earned for the others.
    pub fn at_its_pace(&self) -> Vec<Offer> {
        let (mut seen, mut pace) = (0, 0);
        let slowest = self.slowest_ms();
        let offer = |&index: &usize| {
            let plan = &self.planned[index];
            let like = plan.work.saturating_mul(2);
            while self.planned.get(seen).is_some_and(|it| it.work <= like) {
                pace = pace.max(self.outcomes[seen].pace_ms);
                seen += 1;
            }
            let beside = self.outcomes.iter().take(index + 2);
            let beside = beside.skip(index.saturating_sub(1));
            let finished = beside.filter(|it| it.is_finished()).map(|it| it.took_ms);
            let loose = rounded_up(LOOSE_FACTOR * finished.fold(slowest, u64::max));
            let ms = rounded_up(PACE_FACTOR * pace).max(loose.min(plan.bounds.full_ms));
            (index, ms)
        };
        self.slow.iter().map(offer).collect()
    }

    /// A full limit at least, however many cases are stuck.
    pub fn for_the_lightest(&self) -> Vec<Offer> {
        let offer = |index: usize| {
            let full_ms = self.planned[index].bounds.full_ms;
            let ms = match self.unfinished().count() {
                1 => full_ms + SHARED_MS - FIRST_LOOK_MS,
                _ => full_ms,
            };
            (index, ms.max(self.retry_ms()))
        };
        Vec::from_iter(self.unfinished().next().map(offer))
    }

    pub fn for_the_heaviest(&self) -> Vec<Offer> {
        let offer = |index: usize| match self.unfinished().count() {
            ..=2 => (
                index,
                self.retry_ms().max(self.planned[index].bounds.full_ms),
            ),
            _ => (index, self.retry_ms()),
        };
        Vec::from_iter(self.unfinished().next_back().map(offer))
    }

    /// The shared time, spread over the slow cases but the lightest. The middle one gets two thirds,
    /// since programs stick most on the cases at the ends. Others share the rest, at even distances
    /// from the heaviest down.
    pub fn for_samples(&self) -> Vec<Offer> {
        let mut others = self.slow.get(1..).unwrap_or_default().to_vec();
        if others.is_empty() {
            return Vec::new();
        }
        let middle = others.remove((others.len() - 1) / 2);
        let first_looks_ms = FIRST_LOOK_MS * self.slow.len() as u64;
        let third_of = |ms: u64| ms.saturating_sub(first_looks_ms) / 3;
        let third = |index: usize| third_of(SHARED_MS.max(self.planned[index].bounds.full_ms));
        let count = (third_of(SHARED_MS) / SHORTEST_SAMPLE_MS).max(1) as usize;
        let count = count.min(others.len());
        let sample = |number: usize| {
            let index = others[others.len() - 1 - number * others.len() / count];
            (index, third(index) / count as u64)
        };
        let samples = (0..count).map(sample);
        samples.chain([(middle, 2 * third(middle))]).collect()
    }

    /// With those that reached another limit once they had the time: they are stuck too.
    fn unfinished(&self) -> impl DoubleEndedIterator<Item = usize> {
        let slow = self.slow.iter().copied();
        slow.filter(|&index| !self.outcomes[index].is_finished())
    }

    fn slowest_ms(&self) -> u64 {
        self.outcomes.iter().map(|it| it.pace_ms).fold(0, u64::max)
    }

    fn retry_ms(&self) -> u64 {
        rounded_up(RETRY_PACE_FACTOR * self.slowest_ms())
    }
}

/// The cases of `outcomes` that ran out of time.
pub fn out_of_time<T>(outcomes: &[LastRun<T>]) -> Vec<usize> {
    let is_stopped = |&index: &usize| is_out_of_time(outcomes[index].ending);
    (0..outcomes.len()).filter(is_stopped).collect()
}

/// `ms` rounded up to 1250 times a power of two, so that a stuck case does not run again for every
/// answer that is a little slower than the last.
fn rounded_up(ms: u64) -> u64 {
    let steps = (0..32).map(|power| (1250_u64 << power).div_ceil(1 << 10));
    steps.filter(|&step| step >= ms).min().unwrap_or(ms)
}
