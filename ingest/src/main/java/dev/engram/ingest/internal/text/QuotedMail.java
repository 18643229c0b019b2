package dev.engram.ingest.internal.text;

import dev.engram.index.Times;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The older messages that a mail quotes. Each gets its own sender and day, so that the reply above it is the later news. One whose day
 * cannot be told gives no facts.
 */
public final class QuotedMail {
    /** A quote's time is so many microseconds into its day, less one for each quote above it. */
    private static final int QUOTES = 999;

    private static final Pattern WROTE = Pattern.compile(
            "(?i)(?:on (?<date>.{0,40}?\\b\\d{4}(?:-\\d\\d-\\d\\d)?)(?:,? (?:at )?\\d\\d?[:.]\\d\\d(?::\\d\\d)?(?:\\h?[ap]\\.?m\\.?)?(?: [+-]\\d{4}| (?-i:[A-Z]{3,4}))?)?,? )?"
                    + "(?<name>.{1,120}?) (?:wrote|writes):");

    private static final Pattern FIELD =
            Pattern.compile("(?i)\\*?(from|sent|date|to|cc|bcc|subject|reply-to|importance):\\*? *(.*)");
    private static final Pattern OTHER_FIELD = Pattern.compile("[\\w-]+: ");
    private static final Pattern ADDRESS = Pattern.compile(" ?[<\\[(][^ ]*@.*|\"");
    private static final Pattern MARKS = Pattern.compile("(?m)^>(?: ?>){0,40}");
    private static final Pattern SIGN = Pattern.compile("(?im)(?:wrote|writes|@.{0,80}):\\h*$|^[> *]{0,80}from:");

    /** A run of lines by one sender. Its number is 0 for the message itself, and counts the quotes from the top. */
    private record Message(
            int number,
            int depth,
            @Nullable String sender,
            @Nullable LocalDate day) {}

    private final NavigableMap<Integer, Message> messages = new TreeMap<>();
    private final BitSet headers = new BitSet();
    private final Deque<Message> open = new ArrayDeque<>(List.of(new Message(0, 0, null, null)));
    private final String text;
    private final List<Line> lines;
    private boolean isMail;
    private int quotes;

    private QuotedMail(String text, boolean isMail) {
        this.text = text;
        this.isMail = isMail;
        this.lines = isMail || SIGN.matcher(text).find() ? Line.all(text, 0, text.length()) : List.of();
        for (int index = 0; index < lines.size(); ) {
            index = read(index);
        }
    }

    /** If the text is known to be a mail's, any line after ">" is a quote. */
    public static QuotedMail in(String text, boolean isMail) {
        return new QuotedMail(text, isMail);
    }

    /** The text with spaces for the marks of quoting, and with a blank line where a marked quote begins or ends. */
    String unmarked() {
        if (messages.isEmpty()) {
            return text;
        }
        StringBuilder plain = new StringBuilder(
                MARKS.matcher(text).replaceAll(marks -> " ".repeat(marks.group().length())));
        messages.keySet().stream()
                .filter(start -> plain.charAt(start) == ' ')
                .forEach(start -> plain.setCharAt(start, '\n'));
        return plain.toString();
    }

    public List<Span> attribute(List<Span> sentences) {
        return messages.isEmpty()
                ? sentences
                : sentences.stream().map(this::attribute).toList();
    }

    /** A reply can be dated to the very start of the day of what it quotes, or be from another time zone. */
    public static List<Span> before(@Nullable Long reply, List<Span> sentences) {
        return reply == null
                ? sentences
                : sentences.stream().map(sentence -> before(reply, sentence)).toList();
    }

    public static Span before(@Nullable Long reply, Span sentence) {
        Long time = sentence.time();
        int rank = time == null || sentence.attribution().speaker() == null ? 0 : Math.floorMod(time, QUOTES + 1);
        return reply != null && time != null && rank > 0 && time >= reply
                ? sentence.at(reply - QUOTES - 1 + rank)
                : sentence;
    }

    private Span attribute(Span sentence) {
        Map.Entry<Integer, Message> entry = messages.floorEntry(sentence.end() - 1);
        if (entry == null) {
            return sentence;
        }
        Message message = entry.getValue();
        Span said = message.sender() == null
                ? sentence
                : sentence.attributed(sentence.attribution().by(message.sender()));
        if (message.day() != null) {
            // The message itself is later than a quote of the same day.
            said = said.at(
                    Times.micros(message.day().atStartOfDay(ZoneOffset.UTC).toInstant())
                            + Math.max(1, QUOTES - message.number()));
        }
        return headers.get(sentence.start()) || (message.number() > 0 && message.day() == null)
                ? said.worded("")
                : said;
    }

    /** Returns the index of the next line to read. */
    private int read(int index) {
        Line line = lines.get(index);
        if (words(index).isEmpty()) {
            return index + 1;
        }
        int depth = depth(line);
        while (open.element().depth() > depth) {
            open.pop();
        }
        int end = Math.max(readFields(index), index);
        end = end > index ? end : readWrote(index);
        if (end > index) {
            isMail = true;
            headers.set(line.start(), lines.get(end - 1).end());
        } else if (isMail && depth > open.element().depth()) {
            open.push(new Message(++quotes, depth, null, null));
        }
        if (isMail && (messages.isEmpty() || !messages.lastEntry().getValue().equals(open.element()))) {
            messages.put(line.start(), open.element());
        }
        return Math.max(end, index + 1);
    }

    /** A block such as "From: … Sent: … Subject: …". At the very top of a text that is no mail's body, it is the message's own. */
    private int readFields(int index) {
        Map<String, String> fields = new HashMap<>();
        int end = index;
        for (; end < Math.min(lines.size(), index + 8); end++) {
            Matcher field = FIELD.matcher(words(end));
            if (!field.matches()) {
                break;
            }
            fields.put(field.group(1).toLowerCase(Locale.ROOT).replace("sent", "date"), field.group(2));
        }
        String from = fields.get("from");
        if (from == null || !(fields.containsKey("subject") || (from.contains("@") && fields.size() > 1))) {
            return index;
        }
        boolean isAtTop = !isMail
                && lines.subList(0, index).stream()
                        .allMatch(line -> line.matcher(OTHER_FIELD).lookingAt());
        int number = isAtTop ? 0 : ++quotes;
        open.push(new Message(number, depth(lines.get(index)), name(from), day(fields.getOrDefault("date", ""))));
        return end;
    }

    /** "On 2 March 2026, Jonas Berg wrote:", perhaps on two lines. The quote is what is marked below it, or else all that follows. */
    private int readWrote(int index) {
        boolean isWrapped = words(index).startsWith("On ") && !words(index).endsWith(":") && index + 1 < lines.size();
        String words = isWrapped ? words(index) + " " + words(index + 1) : words(index);
        int end = index + (isWrapped ? 2 : 1);
        if (!words.endsWith(":") || words.length() > 250) {
            return index;
        }
        int depth = depth(lines.get(index));
        int below = lines.subList(end, lines.size()).stream()
                .filter(line -> !line.isBlank())
                .findFirst()
                .map(QuotedMail::depth)
                .orElse(depth);
        Matcher wrote = WROTE.matcher(words);
        boolean isPlain = wrote.matches();
        LocalDate day = isPlain && wrote.group("date") != null ? day(wrote.group("date")) : null;
        boolean hasAddress = words.contains("@");
        if (below > depth
                ? !(isPlain && (isMail || day != null)) && !hasAddress
                : !(isPlain && (hasAddress || (isMail && day != null)))) {
            return index;
        }
        open.push(new Message(++quotes, Math.max(depth, below), isPlain ? name(wrote.group("name")) : null, day));
        return end;
    }

    private String words(int index) {
        return MARKS.matcher(lines.get(index).content()).replaceFirst("").strip();
    }

    private static int depth(Line line) {
        Matcher marks = line.matcher(MARKS);
        return line.indent() == 0 && marks.lookingAt()
                ? marks.group().replace(" ", "").length()
                : 0;
    }

    private static @Nullable String name(String sender) {
        String name = ADDRESS.matcher(sender).replaceAll("");
        return Outline.label(name.isBlank() ? sender.replaceAll("[<>]", "") : name);
    }

    private static @Nullable LocalDate day(String words) {
        return WrittenDate.in(words, null).orElse(null);
    }
}
