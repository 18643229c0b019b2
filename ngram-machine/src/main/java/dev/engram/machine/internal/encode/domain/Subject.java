package dev.engram.machine.internal.encode.domain;

import dev.engram.machine.internal.model.Span;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ways in which one sentence can have some name as a subject.
 *
 * @param referent what stands for the name, if anything
 * @param spans where the sentence spells it
 */
public record Subject(@Nullable Referent referent, List<Span> spans) {
    public static Subject of(Referent referent) {
        return new Subject(referent, List.of());
    }

    /** Whether the name is the sentence's title, heading or speaker. */
    public boolean isLabel() {
        return referent != null && referent != Referent.TOPIC;
    }
}
