package dev.engram.ingest.internal;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Times;
import dev.engram.ingest.IngestListener;
import dev.engram.ingest.Notation;
import dev.engram.ingest.internal.text.QuotedMail;
import dev.engram.ingest.internal.text.Span;
import dev.engram.ingest.internal.text.WrittenDate;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a file's sentences the times that it states: that of the nearest dated heading above each, or else that of its
 * front matter, or else that of its name. It takes the file's parts in order.
 */
public final class StatedTimes {
    private static final Pattern FRONT_MATTER =
            Pattern.compile("(?s)\\A(---|\\+\\+\\+)\\h*\\R(.*?)\\R\\1\\h*(?:\\R|\\z)");

    /** The last revision first. */
    private static final List<String> KEYS = List.of("updated", "lastmod", "modified", "date", "created");

    /** So much sooner than in UTC does a day begin somewhere. Today's note must not wait for that. */
    private static final Duration EASTMOST = Duration.ofHours(14);

    private final String name;
    private final String shown;
    private final IngestListener listener;
    private final Set<String> told = new HashSet<>();
    private @Nullable Boolean dayFirst;
    private @Nullable Long ofFile;
    private Instant written = Instant.now();

    /**
     * Watches the times of one file.
     *
     * @param shown what messages call the file
     */
    public StatedTimes(String id, String shown, Notation notation, IngestListener listener) {
        this.name = id.substring(id.lastIndexOf('/') + 1).replaceFirst("(?:\\.[A-Za-z]+)+$", "");
        this.shown = shown;
        this.listener = listener;
        this.dayFirst = notation.dates() == null ? null : notation.dates() == Notation.Dates.DMY;
    }

    /** Whether the flag for the order of day and month makes a difference to some headings. */
    public static boolean needsOrder(List<Span> sentences) {
        return headings(sentences).anyMatch(WrittenDate::isAmbiguous);
    }

    /** A sentence that has a time keeps it. */
    public Part applyTo(Part part) {
        written = part.document().time() == null
                ? Instant.now()
                : Times.ofMicros(part.document().time());
        headings(part.sentences())
                .flatMap(heading -> WrittenDate.dayFirstIn(heading).stream())
                .findFirst()
                .ifPresent(order -> dayFirst = order);
        if (part.number() == 0) {
            ofFile = frontMatter(part.document().text()).or(() -> dated(name)).orElse(null);
        }
        Map<List<String>, Optional<Long>> sections = new HashMap<>();
        return part.timed(span -> span.time() != null
                ? QuotedMail.before(ofFile, span).time()
                : sections.computeIfAbsent(span.headings(), this::section).orElse(null));
    }

    private Optional<Long> section(List<String> headings) {
        Optional<Long> time = Optional.ofNullable(ofFile);
        for (String heading : headings) {
            Optional<Long> outer = time;
            time = dated(heading).or(() -> outer);
        }
        time.map(Times::ofMicros)
                .filter(Instant.now()::isBefore)
                .filter(future -> told.add("future"))
                .ifPresent(future -> listener.notice(shown + ": text in it is dated "
                        + LocalDate.ofInstant(future, ZoneOffset.UTC) + ". Until then it is found only with --as-of."));
        return time;
    }

    private Optional<Long> frontMatter(String text) {
        Matcher matter = FRONT_MATTER.matcher(text);
        String fields = matter.find() ? matter.group(2) : "";
        return KEYS.stream()
                .flatMap(key -> Pattern.compile("(?im)^" + key + "\\h*[:=]\\h*[\"']?([^\"'\\r\\n]{4,60})")
                        .matcher(fields)
                        .results())
                .flatMap(field -> moment(field.group(1)).stream())
                .findFirst();
    }

    private Optional<Long> moment(String value) {
        try {
            return Optional.of(Times.micros(Times.parse(value)));
        } catch (InvalidInputException withoutZoneOrInWords) {
            return dated(value);
        }
    }

    private Optional<Long> dated(String words) {
        if (dayFirst == null && WrittenDate.isAmbiguous(words) && told.add("order")) {
            listener.doubt(
                    shown + ": the date in \"" + words + "\" may have the day or the month first, and was not taken for"
                            + " its text's time; give --dates dmy or --dates mdy (in a request, \"dates\").");
        }
        // "Offsite, 14 June 2062" is about that day, and must be found before it.
        return WrittenDate.in(words, dayFirst)
                .map(date -> date.atStartOfDay(ZoneOffset.UTC).toInstant())
                .map(time -> time.isAfter(written) && !time.isAfter(written.plus(EASTMOST)) ? written : time)
                .filter(time -> !time.isAfter(written) || !WrittenDate.hasOtherWords(words))
                .map(Times::micros);
    }

    private static Stream<String> headings(List<Span> sentences) {
        return sentences.stream().flatMap(span -> span.headings().stream()).distinct();
    }
}
