package dev.engram.index.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.NoLockFactory;

/** A folder of Lucene's as if it could be written: new files go elsewhere, and deleted ones are only hidden. */
final class Overlay extends FilterDirectory {
    private final Directory below;
    private final Set<String> shown = ConcurrentHashMap.newKeySet();

    /** @param above takes the new files, and is closed with this */
    Overlay(Path folder, Directory above) throws IOException {
        super(above);
        below = Files.isDirectory(folder)
                ? FSDirectory.open(folder, NoLockFactory.INSTANCE)
                : new ByteBuffersDirectory();
        shown.addAll(List.of(below.listAll()));
    }

    @Override
    public String[] listAll() throws IOException {
        return Stream.concat(shown.stream(), Stream.of(in.listAll())).sorted().toArray(String[]::new);
    }

    @Override
    public void deleteFile(String name) throws IOException {
        if (!shown.remove(name)) {
            in.deleteFile(name);
        }
    }

    @Override
    public long fileLength(String name) throws IOException {
        return holder(name).fileLength(name);
    }

    @Override
    public IndexInput openInput(String name, IOContext context) throws IOException {
        return holder(name).openInput(name, context);
    }

    private Directory holder(String name) {
        return shown.contains(name) ? below : in;
    }
}
