//! Each abstract or default method above a class, with the method that implements it there.
//!
//! `rules` looks at two methods only in the class where they first meet, which is enough for
//! errors. javac repeats its warnings about them in each subclass.

use super::place_in;
use crate::model::declare::SourceClass;
use crate::model::symbols::{Flags, Type};
use crate::model::types::supertype_order;
use crate::semantics::lint::Linter;

pub fn check(linter: &mut Linter, source: &SourceClass) {
    let (types, class) = (linter.types, source.class);
    let site = Type::Class(class.declared());
    let mut above = class.ancestors().to_vec();
    above.retain(|ancestor| ancestor.flags().is_abstract() && !class.is_interface());
    above.sort_by_key(|ancestor| supertype_order(ancestor));
    for &other in above.iter().flat_map(|ancestor| ancestor.members().methods.iter().rev()) {
        if other.flags.intersects(Flags::ABSTRACT | Flags::DEFAULT)
            && let Some(method) = types.implementation(other, class)
            && method != other
            && let [mine, theirs] = [method, other].map(|each| types.method_type(site, each))
            && types.is_return_substitutable(&mine, &theirs)
        {
            linter.check_override(
                class,
                place_in(source, method),
                [(method, &mine), (other, &theirs)],
            );
        }
    }
}
