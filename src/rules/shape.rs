//! As much of a C type as tells an array of arrays from other things.

use lang_c::ast::{Declarator, DeclaratorKind, DerivedDeclarator, Identifier};
use lang_c::span::Node;

/// The arrays in a type.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    /// 2 for `int[3][4]`, and 1 for `int *[3]`.
    pub dimensions: usize,
    /// The offset of the declarator that made it, or a member of it, an array of arrays.
    pub grid: Option<usize>,
    /// Whether it is a struct with an array in it, or an array of such structs.
    pub has_array_member: bool,
    pub points_to_array: bool,
    pub is_function: bool,
}

impl Shape {
    /// The type that `declarator` makes of this one.
    pub fn declared(mut self, declarator: &Node<Declarator>) -> Self {
        let offset = name(declarator).map_or(declarator.span.start, |name| name.span.start);
        for step in steps(declarator) {
            self = match step {
                DerivedDeclarator::Array(_) => Self {
                    dimensions: self.dimensions + 1,
                    grid: self.grid.or((self.dimensions > 0).then_some(offset)),
                    ..self
                },
                DerivedDeclarator::Pointer(_) | DerivedDeclarator::Block(_) => Self {
                    points_to_array: self.points_to_array || self.dimensions > 0,
                    ..Self::default()
                },
                DerivedDeclarator::Function(_) | DerivedDeclarator::KRFunction(_) => Self {
                    is_function: true,
                    ..Self::default()
                },
            };
        }
        self
    }

    /// This struct with one more member.
    pub fn with_member(self, member: Self) -> Self {
        Self {
            grid: self.grid.or(member.grid),
            has_array_member: self.has_array_member
                || member.has_array_member
                || member.dimensions > 0,
            ..self
        }
    }
}

/// The steps from the base type to the declared one: for `*a[3]`, pointer and then array.
pub fn steps(mut declarator: &Node<Declarator>) -> Vec<&DerivedDeclarator> {
    let mut steps = Vec::new();
    loop {
        let derived = declarator.node.derived.iter().map(|step| &step.node);
        let is_prefix = |step: &&DerivedDeclarator| matches!(step, DerivedDeclarator::Pointer(_));
        steps.extend(derived.clone().filter(is_prefix));
        steps.extend(derived.rev().filter(|step| !is_prefix(step)));
        match &declarator.node.kind.node {
            DeclaratorKind::Declarator(inner) => declarator = inner,
            _ => return steps,
        }
    }
}

/// The name that `declarator` declares.
pub fn name(declarator: &Node<Declarator>) -> Option<&Node<Identifier>> {
    match &declarator.node.kind.node {
        DeclaratorKind::Abstract => None,
        DeclaratorKind::Identifier(name) => Some(name),
        DeclaratorKind::Declarator(inner) => name(inner),
    }
}
