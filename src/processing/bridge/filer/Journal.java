package bridge.filer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;

/** What the processors' files replaced, in case one of them turns out to need javac. */
final class Journal {
    /** The newest first. */
    private final Deque<Entry> entries = new ArrayDeque<>();

    /** Creates the folders of a file that is about to be written. */
    synchronized void prepare(Path file) throws IOException {
        Path path = file.toAbsolutePath();
        if (Files.isRegularFile(path)) {
            entries.push(new Entry(path, Files.readAllBytes(path), Files.getLastModifiedTime(path)));
            return;
        }
        createFolder(path.getParent());
        entries.push(new Entry(path, null, null));
    }

    private void createFolder(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            createFolder(folder.getParent());
            Files.createDirectories(folder);
            entries.push(new Entry(folder, null, null));
        }
    }

    synchronized void takeBack() {
        for (Entry entry : entries) {
            try {
                if (entry.bytes == null) {
                    Files.deleteIfExists(entry.path);
                } else {
                    Files.setLastModifiedTime(Files.write(entry.path, entry.bytes), entry.modified);
                }
            } catch (IOException cause) {
                System.err.println("warning: cannot restore " + entry.path + ": " + cause);
            }
        }
    }

    /** Without bytes, nothing was there. */
    private record Entry(Path path, byte[] bytes, FileTime modified) {
    }
}
