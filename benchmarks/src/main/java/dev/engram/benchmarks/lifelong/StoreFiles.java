package dev.engram.benchmarks.lifelong;

import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The files of an open store. They can go at any moment, so nothing here fails on one that has. */
record StoreFiles(Path folder) {
    long bytesOnDisk() {
        return files(folder.toFile()).mapToLong(File::length).sum();
    }

    /** Some systems drop idle pages from their cache though memory is free, and questions would then time the disk. */
    void readIntoPageCache() {
        files(folder.toFile()).forEach(file -> {
            try (InputStream in = new FileInputStream(file)) {
                in.transferTo(OutputStream.nullOutputStream());
            } catch (FileNotFoundException e) {
                // It has been merged away.
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private static Stream<File> files(File file) {
        File[] inside = file.listFiles();
        return inside == null ? Stream.of(file) : Stream.of(inside).flatMap(StoreFiles::files);
    }
}
