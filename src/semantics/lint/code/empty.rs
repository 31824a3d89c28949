//! `empty`: an `if` whose only branch is a lone `;`.

use crate::base::diagnostic::{Lint, problems};
use crate::semantics::lint::Linter;
use crate::semantics::typed::{If, StmtKind};

problems! {
    enum Concern {
        EmptyIf => "empty statement after if"
            caption "this is the whole branch"
            note "what follows the semicolon runs whatever the condition is"
            help "remove the semicolon",
    }
}

pub fn check(linter: &mut Linter, statement: &If) {
    if matches!(statement.then.kind, StmtKind::Empty) && statement.otherwise.is_none() {
        linter.warn(Lint::Empty, statement.then.span, Concern::EmptyIf);
    }
}
