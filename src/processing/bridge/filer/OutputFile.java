package bridge.filer;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;

/** A file to write, once. */
final class OutputFile extends FileHandle {
    private final FileMaker filer;
    private final String type;
    private boolean wasOpened;

    /** {@code type} is null for a resource. */
    OutputFile(Path path, Charset charset, FileMaker filer, String type) {
        super(path, charset);
        this.filer = filer;
        this.type = type;
    }

    @Override
    public InputStream openInputStream() {
        throw new IllegalStateException("FileObject was not opened for reading.");
    }

    @Override
    public synchronized OutputStream openOutputStream() throws IOException {
        if (wasOpened) {
            throw new IOException("Output stream or writer has already been opened.");
        }
        wasOpened = true;
        filer.open(path());
        return new FileOutputStream(path().toFile()) {
            @Override
            public void close() throws IOException {
                super.close();
                filer.close(OutputFile.this, type);
            }
        };
    }
}
