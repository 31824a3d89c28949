//! Writes an initializer that creates given data, with the same objects shared and distinct.

use super::Editor;
use super::data::{Contents, Data, Datum, Object};
use super::pack::string_of;
use crate::backend::ir::*;
use crate::model::symbols::Type;
use crate::simulator::Value;
use crate::simulator::program::JvmClass;
use clinit_grammar::Name;

/// Arrays nest no deeper than this in one expression.
const DEEPEST_LITERAL: u32 = 8;
/// An array is written in full if at least one element in so many is not the default.
const SPARSEST_LITERAL: usize = 3;

struct Builder<'a, 'b> {
    editor: &'a Editor<'b>,
    at: At,
    data: &'a Data,
    /// For each object that is created ahead of its uses, the local that holds it.
    locals: Vec<Option<Expr>>,
}

/// The elements of an array that is created empty and then filled: one that is mostly empty, or one
/// that may lie on a cycle.
fn elements_to_store(object: &Object) -> Option<&[Datum]> {
    let Contents::Elements(elements) = &object.contents else { return None };
    let stored = elements.iter().filter(|element| !element.is_default()).count();
    let holds_objects = elements.iter().any(|element| matches!(element, Datum::Object(_)));
    let may_recur = holds_objects && (object.references > 1 || object.depth > DEEPEST_LITERAL);
    (may_recur || stored * SPARSEST_LITERAL < elements.len()).then_some(elements)
}

impl Editor<'_> {
    pub(super) fn rebuild(&mut self, data: &Data) {
        let at = self.at();
        let needs_local = |object: &Object| {
            !object.is_canonical && (object.references > 1 || elements_to_store(object).is_some())
        };
        let locals = data.objects.iter().map(|object| {
            let variable =
                needs_local(object).then(|| self.new_variable(self.type_of(object.class)));
            variable.map(|variable| self.local(variable))
        });
        let locals = locals.collect();
        let statements = Builder { editor: self, at, data, locals }.statements();

        // The assertion status is not known ahead of time; its statement comes first.
        let fields = &self.class.fields;
        let kept = usize::from(fields.iter().any(|f| f.name.as_str() == "$assertionsDisabled"));
        self.class.methods.retain(|method| !method.name.as_str().starts_with("clinit-"));
        if let Some(body) = self.body() {
            body.statements.truncate(kept);
            body.statements.extend(statements);
        }
    }

    fn type_of(&self, class: &'static JvmClass) -> Type {
        self.described_type(&class.descriptor())
    }

    fn described_type(&self, descriptor: &str) -> Type {
        match descriptor.split_at_checked(1).unwrap_or_default() {
            ("Z", _) => Type::Boolean,
            ("B", _) => Type::Byte,
            ("S", _) => Type::Short,
            ("C", _) => Type::Char,
            ("I", _) => Type::Int,
            ("J", _) => Type::Long,
            ("F", _) => Type::Float,
            ("D", _) => Type::Double,
            ("[", component) => Type::array_of(self.described_type(component)),
            (_, name) => self.symbols.class(name.trim_end_matches(';')).erasure(),
        }
    }
}

impl Builder<'_, '_> {
    fn statements(&self) -> Vec<Stmt> {
        let (at, owner) = (self.at, self.editor.class.symbol);
        let mut statements =
            Vec::from_iter(self.data.initialized.iter().map(|c| self.initialize(c)));
        let held = self.data.objects.iter().zip(&self.locals);
        let held = held.filter_map(|(object, local)| Some((object, local.as_ref()?)));
        for (object, local) in held.clone() {
            if let ExprKind::Local(variable) = local.kind {
                statements.push(at.declare(variable, self.creation(object)));
            }
        }
        for (object, local) in held {
            let elements = (0..).zip(elements_to_store(object).unwrap_or_default());
            for (index, &element) in elements.filter(|each| !each.1.is_default()) {
                let place = at.element(local.clone(), at.int(index));
                let value = self.value(element, place.ty);
                statements.push(at.store(place, value));
            }
        }
        for &(field, datum) in &self.data.statics {
            let ty = self.editor.described_type(field.descriptor);
            let place = ExprKind::Static(MemberRef::field(owner, Name::new(field.name), ty));
            statements.push(at.store(at.expr(place, ty), self.value(datum, ty)));
        }
        statements
    }

    /// The classes that the computation used are still initialized, in the same order.
    fn initialize(&self, class: &JvmClass) -> Stmt {
        let descriptor = "(Ljava/lang/String;)Ljava/lang/Class;";
        let for_name = MemberRef::library("java/lang/Class", "forName", descriptor);
        let name = self.string(&Vec::from_iter(class.to_string().encode_utf16()));
        let result = self.editor.symbols.known().class.erasure();
        self.at.run(self.at.call_static(for_name, vec![name], result))
    }

    fn string(&self, units: &[u16]) -> Expr {
        self.at.constant(string_of(units), self.editor.string_type())
    }

    fn number(&self, value: Value, ty: Type) -> Expr {
        let number = value.typed(descriptor(ty).as_str());
        number.map_or(self.at.null(), |number| self.at.constant(convert_constant(number, ty), ty))
    }

    fn value(&self, datum: Datum, ty: Type) -> Expr {
        match datum {
            Datum::Plain(value) => self.number(value, ty),
            Datum::Object(index) => {
                let create = || self.creation(&self.data.objects[index]);
                self.locals[index].clone().unwrap_or_else(create)
            }
        }
    }

    fn creation(&self, object: &Object) -> Expr {
        let (at, class, ty) = (self.at, object.class.name, self.editor.type_of(object.class));
        let new = |descriptor: &str, arguments| {
            at.expr(ExprKind::New(MemberRef::library(class, "<init>", descriptor), arguments), ty)
        };
        match &object.contents {
            Contents::Nothing => new("()V", Vec::new()),
            Contents::Text(units) if object.is_canonical => self.string(units),
            Contents::Text(units) if units.is_empty() => new("()V", Vec::new()),
            // A literal with the same text would be interned, and `intern` would then return that.
            Contents::Text(units) => {
                let substring = MemberRef::library(class, "substring", "(I)Ljava/lang/String;");
                at.call(substring, vec![self.string(&[&[0], &units[..]].concat()), at.int(1)], ty)
            }
            Contents::Boxed(value, primitive) => {
                let descriptor = format!("({primitive})L{class};");
                let number = self.number(*value, self.editor.described_type(primitive));
                at.call_static(MemberRef::library(class, "valueOf", &descriptor), vec![number], ty)
            }
            Contents::NewBox(value, primitive) => {
                let number = self.number(*value, self.editor.described_type(primitive));
                new(&format!("({primitive})V"), vec![number])
            }
            Contents::Elements(all) if elements_to_store(object).is_some() => {
                at.expr(ExprKind::NewArray(vec![at.int(all.len() as i32)]), ty)
            }
            Contents::Elements(all) => {
                let component = ty.component().unwrap_or(ty);
                let elements = all.iter().map(|&element| self.value(element, component));
                at.expr(ExprKind::ArrayLiteral(elements.collect()), ty)
            }
        }
    }
}
