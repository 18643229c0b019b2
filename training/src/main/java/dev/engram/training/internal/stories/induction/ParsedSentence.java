package dev.engram.training.internal.stories.induction;

import dev.engram.index.Fact;
import dev.engram.index.Symbol;
import dev.engram.machine.internal.encode.stories.Meaning;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A distinct sentence. It remembers the facts that it last gave, and so serves one thread. */
final class ParsedSentence {
    /** Its wording's number in the {@link ParsedStories}. */
    final int wording;

    final List<Symbol> names;

    private @Nullable Meaning lastMeaning;
    private List<Fact> lastFacts = List.of();

    ParsedSentence(int wording, List<Symbol> names) {
        this.wording = wording;
        this.names = names;
    }

    @SuppressWarnings("ReferenceEquality") // An equal meaning that is another object only costs a little time.
    List<Fact> facts(Meaning meaning, Supplier<@Nullable Symbol> context, List<Symbol> relations) {
        if (meaning != lastMeaning) {
            boolean varies = meaning.needsContext();
            lastFacts = meaning.facts(names, varies ? context.get() : null, relations, 1);
            lastMeaning = varies ? null : meaning;
        }
        return lastFacts;
    }
}
