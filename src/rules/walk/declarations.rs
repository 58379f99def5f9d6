//! Declarations: which names they bind, and which arrays they make.

use lang_c::ast::{
    Declaration, DeclarationSpecifier, Declarator, DerivedDeclarator, Expression,
    FunctionDefinition, InitDeclarator, Initializer, SpecifierQualifier, Statement,
    StorageClassSpecifier, StructDeclaration, StructType, TypeName, TypeOf, TypeSpecifier,
};
use lang_c::span::Node;
use lang_c::visit::Visit;

use super::{Binding, Walker};
use crate::rules::facts::{ArrayKind, Context};
use crate::rules::shape::{self, Shape};

impl Walker<'_> {
    pub(super) fn definition(&mut self, function: &FunctionDefinition) {
        self.base(&function.specifiers);
        let old_style = &function.declarations;
        self.function(&function.declarator, old_style, &function.statement);
    }

    fn function(
        &mut self,
        declarator: &Node<Declarator>,
        old_style: &[Node<Declaration>],
        body: &Node<Statement>,
    ) {
        let Some(name) = shape::name(declarator).map(|name| self.name(&name.span)) else {
            return;
        };
        if name == "main" {
            self.facts.main = self.index.at(declarator.span.start).site;
        }
        self.facts.functions.insert(name.clone());
        self.bind(name.clone(), Binding::default());
        let inner = Context {
            owner: Some(name),
            is_live: true,
        };
        let outer = std::mem::replace(&mut self.context, inner);
        self.in_scope(|walker| {
            match shape::steps(declarator).last() {
                Some(DerivedDeclarator::Function(function)) => {
                    for parameter in &function.node.parameters {
                        let base = walker.base(&parameter.node.specifiers);
                        if let Some(declarator) = &parameter.node.declarator {
                            walker.parameter(base, declarator);
                        }
                    }
                }
                Some(DerivedDeclarator::KRFunction(names)) => {
                    for name in names {
                        walker.bind_local(walker.name(&name.span), Shape::default());
                    }
                }
                _ => {}
            }
            for declaration in old_style {
                walker.declaration(&declaration.node, true);
            }
            walker.statement(&body.node, &body.span);
        });
        self.context = outer;
    }

    fn parameter(&mut self, base: Shape, declarator: &Node<Declarator>) {
        let mut shape = self.declarator(base, declarator);
        let Some(name) = shape::name(declarator).map(|name| self.name(&name.span)) else {
            return;
        };
        let is_argv = self.context.owner.as_deref() == Some("main") || name == "argv";
        if self.context.owner.as_deref() != Some("main") {
            self.note_object(shape);
        }
        shape.is_function = false;
        let binding = Binding {
            shape,
            is_local: true,
            is_strings: is_argv,
        };
        self.bind(name, binding);
    }

    fn bind_local(&mut self, name: String, shape: Shape) {
        let binding = Binding {
            shape,
            is_local: true,
            is_strings: false,
        };
        self.bind(name, binding);
    }

    pub(super) fn declaration(&mut self, declaration: &Declaration, is_parameter: bool) {
        let base = self.base(&declaration.specifiers);
        let has = |class: StorageClassSpecifier| {
            let mut specifiers = declaration.specifiers.iter().map(|it| &it.node);
            specifiers
                .any(|it| matches!(it, DeclarationSpecifier::StorageClass(it) if it.node == class))
        };
        for declared in declaration.declarators.iter().map(|it| &it.node) {
            let Some(name) = shape::name(&declared.declarator) else {
                continue;
            };
            let name = self.name(&name.span);
            if is_parameter {
                self.parameter(base, &declared.declarator);
                continue;
            }
            let shape = self.declarator(base, &declared.declarator);
            let is_elsewhere = shape.is_function || has(StorageClassSpecifier::Extern);
            match declared.initializer.as_ref().map(|it| &it.node) {
                _ if has(StorageClassSpecifier::Typedef) => self.bind_local(name, shape),
                // This is how the repair writes a function inside another.
                Some(Initializer::Expression(value)) if shape.is_function => {
                    if let Expression::Statement(body) = &value.node {
                        self.function(&declared.declarator, &[], body);
                    }
                }
                None if is_elsewhere => {
                    let binding = Binding {
                        shape,
                        ..Binding::default()
                    };
                    self.bind(name, binding);
                }
                _ => self.variable(name, shape, declared),
            }
        }
    }

    fn variable(&mut self, name: String, shape: Shape, declared: &InitDeclarator) {
        self.note_object(shape);
        let is_local = self.scopes.len() > 1;
        let value = declared.initializer.as_ref();
        let binding = Binding {
            shape,
            is_local,
            is_strings: value.is_some_and(|value| has_string(&value.node)),
        };
        self.bind(name.clone(), binding);
        if !is_local {
            self.facts.variables.insert(name.clone());
            self.context.owner = Some(name);
        }
        if let Some(value) = value {
            self.visit_initializer(&value.node, &value.span);
        }
        if !is_local {
            self.context.owner = None;
        }
    }

    /// Notes that something of this shape exists.
    pub(super) fn note_object(&mut self, shape: Shape) {
        if let Some(offset) = shape.grid {
            self.note_array(ArrayKind::Object, offset);
        }
    }

    /// The shape that `declarator` gives to `base`. It also walks the sizes of its arrays.
    fn declarator(&mut self, base: Shape, declarator: &Node<Declarator>) -> Shape {
        for step in shape::steps(declarator) {
            if let DerivedDeclarator::Array(array) = step {
                self.visit_array_declarator(&array.node, &array.span);
            }
        }
        let shape = base.declared(declarator);
        let offset = shape::name(declarator).map_or(declarator.span.start, |it| it.span.start);
        if shape.grid == Some(offset) {
            self.note_array(ArrayKind::Type, offset);
        } else if shape.points_to_array {
            self.note_array(ArrayKind::PointerToArray, offset);
        } else if shape.has_array_member && shape.dimensions > 0 {
            self.note_array(ArrayKind::OfRecords, offset);
        }
        shape
    }

    pub(super) fn type_name(&mut self, name: &TypeName) -> Shape {
        let base = self.member_base(&name.specifiers);
        match &name.declarator {
            Some(declarator) => self.declarator(base, declarator),
            None => base,
        }
    }

    fn base(&mut self, specifiers: &[Node<DeclarationSpecifier>]) -> Shape {
        let found = specifiers.iter().find_map(|it| match &it.node {
            DeclarationSpecifier::TypeSpecifier(specifier) => Some(&specifier.node),
            _ => None,
        });
        found.map(|it| self.specifier(it)).unwrap_or_default()
    }

    fn member_base(&mut self, specifiers: &[Node<SpecifierQualifier>]) -> Shape {
        let found = specifiers.iter().find_map(|it| match &it.node {
            SpecifierQualifier::TypeSpecifier(specifier) => Some(&specifier.node),
            _ => None,
        });
        found.map(|it| self.specifier(it)).unwrap_or_default()
    }

    fn specifier(&mut self, specifier: &TypeSpecifier) -> Shape {
        let named = |span| self.binding(&self.name(span)).unwrap_or_default().shape;
        match specifier {
            TypeSpecifier::TypedefName(name) => named(&name.span),
            TypeSpecifier::Struct(record) => self.record(&record.node),
            TypeSpecifier::TypeOf(of) => match &of.node {
                TypeOf::Type(name) => self.type_name(&name.node),
                TypeOf::Expression(value) => match &value.node {
                    Expression::Identifier(name) => named(&name.span),
                    _ => Shape::default(),
                },
            },
            TypeSpecifier::Enum(listed) => {
                for constant in &listed.node.enumerators {
                    let name = self.name(&constant.node.identifier.span);
                    self.bind_local(name, Shape::default());
                }
                Shape::default()
            }
            _ => Shape::default(),
        }
    }

    fn record(&mut self, record: &StructType) -> Shape {
        let tag = record.identifier.as_ref();
        let tag = tag.map(|tag| format!("struct {}", self.name(&tag.span)));
        let Some(members) = &record.declarations else {
            let known = tag.and_then(|tag| self.binding(&tag));
            return known.unwrap_or_default().shape;
        };
        let mut shape = Shape::default();
        for member in members {
            let StructDeclaration::Field(field) = &member.node else {
                continue;
            };
            let base = self.member_base(&field.node.specifiers);
            let declarators = field.node.declarators.iter();
            if declarators.len() == 0 {
                shape = shape.with_member(base);
            }
            for declarator in declarators.filter_map(|it| it.node.declarator.as_ref()) {
                shape = shape.with_member(self.declarator(base, declarator));
            }
        }
        if let Some(tag) = tag {
            self.bind_local(tag, shape);
        }
        shape
    }
}

fn has_string(value: &Initializer) -> bool {
    match value {
        Initializer::Expression(value) => matches!(value.node, Expression::StringLiteral(_)),
        Initializer::List(items) => items.iter().any(|it| has_string(&it.node.initializer.node)),
    }
}
