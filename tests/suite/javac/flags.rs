//! `clinit-javac` and javac get the same command lines, and must answer alike.

use crate::support::*;

#[test]
fn wrong_calls() {
    Sandbox::with(&[("A.java", "class A {}")]).assert_alike(
        "2: -g
        1: A
        2: a-b
        2: missing.java
        2: A.java -d
        2: -cp=x A.java
        2: -A A.java
        2: -Xfoo A.java
        2: -g:foo A.java
        2: -implicit:foo A.java
        2: -s A.java A.java
        2: -h A.java A.java
        1: -encoding missing A.java
        2: -source 7 A.java
        2: -source 1.11 A.java
        2: -target x A.java
        2: -target 11 A.java
        2: -source 17 -target 11 A.java
        2: --release 17 -source 17 A.java
        2: --release 8 --add-modules java.sql A.java
        1: --release 17 --add-exports java.base/sun.nio.ch=ALL-UNNAMED A.java
        1: --release 17 --add-reads java.sql=ALL-UNNAMED A.java
        1: --add-modules missing A.java
        2: --add-exports java.base A.java
        2: --patch-module a=x --patch-module a=y A.java
        2: --module-version x A.java",
    );
}

#[test]
fn flags_that_shape_class_files() {
    let sandbox = Sandbox::with(&[
        ("A.java", "class A { strictfp String m(int n) { int k = n; return \"\" + k; } }"),
        ("Internal.java", "class Internal { sun.nio.ch.DirectBuffer buffer; }"),
        ("bare/package-info.java", "package bare;"),
        ("marked/package-info.java", "@SuppressWarnings(\"all\") package marked;"),
    ]);
    sandbox.assert_alike(
        "0: -g:lines -g:vars A.java
        0: -g:source A.java
        0: -g:none -g A.java
        0: -g -g:none A.java
        0: -source 1.8 -target 1.8 A.java
        0: -source 8 -target 11 A.java
        0: -source 11 A.java
        0: --release=17 --release 11 A.java
        0: -Akey=value -XDuseUnsharedTable=true --add-opens java.base/java.io=ALL-UNNAMED A.java
        0: -source 8 -target 8 Internal.java
        1: -source 11 -target 11 Internal.java
        0: -XDignore.symbol.file -source 8 -target 8 Internal.java
        1: -XDignore.symbol.file Internal.java
        0: bare/package-info.java marked/package-info.java
        0: -Xpkginfo:always bare/package-info.java marked/package-info.java
        0: -Xpkginfo:nonempty bare/package-info.java marked/package-info.java",
    );
}

#[test]
fn native_headers() {
    let source = r#"package p.q_r; public class H extends Number {
        static final boolean B = true; static final char C = 'c'; static final long L = 5;
        static final float F = 1.5f, G = 1 / 0f; static final double D = 1e100, E = -1 / 0.0;
        static final String S = ""; final int own = 1; private static final int a_b$\u00e9 = 2;
        public native int intValue(); public native long longValue();
        public native float floatValue(); public native double doubleValue();
        native void twice(); native int twice(int[] a, String s, In_ner i);
        void once() { class Local { native void n(); } } native void once(int i);
        static native <T extends Exception> Class<?> a$b(T t, boolean[][] b, long... rest);
        static class In_ner { native String x(); }
        static class K$ { @java.lang.annotation.Native static final int N = 1; }
    }"#;
    Sandbox::with(&[("H.java", source)]).assert_alike("0: -h OUT H.java");
}

#[test]
fn sources_and_classes_on_paths() {
    let sandbox = Sandbox::with(&[
        ("src/p/B.java", "package p; public class B { public static final int K = C.K; }"),
        ("src/p/C.java", "package p; class C { static final int K = 2; D d; } class D {}"),
        ("old/p/B.java", "package p; public class B { public static final int K = 1; }"),
        ("wrong/p/B.java", "package p; public class B { public static int K = \"\"; }"),
        ("lost/p/B.java", "package p; public class B { public static Gone K; }"),
        ("Base.java", "public class Base { public Base(final long first, String second) {} }"),
        ("Anonymous.java", "class Anonymous { Base b = new Base(1, \"\") {}; }"),
        ("A.java", "class A { int k = p.B.K; }"),
    ]);
    sandbox.clinit_javac(&words("-g -d classes old/p/B.java Base.java")).succeeded();
    sandbox.clinit_javac(&words("-parameters -d named Base.java")).succeeded();
    sandbox.assert_alike(
        "0: -sourcepath src A.java
        0: -sourcepath src -implicit:none A.java
        0: -cp src A.java
        0: -cp src -sourcepath old A.java
        0: -cp classes -sourcepath src A.java
        0: -cp classes -sourcepath src -Xprefer:source A.java
        0: -cp missing:classes:src A.java
        1: -sourcepath wrong A.java
        1: -sourcepath lost A.java
        0: -g -cp classes Anonymous.java
        0: -parameters -cp classes Anonymous.java
        0: -parameters -cp named Anonymous.java",
    );
}

#[test]
fn a_bridge_repeats_the_annotations_and_parameters_of_a_method_in_a_class_file() {
    let library = r#"import java.lang.annotation.*;
        @interface Hidden { String[] value() default {}; }
        @Retention(RetentionPolicy.RUNTIME) @interface Shown {
            boolean z(); byte b(); short s(); char c(); int i(); long j(); float f(); double d();
            Class<?>[] types(); ElementType kind(); Hidden nested();
        }
        interface Lookup<T> { Object get(T key, int n); }
        class Base {
            @Deprecated public String get(final String key, @Hidden int n) { return key; }
            @Hidden({"a", "\0"})
            @Shown(z = true, b = 1, s = 2, c = 'c', i = 3, j = 4, f = 5, d = 6, nested = @Hidden,
                types = {void.class, int[].class, Thread.State.class}, kind = ElementType.FIELD)
            public void publish(final long big, @Deprecated @Hidden("p") String text) {}
            public class Inner { public Inner(int size) {} public Inner copy(int size) { return this; } }
        }
        interface Copy { Object copy(int size); }"#;
    let user = "public class Sub extends Base implements Lookup<String> { \
        class Deep extends Inner implements Copy { Deep() { super(1); } } }";
    let sandbox = Sandbox::with(&[("Base.java", library), ("Sub.java", user)]);

    for (folder, flag) in [("bare", "-g:none"), ("debug", "-g"), ("named", "-parameters")] {
        sandbox.clinit_javac(&[flag, "-d", folder, "Base.java"]).succeeded();
        sandbox.assert_all_compile_alike(&format!(
            "-g -cp {folder} Sub.java\n-parameters -cp {folder} Sub.java"
        ));
    }
}

#[test]
fn a_library_whose_dependency_is_missing() {
    let library = "public class Lib { public static class Sub extends Gone { void m() {} } \
        Gone get() { return null; } void ok() {} } class Gone {}";
    let sandbox = Sandbox::with(&[
        ("Lib.java", library),
        ("x.pom", "<project/>"),
        ("Spared.java", "class Spared extends Lib { Sub sub; { ok(); } }"),
        ("Calls.java", "class Calls { { new Lib.Sub().m(); } }"),
        ("Returns.java", "class Returns { { new Lib().get().toString(); } }"),
        ("Extends.java", "class Extends extends Lib.Sub {}"),
    ]);
    sandbox.clinit_javac(&words("-d lib Lib.java")).succeeded();
    std::fs::remove_file(sandbox.path("lib/Gone.class")).unwrap();
    sandbox.assert_alike(
        "0: -cp x.pom:lib Spared.java
        1: -cp lib Calls.java
        1: -cp lib Returns.java
        1: -cp lib Extends.java",
    );
}

#[test]
fn modules() {
    let sandbox = Sandbox::with(&[
        ("lib/module-info.java", "module lib { exports api; }"),
        ("lib/api/Open.java", "package api; public class Open { static int shared; }"),
        ("lib/impl/Closed.java", "package impl; public class Closed {}"),
        ("app/module-info.java", "module app { requires lib; }"),
        ("app/a/Fair.java", "package a; class Fair extends api.Open {}"),
        ("app/a/Nosy.java", "package a; class Nosy extends impl.Closed {}"),
        ("app/a/Sql.java", "package a; class Sql { java.sql.Date date; }"),
        ("app/a/Loose.java", "package a; class Loose extends tool.Tool {}"),
        ("app/Unnamed.java", "class Unnamed {}"),
        (
            "test/api/Test.java",
            "package api; class Test extends tool.Tool { int n = Open.shared; }",
        ),
        ("tool/Tool.java", "package tool; public class Tool {}"),
        ("User.java", "class User extends api.Open {}"),
    ]);
    sandbox.clinit_javac(&compilation(&sandbox.path("lib"), "mods/lib", &[])).succeeded();
    sandbox.clinit_javac(&words("-d tools tool/Tool.java")).succeeded();
    sandbox.assert_alike(
        "0: -p mods app/module-info.java app/a/Fair.java
        0: -p mods --module-version 1.2 app/a/Fair.java app/module-info.java
        1: app/module-info.java
        1: --release 8 lib/module-info.java
        0: -p mods app/module-info.java app/Unnamed.java
        1: -p mods app/module-info.java app/a/Nosy.java
        0: -p mods --add-exports lib/impl=app app/module-info.java app/a/Nosy.java
        1: -p mods app/module-info.java app/a/Sql.java
        0: -p mods --add-modules java.sql --add-reads app=java.sql app/module-info.java app/a/Sql.java
        1: -p mods -cp tools app/module-info.java app/a/Loose.java
        0: -p mods -cp tools --add-reads app=ALL-UNNAMED app/module-info.java app/a/Loose.java
        0: -p mods -sourcepath app app/a/Fair.java
        1: -p mods -sourcepath app -implicit:none app/a/Sql.java
        0: -sourcepath lib lib/module-info.java
        0: -p mods -cp tools --patch-module lib=test --add-reads lib=ALL-UNNAMED test/api/Test.java
        1: -p mods User.java
        0: -p mods --add-modules lib User.java
        0: -p mods/lib --add-modules ALL-MODULE-PATH User.java",
    );
}
