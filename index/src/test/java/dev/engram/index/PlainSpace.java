package dev.engram.index;

import dev.engram.index.internal.facts.Implied;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.index.internal.store.Origin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.lucene.util.SmallFloat;

/** What a space should hold, in plain collections, with every read a full scan. */
final class PlainSpace {
    /** A whole document and its order. */
    record Held(EncodedDocument encoded, Order order) {}

    /** A sentence or a given fact, the terms that find it, and the terms of its surroundings. */
    private record Text(
            String document, String sentence, List<String> words, List<String> around, Order order, int number) {}

    record Found(String document, String sentence, double score) {}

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

    /** The best 30 passages by BM25 with k1 = 0.6 and b = 0.3, ranked again with four sentences on each side. */
    List<Found> search(String words, Order from, Order upTo) {
        List<Text> texts = texts();
        double meanLength =
                texts.stream().mapToInt(text -> text.words.size()).average().orElse(0);
        Map<Text, Double> scores = new HashMap<>();
        Map<Text, Double> added = new HashMap<>();
        for (String word : new TreeSet<>(Terms.of(words))) {
            List<Text> having =
                    texts.stream().filter(text -> text.words.contains(word)).toList();
            double idf = Terms.weighted(words).get(word)
                    * Math.log(1 + (texts.size() - having.size() + 0.5) / (having.size() + 0.5));
            for (Text text : having) {
                double count = Collections.frequency(text.words, word);
                double norm = 0.6 * (0.7 + 0.3 * stored(text.words.size()) / meanLength);
                scores.merge(text, idf * count / (count + norm), Double::sum);
            }
            for (Text text : texts) {
                double count = having.isEmpty() ? 0 : Collections.frequency(text.around, word);
                List<String> own = Terms.of(text.sentence);
                boolean hasKin = word.matches("\\p{L}{4,}")
                        && Terms.weighted(words).get(word) == 1
                        && !own.contains(word)
                        && own.stream().anyMatch(term -> term.startsWith(word.substring(0, 4)));
                added.merge(text, hasKin ? 0.6 * idf : 0, Double::sum);
                added.merge(text, 1.125 * idf * count / (count + 0.4), Double::sum);
            }
        }
        return scores.keySet().stream()
                .filter(text -> text.order.compareTo(from) >= 0 && text.order.compareTo(upTo) <= 0)
                .sorted(Comparator.comparing((Text text) -> scores.get(text).floatValue())
                        .thenComparing(Text::order)
                        .thenComparing(Text::number)
                        .reversed())
                .limit(30)
                .map(text ->
                        new Found(text.document, text.sentence, scores.get(text).floatValue() + added.get(text)))
                .sorted(Comparator.comparing(Found::score).reversed())
                .toList();
    }

    /** Lucene keeps a length in one byte. */
    private static int stored(int length) {
        return SmallFloat.byte4ToInt(SmallFloat.intToByte4(length));
    }

    private List<Text> texts() {
        List<Text> texts = new ArrayList<>();
        documents.forEach((id, held) -> {
            Document document = held.encoded.document();
            List<Sentence> sentences = held.encoded.sentences();
            List<String> written = sentences.stream()
                    .map(sentence -> document.text().substring(sentence.start(), sentence.end()))
                    .toList();
            int place = 0;
            for (int i = 0; i < sentences.size(); i++) {
                Setting setting = new Setting(
                        document.title(),
                        sentences.get(i).headings().stream().findFirst().orElse(null),
                        document.speaker());
                Set<String> implied = Implied.terms(
                        setting,
                        Implied.referents(written.get(i), sentences.get(i).facts()));
                String near = String.join(" ", written.subList(Math.max(0, i - 4), Math.min(written.size(), i + 5)));
                add(texts, id, written.get(i), implied, near, at(held.order, place));
                place += sentences.get(i).facts().size();
            }
            for (Tuple given : document.facts()) {
                Set<String> implied = Implied.terms(new Setting(document.title(), null, document.speaker()), List.of());
                add(texts, id, words(given), implied, words(given), at(held.order, place++));
            }
        });
        return texts;
    }

    private static void add(List<Text> texts, String id, String text, Set<String> implied, String near, Order order) {
        List<String> own = Terms.of(text);
        if (!own.isEmpty()) {
            List<String> words = Stream.concat(own.stream(), implied.stream().filter(term -> !own.contains(term)))
                    .toList();
            List<String> around =
                    Stream.concat(Terms.of(near).stream(), implied.stream()).toList();
            texts.add(new Text(id, text, words, around, order, texts.size()));
        }
    }

    private static String words(Tuple tuple) {
        return tuple.subject() + " " + tuple.relation() + " " + tuple.object();
    }

    private static Order at(Order document, int place) {
        return new Order(document.time(), document.partition(), document.offset(), place);
    }
}
