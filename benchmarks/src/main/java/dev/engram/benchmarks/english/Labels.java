package dev.engram.benchmarks.english;

import dev.engram.machine.internal.clauses.Mood;
import dev.engram.machine.internal.clauses.Pieces;
import dev.engram.machine.internal.clauses.Range;
import dev.engram.machine.internal.clauses.Reference;
import dev.engram.machine.internal.clauses.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is known of one sentence, for the encoder to learn. What is not set adds nothing to the loss. */
final class Labels {
    /** A predicate. Its roles are null if they are not known. */
    record Frame(int predicate, Mood mood, @Nullable List<Role> roles) {}

    final Pieces sentence;
    final List<Frame> frames = new ArrayList<>();

    /** By token. */
    final Map<Integer, Boolean> persons = new HashMap<>();

    final Map<Integer, Reference> references = new HashMap<>();

    /** The answers that were asked for, each with its weight. */
    final Map<Range, Float> answers = new LinkedHashMap<>();

    /** Whether the frames are all that the sentence has. */
    boolean complete;

    Labels(String text) {
        this.sentence = new Pieces(text);
    }

    /** Adds a clause. Arguments that overlap what is marked already are left out. */
    void addFrame(int predicate, Mood mood, List<Integer> relation, @Nullable Range subject, List<Range> arguments) {
        List<Role> roles = new ArrayList<>(Collections.nCopies(sentence.tokens(), Role.NONE));
        roles.set(predicate, Role.RELATION);
        if (subject != null) {
            mark(roles, subject, Role.SUBJECT_START, Role.SUBJECT_REST);
        }
        arguments.forEach(argument -> mark(roles, argument, Role.ARGUMENT_START, Role.ARGUMENT_REST));
        relation.stream()
                .filter(token -> roles.get(token) == Role.NONE)
                .forEach(token -> roles.set(token, Role.RELATION));
        frames.add(new Frame(predicate, mood, roles));
    }

    void setPerson(Range phrase, boolean isPerson) {
        Arrays.stream(sentence.touching(phrase)).limit(1).forEach(token -> persons.putIfAbsent(token, isPerson));
    }

    String lower(int token) {
        return token < 0 || token >= sentence.tokens()
                ? ""
                : sentence.token(token).toLowerCase(Locale.ROOT);
    }

    private void mark(List<Role> roles, Range range, Role start, Role rest) {
        int[] tokens = sentence.touching(range);
        if (Arrays.stream(tokens).allMatch(token -> roles.get(token) == Role.NONE)) {
            Arrays.stream(tokens).forEach(token -> roles.set(token, token == tokens[0] ? start : rest));
        }
    }
}
