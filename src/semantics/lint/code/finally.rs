//! `finally`: a `finally` block that cannot complete normally.

use crate::base::diagnostic::{Lint, problems};
use crate::semantics::lint::Linter;
use crate::semantics::typed::Block;

problems! {
    enum Concern {
        AbruptFinally => "finally clause cannot complete normally"
            caption "control never gets here"
            note "the jump out of `finally` discards any exception or result of the `try`"
            help "move the jump behind the `try` statement",
    }
}

pub fn report(linter: &mut Linter, block: &Block) {
    linter.warn(Lint::Finally, block.span.end - 1, Concern::AbruptFinally);
}
