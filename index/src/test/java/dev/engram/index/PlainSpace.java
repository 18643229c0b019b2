package dev.engram.index;

import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a space should hold, in plain collections, with every read a full scan. */
final class PlainSpace {
    /** A whole document and its order. */
    record Held(EncodedDocument encoded, Order order) {}

    final Space space;
    final TreeMap<String, Held> documents = new TreeMap<>();
    final Map<String, Origin> origins = new HashMap<>();

    PlainSpace(Space space) {
        this.space = space;
    }

    /** Whether a change wins. The test's timestamps are distinct, and rise within a partition. */
    boolean admits(String id, Origin origin) {
        Origin last = origins.get(id);
        if (origin != null && last != null && origin.timestamp() <= last.timestamp()) {
            return false;
        }
        origins.put(id, origin);
        return true;
    }

    /** Newest first. */
    List<CitedFact> facts(Order upTo) {
        List<CitedFact> facts = new ArrayList<>();
        documents.forEach((id, held) -> {
            String text = held.encoded.document().text();
            int place = 0;
            for (Sentence sentence : held.encoded.sentences()) {
                Citation citation = new Citation(
                        id,
                        text.substring(sentence.start(), sentence.end()),
                        text.codePointCount(0, sentence.start()),
                        text.codePointCount(0, sentence.end()));
                for (Fact fact : sentence.facts()) {
                    facts.add(new CitedFact(fact, at(held.order, place++), citation));
                }
            }
            for (Tuple given : held.encoded.document().facts()) {
                facts.add(new CitedFact(
                        new Fact(given, false, 1f), at(held.order, place++), new Citation(id, words(given), 0, 0)));
            }
        });
        facts.removeIf(fact -> fact.order().compareTo(upTo) > 0);
        facts.sort(Comparator.comparing(CitedFact::order).reversed());
        return facts;
    }

    List<CitedFact> along(Symbol from, Link link, Order upTo) {
        return facts(upTo).stream()
                .filter(fact -> fact.fact().tuple().relation().equals(link.relation()))
                .filter(fact -> fact.fact().tuple().source(link.direction()).equals(from))
                .toList();
    }

    SpaceStats stats() {
        List<Sentence> sentences = documents.values().stream()
                .flatMap(held -> held.encoded.sentences().stream())
                .toList();
        long bare = sentences.stream()
                .filter(sentence -> sentence.facts().isEmpty())
                .count();
        return new SpaceStats(
                documents.size(), sentences.size(), bare, facts(Order.END).size(), space.model());
    }

    private static String words(Tuple tuple) {
        return tuple.subject() + " " + tuple.relation() + " " + tuple.object();
    }

    private static Order at(Order document, int place) {
        return new Order(document.time(), document.partition(), document.offset(), place);
    }
}
