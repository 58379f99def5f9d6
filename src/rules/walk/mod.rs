//! One walk over the syntax tree, which follows scopes and notes the facts.

mod declarations;
mod flow;

use std::collections::HashMap;

use lang_c::ast::{
    Declaration, Expression, FunctionDefinition, Statement, TranslationUnit, TypeName,
};
use lang_c::span::Span;
use lang_c::visit::Visit;

use super::facts::{Array, ArrayKind, Context, Facts};
use super::parse::Index;
use super::shape::Shape;

pub fn facts(unit: &TranslationUnit, index: &Index<'_>) -> Facts {
    let mut walker = Walker {
        index,
        facts: Facts::default(),
        scopes: vec![HashMap::new()],
        context: Context {
            owner: None,
            is_live: true,
        },
    };
    walker.visit_translation_unit(unit);
    walker.facts
}

/// What a name stands for.
#[derive(Clone, Copy, Default)]
struct Binding {
    shape: Shape,
    /// Whether it hides any function or global variable of that name.
    is_local: bool,
    /// Whether it is `argv` or a list of string constants, where `a[i][j]` picks a letter.
    is_strings: bool,
}

struct Walker<'a> {
    index: &'a Index<'a>,
    facts: Facts,
    /// Innermost last. A struct's tag is kept as "struct NAME".
    scopes: Vec<HashMap<String, Binding>>,
    context: Context,
}

impl Walker<'_> {
    /// The name that starts at `span`, as the student spelled it.
    fn name(&self, span: &Span) -> String {
        self.index.at(span.start).spelling().into_owned()
    }

    fn binding(&self, name: &str) -> Option<Binding> {
        let mut scopes = self.scopes.iter().rev();
        scopes.find_map(|scope| scope.get(name)).copied()
    }

    fn bind(&mut self, name: String, binding: Binding) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.insert(name, binding);
        }
    }

    fn in_scope(&mut self, walk: impl FnOnce(&mut Self)) {
        self.scopes.push(HashMap::new());
        walk(self);
        self.scopes.pop();
    }

    /// Notes an array at `offset`, under the name that stands there.
    fn note_array(&mut self, kind: ArrayKind, offset: usize) {
        let item = self.index.at(offset);
        self.facts.arrays.push(Array {
            kind,
            name: super::words::is_name(&item.token).then(|| item.spelling().into_owned()),
            site: item.site,
            context: self.context.clone(),
        });
    }
}

impl<'ast> Visit<'ast> for Walker<'_> {
    fn visit_function_definition(&mut self, function: &'ast FunctionDefinition, _: &'ast Span) {
        self.definition(function);
    }

    fn visit_declaration(&mut self, declaration: &'ast Declaration, _: &'ast Span) {
        self.declaration(declaration, false);
    }

    fn visit_type_name(&mut self, name: &'ast TypeName, _: &'ast Span) {
        self.type_name(name);
    }

    fn visit_statement(&mut self, statement: &'ast Statement, span: &'ast Span) {
        self.statement(statement, span);
    }

    fn visit_expression(&mut self, expression: &'ast Expression, span: &'ast Span) {
        self.expression(expression, span);
    }
}
