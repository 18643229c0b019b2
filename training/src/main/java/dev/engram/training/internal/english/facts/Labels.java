package dev.engram.training.internal.english.facts;

import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.encode.prose.Reference;
import dev.engram.machine.internal.encode.prose.Role;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** What is known of one sentence, for the encoder to learn. What is not set adds nothing to the loss. */
final class Labels {
    /** A predicate, and the role of each token of which that is known. */
    record Frame(int predicate, Mood mood, Map<Integer, Role> roles) {}

    final Pieces sentence;
    final List<Frame> frames = new ArrayList<>();
    /** By token. */
    final Map<Integer, Boolean> persons = new HashMap<>();

    final Map<Integer, Reference> references = new HashMap<>();
    /** The tokens that are no predicates, unless a frame says so. */
    final BitSet settled = new BitSet();

    Labels(String text) {
        this.sentence = new Pieces(text);
    }

    /** Says that the frames are all that the sentence has, and labels its pronouns. */
    Labels complete() {
        settled.set(0, sentence.tokens());
        Grammar.labelPronouns(this);
        return this;
    }

    /**
     * Adds a frame in which only the relation is marked, unless it has no word or its predicate is taken. That is its first word that is
     * neither an auxiliary nor a preposition, or else the first of all.
     */
    Optional<Frame> addFrame(Mood mood, List<Integer> relation) {
        return relation.stream()
                .filter(token -> !Grammar.AUXILIARIES.contains(lower(token))
                        && !Grammar.PREPOSITIONS.contains(lower(token))
                        && !Grammar.ARTICLES.contains(lower(token)))
                .findFirst()
                .or(() -> relation.stream()
                        .filter(token -> Character.isLetter(lower(token).charAt(0)))
                        .findFirst())
                .filter(predicate -> frames.stream().noneMatch(frame -> frame.predicate() == predicate))
                .map(predicate -> addFrame(predicate, mood, relation));
    }

    Frame addFrame(int predicate, Mood mood, List<Integer> relation) {
        Frame frame = new Frame(predicate, mood, new HashMap<>());
        for (int token = 0; token < sentence.tokens(); token++) {
            frame.roles().put(token, token == predicate || relation.contains(token) ? Role.RELATION : Role.NONE);
        }
        frames.add(frame);
        return frame;
    }

    /** Marks a phrase without its article, and a qualifier's preposition. One that overlaps what is marked is left out. */
    void mark(Frame frame, Range phrase, Role start) {
        int[] tokens = sentence.touching(phrase);
        if (tokens.length > 0
                && Arrays.stream(tokens).allMatch(token -> frame.roles().get(token) == Role.NONE)) {
            int at = 0;
            for (;
                    start == Role.QUALIFIER_START
                            && at + 1 < tokens.length
                            && Grammar.PREPOSITIONS.contains(lower(tokens[at]));
                    at++) {
                frame.roles().put(tokens[at], Role.PREPOSITION);
            }
            at += at + 1 < tokens.length
                            && sentence.token(tokens[at])
                                    .matches(at > 0 || tokens[0] > 0 ? "[Tt]he|an?" : "(?i)the|an?")
                    ? 1
                    : 0;
            for (int token = at; token < tokens.length; token++) {
                frame.roles().put(tokens[token], token == at ? start : start.rest());
            }
        }
    }

    /** Leaves the roles of a phrase's tokens unknown. */
    void blur(Frame frame, Range phrase) {
        Arrays.stream(sentence.touching(phrase)).forEach(token -> frame.roles().remove(token, Role.NONE));
    }

    boolean startsWithPreposition(Range phrase) {
        int[] tokens = sentence.touching(phrase);
        return tokens.length > 1 && Grammar.PREPOSITIONS.contains(lower(tokens[0]));
    }

    void setPerson(Range phrase, boolean isPerson) {
        Arrays.stream(sentence.touching(phrase))
                .filter(token -> !Grammar.ARTICLES.contains(lower(token)))
                .limit(1)
                .forEach(token -> persons.putIfAbsent(token, isPerson));
    }

    String lower(int token) {
        return token < 0 || token >= sentence.tokens()
                ? ""
                : sentence.token(token).toLowerCase(Locale.ROOT);
    }
}
