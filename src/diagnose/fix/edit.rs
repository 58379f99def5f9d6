//! One edit that may be a fix: a change to the text, and how to test it.

use std::ops::Range;

use crate::c::splice::Splice;

#[derive(Clone, Debug)]
pub struct Edit {
    /// The changes to the text. They do not overlap.
    pub splices: Vec<Splice>,
    /// How many edits it counts as: more than one where the same slip is mended in several places.
    pub count: u32,
    /// The order in which edits are tried, lowest first. It says how unlikely a TA is to write the
    /// edit: from 10 for `<=` in place of `<`, to about 80.
    pub rank: u32,
    pub test: TestMethod,
}

#[derive(Clone, Debug)]
pub enum TestMethod {
    /// In the shared build, with these switches turned on.
    Switched(Vec<Switch>),
    /// In a build of its own.
    Built,
    /// For a larger array: in a build of its own, and only if the program overruns an array.
    Enlarged,
}

/// Code that the shared build can run in place of the student's own code at `point`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Switch {
    pub point: SwitchPoint,
    pub code: String,
}

/// A piece of the student's code that the shared build can replace at run time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SwitchPoint {
    pub span: Range<usize>,
    pub form: PointKind,
}

/// Where two points have the same span, the kind that is listed first encloses the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PointKind {
    /// Between two statements. Its span is empty.
    Gap,
    Statement,
    /// The first value of a variable. It is converted, so its choices may have another type.
    Initializer,
    /// Each of its choices is converted to the type of the student's own code.
    Expression,
    /// The body of a macro, which is an expression on one line.
    Macro,
    /// The declaration of a global variable, which is set anew before `main`.
    Global,
}

impl Edit {
    pub fn new(rank: u32, splices: Vec<Splice>, test: TestMethod) -> Self {
        Self {
            splices,
            count: 1,
            rank,
            test,
        }
    }

    /// Whether it changes one of `lines`.
    pub fn touches(&self, lines: &[Range<usize>]) -> bool {
        let is_on = |it: &Splice| lines.iter().any(|line| line.contains(&it.span.start));
        self.splices.iter().any(is_on)
    }

    /// Whether the two cannot be made, or switched on, together.
    pub fn overlaps(&self, other: &Self) -> bool {
        let meet =
            |a: &Range<usize>, b: &Range<usize>| a == b || a.start < b.end && b.start < a.end;
        other
            .spans()
            .any(|span| self.spans().any(|own| meet(own, span)))
    }

    fn spans(&self) -> impl Iterator<Item = &Range<usize>> {
        let points = self.switches().iter().map(|it| &it.point.span);
        self.splices.iter().map(|it| &it.span).chain(points)
    }

    pub fn switches(&self) -> &[Switch] {
        match &self.test {
            TestMethod::Switched(switches) => switches,
            TestMethod::Built | TestMethod::Enlarged => &[],
        }
    }
}

impl Switch {
    pub fn new(span: Range<usize>, form: PointKind, code: impl Into<String>) -> Self {
        let (point, code) = (SwitchPoint { span, form }, code.into());
        Self { point, code }
    }
}
