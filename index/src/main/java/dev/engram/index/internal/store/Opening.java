package dev.engram.index.internal.store;

import dev.engram.index.EngramException;
import java.nio.file.Files;

/** The working parts of a store, over one opening of its database. */
record Opening(Database database, Ledger ledger, Lifecycle lifecycle, Indexer indexer) {
    /** Opens to write, or to read if the disk turns out to be full or read-only. It takes its own reference to the folder. */
    static Opening of(StoreFolder folder) {
        try {
            return attempt(folder);
        } catch (EngramException e) {
            Obstacle obstacle = Obstacle.behind(e);
            if (obstacle == null || folder.obstacle() != null) {
                throw e;
            }
            folder.onlyRead(obstacle);
            try {
                return attempt(folder);
            } catch (EngramException second) {
                // A store that could not be made is not damaged.
                throw Files.exists(folder.rocksdb().resolve("CURRENT")) ? second : obstacle.refusal(folder.path());
            }
        }
    }

    private static Opening attempt(StoreFolder folder) {
        folder.retain();
        Database database = Database.open(folder);
        try {
            Ledger ledger = new Ledger(database);
            Lifecycle lifecycle = new Lifecycle(database, ledger);
            if (!database.isReadOnly()) {
                lifecycle.tidyAll();
            }
            return new Opening(database, ledger, lifecycle, new Indexer(database, folder.lucene()));
        } catch (RuntimeException e) {
            database.release();
            throw e;
        }
    }

    /** Indexes what has been written, and lets reads see it. */
    void follow() {
        if (!database.isReadOnly()) {
            long position = ledger.position();
            indexer.follow(position);
            ledger.settle(position);
        }
    }

    void close() {
        try {
            indexer.close();
        } finally {
            database.release();
        }
    }
}
