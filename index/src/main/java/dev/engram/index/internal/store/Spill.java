package dev.engram.index.internal.store;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.RocksDBException;

/** A place for files that are needed for a while, also when the store's disk takes none. Closing it removes them. */
final class Spill extends FilterDirectory {
    private static final int HEAP_SHARE = 16;

    private final @Nullable Path path;

    private Spill(@Nullable Path path) throws IOException {
        super(
                path == null
                        ? new ByteBuffersDirectory(NoLockFactory.INSTANCE)
                        : FSDirectory.open(path, NoLockFactory.INSTANCE));
        this.path = path;
    }

    /**
     * The store's scratch folder if it can be used. Otherwise memory, where a killed process leaves nothing behind; or,
     * for a store that is too large for that, a temporary folder that is this user's alone.
     */
    static Spill of(Database database) throws IOException {
        StoreFolder folder = database.folder();
        if (!database.isReadOnly() && StoreFolder.hasRoom(folder.path())) {
            return new Spill(folder.newScratch());
        }
        Path temporary = Path.of(System.getProperty("java.io.tmpdir"));
        boolean spills = contentBytes(database) > Runtime.getRuntime().maxMemory() / HEAP_SHARE
                && Files.isWritable(temporary)
                && StoreFolder.hasRoom(temporary);
        return new Spill(spills ? Files.createTempDirectory("engram-") : null);
    }

    /** Readers keep the files that they have open. */
    @Override
    public void close() throws IOException {
        if (path != null) {
            in.close();
            IOUtils.rm(path);
        }
    }

    private static long contentBytes(Database database) throws IOException {
        try {
            ColumnFamilyHandle contents = database.family(Table.CONTENTS);
            return database.rocks().getLongProperty(contents, "rocksdb.live-sst-files-size")
                    + database.rocks().getLongProperty(contents, "rocksdb.cur-size-all-mem-tables");
        } catch (RocksDBException e) {
            throw new IOException(e);
        }
    }
}
