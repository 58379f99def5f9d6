//! As much of a C type as tells an array of arrays from other things.

use crate::c::parse::Node;

/// The arrays in a type.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shape<'a> {
    /// 2 for `int[3][4]`, and 1 for `int *[3]`.
    pub dimensions: usize,
    /// The name in the declarator that made it, or a member of it, an array of arrays.
    pub grid: Option<Node<'a>>,
    /// Whether it is a struct with an array in it, or an array of such structs.
    pub has_array_member: bool,
    pub points_to_array: bool,
    pub is_function: bool,
}

impl<'a> Shape<'a> {
    /// The type that `declarator` makes of this one.
    pub fn declared(self, declarator: Node<'a>) -> Self {
        let name = name(declarator);
        steps(declarator).fold(self, |shape, step| {
            match step.kind().trim_start_matches("abstract_") {
                "array_declarator" => Self {
                    dimensions: shape.dimensions + 1,
                    grid: shape.grid.or((shape.dimensions > 0).then_some(name)),
                    ..shape
                },
                "pointer_declarator" => Self {
                    points_to_array: shape.points_to_array || shape.dimensions > 0,
                    ..Self::default()
                },
                "function_declarator" => Self {
                    is_function: true,
                    ..Self::default()
                },
                _ => shape,
            }
        })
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

/// The steps from the base type to the name: for `*a[3]`, the pointer, the array and `a`.
pub fn steps(declarator: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    std::iter::successors(Some(declarator), |step| {
        match step.kind().ends_with("parenthesized_declarator") {
            true => step.named_child(0),
            false => step.child_by_field_name("declarator"),
        }
    })
}

/// The name that `declarator` declares, or its innermost part if it has none.
pub fn name(declarator: Node<'_>) -> Node<'_> {
    steps(declarator).last().unwrap_or(declarator)
}
