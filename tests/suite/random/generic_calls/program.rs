//! Writes a class with one expression of nested generic calls, lambdas and method references.
//!
//! It starts from the type that the expression should have, and declares whatever methods and
//! fields lead there. Most of the results are valid, and the rest are near misses.

use super::types::{Type, joined};
use fastrand::Rng;

/// The parameters of the lambdas around an expression.
type Locals<'a> = &'a [(String, Type)];

struct Program<'a> {
    random: &'a mut Rng,
    members: Vec<String>,
    names: usize,
}

/// A generic method's signature, with the types that its variables are meant to get.
struct Signature {
    instances: Vec<Type>,
    parameters: Vec<Type>,
    result: Type,
    is_varargs: bool,
}

/// The text is one line.
pub fn class(random: &mut Rng, name: &str) -> String {
    let mut program = Program { random, members: Vec::new(), names: 0 };
    let target = Type::random(program.random, &[], 2);
    let value = program.call(&target, &[], 2);
    let declared = if program.random.u8(..4) == 0 { "var".into() } else { target.to_string() };
    let members = program.members.join(" ");
    format!(
        "abstract class {name} {{ {members} void test() {{ {declared} x = {value}; x = x; }} }}"
    )
}

impl Program<'_> {
    fn name(&mut self, prefix: char) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn one_in(&mut self, count: u8) -> bool {
        self.random.u8(..count) == 0
    }

    fn expression(&mut self, target: &Type, locals: Locals, depth: u32) -> String {
        if let Some((name, _)) = locals.iter().find(|local| local.1 == *target)
            && self.random.bool()
        {
            return name.clone();
        }
        if let Some((parameter, result)) = function_type(target)
            && !self.one_in(5)
        {
            if self.one_in(3) {
                return self.method_reference(parameter, result);
            }
            return self.lambda(parameter, result, locals, depth.saturating_sub(1));
        }
        match self.random.u8(..20) {
            choice if depth == 0 || choice < 7 => self.field(target),
            7 => {
                let [then, otherwise] =
                    [(); 2].map(|()| self.expression(target, locals, depth - 1));
                if self.one_in(3) {
                    return format!("switch (0) {{ case 1 -> {then}; default -> {otherwise}; }}");
                }
                format!("equals(0) ? {then} : {otherwise}")
            }
            8 | 9 => self.creation(target, locals, depth - 1),
            10 | 11 => self.chain(target, locals, depth - 1),
            _ => self.call(target, locals, depth - 1),
        }
    }

    fn field(&mut self, target: &Type) -> String {
        let ty = match self.random.u8(..30) {
            0 => return "null".into(),
            1 => Type::random(self.random, &[], 1),
            2..8 if *target == Type::plain("Integer") => return "1".into(),
            _ => target.subtype(self.random),
        };
        let name = self.name('f');
        self.members.push(format!("{ty} {name};"));
        name
    }

    fn creation(&mut self, target: &Type, locals: Locals, depth: u32) -> String {
        match target {
            Type::Class("Box", arguments) if let [argument] = &arguments[..] => {
                let value = self.expression(&argument.without_wildcard(), locals, depth);
                format!("new Box<>({value})")
            }
            Type::Class("List" | "Collection" | "Iterable", arguments) => {
                let source = Type::Class("Collection", arguments.clone());
                format!("new ArrayList<>({})", self.expression(&source, locals, depth))
            }
            _ => self.field(target),
        }
    }

    /// The receiver has no target, so its type must come from its own arguments.
    fn chain(&mut self, target: &Type, locals: Locals, depth: u32) -> String {
        let element = match target {
            Type::Class("Box", arguments) if !arguments.is_empty() => &arguments[0],
            _ => &Type::Extends(Box::new(target.clone())),
        };
        let source = Type::random(self.random, &[], 1);
        let receiver = self.field(&Type::Class("Box", vec![source.clone()]));
        let function = Type::Class("Function", vec![source, element.without_wildcard()]);
        let function = self.expression(&function, locals, depth);
        let last = if matches!(target, Type::Class("Box", _)) { "self" } else { "get" };
        format!("{}.map({function}).{last}()", receiver.replace("null", "new Box<>()"))
    }

    fn lambda(
        &mut self,
        parameter: Option<Type>,
        result: Option<Type>,
        locals: Locals,
        depth: u32,
    ) -> String {
        let mut locals = locals.to_vec();
        let mut head = "()".to_string();
        if let Some(ty) = parameter {
            let name = self.name('p');
            head = if self.one_in(4) { format!("({ty} {name})") } else { name.clone() };
            locals.push((name, ty));
        }
        match result {
            None => format!("{head} -> {{}}"),
            Some(ty) if self.one_in(6) => {
                format!("{head} -> {{ return {}; }}", self.expression(&ty, &locals, depth))
            }
            Some(ty) => format!("{head} -> {}", self.expression(&ty, &locals, depth)),
        }
    }

    fn method_reference(&mut self, parameter: Option<Type>, result: Option<Type>) -> String {
        if let Some(Type::Class("Box" | "SubBox", _)) = parameter
            && self.random.bool()
        {
            return format!("Box::{}", self.random.choice(["get", "self", "kind"]).unwrap());
        }
        if let Some(Type::Class(class @ ("Box" | "SubBox" | "ArrayList"), _)) = result
            && self.random.bool()
        {
            return format!("{class}::new");
        }
        let mut signature = Signature {
            instances: Vec::new(),
            parameters: parameter.iter().map(|ty| ty.supertype(self.random)).collect(),
            result: result.unwrap_or(Type::plain("A")).subtype(self.random),
            is_varargs: false,
        };
        if self.one_in(3) {
            for ty in signature.parameters.iter_mut().chain([&mut signature.result]) {
                *ty = ty.generalized(self.random, &mut signature.instances);
            }
        }
        format!("this::{}", self.declare_with_overloads(signature))
    }

    fn call(&mut self, target: &Type, locals: Locals, depth: u32) -> String {
        let mut instances = Vec::new();
        let result = target.subtype(self.random).generalized(self.random, &mut instances);
        if instances.len() < 3 && self.one_in(3) {
            instances.push(Type::random(self.random, &[], 1));
        }
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        if let Some((name, ty)) = locals.last().filter(|_| self.random.bool()) {
            parameters.push(ty.supertype(self.random).generalized(self.random, &mut instances));
            arguments.push(name.clone());
        }
        let variables: Vec<Type> = (0..instances.len()).map(Type::Variable).collect();
        for _ in 0..self.random.choice([0, 1, 1, 1, 2, 2]).unwrap() {
            let parameter = Type::random(self.random, &variables, 2);
            arguments.push(self.expression(&parameter.instantiated(&instances), locals, depth));
            parameters.push(parameter);
        }
        let is_explicit = !instances.is_empty() && self.one_in(20);
        let explicit = is_explicit.then(|| format!("this.<{}>", joined(&instances)));
        let is_varargs = !parameters.is_empty() && self.one_in(12);
        let name =
            self.declare_with_overloads(Signature { instances, parameters, result, is_varargs });
        format!("{}{name}({})", explicit.unwrap_or_default(), arguments.join(", "))
    }

    fn declare_with_overloads(&mut self, mut signature: Signature) -> String {
        let name = self.name('m');
        self.declare(&name, &signature);
        let Some(last) = signature.parameters.last_mut().filter(|_| self.random.u8(..4) == 0)
        else {
            return name;
        };
        let other = match self.random.u8(..4) {
            0 => Type::plain("Object"),
            1 => last.supertype(self.random),
            2 => last.subtype(self.random),
            _ => Type::random(self.random, &[], 1),
        };
        // Overloads need different erasures.
        let erasure = |ty: &Type| ty.to_string().split(['<', '[']).next().map(str::to_owned);
        let names_variable = |ty: &Type| ty.to_string().split(['[']).any(|part| part.len() == 1);
        if erasure(last) != erasure(&other) && !names_variable(last) {
            *last = other;
            self.declare(&name, &signature);
        }
        name
    }

    fn declare(&mut self, name: &str, signature: &Signature) {
        let Signature { instances, parameters, result, is_varargs } = signature;
        let mut variables = Vec::new();
        for (index, instance) in instances.iter().enumerate() {
            let variable = Type::Variable(index);
            variables.push(match (self.random.u8(..10), instance) {
                (0 | 1, Type::Class(..)) => {
                    format!("{variable} extends {}", instance.supertype(self.random))
                }
                (2 | 3, Type::Class("B" | "String" | "Integer", _)) => {
                    let wildcard = if self.random.bool() { "? super " } else { "" };
                    format!("{variable} extends Comparable<{wildcard}{variable}>")
                }
                _ => variable.to_string(),
            });
        }
        let head =
            if variables.is_empty() { "".into() } else { format!("<{}> ", joined(variables)) };
        let written = parameters.iter().enumerate().map(|(index, ty)| {
            let dots = if *is_varargs && index + 1 == parameters.len() { "..." } else { "" };
            format!("{ty}{dots} a{index}")
        });
        self.members.push(format!("abstract {head}{result} {name}({});", joined(written)));
    }
}

/// The parameter and the result of a functional interface.
fn function_type(ty: &Type) -> Option<(Option<Type>, Option<Type>)> {
    let Type::Class(name, arguments) = ty else { return None };
    let argument = |index: usize| arguments.get(index).map(Type::without_wildcard);
    match *name {
        _ if arguments.is_empty() => None,
        "Function" => Some((argument(0), argument(1))),
        "Supplier" | "Task" => Some((None, argument(0))),
        "Consumer" => Some((argument(0), None)),
        _ => None,
    }
}
