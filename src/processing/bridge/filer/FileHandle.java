package bridge.filer;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.tools.JavaFileObject;

/** A file that a processor is given. */
public abstract class FileHandle implements JavaFileObject {
    private final Path path;
    private final Charset charset;

    FileHandle(Path path, Charset charset) {
        this.path = path;
        this.charset = charset;
    }

    final Path path() {
        return path;
    }

    final Charset charset() {
        return charset;
    }

    @Override
    public final URI toUri() {
        return path.toUri();
    }

    @Override
    public String getName() {
        return path.toString();
    }

    @Override
    public final Kind getKind() {
        for (Kind kind : Kind.values()) {
            if (path.toString().endsWith(kind.extension)) {
                return kind;
            }
        }
        return Kind.OTHER;
    }

    @Override
    public final boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == getKind() && path.getFileName().toString().equals(simpleName + kind.extension);
    }

    @Override
    public final NestingKind getNestingKind() {
        return null;
    }

    @Override
    public final Modifier getAccessLevel() {
        return null;
    }

    @Override
    public final long getLastModified() {
        try {
            return Files.getLastModifiedTime(path).toMillis();
        } catch (IOException absent) {
            return 0;
        }
    }

    @Override
    public final boolean delete() {
        return false;
    }

    @Override
    public final Reader openReader(boolean ignoresErrors) throws IOException {
        InputStream in = openInputStream();
        return ignoresErrors ? new InputStreamReader(in, charset) : new InputStreamReader(in, charset.newDecoder());
    }

    @Override
    public final CharSequence getCharContent(boolean ignoresErrors) throws IOException {
        try (InputStream in = openInputStream()) {
            return new String(in.readAllBytes(), charset);
        }
    }

    @Override
    public final Writer openWriter() throws IOException {
        return new OutputStreamWriter(openOutputStream(), charset);
    }

    @Override
    public final String toString() {
        return getName();
    }
}
