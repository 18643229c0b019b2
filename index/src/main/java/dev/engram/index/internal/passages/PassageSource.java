package dev.engram.index.internal.passages;

import dev.engram.index.Metadata;
import dev.engram.index.Passage;
import dev.engram.index.Times;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a passage stands: the fields of a {@link Passage} that do not depend on a search. The time is in microseconds. */
public record PassageSource(
        String document,
        long time,
        @Nullable String title,
        List<String> headings,
        @Nullable String location,
        @Nullable String speaker,
        @Nullable String thread,
        Metadata metadata) {
    public Passage passage(String sentence, String text, double score) {
        return new Passage(
                document,
                sentence,
                text,
                score,
                Times.ofMicros(time),
                title,
                headings,
                location,
                speaker,
                thread,
                metadata);
    }

    /** The title and the headings, without the title twice. */
    public static List<String> path(@Nullable String title, List<String> headings) {
        return Stream.concat(Stream.ofNullable(title), headings.stream())
                .distinct()
                .toList();
    }
}
