package dev.engram.index.internal.store;

import dev.engram.index.Document;
import dev.engram.index.Space;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One space's documents at one position, as they were written. It is for copying them, and does not need the index. */
public interface Archive extends AutoCloseable {
    Space space();

    /**
     * The versions of the ids that start with a prefix, in the order of their code points.
     *
     * @param after the last id of the page before, or null for the first page
     */
    List<DocumentVersion> versions(String prefix, @Nullable String after, int limit);

    Optional<DocumentVersion> version(String id);

    /** Whether the space's next generation has this version, or a later one. */
    boolean isCopied(DocumentVersion version);

    /** Visits the live documents, earliest first. They are sorted on disk, so there can be any number. */
    void forEachInOrder(Consumer<DocumentVersion> visitor);

    /** A live document with its layout, cut between sentences into pieces of about so many characters at most. */
    Iterator<Document> pieces(DocumentVersion version, int characters);

    @Override
    void close();
}
