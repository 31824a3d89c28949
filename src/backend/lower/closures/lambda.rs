//! Lambdas (JLS 15.27), as closures.

use crate::backend::ir::{At, Block, Closure, ClosureBody, Expr, ExprKind, StmtKind};
use crate::backend::javac_order::start::start_of;
use crate::backend::lower::code::CodeLowerer;
use crate::model::symbols::{Class, Flags, Type};
use crate::model::types::parts;
use crate::semantics::typed::{self, FunctionType, LambdaBody};

impl<'a> CodeLowerer<'a, '_> {
    pub fn lambda(&mut self, lambda: &'a typed::Lambda, expr: &typed::Expr) -> Expr {
        let mut inner = CodeLowerer {
            result: Some(lambda.function.result.erasure()).filter(|&result| result != Type::Void),
            constructor: self.constructor,
            is_lambda: true,
            string_temporaries: self.string_temporaries,
            ..CodeLowerer::new(self.nest, self.class)
        };
        let body = match &lambda.body {
            LambdaBody::Block(block) => inner.guarded_block(block),
            LambdaBody::Expression(source) => inner.guarded(|inner| inner.expression_body(source)),
        };
        self.closure(lambda.function, ClosureBody::Lambda(lambda.parameters.clone(), body), expr)
    }

    fn expression_body(&mut self, source: &'a typed::Expr) -> Block {
        let mut value = self.value(source);
        if let Some(result) = self.result {
            value = self.cx.convert_source(value, source, result);
        }
        // A record pattern has the block made early, and a dropped value kept in a variable.
        let deconstructs = self.patterns.deconstructs == Some(true);
        let at = if deconstructs { At(self.nest.stale.pattern) } else { start_of(source, &value) };
        let mut statements = std::mem::take(&mut self.preceding);
        if self.result.is_some() {
            statements.push(at.finish_with(value));
        } else if deconstructs && value.ty != Type::Void {
            let declaration = at.declare(self.named_temporary("$loc", value.ty), value);
            let exit = self.class.at.statement(StmtKind::Return(None));
            statements.push(at.block(vec![declaration, exit], None));
        } else {
            statements.push(at.run(value));
        }
        Block { statements, end: Some(at.0), match_handler: None }
    }

    /// The interface that the call site returns. For an intersection, that is the one which
    /// declares the method of its last functional part; the parts themselves are markers.
    fn implemented_interface(&self, function: &mut FunctionType, target: Type) -> Type {
        let Type::Intersection(_) = target else { return target.erasure() };
        let classes = parts(&target).iter().rev().filter_map(|part| part.erasure().class());
        let mut methods = classes
            .filter_map(|class| Some((class, *self.cx.types.function_methods(class)?.first()?)));
        let descriptor = function.method.descriptor();
        let Some((part, method)) = methods.find(|(_, method)| method.descriptor() == descriptor)
        else {
            return function.method.owner.erasure();
        };
        function.method = method;
        if self.can_name(method.owner) { method.owner.erasure() } else { part.erasure() }
    }

    /// As far as the JVM is concerned.
    pub fn can_name(&self, class: &'static Class) -> bool {
        class.package == self.class.symbol.package
            || class.flags().intersects(Flags::PUBLIC | Flags::PROTECTED)
    }

    pub fn closure(
        &mut self,
        mut function: FunctionType,
        body: ClosureBody,
        expr: &typed::Expr,
    ) -> Expr {
        self.has_closures = true;
        let interface = self.implemented_interface(&mut function, expr.ty);
        let is_method_reference = matches!(expr.kind, typed::ExprKind::MethodReference(_));
        let closure = Closure { function, target: expr.ty, body, is_method_reference };
        At(expr.position).expr(ExprKind::Closure(Box::new(closure)), interface)
    }
}
