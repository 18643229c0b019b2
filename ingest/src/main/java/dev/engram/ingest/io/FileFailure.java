package dev.engram.ingest.io;

import dev.engram.index.internal.Internal;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.zip.ZipException;

/** Words for a failed file operation. The JDK's message is often the path alone. */
@Internal
public final class FileFailure {
    private FileFailure() {}

    public static String reason(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (failure instanceof NotDirectoryException) {
            return "this is not a folder";
        }
        if (failure instanceof ZipException || failure instanceof EOFException) {
            return "this is not a gzip file, or it is damaged or cut short";
        }
        String reason = failure instanceof FileSystemException refusal ? refusal.getReason() : failure.getMessage();
        return reason == null ? failure.toString() : reason;
    }
}
