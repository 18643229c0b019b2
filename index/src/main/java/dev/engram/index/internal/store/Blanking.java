package dev.engram.index.internal.store;

import dev.engram.index.Citation;
import dev.engram.index.Fact;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.passages.PassageSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What is shown of an entry that has lost some facts.
 *
 * @param left the facts that it still has
 * @param phrases the words that stood for the others
 */
record Blanking(List<Fact> left, List<String> phrases) {
    private static final String MARK = "[retracted]";

    /** It names the words of the fact that the fewest others have. If the entry has none of them, it names all of it. */
    static Note.Retraction choose(String document, Entry entry, Tuple fact) {
        String text = entry.passage();
        Optional<MatchResult> words = Stream.of(fact.object(), fact.subject(), fact.relation())
                .flatMap(symbol -> whole(symbol.text()).matcher(text).results().limit(1))
                .min(Comparator.comparingLong(found -> entry.facts().stream()
                        .map(Fact::tuple)
                        .filter(other -> !goesWith(other, fact) && uses(other, found.group()))
                        .count()));
        return new Note.Retraction(
                document,
                Note.digest(text),
                Note.prefixOf(fact),
                Note.ends(fact),
                words.map(MatchResult::start).orElse(0),
                words.map(MatchResult::end).orElse(text.length()));
    }

    /**
     * Another model makes other facts of the same sentence. So a retraction takes its very fact, or else those with the same ends, or
     * else those that have its words.
     */
    static Blanking of(Entry entry, List<Note.Retraction> retractions) {
        List<Fact> left = new ArrayList<>(entry.facts());
        List<String> phrases = new ArrayList<>();
        for (Note.Retraction retraction : retractions) {
            String phrase = entry.passage().substring(retraction.start(), retraction.end());
            phrases.add(phrase);
            Stream.<Predicate<Tuple>>of(
                            fact -> Note.prefixOf(fact).equals(retraction.fact()),
                            fact -> Note.ends(fact).equals(retraction.ends()),
                            fact -> uses(fact, phrase))
                    .map(meant -> entry.facts().stream()
                            .map(Fact::tuple)
                            .filter(meant)
                            .toList())
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .orElse(List.of())
                    .forEach(gone -> left.removeIf(fact -> goesWith(fact.tuple(), gone)));
        }
        return new Blanking(left, phrases);
    }

    /** Where the facts that are left share the words, or a wording has them otherwise, those facts stand in for the text. */
    String shown(String text) {
        boolean isShared = phrases.stream()
                .anyMatch(phrase -> !has(text, phrase) || left.stream().anyMatch(fact -> uses(fact.tuple(), phrase)));
        return isShared ? (MARK + " " + spelledOut()).strip() : masked(text);
    }

    Citation shown(Citation cited) {
        return new Citation(cited.document(), shown(cited.sentence()), cited.start(), cited.end());
    }

    /** A title or a heading may say the same, and would be read with the sentence. It is then left out. */
    PassageSource shown(PassageSource source) {
        Predicate<String> isClean = text -> masked(text).equals(text);
        return new PassageSource(
                source.document(),
                source.time(),
                Optional.ofNullable(source.title()).filter(isClean).orElse(null),
                source.headings().stream().filter(isClean).toList(),
                source.location(),
                source.speaker(),
                source.thread(),
                source.metadata());
    }

    /** The networks would take the mark for an answer, so they read the facts that are left. */
    Excerpt shown(Excerpt excerpt) {
        return new Excerpt(
                shown(excerpt.citation()),
                left.isEmpty() ? "." : spelledOut(),
                excerpt.order(),
                excerpt.facts().stream()
                        .filter(fact -> left.contains(fact.fact()))
                        .toList(),
                shown(excerpt.source()));
    }

    private String masked(String text) {
        return phrases.stream()
                .reduce(text, (shown, phrase) -> whole(phrase).matcher(shown).replaceAll(MARK));
    }

    /** As one sentence, since the networks take a later one for a change. */
    private String spelledOut() {
        Map<String, List<String>> objects = left.stream()
                .collect(Collectors.groupingBy(
                        fact -> fact.tuple().subject()
                                + (fact.ends() ? " no longer " : " ")
                                + fact.tuple().relation(),
                        LinkedHashMap::new,
                        Collectors.mapping(fact -> fact.tuple().object().text(), Collectors.toList())));
        return left.isEmpty()
                ? ""
                : objects.entrySet().stream()
                        .map(clause -> clause.getKey() + " " + String.join(" and ", clause.getValue()))
                        .collect(Collectors.joining(", and ", "", "."));
    }

    /** Whether one of a fact's symbols has a phrase, or one of its ends lies within that. */
    private static boolean uses(Tuple fact, String phrase) {
        return Stream.of(fact.subject(), fact.relation(), fact.object()).anyMatch(symbol -> has(symbol.text(), phrase))
                || has(phrase, fact.subject().text())
                || has(phrase, fact.object().text());
    }

    /** "Ann, moved to Oslo in, May" is wrong if "Ann, moved to, Oslo" is. */
    private static boolean goesWith(Tuple other, Tuple fact) {
        return other.equals(fact)
                || (other.subject().equals(fact.subject())
                        && has(other.relation().text(), fact.object().text()));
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
