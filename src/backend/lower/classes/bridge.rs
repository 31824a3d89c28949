//! Bridge methods, which keep overriding intact after erasure (JLS 15.12.4.5).

use super::method::{Rank, synthetic_method};
use crate::backend::ir::{
    self, At, Dispatch, ExprKind, Listing, Metadata, ParameterFlags, TypeAnnotation, body_of,
};
use crate::backend::javac_order::bridges::finished_superclasses;
use crate::backend::lower::Lowerer;
use crate::backend::lower::annotations::applicable;
use crate::backend::lower::annotations::type_annotation::of_header;
use crate::backend::lower::code::conversion::cast_if_needed;
use crate::model::library;
use crate::model::symbols::{Access, Annotation, Class, Flags, Method, Symbol, Targets};
use crate::model::types::{erase_all, is_inherited_in};
use crate::semantics::typed::ClassBody;
use clinit_grammar::Name;
use ristretto_classfile::MethodAccessFlags;
use rustc_hash::FxHashSet;

impl Lowerer<'_> {
    pub fn add_bridges(&mut self, body: &ClassBody) {
        let class = body.symbol;
        let mut made: FxHashSet<(Name, Name)> = FxHashSet::default();
        let settled = finished_superclasses(class).next();
        let settled =
            settled.filter(|&it| Some(it) == class.superclass() && !library::may_lack_bridges(it));
        // Type arguments can make an inherited method implement an abstract one.
        let leaves_methods_open =
            settled.is_some_and(|it| it.flags().is_abstract() && it.is_generic());
        for supertype in supertypes_in_order(class) {
            // What the superclass has already settled can change only by a method declared here.
            let is_settled = settled.is_some_and(|it| it.is_subclass_of(supertype));
            let may_publish =
                is_public(class) && !is_public(supertype) && !supertype.is_interface();
            for &method in supertype.members().methods.iter().rev() {
                let is_open = leaves_methods_open && method.flags.is_abstract();
                if is_settled
                    && !may_publish
                    && !is_open
                    && class.members().methods_named(method.name).is_empty()
                {
                    continue;
                }
                if let Some(target) = self.bridge_target(class, method)
                    && made.insert((method.name, method.descriptor()))
                {
                    self.add_bridge(method, target, At(body.syntax.span.start));
                }
            }
        }
    }

    /// What a bridge with the descriptor of `method` must call, if `class` needs one.
    fn bridge_target(
        &self,
        class: &'static Class,
        method: &'static Method,
    ) -> Option<&'static Method> {
        if method.is_constructor()
            || method.flags.intersects(Flags::PRIVATE | Flags::STATIC)
            || !is_inherited_in(method.flags.access(), method.owner, class)
        {
            return None;
        }
        let has_descriptor = |it: &&Method| it.descriptor() == method.descriptor();
        if class.members().methods_named(method.name).iter().any(has_descriptor) {
            return None;
        }
        let target = self.implementation(class, method)?;
        if target == method {
            return needs_publishing(class, method).then_some(method);
        }
        // A bridge would hide an overload that the target's class declares with this descriptor.
        let mut overloads = target.owner.members().methods_named(method.name).iter();
        if overloads.any(|other| *other != method && has_descriptor(other)) {
            return None;
        }
        (!self.inherits_bridge(class, method, target)).then_some(target)
    }

    /// A source has no bridges in `symbols`, so this works out where they will be.
    fn inherits_bridge(&self, class: &'static Class, method: &Method, target: &Method) -> bool {
        let below_target = |it: &&'static Class| it.is_subclass_of(target.owner);
        let candidates: Vec<_> = finished_superclasses(class).filter(below_target).collect();
        candidates.into_iter().rev().any(|superclass| {
            if let Some(has_bridge) = library::has_bridge(superclass, method) {
                return has_bridge;
            }
            let inherited = superclass
                .ancestors()
                .iter()
                .flat_map(|it| it.members().methods_named(method.name));
            let mut alike = inherited.filter(|it| it.descriptor() == method.descriptor());
            alike.any(|it| self.bridge_target(superclass, it).is_some())
        })
    }

    fn implementation(
        &self,
        class: &'static Class,
        method: &'static Method,
    ) -> Option<&'static Method> {
        class.superclasses().find_map(|owner| {
            let candidates = owner.members().methods_named(method.name).iter().copied();
            // Type arguments can give two methods of one class the same signature.
            candidates
                .filter(|it| !it.flags.is_private() && self.types.overrides(it, method, class))
                .min_by_key(|it| (it.flags.is_abstract(), *it != method))
        })
    }

    /// What a bridge repeats of its target: the method's annotations, and each parameter's.
    fn repeated_annotations(&self, target: &'static Method) -> (Metadata, Vec<Vec<Annotation>>) {
        let is_target =
            |it: &&ir::Method| it.name == target.name && it.descriptor() == target.descriptor();
        if target.owner == self.class.symbol()
            && let Some(own) = self.class.lowered.methods.iter().find(is_target)
        {
            let mut metadata = Metadata { is_deprecated: false, ..own.metadata.clone() };
            if target.syntax.is_some() {
                metadata.type_annotations = self.repeated_type_annotations(target);
            }
            return (metadata, own.parameter_annotations.clone());
        }
        let mut metadata = Metadata::default();
        let mut annotations = Symbol::Method(target).annotations();
        let mut of_parameters = target.parameter_annotations();
        if target.syntax.is_none() {
            annotations.retain(Annotation::is_resolved);
            of_parameters.iter_mut().for_each(|row| row.retain(Annotation::is_resolved));
            let type_annotations = library::type_annotations_of(target).into_iter().map(
                |(annotation, target, path)| TypeAnnotation {
                    annotation,
                    target,
                    path,
                    position: 0,
                },
            );
            metadata.type_annotations = type_annotations.collect();
            return (Metadata { annotations, ..metadata }, of_parameters);
        }
        metadata.annotations = applicable(&annotations, Some(Targets::METHOD));
        metadata.type_annotations = if target.owner.top_level() == self.top.class.symbol {
            self.repeated_type_annotations(target)
        } else {
            of_header(self.tables, target)
        };
        let rows = of_parameters.iter().map(|row| applicable(row, Some(Targets::PARAMETER)));
        (metadata, rows.collect())
    }

    fn add_bridge(&mut self, method: &'static Method, target: &'static Method, at: At) {
        let class = self.class.symbol();
        let (metadata, parameter_annotations) = self.repeated_annotations(target);
        let mut parameters = self.numbered_parameters("x", method.parameters);
        let declared = self.declared_parameters(target);
        for (parameter, (name, is_final)) in parameters.iter_mut().zip(declared) {
            parameter.name = name;
            parameter.flags = ParameterFlags::SYNTHETIC;
            parameter.flags.set(ParameterFlags::FINAL, is_final);
            parameter.listing = Listing::Hidden;
        }
        let mut arguments = vec![self.this(at)];
        arguments.extend(parameters.iter().zip(target.parameters).map(|(parameter, wanted)| {
            cast_if_needed(at.local(parameter.variable, parameter.ty), wanted.erasure())
        }));
        let (dispatch, site) = match class.superclass().filter(|_| target.owner != class) {
            Some(superclass) => (Dispatch::Special, superclass),
            None => (Dispatch::Virtual, class),
        };
        let call =
            ExprKind::Invoke(dispatch, self.method_ref(target, site.erasure(), at), arguments);
        let result = method.result.erasure();
        let value = cast_if_needed(at.expr(call, target.result.erasure()), result);

        let access =
            MethodAccessFlags::from_bits_truncate((target.flags & Flags::ACCESS).bits() as u16);
        let flags = access | MethodAccessFlags::BRIDGE;
        self.class.lowered.methods.push(ir::Method {
            throws: erase_all(method.throws).to_vec(),
            body: body_of(at.finish_with(value)),
            parameter_table: self.parameter_table(&parameters),
            parameter_annotations,
            metadata,
            rank: Rank::Bridge as i32,
            ..synthetic_method(method.name, flags, parameters, result, at)
        });
    }
}

fn is_public(class: &'static Class) -> bool {
    class.flags().contains(Flags::PUBLIC)
}

/// Reflection cannot call a public method of a class that is not public, so the first public
/// subclass declares it again.
fn needs_publishing(class: &'static Class, method: &Method) -> bool {
    let mut between = finished_superclasses(class).filter(|it| it.is_subclass_of(method.owner));
    method.flags.access() == Access::Public
        && !method.flags.intersects(Flags::ABSTRACT | Flags::FINAL)
        && is_public(class)
        && !is_public(method.owner)
        && !between.any(|it| library::has_bridge(it, method).unwrap_or_else(|| is_public(it)))
}

/// Each superclass followed by its interfaces, depth first, and then the class's own interfaces.
fn supertypes_in_order(class: &'static Class) -> Vec<&'static Class> {
    let mut order = Vec::with_capacity(class.ancestors().len());
    let interfaces =
        |class: &'static Class| class.supertypes().interfaces.iter().map(|it| it.class);
    let mut rest: Vec<_> = class.superclasses().skip(1).chain(interfaces(class)).collect();
    rest.reverse();
    while let Some(next) = rest.pop() {
        if !order.contains(&next) {
            order.push(next);
            rest.extend(interfaces(next).rev());
        }
    }
    order
}
