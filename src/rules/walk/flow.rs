//! Statements and expressions: which names they use, and whether they can ever run.
//!
//! Code is taken for dead only where a glance shows it. A mistake here costs nobody points,
//! since what dead code does is only ever flagged for review.

use lang_c::ast::{
    BinaryOperator, BinaryOperatorExpression, CallExpression, Constant, Expression, Statement,
    UnaryOperator,
};
use lang_c::span::{Node, Span};
use lang_c::visit::{self, Visit};

use super::Walker;
use crate::rules::facts::{ArrayKind, Use};

impl Walker<'_> {
    pub(super) fn statement(&mut self, statement: &Statement, span: &Span) {
        let was_live = self.context.is_live;
        let walk_parts = |walker: &mut Self| visit::visit_statement(walker, statement, span);
        match statement {
            Statement::Compound(_) => self.in_scope(walk_parts),
            Statement::Labeled(_) => {
                self.context.is_live = true;
                walk_parts(self);
            }
            Statement::Return(_) | Statement::Goto(_) | Statement::Break | Statement::Continue => {
                walk_parts(self);
                self.context.is_live = false;
            }
            Statement::Expression(Some(value)) if is_bare_name(&value.node) => {}
            Statement::If(branch) => {
                let branch = &branch.node;
                let known = self.condition(&branch.condition);
                let mut goes_on = false;
                for (arm, when) in [
                    (Some(&branch.then_statement), true),
                    (branch.else_statement.as_ref(), false),
                ] {
                    self.context.is_live = was_live && known != Some(!when);
                    if let Some(arm) = arm {
                        self.statement(&arm.node, &arm.span);
                    }
                    goes_on |= self.context.is_live;
                }
                self.context.is_live = goes_on;
            }
            Statement::While(repeat) => {
                let known = self.condition(&repeat.node.expression);
                self.body(&repeat.node.statement, known != Some(false));
            }
            Statement::DoWhile(repeat) => {
                self.body(&repeat.node.statement, true);
                self.condition(&repeat.node.expression);
            }
            Statement::For(repeat) => self.in_scope(|walker| {
                let repeat = &repeat.node;
                walker.visit_for_initializer(&repeat.initializer.node, &repeat.initializer.span);
                let known = repeat
                    .condition
                    .as_ref()
                    .and_then(|it| walker.condition(it));
                if let Some(step) = &repeat.step {
                    walker.operand(step, known != Some(false));
                }
                walker.body(&repeat.statement, known != Some(false));
            }),
            Statement::Switch(switch) => {
                self.condition(&switch.node.expression);
                self.body(&switch.node.statement, true);
            }
            _ => walk_parts(self),
        }
    }

    /// Walks the body of a loop or a switch, after which the program is taken to go on.
    fn body(&mut self, body: &Node<Statement>, may_run: bool) {
        let was_live = self.context.is_live;
        self.context.is_live &= may_run;
        self.statement(&body.node, &body.span);
        self.context.is_live |= was_live;
    }

    fn operand(&mut self, operand: &Node<Expression>, may_run: bool) {
        let was_live = self.context.is_live;
        self.context.is_live &= may_run;
        self.expression(&operand.node, &operand.span);
        self.context.is_live = was_live;
    }

    /// Walks `condition`, and gives its value if that is plain to see.
    fn condition(&mut self, condition: &Node<Expression>) -> Option<bool> {
        self.operand(condition, true);
        self.constant(&condition.node)
    }

    fn constant(&self, expression: &Expression) -> Option<bool> {
        match expression {
            Expression::Constant(constant) => match &constant.node {
                Constant::Integer(integer) => Some(&*integer.number != "0"),
                _ => None,
            },
            Expression::Identifier(name) => match name.node.name.as_str() {
                name @ ("true" | "false" | "NULL") if self.binding(name).is_none() => {
                    Some(name == "true")
                }
                _ => None,
            },
            Expression::UnaryOperator(unary)
                if unary.node.operator.node == UnaryOperator::Negate =>
            {
                self.constant(&unary.node.operand.node).map(|value| !value)
            }
            Expression::Cast(cast) => self.constant(&cast.node.expression.node),
            _ => None,
        }
    }

    pub(super) fn expression(&mut self, expression: &Expression, span: &Span) {
        match expression {
            Expression::Identifier(name) => {
                if let Some(name) = self.global_name(&name.span) {
                    self.note_use(name, span, None);
                }
            }
            Expression::Call(call) => self.call(&call.node),
            Expression::BinaryOperator(binary) => self.binary(&binary.node),
            Expression::Conditional(choice) => {
                let known = self.condition(&choice.node.condition);
                self.operand(&choice.node.then_expression, known != Some(false));
                self.operand(&choice.node.else_expression, known != Some(true));
            }
            Expression::SizeOfVal(size) => self.operand(&size.node.0, false),
            Expression::CompoundLiteral(literal) => {
                let shape = self.type_name(&literal.node.type_name.node);
                self.note_object(shape);
                for item in &literal.node.initializer_list {
                    self.visit_initializer_list_item(&item.node, &item.span);
                }
            }
            _ => visit::visit_expression(self, expression, span),
        }
    }

    fn binary(&mut self, binary: &BinaryOperatorExpression) {
        self.operand(&binary.lhs, true);
        let may_run = match binary.operator.node {
            BinaryOperator::LogicalAnd => self.constant(&binary.lhs.node) != Some(false),
            BinaryOperator::LogicalOr => self.constant(&binary.lhs.node) != Some(true),
            _ => true,
        };
        self.operand(&binary.rhs, may_run);
        if binary.operator.node == BinaryOperator::Index
            && let Expression::BinaryOperator(row) = &binary.lhs.node
            && row.node.operator.node == BinaryOperator::Index
            && let Expression::Identifier(name) = &row.node.lhs.node
            && let Some(binding) = self.binding(&self.name(&name.span))
            && !binding.is_strings
            && binding.shape.dimensions < 2
        {
            self.note_array(ArrayKind::OfPointers, name.span.start);
        }
    }

    fn call(&mut self, call: &CallExpression) {
        let mut callee = &*call.callee;
        // `(*f)()` and `(&f)()` call `f`.
        while let Expression::UnaryOperator(unary) = &callee.node {
            callee = &unary.node.operand;
        }
        let (name, span) = if let Expression::Identifier(name) = &callee.node {
            (self.global_name(&name.span), &name.span)
        } else {
            self.operand(callee, true);
            (None, &callee.span)
        };
        self.note_use(name.unwrap_or_default(), span, Some(call));
        for argument in &call.arguments {
            self.operand(argument, true);
        }
    }

    /// The name at `span`, unless it is that of something local.
    fn global_name(&self, span: &Span) -> Option<String> {
        let name = self.name(span);
        let is_local = self.binding(&name).is_some_and(|it| it.is_local);
        (!is_local).then_some(name)
    }

    fn note_use(&mut self, name: String, span: &Span, call: Option<&CallExpression>) {
        let first = call.and_then(|call| call.arguments.first());
        let names_device = first.is_some_and(|first| match &first.node {
            Expression::StringLiteral(path) => {
                let path = self
                    .index
                    .at(path.span.start)
                    .token
                    .text
                    .to_ascii_lowercase();
                let windows = [&b"\"con\""[..], b"\"conin$\"", b"\"conout$\"", b"\"nul\""];
                path.starts_with(b"\"/dev/") || windows.contains(&&path[..])
            }
            other => self.constant(other) == Some(false),
        });
        self.facts.uses.push(Use {
            name,
            site: self.index.at(span.start).site,
            context: self.context.clone(),
            is_call: call.is_some(),
            names_device,
        });
    }
}

/// Whether `expression` is `name` or `(void) name`, which as a statement does nothing.
fn is_bare_name(expression: &Expression) -> bool {
    match expression {
        Expression::Cast(cast) => is_bare_name(&cast.node.expression.node),
        _ => matches!(expression, Expression::Identifier(_)),
    }
}
