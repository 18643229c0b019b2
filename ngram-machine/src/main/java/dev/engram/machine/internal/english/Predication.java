package dev.engram.machine.internal.english;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.names.Mentions;
import dev.engram.machine.internal.names.Span;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Finds sentences by their facts, for a question that is no more than a name and a relation. Search cannot: every sentence
 * of a manual has the words of "What is libfoo?", and the one that says what it is has them no more often.
 */
final class Predication {
    private static final int MOST_WORDS = 6;
    private static final int MOST_FACTS = 50;

    /** A text says what a thing is when it first names it, and changes are found from there. */
    private static final int FIRST = 2;

    private Predication() {}

    /** What a search found, after the first sentences that have such a fact. */
    static Matches first(Matches found, SpaceView space, String question, Order now) {
        List<String> words = Word.keys(Word.split(question));
        if (words.size() > MOST_WORDS || found.excerpts().size() <= Asked.SENTENCES) {
            return found;
        }
        Excerpt best = found.excerpts().get(0);
        Mentions mentions = new Mentions(question, space, UnaryOperator.identity());
        Stream<Excerpt> stating = Mentions.longest(mentions.symbols().keySet()).stream()
                .flatMap(name -> facts(space, mentions, name, now))
                .sorted(Comparator.comparing(StoredFact::order))
                .map(space::excerpt)
                .distinct()
                .limit(FIRST)
                .map(excerpt -> excerpt.scored(best.ownScore(), best.score()));
        return new Matches(
                Stream.concat(stating, found.excerpts().stream()).distinct().toList(),
                found.passagesWith(),
                found.passages());
    }

    /** The name's facts whose relation is all that the question has beside the name and its first word. */
    private static Stream<StoredFact> facts(SpaceView space, Mentions mentions, Span span, Order now) {
        List<String> rest = mentions.wording(List.of(span)).literals();
        if (rest.size() < 2) {
            return Stream.of();
        }
        Link link = new Link(Symbol.of(String.join(" ", rest.subList(1, rest.size()))), Direction.FORWARD);
        return space.latestOfEach(mentions.written(span), link, now, MOST_FACTS).stream();
    }
}
