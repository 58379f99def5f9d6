//! A cell of a puzzle's board, as a program names it.

use std::fmt;

/// An index as a sum of terms, each with its factor, so that `i + 2` and `2 * 1 + i` are equal. The
/// constant is the term without a name.
#[derive(Clone, Default)]
pub struct Sum(Vec<(String, i64)>);

impl Sum {
    pub fn term(name: String) -> Self {
        Self(vec![(name, 1)])
    }

    pub fn number(value: i64) -> Self {
        Self::default().plus(value, &Self::term(String::new()))
    }

    /// This sum, and `factor` times `other`.
    pub fn plus(mut self, factor: i64, other: &Self) -> Self {
        for (name, own) in &other.0 {
            let added = factor.wrapping_mul(*own);
            match self.0.iter_mut().find(|it| it.0 == *name) {
                Some(term) => term.1 = term.1.wrapping_add(added),
                None => self.0.push((name.clone(), added)),
            }
        }
        self.0.retain(|it| it.1 != 0);
        self
    }

    pub fn constant(&self) -> i64 {
        let constant = self.0.iter().find(|it| it.0.is_empty());
        constant.map_or(0, |it| it.1)
    }

    /// Its value, if it has no named term.
    pub fn as_number(&self) -> Option<i64> {
        let is_number = self.0.iter().all(|it| it.0.is_empty());
        is_number.then(|| self.constant())
    }

    /// `None` if a factor is odd.
    pub fn half(&self) -> Option<Self> {
        let half =
            |(name, factor): &(String, i64)| (factor % 2 == 0).then(|| (name.clone(), factor / 2));
        self.0.iter().map(half).collect::<Option<_>>().map(Self)
    }

    /// The term that the others are added to: `i` in `i + 2 * step`.
    pub fn origin(&self) -> Self {
        let first = self.0.iter().find(|it| !it.0.is_empty() && it.1 == 1);
        Self(first.into_iter().cloned().collect())
    }
}

impl PartialEq for Sum {
    fn eq(&self, other: &Self) -> bool {
        self.clone().plus(-1, other).0.is_empty()
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_empty() {
            return formatter.write_str("0");
        }
        for (place, (name, factor)) in self.0.iter().enumerate() {
            let sign = match (place, *factor < 0) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            match factor.unsigned_abs() {
                size if name.is_empty() => write!(formatter, "{sign}{size}")?,
                1 => write!(formatter, "{sign}{name}")?,
                size => write!(formatter, "{sign}{size} * {name}")?,
            }
        }
        Ok(())
    }
}

/// The text around the indices of a cell: `board[`, `][` and `]`, or `AT(`, `, ` and `)`, or a `*`.
#[derive(Clone, PartialEq)]
pub struct Board {
    pub open: String,
    pub between: &'static str,
    pub close: String,
}

#[derive(Clone)]
pub struct Cell {
    pub board: Board,
    /// Each index, and how it is written.
    pub indices: Vec<(Sum, String)>,
}

impl Cell {
    /// Whether the two have the same place, be it on a board or on its copy.
    pub fn is_at(&self, other: &Self) -> bool {
        self.sums().eq(other.sums())
    }

    pub fn sums(&self) -> impl Iterator<Item = &Sum> {
        self.indices.iter().map(|it| &it.0)
    }

    /// The cell whose every index is `combine` of this cell's and of `other`'s.
    pub fn with(&self, other: &Self, combine: impl Fn(&Sum, &Sum) -> Option<Sum>) -> Option<Self> {
        let index = |(own, other)| combine(own, other).map(|it| (it.clone(), it.to_string()));
        Some(Self {
            board: self.board.clone(),
            indices: (self.sums().zip(other.sums()).map(index)).collect::<Option<_>>()?,
        })
    }

    /// The cell halfway to `other`.
    pub fn midway_to(&self, other: &Self) -> Option<Self> {
        self.with(other, |own, other| own.clone().plus(1, other).half())
    }

    /// The cell that lies behind `other`, as seen from here.
    pub fn beyond(&self, other: &Self) -> Option<Self> {
        self.with(other, |own, other| {
            Some(other.clone().plus(1, other).plus(-1, own))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Board {
            open,
            between,
            close,
        } = &self.board;
        let indices: Vec<&str> = self.indices.iter().map(|it| it.1.as_str()).collect();
        let indices = indices.join(between);
        match open == "*" && indices.contains(['+', '-']) {
            true => write!(formatter, "*({indices})"),
            false => write!(formatter, "{open}{indices}{close}"),
        }
    }
}
