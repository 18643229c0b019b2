package dev.engram.ingest;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.index.Metadata;
import dev.engram.index.internal.Internal;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Something to ingest. */
public sealed interface Source {
    /**
     * A file, or a folder with all that is under it. It must exist.
     *
     * @param format null to go by each file's name
     * @param metadata is added to each of its documents
     * @param prefix what its ids start with in place of its folder's name, if anything
     * @param moved whether it takes over the ids that came from a folder at another path
     */
    record Stored(
            Path path,
            @Nullable Format format,
            Notation notation,
            Metadata metadata,
            @Nullable String prefix,
            boolean moved)
            implements Source {
        /** Without metadata, and under its folder's name. */
        public Stored(Path path, @Nullable Format format, Notation notation) {
            this(path, format, notation, Metadata.NONE, null, false);
        }

        /** Without a notation for its tables. */
        public Stored(Path path, @Nullable Format format) {
            this(path, format, Notation.UNSTATED);
        }

        public Stored {
            if (!Files.exists(path)) {
                throw new InvalidInputException(path + ": there is no such file or folder");
            }
            prefix = prefix == null ? null : prefix.replaceFirst("/+$", "");
            if (prefix != null && prefix.isBlank()) {
                throw new InvalidInputException("The prefix is empty.");
            }
        }

        /** With this added to each of its documents' own metadata, whose keys win. */
        public Stored withMetadata(Metadata metadata) {
            return new Stored(path, format, notation, metadata, prefix, moved);
        }

        /** With ids that start with this and a slash, and not with its folder's name. */
        public Stored withPrefix(@Nullable String prefix) {
            return new Stored(path, format, notation, metadata, prefix, moved);
        }

        /** If its folder has moved since it was last ingested. Its documents are then written again, and keep their times. */
        public Stored withMoved(boolean moved) {
            return new Stored(path, format, notation, metadata, prefix, moved);
        }
    }

    /**
     * Input that may never end. What has arrived is stored whenever it pauses. The caller closes it.
     *
     * @param name what messages call it
     */
    record Piped(String name, InputStream input, Format format, Notation notation, Metadata metadata)
            implements Source {
        /** Without metadata. */
        public Piped(String name, InputStream input, Format format, Notation notation) {
            this(name, input, format, notation, Metadata.NONE);
        }

        /** Without a notation for its table. */
        public Piped(String name, InputStream input, Format format) {
            this(name, input, format, Notation.UNSTATED);
        }
    }

    /** A file, a folder or a pipe of the format {@link Format#RECORDS}, with how to read them. */
    record Records(Source source, RecordMapping mapping) implements Source {
        public Records {
            Format format = source instanceof Stored stored
                    ? stored.format()
                    : source instanceof Piped pipe ? pipe.format() : null;
            if (format != Format.RECORDS) {
                throw new InvalidInputException("Only files and pipes of the format records can be read as records.");
            }
        }

        @Override
        public Metadata metadata() {
            return source.metadata();
        }
    }

    /** Only some files of a source, which may have gone. The documents of the others stay as they are. */
    @Internal
    record Changed(Source source, Set<Path> files) implements Source {
        @Override
        public Metadata metadata() {
            return source.metadata();
        }

        @Override
        public Optional<Stored> stored() {
            return source.stored();
        }
    }

    /** Documents that a program makes, of any number. They are taken one at a time, and always written. */
    record Given(Iterator<Document> documents) implements Source {}

    /** What is added to each of its documents' own metadata, whose keys win. */
    default Metadata metadata() {
        return Metadata.NONE;
    }

    /** The file or folder that it reads, if it reads one. */
    @Internal
    default Optional<Stored> stored() {
        return this instanceof Records records
                ? records.source().stored()
                : this instanceof Stored stored ? Optional.of(stored) : Optional.empty();
    }

    /** A file or folder of records. */
    static Source records(Path path, RecordMapping mapping) {
        return new Records(new Stored(path, Format.RECORDS), mapping);
    }

    /** A file or folder, whose formats are told by the files' names. */
    static Source of(Path path) {
        return new Stored(path, null);
    }
}
