package scenes;

import static javax.tools.StandardLocation.CLASS_OUTPUT;
import static javax.tools.StandardLocation.SOURCE_OUTPUT;

import java.io.IOException;
import java.nio.file.Path;
import javax.annotation.processing.Filer;
import javax.annotation.processing.RoundEnvironment;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Does to the filer all that it allows and all that it forbids. */
public class Filing extends Scene {
    private Filer filer;

    @Override
    void begin(RoundEnvironment round) throws IOException {
        filer = processingEnv.getFiler();
        sources();
        resources();
        for (StandardLocation location : StandardLocation.values()) {
            if (!location.isModuleOrientedLocation() && location != StandardLocation.PLATFORM_CLASS_PATH) {
                attempt("read in " + location, () -> filer.getResource(location, "", "data.txt").getCharContent(true));
                attempt("create in " + location, () -> filer.createResource(location, "", "r" + location).getName());
            }
        }
    }

    private void sources() {
        attempt("new", () -> source("a.Fresh", "package a; class Fresh { String s = \"\u00e9\"; }"));
        attempt("twice", () -> source("a.Fresh", ""));
        attempt("as a class", () -> filer.createClassFile("a.Fresh"));
        attempt("given", () -> source("app.Plain", ""));
        attempt("on a path", () -> source("gen.Later", "package gen; public class Later {}"));
        attempt("no name", () -> source("a..b", ""));
        attempt("keyword", () -> source("a.int", ""));
        attempt("in a module", () -> source("m/a.B", "package a; class B {}"));
        attempt("never opened", () -> filer.createSourceFile("a.Unopened").getKind());
        attempt("read", () -> filer.createSourceFile("a.Read").openInputStream());
        attempt("opened twice", () -> {
            var file = filer.createSourceFile("a.Twice");
            file.openWriter().append("package a; class Twice {}").close();
            note(file.delete() + " " + file.isNameCompatible("Twice", file.getKind()) + " " + file.getNestingKind());
            return file.openWriter();
        });
    }

    private void resources() {
        attempt("resource", () -> write(filer.createResource(CLASS_OUTPUT, "a.b", "c/d.txt")));
        attempt("twice", () -> filer.createResource(CLASS_OUTPUT, "", "a/b/c/d.txt"));
        attempt("read back", () -> filer.getResource(CLASS_OUTPUT, "a.b", "c/d.txt").getCharContent(true));
        attempt("source as resource", () -> filer.createResource(SOURCE_OUTPUT, "a", "Fresh.java"));
        attempt("absent", () -> filer.getResource(CLASS_OUTPUT, "", "e.txt").getLastModified());
        attempt("write to input", () -> filer.getResource(CLASS_OUTPUT, "", "e.txt").openWriter());
        attempt("after reading", () -> write(filer.createResource(CLASS_OUTPUT, "", "e.txt")));
        attempt("bad package", () -> filer.createResource(CLASS_OUTPUT, "META-INF", "f.txt").getName());
        for (String name : new String[] {"../up.txt", "/root.txt", "a/./b", "", "a b", "a\\b"}) {
            attempt("named " + name, () -> filer.createResource(CLASS_OUTPUT, "", name).getName());
        }
    }

    private static Path write(FileObject file) throws IOException {
        file.openWriter().append("\u00e9\n").close();
        return Path.of("").toAbsolutePath().relativize(Path.of(file.toUri()));
    }
}
