package dev.engram.training.internal.stories.induction;

import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.internal.encode.stories.Meaning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The facts of one story, worked out only as far back as a program reads. It serves programs, and no search for names. */
final class StoryFacts implements FactSource {
    private final List<ParsedSentence> story;
    private final List<Meaning> meanings;
    private final List<Symbol> relations;

    /** @param meanings by the wordings' numbers */
    StoryFacts(List<ParsedSentence> story, List<Meaning> meanings, List<Symbol> relations) {
        this.story = story;
        this.meanings = meanings;
        this.relations = relations;
    }

    @Override
    public @Nullable StoredFact latest(Symbol from, Link link, Order upTo, @Nullable Symbol notTo) {
        return first(
                from, link, upTo, fact -> !fact.tuple().target(link.direction()).equals(notTo));
    }

    @Override
    public List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) {
        Map<String, StoredFact> byTarget = new TreeMap<>();
        first(from, link, upTo, fact -> {
            byTarget.putIfAbsent(fact.tuple().target(link.direction()).key(), fact);
            return false;
        });
        return new ArrayList<>(byTarget.values()).subList(0, Math.min(limit, byTarget.size()));
    }

    @Override
    public boolean mentions(Symbol symbol) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean mayStart(Symbol start) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) {
        throw new UnsupportedOperationException();
    }

    /** Going back in time. A fact's offset is its sentence's number. */
    private @Nullable StoredFact first(Symbol from, Link link, Order upTo, Predicate<StoredFact> wanted) {
        for (int sentence = (int) Math.min(story.size() - 1, upTo.offset()); sentence >= 0; sentence--) {
            List<Fact> facts = facts(sentence);
            for (int place = Math.min(facts.size() - 1, sentence == upTo.offset() ? upTo.place() : Integer.MAX_VALUE);
                    place >= 0;
                    place--) {
                Tuple tuple = facts.get(place).tuple();
                if (tuple.source(link.direction()).equals(from)
                        && tuple.relation().equals(link.relation())) {
                    StoredFact fact = new StoredFact(facts.get(place), new Order(0, 0, sentence, place), sentence);
                    if (wanted.test(fact)) {
                        return fact;
                    }
                }
            }
        }
        return null;
    }

    private List<Fact> facts(int sentence) {
        ParsedSentence line = story.get(sentence);
        return line.facts(meanings.get(line.wording), () -> topic(sentence - 1), relations);
    }

    private @Nullable Symbol topic(int sentence) {
        if (sentence < 0) {
            return null;
        }
        Meaning meaning = meanings.get(story.get(sentence).wording);
        return meaning.topic(story.get(sentence).names, meaning.needsContext() ? topic(sentence - 1) : null);
    }
}
