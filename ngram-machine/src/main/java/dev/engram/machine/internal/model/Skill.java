package dev.engram.machine.internal.model;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.AskOptions;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Prose;
import dev.engram.machine.internal.program.Value;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An encoder, and the answerers that were trained on its facts. A model has one or more. Safe for many threads. */
public interface Skill extends AutoCloseable {
    /** Asks for programs with no {@code read} step, of whichever answerer. */
    String FACTS = "facts";

    /** One reading for each narrative, in order. A skill that has no encoder gives no facts. */
    default List<EncodedSentences> encode(List<Narrative> narratives) {
        return narratives.stream().map(EncodedSentences::nothing).toList();
    }

    /** Their names. */
    List<String> answerers();

    /**
     * Null if no program has an answer. It may also be null if none reaches the options' confidence.
     *
     * @param options their answerer is null, {@link #FACTS}, or one of this skill's
     */
    @Nullable
    Solution solve(SpaceView space, String question, AskOptions options);

    /** The links along which a symbol has one value at a time. */
    default Set<Link> singleValued() {
        return Set.of();
    }

    /** The symbol that stands for this one in the skill's facts. */
    default Symbol canonical(Symbol symbol) {
        return symbol;
    }

    /** The relations whose facts are for hops alone, and are kept out of what a search shows to answerers. */
    default Set<Symbol> unsearched() {
        return Set.of();
    }

    /** Whether it answers about tables. The other skills of its model are then not shown their rows as sentences. */
    default boolean knowsTables() {
        return false;
    }

    /** A program's answers, in the order that this skill would give them in. */
    default List<Value> ranked(Program program, List<Value> answers) {
        return answers;
    }

    /** What runs the {@code match} and {@code read} steps of one program, if this skill can. */
    default Optional<Prose> prose(SpaceView space) {
        return Optional.empty();
    }

    @Override
    void close();
}
