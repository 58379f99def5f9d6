//! Wrong answers that hold a legal solution, but print it wrongly.

/// What keeps a legal solution from being a right answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NearMiss {
    WrongOrder,
    LacksStart,
    LacksEnd,
}

impl NearMiss {
    /// Which small change turns `play` into a solution, if it is not one already. `end` is the
    /// position that would have to follow its last one.
    pub fn of<P: Copy>(
        play: &[P],
        start: P,
        end: Option<P>,
        is_solution: impl Fn(&[P]) -> bool,
    ) -> Option<Self> {
        let mended = [
            (Self::WrongOrder, play.iter().rev().copied().collect()),
            (Self::LacksStart, [&[start], play].concat()),
            (Self::LacksEnd, [play, end.as_slice()].concat()),
        ];
        let found = mended.into_iter().find(|(_, play)| is_solution(play));
        found
            .map(|(miss, _)| miss)
            .filter(|_| !play.is_empty() && !is_solution(play))
    }
}
