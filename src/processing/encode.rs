//! Writes descriptions as the bridge's `ClassReader` and `MirrorReader` read them.

use super::describe::*;
use super::session::Root;
use super::wire::Writer;
use crate::base::constant::Constant;
use crate::base::source::SourceFile;
use crate::model::declare::SourceClass;
use crate::model::library::Directive;
use crate::model::symbols::{Class, Symbols, Type, TypeVariable, VariableOrigin};
use rustc_hash::FxHashMap;

/// What the bridge knows by number.
#[derive(Default)]
pub struct Numbers {
    files: Vec<&'static SourceFile>,
    by_address: FxHashMap<usize, usize>,
    symbols: Option<&'static Symbols>,
    /// Those of `symbols` whose outlines were sent.
    classes: FxHashMap<&'static Class, usize>,
}

impl Numbers {
    pub fn file(&self, number: u32) -> Option<&'static SourceFile> {
        self.files.get(number as usize).copied()
    }

    fn of_file(&mut self, file: &'static SourceFile) -> usize {
        *self.by_address.entry(std::ptr::from_ref(file).addr()).or_insert_with(|| {
            self.files.push(file);
            self.files.len() - 1
        })
    }

    /// Whether these are new.
    pub fn switch_to(&mut self, symbols: &'static Symbols) -> bool {
        let is_new = self.symbols.replace(symbols).is_none_or(|old| !std::ptr::eq(old, symbols));
        if is_new {
            self.classes.clear();
        }
        is_new
    }
}

pub struct Encoder<'a> {
    pub world: &'a World,
    pub numbers: &'a mut Numbers,
    pub out: Writer,
    /// Those of the method at hand.
    method_variables: &'static [&'static TypeVariable],
}

impl<'a> Encoder<'a> {
    pub fn new(world: &'a World, numbers: &'a mut Numbers) -> Self {
        Encoder { world, numbers, out: Writer::default(), method_variables: &[] }
    }

    pub fn list<T>(&mut self, items: &[T], write: impl Fn(&mut Self, &T)) {
        self.out.count(items.len());
        items.iter().for_each(|item| write(self, item));
    }

    pub fn optional<T>(&mut self, item: Option<&T>, write: impl Fn(&mut Self, &T)) {
        self.out.flag(item.is_some());
        item.into_iter().for_each(|item| write(self, item));
    }

    pub fn root(&mut self, root: &Root) {
        match *root {
            Root::Class(class) => self.tagged_class(b'c', class),
            Root::Package(package) => _ = self.out.tag(b'p').text(package.name.as_str()),
            Root::Module(name) => _ = self.out.tag(b'm').text(name.as_str()),
        }
    }

    fn tagged_class(&mut self, tag: u8, class: &'static Class) {
        self.out.tag(tag);
        self.class(class);
    }

    /// Its number, and the first time its outline.
    pub fn class(&mut self, class: &'static Class) {
        let count = self.numbers.classes.len();
        let number = *self.numbers.classes.entry(class).or_insert(count);
        self.out.count(number);
        if number < count {
            return;
        }
        let outline = class.outline();
        self.out.text(class.dotted_binary_name()).text(outline.simple_name.as_str());
        self.out.tag(outline.nesting as u8);
        match outline.enclosing_class {
            Some(outer) => self.tagged_class(true.into(), outer),
            None => _ = self.out.flag(false).text(class.package.name.as_str()),
        }
        self.out.number(class_flags(class).bits()).flag(outline.has_enclosing_instance);
        self.out.flag(SourceClass::of(class).is_some());
        self.variable_names(outline.type_parameters);
    }

    fn variable_names(&mut self, variables: &[&TypeVariable]) {
        self.out.texts(variables.iter().map(|variable| variable.name.as_str()));
    }

    pub fn described_class(&mut self, described: &ClassDescription) {
        self.class(described.class);
        self.declaration(&described.declaration);
        self.type_parameters(&described.type_parameters);
        self.mirror(&described.superclass);
        self.list(&described.interfaces, Self::mirror);
        self.list(&described.permitted, Self::mirror);
        self.out.optional_text(described.file.map(|path| path.to_string_lossy()));
        self.optional(described.members.as_ref(), |this, all| this.list(all, Self::member));
    }

    fn type_parameters(&mut self, parameters: &[TypeParameter]) {
        for parameter in parameters {
            self.declaration(&parameter.declaration);
            self.list(&parameter.bounds, Self::mirror);
        }
    }

    fn member(&mut self, member: &Member) {
        match member {
            Member::Class(class) => self.tagged_class(b'c', class),
            Member::Component(component) => {
                self.out.tag(b'r').text(component.name.as_str());
                self.declaration(&component.declaration);
                self.mirror(&component.ty);
            }
            Member::Field { variable, constant, body } => {
                self.out.tag(b'f');
                self.variable(variable);
                self.optional(constant.as_ref(), Self::constant);
                self.optional(body.as_ref(), |this, class| this.class(class));
            }
            Member::Method(method) => self.method(method),
        }
    }

    fn variable(&mut self, variable: &Variable) {
        self.out.text(variable.name.as_str()).number(variable.flags.bits());
        self.declaration(&variable.declaration);
        self.mirror(&variable.ty);
    }

    fn method(&mut self, described: &MethodDescription) {
        let method = described.method;
        self.out.tag(b'm').count(described.index).text(method.name.as_str());
        self.out.number(described.flags.bits());
        self.declaration(&described.declaration);
        self.variable_names(method.type_parameters);
        self.method_variables = method.type_parameters;
        self.type_parameters(&described.type_parameters);
        self.list(&described.parameters, Self::variable);
        self.mirror(&described.result);
        self.mirror(&described.receiver);
        self.list(&described.thrown, Self::mirror);
        self.optional(described.default_value.as_ref(), Self::value);
    }

    fn location(&mut self, location: Option<Location>) {
        self.optional(location.as_ref(), |this, &(file, place)| {
            let number = this.numbers.of_file(file);
            this.out.count(number).number(place.position);
            this.out.number(place.span.start).number(place.span.end);
        });
    }

    fn declaration(&mut self, declaration: &Declaration) {
        self.location(declaration.location);
        if declaration.location.is_some() {
            self.out.number(declaration.start.unwrap_or(u32::MAX));
        }
        self.list(&declaration.annotations, Self::annotation);
        self.out.flag(declaration.is_deprecated);
    }

    pub fn mirror(&mut self, mirror: &Mirror) {
        match &mirror.shape {
            Shape::None => _ = self.out.tag(b'0'),
            Shape::Simple(ty) => self.simple_type(*ty),
            Shape::Class { class, outer, arguments } => {
                self.tagged_class(b'L', class);
                self.optional(outer.as_deref(), Self::mirror);
                self.list(arguments, Self::mirror);
            }
            Shape::Unresolved { name, is_interface, arguments } => {
                self.out.tag(b'?').text(name).flag(*is_interface);
                self.list(arguments, Self::mirror);
            }
            Shape::Array(component) => self.tagged_mirror(b'[', component),
            Shape::Extends(bound) => self.tagged_mirror(b'+', bound),
            Shape::Super(bound) => self.tagged_mirror(b'-', bound),
        }
        self.list(&mirror.annotations, Self::annotation);
    }

    fn tagged_mirror(&mut self, tag: u8, mirror: &Mirror) {
        self.out.tag(tag);
        self.mirror(mirror);
    }

    fn simple_type(&mut self, ty: Type) {
        let Type::Variable(variable) = ty else {
            let mut descriptor = String::new();
            ty.write_descriptor(&mut descriptor);
            let is_wildcard = matches!(ty, Type::Wildcard(_));
            self.out.tag(if is_wildcard { b'*' } else { descriptor.as_bytes()[0] });
            return;
        };
        if let VariableOrigin::Class(class, index) = variable.origin {
            self.tagged_class(b'T', class);
            self.out.number(index);
        } else if let Some(index) = self.method_variables.iter().position(|&own| own == variable) {
            self.out.tag(b'M').count(index);
        } else {
            // That of a method around a local class.
            self.out.tag(b'?').text(variable.name.as_str()).flag(false).count(0);
        }
    }

    fn annotation(&mut self, annotation: &AnnotationUse) {
        self.mirror(&annotation.ty);
        self.location(annotation.location);
        self.out.flag(annotation.is_implicit_container);
        self.list(&annotation.values, |this, (name, value)| {
            this.out.text(name.as_str());
            this.value(value);
        });
    }

    fn value(&mut self, value: &Value) {
        self.location(value.location);
        match &value.content {
            Content::Constant(constant) => self.constant(constant),
            Content::EnumConstant(class, name) => {
                self.tagged_class(b'e', class);
                self.out.text(name.as_str());
            }
            Content::Class(literal) => self.tagged_mirror(b'c', literal),
            Content::Annotation(nested) => {
                self.out.tag(b'@');
                self.annotation(nested);
            }
            Content::Array(values) => {
                self.out.tag(b'[');
                self.list(values, Self::value);
            }
            Content::Erroneous(literal) => {
                self.out.tag(b'!');
                self.optional(literal.as_ref(), Self::mirror);
            }
        }
    }

    fn constant(&mut self, constant: &Constant) {
        let out = &mut self.out;
        let wide = |out: &mut Writer, tag, bits: u64| {
            out.tag(tag).number((bits >> u32::BITS) as u32).number(bits as u32);
        };
        match *constant {
            Constant::Boolean(value) => _ = out.tag(b'Z').flag(value),
            Constant::Byte(value) => _ = out.tag(b'B').number(value as u32),
            Constant::Short(value) => _ = out.tag(b'S').number(value as u32),
            Constant::Char(value) => _ = out.tag(b'C').number(value.into()),
            Constant::Int(value) => _ = out.tag(b'I').number(value as u32),
            Constant::Float(value) => _ = out.tag(b'F').number(value.to_bits()),
            Constant::Long(value) => wide(out, b'J', value as u64),
            Constant::Double(value) => wide(out, b'D', value.to_bits()),
            Constant::String(text) => _ = out.tag(b's').bytes(&text.bytes()),
        }
    }

    pub fn package(&mut self, described: &PackageDescription) {
        self.declaration(&described.declaration);
        self.out.flag(described.exists).text(described.module.as_str());
        self.out.optional_text(described.file.map(|path| path.to_string_lossy()));
    }

    pub fn module(&mut self, described: &ModuleDescription) {
        let contents = &described.contents;
        self.declaration(&described.declaration);
        self.out.texts(contents.packages.iter().map(|package| package.as_str()));
        self.out.flag(contents.is_open).flag(contents.is_automatic);
        self.list(&contents.directives, Self::directive);
        self.out.optional_text(described.file.map(|path| path.to_string_lossy()));
    }

    fn directive(&mut self, directive: &Directive) {
        match directive {
            &Directive::Requires { module, is_transitive, is_static, is_mandated } => {
                self.out.tag(b'r').text(module.as_str());
                self.out.flag(is_transitive).flag(is_static).flag(is_mandated);
            }
            Directive::Exports(package, friends) | Directive::Opens(package, friends) => {
                self.out.tag(if matches!(directive, Directive::Opens(..)) { b'o' } else { b'e' });
                self.out.text(package.as_str()).texts(friends.iter().map(|name| name.as_str()));
            }
            Directive::Uses(service) => self.tagged_class(b'u', service),
            Directive::Provides(service, providers) => {
                self.tagged_class(b'p', service);
                self.list(providers, |this, provider| this.class(provider));
            }
        }
    }
}
