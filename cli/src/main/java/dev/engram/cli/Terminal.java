package dev.engram.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Standard output and error, in UTF-8. Each call writes one line, in which users' text cannot act on a terminal. */
final class Terminal {
    private static final PrintStream OUT = new PrintStream(new FileOutputStream(FileDescriptor.out), false, UTF_8);
    private static final PrintStream ERR = new PrintStream(new FileOutputStream(FileDescriptor.err), false, UTF_8);
    private static final Pattern LINE_BREAK = Pattern.compile("(?:\\R|\\t)[ \\t\\r\\n]*");
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\u202A-\\u202E\\u2066-\\u2069]");

    /** Nothing reads the results any more, as after {@code | head}. */
    static final class Closed extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** Loaded only by the commands that need it. */
    private static final class Json {
        static final ObjectMapper MAPPER = new ObjectMapper();
    }

    private static int progressWidth;

    private Terminal() {}

    static void print(String line) {
        result(harmless(line));
    }

    static void printJson(Object value) {
        result(json(value));
    }

    /** Standard output for a result that is a file, and must stay as it is. A failure to write is thrown. */
    static OutputStream bytes() {
        return new FileOutputStream(FileDescriptor.out);
    }

    static String json(Object value) {
        try {
            return CONTROL.matcher(Json.MAPPER.writeValueAsString(value))
                    .replaceAll(found ->
                            String.format("\\\\u%04x", (int) found.group().charAt(0)));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    static synchronized void note(String line) {
        clearProgress();
        ERR.print(harmless(line) + "\n");
    }

    static void error(String message) {
        note("engram: " + message);
    }

    @SuppressWarnings("SystemConsoleNull") // Console.isTerminal is not in Java 17.
    static boolean isInteractive() {
        return System.console() != null;
    }

    /** On a terminal, a line that the next one overwrites. */
    static synchronized void progress(String line) {
        if (isInteractive()) {
            clearProgress();
            ERR.print(line);
            progressWidth = line.length();
        } else {
            note(line);
        }
    }

    /** "1 fact", "1,200 facts". */
    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    static String percent(double fraction) {
        return String.format(Locale.ROOT, "%.1f%%", 100 * fraction);
    }

    private static synchronized void result(String line) {
        clearProgress();
        OUT.print(line + "\n");
        if (OUT.checkError()) {
            throw new Closed();
        }
    }

    static synchronized void clearProgress() {
        if (progressWidth > 0) {
            ERR.print("\r" + " ".repeat(progressWidth) + "\r");
            progressWidth = 0;
        }
    }

    private static String harmless(String text) {
        return CONTROL.matcher(LINE_BREAK.matcher(text).replaceAll(" ")).replaceAll("\uFFFD");
    }
}
