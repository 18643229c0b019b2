package dev.engram.training.internal.english.everyday;

import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.encode.prose.Reference;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model-written sentence, and what its markup says of it.
 *
 * @param slots by name, where each was filled first
 * @param pronouns the slots that stand for something outside the sentence
 */
public record Marked(String text, List<Clause> clauses, Map<String, Slot> slots, List<Slot> pronouns) {
    /** A clause has no subject if the title stands for it. */
    public record Clause(@Nullable Range subject, List<Range> relation, List<Range> arguments, Mood mood) {}

    /**
     * A filled slot.
     *
     * @param filler what it names, also where a pronoun stands for that
     */
    public record Slot(String filler, Range range, Reference reference) {}

    /** The fillers of the pronouns of one kind. */
    public List<String> referents(Reference reference) {
        return pronouns.stream()
                .filter(slot -> slot.reference() == reference)
                .map(Slot::filler)
                .distinct()
                .toList();
    }

    /** The same markup on a text whose characters stand in the same places. */
    Marked withText(String changed) {
        return new Marked(changed, clauses, slots, pronouns);
    }
}
