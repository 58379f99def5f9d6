//! The little that the rules need to know of a C type: whether it is an array of arrays.

use crate::c::parse::Node;

/// The arrays in a type.
#[derive(Clone, Copy, Debug, Default)]
pub struct ArrayShape<'a> {
    /// 2 for `int[3][4]`, and 1 for `int *[3]`.
    pub dimensions: usize,
    /// If it or one of its members is an array of arrays: the name that was declared as such.
    pub array_of_arrays: Option<Node<'a>>,
    /// Whether it is a struct with an array in it, or an array of such structs.
    pub has_array_member: bool,
    pub points_to_array: bool,
    pub is_function: bool,
}

impl<'a> ArrayShape<'a> {
    /// The type that `declarator` makes of this one.
    pub fn declared(self, declarator: Node<'a>) -> Self {
        let name = name(declarator);
        steps(declarator).fold(self, |shape, step| {
            match step.kind().trim_start_matches("abstract_") {
                "array_declarator" => Self {
                    dimensions: shape.dimensions + 1,
                    array_of_arrays: shape
                        .array_of_arrays
                        .or((shape.dimensions > 0).then_some(name)),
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
            array_of_arrays: self.array_of_arrays.or(member.array_of_arrays),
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
