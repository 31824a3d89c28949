//! Without a key: a use of one of the JDK's internal classes.

use crate::base::diagnostic::{Place, problems};
use crate::model::library;
use crate::model::symbols::{Class, Package};
use crate::semantics::lint::Linter;
use crate::semantics::lint::warning::Kind;

problems! {
    enum Concern {
        Proprietary(class: &'static Class) =>
            "{class} is internal proprietary API and may be removed in a future release"
            caption "internal to the JDK"
            note "another JDK, or a later one, may not have it"
            help "`jdeps --jdk-internals` names what to use in its place",
    }
}

/// In the language of Java 8, javac passes the internal packages that came after that release.
const NEWER_PACKAGES: [&str; 24] = [
    "com.sun.imageio.plugins.tiff",
    "com.sun.java.swing.plaf.motif",
    "com.sun.jmx.remote.internal.rmi",
    "com.sun.org.apache.xml.internal.security.parser",
    "com.sun.org.slf4j",
    "com.sun.tools",
    "sun.awt.screencast",
    "sun.awt.www",
    "sun.font.lookup",
    "sun.java2d.marlin",
    "sun.management.spi",
    "sun.net.ext",
    "sun.net.www.protocol.jmod",
    "sun.net.www.protocol.jrt",
    "sun.security.ec",
    "sun.security.internal",
    "sun.security.jgss.krb5",
    "sun.security.tools.keytool",
    "sun.security.util.math",
    "sun.security.util.resources",
    "sun.text.resources.cldr",
    "sun.text.spi",
    "sun.util.logging.internal",
    "sun.util.resources",
];

/// Without modules, nothing hides the packages that the JDK does not export.
#[inline]
fn is_internal_to_java_8(linter: &Linter, package: &'static Package) -> bool {
    let name = package.name.as_str();
    (name.starts_with("sun.") || name.starts_with("com.sun."))
        && !NEWER_PACKAGES.iter().any(|newer| name.starts_with(newer))
        && linter.library().jdk_module_of(package).is_some_and(|module| {
            module == linter.lints.unsupported_module
                || module.as_str().starts_with("java.")
                    && linter.library().exposure(package) != library::Exposure::Exported
        })
}

#[inline]
pub fn check(linter: &mut Linter, place: Place, class: &'static Class) {
    let is_internal = if linter.release() < 9 {
        is_internal_to_java_8(linter, class.package)
    } else {
        class.package.module() == linter.lints.unsupported_module
    };
    if is_internal && !linter.lints.setting.policy.allows_internals && library::is_compiled(class) {
        // Not even `-nowarn` hides it.
        linter.add(Kind::Keyless, place, Box::new(Concern::Proprietary(class)));
    }
}
