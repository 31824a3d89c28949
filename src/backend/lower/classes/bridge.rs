//! Bridge methods, which keep overriding intact after erasure (JLS 15.12.4.5).

use super::{ClassLowerer, OpenClass};
use crate::backend::ir::{
    self, Dispatch, ExprKind, Listing, Metadata, ParameterFlags, Role, TypeAnnotation,
};
use crate::backend::javac_order::bridges::{finished_superclasses, supertypes_in_order};
use crate::backend::lower::annotations::applicable;
use crate::backend::lower::annotations::in_declarations::of_header;
use crate::backend::lower::code::conversion::cast_if_needed;
use crate::model::library;
use crate::model::symbols::{Access, Annotation, Class, Flags, Method, Symbol, Targets};
use crate::model::types::{Types, erase_all, is_inherited_in};
use clinit_grammar::Name;
use ristretto_classfile::MethodAccessFlags;
use rustc_hash::FxHashSet;

impl ClassLowerer<'_, '_> {
    pub fn add_bridges(&mut self) {
        let class = self.class.symbol;
        let mut made: FxHashSet<(Name, Name)> = FxHashSet::default();
        let settled = finished_superclasses(class).next();
        let settled = settled.filter(|&above| {
            Some(above) == class.superclass() && !library::may_lack_bridges(above)
        });
        // Type arguments can make an inherited method implement an abstract one.
        let leaves_methods_open =
            settled.is_some_and(|above| above.flags().is_abstract() && above.is_generic());
        for supertype in supertypes_in_order(class).iter().copied() {
            // What the superclass has already settled can change only by a method declared here.
            let is_settled = settled.is_some_and(|above| above.is_subclass_of(supertype));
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
                if let Some(target) = bridge_target(self.cx.types, class, method)
                    && made.insert((method.name, method.descriptor()))
                {
                    self.add_bridge(method, target);
                }
            }
        }
    }

    /// What a bridge repeats of its target: the method's annotations, and each parameter's.
    fn repeated_annotations(&self, target: &'static Method) -> (Metadata, Vec<Vec<Annotation>>) {
        let in_nest = || self.cx.type_annotations(|found| found.bridge(target, &self.cx.top.class));
        let is_target =
            |own: &&ir::Method| own.name == target.name && own.descriptor() == target.descriptor();
        if target.owner == self.class.symbol
            && let Some(own) = self.lowered.methods.iter().find(is_target)
        {
            let mut metadata = Metadata { is_deprecated: false, ..own.metadata.clone() };
            if target.syntax.is_some() {
                metadata.type_annotations = in_nest();
            }
            return (metadata, own.parameter_annotations.clone());
        }
        let mut metadata = Metadata::default();
        let mut annotations = Symbol::Method(target).annotations();
        let mut of_parameters = target.parameter_annotations();
        if target.syntax.is_none() {
            annotations.retain(Annotation::is_resolved);
            of_parameters.iter_mut().for_each(|row| row.retain(Annotation::is_resolved));
            let type_annotations = library::type_annotations_of(Symbol::Method(target))
                .into_iter()
                .map(|(annotation, target, path)| TypeAnnotation {
                    annotation,
                    target,
                    path,
                    position: 0,
                    declarator: None,
                });
            metadata.type_annotations = type_annotations.collect();
            return (Metadata { annotations, ..metadata }, of_parameters);
        }
        metadata.annotations = applicable(&annotations, Some(Targets::METHOD));
        metadata.type_annotations = if target.owner.top_level() == self.cx.top.class.symbol {
            in_nest()
        } else {
            of_header(self.cx.tables, target)
        };
        let rows = of_parameters.iter().map(|row| applicable(row, Some(Targets::PARAMETER)));
        (metadata, rows.collect())
    }

    fn add_bridge(&mut self, method: &'static Method, target: &'static Method) {
        let OpenClass { symbol: class, at, .. } = self.class;
        let (metadata, parameter_annotations) = self.repeated_annotations(target);
        let mut parameters = self.nest.variables.numbered_parameters(method.parameters);
        let declared = self.declared_parameters(target);
        for (parameter, (name, is_final)) in parameters.iter_mut().zip(declared) {
            parameter.name = name;
            parameter.flags = ParameterFlags::SYNTHETIC;
            parameter.flags.set(ParameterFlags::FINAL, is_final);
            parameter.listing = Listing::Hidden;
        }
        let mut arguments = vec![self.class.this(at)];
        arguments.extend(
            parameters.iter().zip(target.parameters).map(|(parameter, wanted)| {
                cast_if_needed(at.parameter(parameter), wanted.erasure())
            }),
        );
        let (dispatch, site) = match class.superclass().filter(|_| target.owner != class) {
            Some(superclass) => (Dispatch::Special, superclass),
            None => (Dispatch::Virtual, class),
        };
        let call =
            ExprKind::Invoke(dispatch, self.nest.method_ref(target, site.erasure(), at), arguments);
        let result = method.result.erasure();
        let value = cast_if_needed(at.expr(call, target.result.erasure()), result);

        let access =
            MethodAccessFlags::from_bits_truncate((target.flags & Flags::ACCESS).bits() as u16);
        let flags = access | MethodAccessFlags::BRIDGE;
        self.lowered.methods.push(ir::Method {
            throws: erase_all(method.throws).to_vec(),
            parameter_table: self.parameter_table(&parameters),
            parameter_annotations,
            metadata,
            ..at.method(Role::Bridge, flags, method.name, parameters, result).returning(value)
        });
    }
}

/// What a bridge with the descriptor of `method` must call, if `class` needs one.
fn bridge_target(
    types: &Types,
    class: &'static Class,
    method: &'static Method,
) -> Option<&'static Method> {
    let has_descriptor = |other: &&Method| other.descriptor() == method.descriptor();
    // The last question walks the whole chain of superclasses.
    if method.is_constructor()
        || method.flags.intersects(Flags::PRIVATE | Flags::STATIC)
        || class.members().methods_named(method.name).iter().any(has_descriptor)
        || !is_inherited_in(method.flags.access(), method.owner, class)
    {
        return None;
    }
    let target = implementation(types, class, method)?;
    if target == method {
        return needs_publishing(class, method).then_some(method);
    }
    // A bridge would hide an overload that the target's class declares with this descriptor.
    let mut overloads = target.owner.members().methods_named(method.name).iter();
    if overloads.any(|other| *other != method && has_descriptor(other)) {
        return None;
    }
    (!inherits_bridge(types, class, method, target)).then_some(target)
}

/// A source has no bridges in `symbols`, so this works out where they will be.
fn inherits_bridge(types: &Types, class: &'static Class, method: &Method, target: &Method) -> bool {
    let below_target = |above: &&'static Class| above.is_subclass_of(target.owner);
    let candidates: Vec<_> = finished_superclasses(class).filter(below_target).collect();
    candidates.into_iter().rev().any(|superclass| {
        if let Some(has_bridge) = library::has_bridge(superclass, method) {
            return has_bridge;
        }
        let inherited = superclass
            .ancestors()
            .iter()
            .flat_map(|above| above.members().methods_named(method.name));
        let mut alike = inherited.filter(|other| other.descriptor() == method.descriptor());
        alike.any(|other| bridge_target(types, superclass, other).is_some())
    })
}

fn implementation(
    types: &Types,
    class: &'static Class,
    method: &'static Method,
) -> Option<&'static Method> {
    class.superclasses().find_map(|owner| {
        let candidates = owner.members().methods_named(method.name).iter().copied();
        // Type arguments can give two methods of one class the same signature.
        candidates
            .filter(|other| !other.flags.is_private() && types.overrides(other, method, class))
            .min_by_key(|other| (other.flags.is_abstract(), *other != method))
    })
}

fn is_public(class: &'static Class) -> bool {
    class.flags().contains(Flags::PUBLIC)
}

/// Reflection cannot call a public method of a class that is not public, so the first public
/// subclass declares it again.
fn needs_publishing(class: &'static Class, method: &Method) -> bool {
    let mut between =
        finished_superclasses(class).filter(|above| above.is_subclass_of(method.owner));
    method.flags.access() == Access::Public
        && !method.flags.intersects(Flags::ABSTRACT | Flags::FINAL)
        && is_public(class)
        && !is_public(method.owner)
        && !between
            .any(|above| library::has_bridge(above, method).unwrap_or_else(|| is_public(above)))
}
