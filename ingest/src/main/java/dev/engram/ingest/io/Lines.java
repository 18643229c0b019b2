package dev.engram.ingest.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.engram.index.InvalidInputException;
import dev.engram.index.internal.Internal;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ObjLongConsumer;

/** The numbered lines of a text, in bounded memory. A line that cannot be read does not harm the next. */
@Internal
public final class Lines {
    /** The most characters in a line. */
    public static final int MAX_LENGTH = 16 * 1024 * 1024;

    public static final String NOT_UTF_8 = "this is not UTF-8 text, or holds a NUL; save it as UTF-8";

    private final StringBuilder line = new StringBuilder();
    private final char[] buffer = new char[8192];
    private final Reader reader;
    private int at;
    private int filled;
    private boolean afterReturn;
    private long number;

    /** The input is UTF-8. */
    public Lines(InputStream input) throws IOException {
        this(decode(input, UTF_8));
    }

    public Lines(Reader reader) {
        this.reader = reader;
    }

    /** The text after any byte order mark. A byte that is not of the encoding is read as NUL, which no text holds. */
    public static Reader decode(InputStream input, Charset encoding) throws IOException {
        Reader reader = new BufferedReader(new InputStreamReader(
                input,
                encoding.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith("\0")));
        reader.mark(1);
        if (reader.read() != '\uFEFF') {
            reader.reset();
        }
        return reader;
    }

    /** Hands on the text in pieces, and refuses it as {@code name:number: cause} at a NUL. */
    public static void readText(Reader reader, String name, Consumer<String> sink) throws IOException {
        char[] buffer = new char[8192];
        long line = 1;
        for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
            for (int i = 0; i < count; i++) {
                if (buffer[i] == '\n') {
                    line++;
                } else if (buffer[i] == '\0') {
                    throw new InvalidInputException(name + ":" + line + ": " + NOT_UTF_8);
                }
            }
            sink.accept(new String(buffer, 0, count));
        }
    }

    /** The same as one string. The check hears its length as it grows, and throws if that is too much. */
    public static String readWhole(Reader input, String name, IntConsumer check) throws IOException {
        StringBuilder whole = new StringBuilder();
        readText(input, name, more -> check.accept(whole.append(more).length()));
        return whole.toString();
    }

    /** Hands on each line with its number. One that is refused is reported as {@code name:number: cause}. */
    public static void forEach(
            InputStream input, String name, Consumer<String> problems, ObjLongConsumer<String> reader)
            throws IOException {
        forEach(decode(input, UTF_8), name, problems, reader);
    }

    public static void forEach(Reader input, String name, Consumer<String> problems, ObjLongConsumer<String> reader)
            throws IOException {
        Lines lines = new Lines(input);
        while (lines.advance()) {
            try {
                reader.accept(lines.text(), lines.number());
            } catch (InvalidInputException e) {
                problems.accept(name + ":" + lines.number() + ": " + e.getMessage());
            }
        }
    }

    /** Moves to the next line, and says whether there is one. */
    public boolean advance() throws IOException {
        line.setLength(0);
        number++;
        while (at < filled || fill()) {
            char character = buffer[at++];
            boolean secondHalf = afterReturn && character == '\n';
            afterReturn = character == '\r';
            if (secondHalf) {
                continue;
            }
            if (character == '\n' || character == '\r') {
                return true;
            }
            if (line.length() <= MAX_LENGTH) {
                line.append(character);
            }
        }
        return !line.isEmpty();
    }

    /** The first line is number 1. */
    public long number() {
        return number;
    }

    /**
     * The current line, without its ending.
     *
     * @throws InvalidInputException if it is too long or is not UTF-8
     */
    public String text() {
        String text = raw();
        if (text.indexOf('\0') >= 0) {
            throw new InvalidInputException(NOT_UTF_8);
        }
        return text;
    }

    /** The same, whatever characters it has. */
    public String raw() {
        if (line.length() > MAX_LENGTH) {
            throw new InvalidInputException("the line is longer than " + MAX_LENGTH + " characters");
        }
        return line.toString();
    }

    private boolean fill() throws IOException {
        at = 0;
        filled = reader.read(buffer);
        return filled > 0;
    }
}
