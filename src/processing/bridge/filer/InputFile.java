package bridge.filer;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** A file to read, in a folder or in a jar. */
public final class InputFile extends FileHandle {
    /** They stay open, since their files may be read at any time. */
    private static final Map<String, FileSystem> JARS = new HashMap<>();

    InputFile(Path path, Charset charset) {
        super(path, charset);
    }

    /** {@code name} is as clinit spells it: {@code library.jar(/a/B.class)} for a file in an archive. */
    public static InputFile named(String name, Charset charset) {
        int open = name.lastIndexOf("(/");
        if (open < 0 || !name.endsWith(")")) {
            return new InputFile(Path.of(name), charset);
        }
        String inside = name.substring(open + 2, name.length() - 1);
        InputFile inJar = find(name.substring(0, open), inside, charset);
        return inJar != null
                ? inJar : new InputFile(Path.of(URI.create("jrt:/")).resolve("/modules/" + inside), charset);
    }

    /** Null if this entry of a path does not have it. */
    static synchronized InputFile find(String entry, String relative, Charset charset) {
        Path root = Path.of(entry);
        try {
            if (Files.isRegularFile(root) && !JARS.containsKey(entry)) {
                JARS.put(entry, FileSystems.newFileSystem(root));
            }
        } catch (IOException | java.nio.file.ProviderNotFoundException noArchive) {
            return null;
        }
        Path path = JARS.containsKey(entry) ? JARS.get(entry).getPath("/", relative) : root.resolve(relative);
        return Files.exists(path) ? new InputFile(path, charset) : null;
    }

    @Override
    public InputStream openInputStream() throws IOException {
        return Files.newInputStream(path().toAbsolutePath());
    }

    @Override
    public OutputStream openOutputStream() {
        throw new IllegalStateException("FileObject was not opened for writing.");
    }
}
