//! Turns descriptors and generic signatures into types (JVMS 4.3, 4.7.9.1).

use crate::classfile::Damage;
use crate::model::symbols::{Class, ClassType, Type, TypeVariable, VariableOrigin, Wildcard};
use clinit_grammar::{Name, arena};
use smallvec::SmallVec;

/// Arrays and type arguments nested deeper than this are damage.
const DEEPEST: u32 = 512;

type Variables = &'static [&'static TypeVariable];
type Types = SmallVec<[Type; 8]>;

pub struct Signature {
    whole: &'static str,
    rest: &'static str,
    /// The class whose type variables, and those of the classes around it, are in scope.
    class: &'static Class,
    method_variables: Variables,
    depth: u32,
}

pub struct MethodSignature {
    pub type_parameters: Variables,
    pub parameters: &'static [Type],
    pub result: Type,
    pub throws: &'static [Type],
}

impl Signature {
    pub fn new(text: &'static str, class: &'static Class) -> Signature {
        Signature { whole: text, rest: text, class, method_variables: &[], depth: 0 }
    }

    fn damage(&self) -> Damage {
        Damage(format!("bad signature: {}", self.whole))
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).inspect(|rest| self.rest = rest).is_some()
    }

    fn take_until(&mut self, is_end: impl Fn(u8) -> bool) -> Result<&'static str, Damage> {
        let length = self.rest.bytes().position(is_end).ok_or_else(|| self.damage())?;
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        Ok(taken)
    }

    /// Creates the type parameters, without their bounds, and moves past them.
    pub fn type_parameters(
        &mut self,
        origin: impl Fn(u32) -> VariableOrigin,
    ) -> Result<Variables, Damage> {
        let mut variables = SmallVec::<[_; 4]>::new();
        if self.eat('<') {
            while !self.eat('>') {
                let name = Name::new(self.take_until(|byte| byte == b':')?);
                variables.push(TypeVariable::new(name, origin(variables.len() as u32)));
                while self.eat(':') {
                    if !self.rest.starts_with(':') {
                        self.skip_reference_type()?;
                    }
                }
            }
        }
        Ok(arena::copy(&variables))
    }

    fn skip_reference_type(&mut self) -> Result<(), Damage> {
        let mut depth = 0;
        let end = self.rest.bytes().position(|byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            byte == b';' && depth == 0
        });
        self.rest = &self.rest[end.ok_or_else(|| self.damage())? + 1..];
        Ok(())
    }

    /// Reads the type parameters from the start, this time for their bounds.
    pub fn set_bounds(&mut self, variables: Variables) -> Result<(), Damage> {
        self.rest = self.whole;
        let mut all = Vec::with_capacity(variables.len());
        for _ in variables {
            self.take_until(|byte| byte == b':')?;
            let mut bounds = Types::new();
            while self.eat(':') {
                if !self.rest.starts_with(':') {
                    bounds.push(self.ty()?);
                }
            }
            all.push(arena::copy(&bounds));
        }
        if all.iter().any(|bounds| bounds.is_empty()) || are_cyclic(variables, &all) {
            return Err(self.damage());
        }
        std::iter::zip(variables, all).for_each(|(variable, bounds)| variable.set_bounds(bounds));
        self.eat('>');
        Ok(())
    }

    /// The superclass, then the interfaces.
    pub fn supertypes(mut self) -> Result<Vec<&'static ClassType>, Damage> {
        self.type_parameters(|_| VariableOrigin::Method)?;
        let mut supertypes = Vec::new();
        while self.eat('L') {
            supertypes.push(self.class_type()?);
        }
        Ok(supertypes)
    }

    pub fn method(mut self) -> Result<MethodSignature, Damage> {
        let type_parameters = self.type_parameters(|_| VariableOrigin::Method)?;
        if !type_parameters.is_empty() {
            self.method_variables = type_parameters;
            self.set_bounds(type_parameters)?;
        }
        if !self.eat('(') {
            return Err(self.damage());
        }
        let (mut parameters, mut throws) = (Types::new(), Types::new());
        while !self.eat(')') {
            parameters.push(self.ty()?);
        }
        let result = self.type_or_void()?;
        while self.eat('^') {
            throws.push(self.ty()?);
        }
        let (parameters, throws) = (arena::copy(&parameters), arena::copy(&throws));
        Ok(MethodSignature { type_parameters, parameters, result, throws })
    }

    pub fn type_or_void(&mut self) -> Result<Type, Damage> {
        if self.eat('V') { Ok(Type::Void) } else { self.ty() }
    }

    pub fn ty(&mut self) -> Result<Type, Damage> {
        let (tag, rest) = self.rest.split_at_checked(1).ok_or_else(|| self.damage())?;
        self.rest = rest;
        self.depth += 1;
        let ty = match tag.as_bytes()[0] {
            _ if self.depth > DEEPEST => return Err(self.damage()),
            b'Z' => Type::Boolean,
            b'B' => Type::Byte,
            b'S' => Type::Short,
            b'C' => Type::Char,
            b'I' => Type::Int,
            b'J' => Type::Long,
            b'F' => Type::Float,
            b'D' => Type::Double,
            b'[' => Type::array_of(self.ty()?),
            b'L' => Type::Class(self.class_type()?),
            b'T' => self.variable()?,
            _ => return Err(self.damage()),
        };
        self.depth -= 1;
        Ok(ty)
    }

    fn variable(&mut self) -> Result<Type, Damage> {
        let name = Name::new(self.take_until(|byte| byte == b';')?);
        self.eat(';');
        let outer = self.class.enclosing_classes().flat_map(Class::type_parameters);
        let found = self.method_variables.iter().chain(outer).find(|each| each.name == name);
        // A local class may use a variable of its method, which no other class can name.
        let object = || self.class.package.symbols.known().object.erasure();
        Ok(found.map_or_else(object, |&variable| Type::Variable(variable)))
    }

    fn class_type(&mut self) -> Result<&'static ClassType, Damage> {
        let symbols = self.class.package.symbols;
        let mut outer: Option<&'static ClassType> = None;
        loop {
            let name = self.take_until(|byte| matches!(byte, b';' | b'<' | b'.'))?;
            let class = match outer {
                Some(outer) => symbols.class(&format!("{}${name}", outer.class.binary_name())),
                None => symbols.class(name),
            };
            let ty = ClassType::new(class, self.type_arguments()?, outer);
            if self.eat(';') {
                return Ok(ty);
            } else if !self.eat('.') {
                return Err(self.damage());
            }
            outer = Some(ty);
        }
    }

    fn type_arguments(&mut self) -> Result<&'static [Type], Damage> {
        let mut arguments = Types::new();
        if self.eat('<') {
            while !self.eat('>') {
                arguments.push(if self.eat('*') {
                    Type::Wildcard(&Wildcard::Unbounded)
                } else if self.eat('+') {
                    Type::wildcard(Wildcard::Extends(self.ty()?))
                } else if self.eat('-') {
                    Type::wildcard(Wildcard::Super(self.ty()?))
                } else {
                    self.ty()?
                });
            }
        }
        Ok(arena::copy(&arguments))
    }
}

/// Whether a variable is its own bound, by way of others or as the element of an array.
fn are_cyclic(variables: Variables, bounds: &[&'static [Type]]) -> bool {
    let variable_in = |&bound: &Type| {
        let element = std::iter::successors(Some(bound), |ty| ty.component()).last()?;
        variables.iter().position(|&it| element == Type::Variable(it))
    };
    let above = |bounds: &&[Type]| Vec::from_iter(bounds.iter().filter_map(variable_in));
    let mut open: Vec<Vec<usize>> = bounds.iter().map(above).collect();
    // Each round settles the variables whose bounds are all settled.
    while let Some(index) =
        open.iter().position(|it| !it.is_empty() && it.iter().all(|&up| open[up].is_empty()))
    {
        open[index].clear();
    }
    open.iter().any(|it| !it.is_empty())
}
