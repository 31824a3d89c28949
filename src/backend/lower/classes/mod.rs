//! Class declarations: their fields, and the initializers in source order (JLS 12.4.2, 12.5).

pub mod accessor;
pub mod bridge;
pub mod capture;
pub mod constructor;
pub mod enum_class;
pub mod helper;
pub mod layout;
pub mod method;
pub mod record;
pub mod stale_position;

use super::closures::{Closures, Origin};
use super::{Body, DEEPEST_CLASS, Lowerer, LoweringProblem};
use crate::backend::ir::{
    self, At, Block, ExprKind, MemberRef, Metadata, Stmt, StmtKind, method_descriptor,
};
use crate::backend::javac_order::start::start_of_type;
use crate::model::symbols::{Class, Field, FieldSyntax, Flags, Nesting, Targets, Type};
use crate::semantics::typed::{self, ClassBody, Member};
use clinit_grammar::{Name, Position, Span, ast, names};
use constructor::InitialConstructor;
use layout::{Layout, outer_field};
use method::{Rank, plain_method};
use ristretto_classfile::{FieldAccessFlags, MethodAccessFlags};

/// A class whose members are being lowered.
pub struct OpenClass {
    pub lowered: ir::Class,
    start: Position,
    pub layout: Layout,
    pub uses_outer_field: bool,
    pub initial_constructors: Vec<InitialConstructor>,
    pub closures: Closures,
    /// `$assertionsDisabled`, once an `assert` needs it.
    pub assertion_flag: Option<MemberRef>,
    pub static_initializers: Vec<Stmt>,
    last_initialized_field: Option<Position>,
    instance_initializers: Vec<Stmt>,
    local_classes: Vec<&'static Class>,
    /// The classes named by each constant expression that left no code.
    pub pruned: Vec<Vec<&'static Class>>,
    /// The classes named by the initializers of static constant variables.
    constant_references: Vec<&'static Class>,
}

pub fn empty_class(symbol: &'static Class, position: Position) -> ir::Class {
    ir::Class {
        symbol,
        position,
        fields: Vec::new(),
        methods: Vec::new(),
        components: Vec::new(),
        metadata: Metadata::default(),
        enclosing_method: None,
        hides_enclosing_class: false,
        initializers: Vec::new(),
        nested: Vec::new(),
        permitted: Vec::new(),
        pruned_references: Vec::new(),
    }
}

pub fn synthetic_field(name: Name, ty: Type, flags: FieldAccessFlags, at: At) -> ir::Field {
    let flags = flags | FieldAccessFlags::FINAL | FieldAccessFlags::SYNTHETIC;
    ir::Field { flags, name, ty, constant: None, metadata: Metadata::default(), position: at.0 }
}

/// `<clinit>`, unless there is nothing to run.
pub fn class_initializer(statements: Vec<Stmt>) -> Option<ir::Method> {
    let (at, end) = (At(statements.first()?.position), statements.last()?.end());
    Some(ir::Method {
        body: Some(Block { statements, end, match_handler: None }),
        rank: Rank::ClassInitializer as i32,
        ..plain_method(names::CLINIT, MethodAccessFlags::STATIC, Vec::new(), Type::Void, at)
    })
}

/// The name of a static field, and otherwise the start of its `declaration`.
fn start_of_initializer(field: &Field, declaration: Span) -> At {
    At(match field.syntax {
        FieldSyntax::Variable(syntax) if field.flags.is_static() => syntax.name.span.start,
        FieldSyntax::Variable(syntax) if syntax.ty.span.start == declaration.start => {
            start_of_type(syntax.ty, field.ty)
        }
        _ => declaration.start,
    })
}

/// Those of the fields, and then the blocks.
fn initializer_spans(class: &ClassBody) -> Vec<Span> {
    let (mut fields, mut blocks) = (Vec::new(), Vec::new());
    for member in &class.members {
        match member {
            Member::Field(_, Some(value)) => fields.push(value.span),
            Member::Initializer(syntax, _) => blocks.push(syntax.span),
            _ => {}
        }
    }
    [fields, blocks].concat()
}

impl OpenClass {
    pub fn new(body: &ClassBody) -> OpenClass {
        OpenClass {
            lowered: empty_class(body.symbol, body.syntax.position),
            start: body.syntax.span.start,
            layout: Layout::default(),
            uses_outer_field: false,
            initial_constructors: Vec::new(),
            closures: Closures::default(),
            assertion_flag: None,
            static_initializers: Vec::new(),
            // That of `$VALUES`, which follows the constants.
            last_initialized_field: body.symbol.is_enum().then_some(body.syntax.span.start),
            instance_initializers: Vec::new(),
            local_classes: Vec::new(),
            pruned: Vec::new(),
            constant_references: Vec::new(),
        }
    }

    pub fn symbol(&self) -> &'static Class {
        self.lowered.symbol
    }

    /// Where generated members are said to be.
    pub fn at(&self) -> At {
        At(self.start)
    }
}

impl<'a> Lowerer<'a> {
    /// `created_as` is the type after the `new` of an anonymous class.
    pub fn lower_class(&mut self, body: &'a ClassBody, created_as: Option<&ast::TypeRef>) {
        let symbol = body.symbol;
        if matches!(symbol.outline().nesting, Nesting::Local | Nesting::Anonymous) {
            self.class.local_classes.push(symbol);
        }
        if self.outer_classes.len() > DEEPEST_CLASS {
            return self.report(body.syntax.position, LoweringProblem::NestedTooDeep);
        }
        if symbol.is_enum() {
            self.accessors.enter_enum(symbol);
        }
        self.lay_out_member(symbol);
        let mut open = OpenClass::new(body);
        open.layout = self.layouts.of(symbol);
        open.lowered.hides_enclosing_class =
            symbol.outline().nesting == Nesting::Local && self.body.is_field_initializer;
        if self.has_type_annotations {
            open.lowered.initializers = initializer_spans(body);
        }
        self.outer_classes.push(std::mem::replace(&mut self.class, open));
        let outer_body = std::mem::take(&mut self.body);

        self.lower_members(body);
        self.finish_class(body);
        self.class.lowered.metadata.type_annotations =
            self.class_type_annotations(body, created_as);

        self.body = outer_body;
        if let Some(outer) = self.outer_classes.pop() {
            self.finished.push(std::mem::replace(&mut self.class, outer).lowered);
        }
    }

    fn lower_members(&mut self, body: &'a ClassBody) {
        let symbol = body.symbol;
        if symbol.is_record() {
            self.add_component_fields();
        }
        let mut constants = 0;
        for member in &body.members {
            self.body = Body::default();
            match member {
                Member::Field(field, _) if matches!(field.syntax, FieldSyntax::Component(_)) => {}
                Member::Field(field, value) => {
                    self.lower_field(field, value.as_ref(), constants);
                    constants += usize::from(field.flags.contains(Flags::ENUM));
                }
                Member::Method(method) => self.lower_method(body, method),
                Member::Initializer(syntax, block) => self.lower_initializer(syntax, block),
                Member::Class(member) => self.lower_class(member, None),
            }
        }
        self.body = Body::default();
    }

    pub fn declare_field(&mut self, field: &'static Field, written: ast::List<ast::Annotation>) {
        let position = field.identifier().map_or(self.class.lowered.position, |it| it.span.start);
        // An enum constant has no written type, so its type annotations become its own.
        let target = (!field.flags.contains(Flags::ENUM)).then_some(Targets::FIELD);
        let mut metadata = self.metadata(field.flags, written, target);

        if let FieldSyntax::Variable(syntax) | FieldSyntax::Component(syntax) = field.syntax {
            metadata.type_annotations = self.field_type_annotations(syntax, field.ty);
        }
        self.class.lowered.fields.push(ir::Field {
            flags: FieldAccessFlags::from_bits_truncate(field.flags.bits() as u16),
            name: field.name,
            ty: field.ty,
            constant: field.constant(),
            metadata,
            position,
        });
    }

    /// `ordinal` counts the enum constants before it.
    fn lower_field(
        &mut self,
        field: &'static Field,
        value: Option<&'a typed::Expr>,
        ordinal: usize,
    ) {
        let (modifiers, span) = match field.syntax {
            FieldSyntax::Variable(it) | FieldSyntax::Component(it) => (it.modifiers, it.span),
            FieldSyntax::EnumConstant(constant) => (constant.modifiers, constant.span),
            FieldSyntax::None => Default::default(),
        };
        self.declare_field(field, modifiers.annotations);
        let Some(source) = value else { return };
        let (is_static, ty) = (field.flags.is_static(), field.ty.erasure());
        let at = start_of_initializer(field, span);
        if is_static && field.constant().is_some() {
            let classes = self.named_classes(source);
            return self.class.constant_references.extend(classes);
        }
        if !field.flags.contains(Flags::ENUM) {
            self.class.last_initialized_field = Some(at.0);
        }
        self.body.is_field_initializer = true;
        let value = match &source.kind {
            typed::ExprKind::New(new) if field.flags.contains(Flags::ENUM) => {
                let leading = vec![self.string(field.name, at), at.int(ordinal as i32)];
                self.new_object(new, source, leading)
            }
            _ => self.value_as(source, ty),
        };
        let value = at.after(std::mem::take(&mut self.body.preceding), value);
        let reference = MemberRef::field(field.owner, field.name, ty);
        let target = match is_static {
            true => at.expr(ExprKind::Static(reference), ty),
            false => at.field(self.this(at), reference, ty),
        };
        let mut block = Block { statements: vec![at.store(target, value)], ..Block::default() };
        self.convert_closures(&mut block, Origin::Field(field));
        self.initializers(is_static).append(&mut block.statements);
    }

    fn lower_initializer(&mut self, syntax: &ast::Initializer, block: &'a typed::Block) {
        let mut block = self.guarded_block(block);
        self.convert_closures(&mut block, Origin::Initializer { is_static: syntax.is_static });
        let statement = At(syntax.span.start).statement(StmtKind::Block(block));
        self.initializers(syntax.is_static).push(statement);
    }

    fn initializers(&mut self, is_static: bool) -> &mut Vec<Stmt> {
        match is_static {
            true => &mut self.class.static_initializers,
            false => &mut self.class.instance_initializers,
        }
    }

    fn finish_class(&mut self, body: &'a ClassBody) {
        let symbol = body.symbol;
        if symbol.is_record() {
            self.add_record_methods(body);
        }
        self.add_bridges(body);
        self.class.lowered.permitted = symbol.permitted_subclasses().to_vec();
        self.complete_constructors_and_fields(body);
        if symbol.is_record() {
            self.put_constructors_first(body);
        }
        self.add_closure_methods();
        let mut initializer =
            class_initializer(std::mem::take(&mut self.class.static_initializers));
        if let Some(initializer) = &mut initializer {
            initializer.flags |= self.strictness(Flags::empty());
        }
        self.note_initializer(initializer.as_ref().map(|method| method.position));
        let metadata = self.metadata(symbol.flags(), body.syntax.modifiers.annotations, None);
        let enclosing_method = body.enclosing_method.map(|method| match method.is_constructor() {
            true => {
                (method.name, method_descriptor(self.constructor_parameters(method), Type::Void))
            }
            false => (method.name, method.descriptor()),
        });

        let OpenClass { lowered, local_classes, pruned, constant_references, .. } = &mut self.class;
        lowered.methods.extend(initializer);
        lowered.metadata = metadata;
        lowered.enclosing_method = enclosing_method;
        lowered.nested.extend(symbol.outline().member_classes.iter().rev().map(|member| member.1));
        lowered.nested.extend(local_classes.iter().rev());
        lowered.pruned_references.append(constant_references);
        lowered.pruned_references.extend(pruned.iter().rev().flatten());
    }

    fn complete_constructors_and_fields(&mut self, body: &'a ClassBody) {
        let (symbol, layout, at) = (body.symbol, self.class.layout, self.class.at());
        // A serializable class keeps even an unused field, which is part of its serialized form.
        let keeps_outer = self.class.uses_outer_field
            || self.options.target < 18
            || symbol.is_subclass_of(self.types.known.serializable);
        let outer = layout.outer.filter(|_| keeps_outer).map(|it| (outer_field(symbol, it), it));
        self.note_initializer(
            self.class.last_initialized_field.or(self.class.assertion_flag.map(|_| at.0)),
        );
        let mut initializers = std::mem::take(&mut self.class.instance_initializers);
        let constructors = std::mem::take(&mut self.class.initial_constructors);
        for (index, constructor) in constructors.iter().enumerate() {
            let is_last = index + 1 == constructors.len();
            let copy =
                if is_last { std::mem::take(&mut initializers) } else { initializers.clone() };
            self.complete_constructor(constructor, outer.map(|outer| outer.0), copy);
        }
        if symbol.is_enum() {
            self.add_enum_members(body);
        }
        self.add_assertion_flag();
        let captured = layout.captures.iter().map(|capture| (capture.field.name, capture.ty));
        for (name, ty) in captured.chain(outer.map(|(field, class)| (field.name, class.erasure())))
        {
            self.class.lowered.fields.push(synthetic_field(
                name,
                ty,
                FieldAccessFlags::empty(),
                at,
            ));
        }
    }
}
