package dev.engram.index.internal.store;

import dev.engram.index.Citation;
import dev.engram.index.Fact;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.StoredFact;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Some retracted words of one entry. The facts that have them are gone, and search shows a mark in their place. It goes by the
 * words, and not by a tuple, since another model makes other tuples of the same sentence.
 */
record Blanking(List<String> phrases) {
    private static final String MARK = "[retracted]";

    /** The words whose loss takes a fact from an entry, and the fewest others. If it has none of the fact's, that is all of it. */
    static Note.Retraction choose(String document, Entry entry, Tuple fact) {
        String text = entry.passage();
        Optional<MatchResult> words = Stream.of(fact.object(), fact.subject(), fact.relation())
                .flatMap(symbol -> whole(symbol.text()).matcher(text).results().limit(1))
                .min(Comparator.comparingLong(found -> entry.facts().stream()
                        .map(Fact::tuple)
                        .filter(other -> !elaborates(other, fact))
                        .filter(new Blanking(List.of(found.group()))::takes)
                        .count()));
        return new Note.Retraction(
                document,
                Note.digest(text),
                words.map(MatchResult::start).orElse(0),
                words.map(MatchResult::end).orElse(text.length()));
    }

    Blanking and(Blanking other) {
        return new Blanking(
                Stream.concat(phrases.stream(), other.phrases.stream()).toList());
    }

    /** Whether one of its symbols has a phrase, or lies within one. */
    boolean takes(Tuple fact) {
        return phrases.stream()
                .anyMatch(phrase -> Stream.of(fact.subject(), fact.relation(), fact.object())
                                .anyMatch(symbol -> has(symbol.text(), phrase))
                        || has(phrase, fact.subject().text())
                        || has(phrase, fact.object().text()));
    }

    String shown(String text) {
        String shown = text;
        for (String phrase : phrases) {
            shown = whole(phrase).matcher(shown).replaceAll(MARK);
        }
        // A wording without the markup may not have the phrase as its sentence has it.
        return shown.equals(text) ? MARK : shown;
    }

    Citation shown(Citation cited) {
        return new Citation(cited.document(), shown(cited.sentence()), cited.start(), cited.end());
    }

    /** The networks would take the mark for an answer, so they read the facts that are left. */
    Excerpt shown(Excerpt excerpt) {
        boolean isWhole = shown(excerpt.sentence()).equals(MARK);
        List<StoredFact> left = excerpt.facts().stream()
                .filter(fact -> !isWhole && !takes(fact.tuple()))
                .toList();
        String read = left.stream()
                .map(fact -> fact.tuple().subject() + (fact.fact().ends() ? " no longer " : " ")
                        + fact.tuple().relation() + " " + fact.tuple().object() + ".")
                .collect(Collectors.joining(" "));
        return new Excerpt(
                shown(excerpt.citation()), read.isEmpty() ? "." : read, excerpt.order(), left, excerpt.source());
    }

    /** "Moved to Oslo in, May" is wrong if "moved to, Oslo" is. */
    private static boolean elaborates(Tuple other, Tuple fact) {
        return other.equals(fact) || has(other.relation().text(), fact.object().text());
    }

    private static boolean has(String text, String phrase) {
        return whole(phrase).matcher(text).find();
    }

    private static Pattern whole(String phrase) {
        return Pattern.compile(
                "(?<![\\p{L}\\p{N}])"
                        + Stream.of(phrase.strip().split("\\s+"))
                                .map(Pattern::quote)
                                .collect(Collectors.joining("\\s+"))
                        + "(?![\\p{L}\\p{N}])",
                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE);
    }
}
