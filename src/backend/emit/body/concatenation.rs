//! String concatenation (JLS 15.18.1), by `invokedynamic` or by a `StringBuilder`.

use super::BodyWriter;
use super::variable::Located;
use crate::backend::emit::assembler::Value;
use crate::backend::ir::{
    Bootstrap, Dispatch, Dynamic, Expr, ExprKind, MAX_UTF8_SIZE, MemberRef, PoolEntry,
    method_descriptor,
};
use crate::base::constant::Constant;
use crate::model::symbols::Type;
use clinit_grammar::{Name, arena};

const BUILDER: &str = "java/lang/StringBuilder";

/// `StringConcatFactory` takes no more.
const MAX_SLOTS: usize = 200;
const ARGUMENT_TAG: u8 = 1;
const CONSTANT_TAG: u8 = 2;

/// The description of one call site.
#[derive(Default)]
struct Recipe {
    text: Vec<u8>,
    arguments: Vec<Type>,
    constants: Vec<PoolEntry>,
    /// Counts the constant parts too, as javac does.
    slots: usize,
}

impl<'a> BodyWriter<'a, '_> {
    pub(super) fn concatenate(&mut self, parts: &'a [Expr]) {
        if self.options.concatenates_inline() {
            self.new_builder();
            self.append_all(parts);
        } else {
            self.concatenate_dynamically(Recipe::default(), parts, self.string_type());
        }
    }

    /// Computes the new value for `+=`, and returns where to store it.
    pub(super) fn append(&mut self, target: &'a Expr, parts: &'a [Expr], ty: Type) -> Located<'a> {
        if !self.options.concatenates_inline() {
            let located = self.locate(target);
            self.read_for_update(located);
            let mut recipe = Recipe { slots: 1, ..Recipe::default() };
            self.add_argument(&mut recipe, target.ty);
            self.concatenate_dynamically(recipe, parts, ty);
            return located;
        }
        self.new_builder();
        let located = self.locate(target);
        self.code.duplicate(located.operands, 1);
        self.read(located);
        self.append_top(target.ty);
        self.append_all(parts);
        located
    }

    fn string_type(&self) -> Type {
        self.symbols.known().string.erasure()
    }

    fn new_builder(&mut self) {
        let constructor = MemberRef::library(BUILDER, "<init>", "()V");
        self.new_object(constructor, &[], self.symbols.class(BUILDER).erasure());
    }

    fn append_all(&mut self, parts: &'a [Expr]) {
        for part in parts {
            self.value(part);
            self.append_top(part.ty);
        }
        let to_string = MemberRef::library(BUILDER, "toString", "()Ljava/lang/String;");
        self.invoke(Dispatch::Virtual, to_string, 1, self.string_type());
    }

    fn append_top(&mut self, ty: Type) {
        let parameter = match ty {
            Type::Byte | Type::Short => Type::Int,
            _ if ty.is_primitive() || ty == self.string_type() => ty,
            _ => self.symbols.known().object.erasure(),
        };
        let builder = self.symbols.class(BUILDER);
        let descriptor = method_descriptor([parameter], builder.erasure());
        let method = MemberRef::library(BUILDER, "append", descriptor.as_str());
        self.invoke(Dispatch::Virtual, method, 2, builder.erasure());
    }

    fn concatenate_dynamically(&mut self, mut recipe: Recipe, parts: &'a [Expr], result: Type) {
        let mut pieces = 1;
        for part in parts {
            let width = Value::from(part.ty).width();
            if recipe.slots + width > MAX_SLOTS {
                self.call_factory(std::mem::take(&mut recipe), self.string_type());
                pieces = self.join_if_full(pieces) + 1;
            }
            recipe.slots += width;
            match part.kind {
                ExprKind::Null => recipe.text.extend_from_slice(b"null"),
                ExprKind::Constant(constant, _) => {
                    self.check_string_size(constant, part.position);
                    add_constant(&mut recipe, constant);
                }
                _ => {
                    self.value(part);
                    self.add_argument(&mut recipe, part.ty);
                }
            }
        }
        self.call_factory(recipe, if pieces > 1 { self.string_type() } else { result });
        if pieces > 1 {
            self.join_strings(pieces);
        }
    }

    /// Returns how many strings are then on the stack.
    fn join_if_full(&mut self, pieces: usize) -> usize {
        if pieces < MAX_SLOTS {
            return pieces;
        }
        self.join_strings(pieces);
        1
    }

    fn join_strings(&mut self, count: usize) {
        let (text, arguments) = (vec![ARGUMENT_TAG; count], vec![self.string_type(); count]);
        self.call_factory(Recipe { text, arguments, ..Recipe::default() }, self.string_type());
    }

    /// An object that can change is converted at once, before later operands are evaluated.
    fn add_argument(&mut self, recipe: &mut Recipe, mut ty: Type) {
        let known = self.symbols.known();
        let immutable = [
            known.string,
            known.boolean,
            known.byte,
            known.short,
            known.character,
            known.integer,
            known.long,
            known.float,
            known.double,
        ];
        if !ty.is_primitive() && !ty.class().is_some_and(|class| immutable.contains(&class)) {
            ty = self.string_type();
            let descriptor = "(Ljava/lang/Object;)Ljava/lang/String;";
            let value_of = MemberRef::library("java/lang/String", "valueOf", descriptor);
            self.invoke(Dispatch::Static, value_of, 1, ty);
        }
        recipe.text.push(ARGUMENT_TAG);
        recipe.arguments.push(ty);
    }

    fn call_factory(&mut self, mut recipe: Recipe, result: Type) {
        let name = "makeConcatWithConstants";
        let method = MemberRef::library(
            "java/lang/invoke/StringConcatFactory",
            name,
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;\
             Ljava/lang/invoke/MethodType;Ljava/lang/String;[Ljava/lang/Object;)\
             Ljava/lang/invoke/CallSite;",
        );
        recipe.constants.insert(0, PoolEntry::String(arena::copy(&recipe.text)));
        let site = arena::alloc(Dynamic {
            bootstrap: Bootstrap { method, arguments: arena::copy(&recipe.constants) },
            name: Name::new(name),
            descriptor: method_descriptor(recipe.arguments.iter().copied(), result),
        });
        let inputs = recipe.arguments.len();
        self.invoke_dynamic(PoolEntry::InvokeDynamic(site), inputs, result);
    }
}

/// A text goes beside the recipe if it holds one of the tags, or would make the recipe too long.
fn add_constant(recipe: &mut Recipe, constant: Constant) {
    let PoolEntry::String(text) = Constant::String(constant.to_text()).into() else { return };
    let has_tag = text.iter().any(|&byte| byte == ARGUMENT_TAG || byte == CONSTANT_TAG);
    let room_for_rest = 4 * MAX_SLOTS;
    if has_tag || recipe.text.len() + text.len() + room_for_rest > MAX_UTF8_SIZE {
        recipe.text.push(CONSTANT_TAG);
        recipe.constants.push(PoolEntry::String(text));
    } else {
        recipe.text.extend_from_slice(text);
    }
}
