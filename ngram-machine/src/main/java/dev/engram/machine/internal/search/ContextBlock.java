package dev.engram.machine.internal.search;

import dev.engram.index.Order;
import dev.engram.index.Passage;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.machine.Context;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Fills a budget of tokens with the passages that bear on a question, the best first. */
public final class ContextBlock {
    /** A short turn with its date and source takes so many tokens. It tells how many hits can be of use. */
    private static final int SHORT_TURN = 25;

    private static final int MISSES = 3;

    private record Taken(Quote quote, String sentence, double score, int tokens) {}

    /** By address, the best first. */
    private final Map<Long, Taken> taken = new LinkedHashMap<>();

    /** By address, the passage that comes right before another. */
    private final Map<Long, Long> previous = new HashMap<>();

    private final Successors successors;
    private int left;
    private boolean truncated;

    private ContextBlock(PassageIndex index, String question, Order upTo, int budget) {

        this.successors = new Successors(index, question, upTo);
        this.left = budget;
    }

    /** Only a space with vectors is reranked, so that one without needs no network. */
    public static Context gather(PassageIndex index, String question, Order upTo, int budget) {
        ContextBlock block = new ContextBlock(index, question, upTo, budget);
        PassageSearch search = new PassageSearch(index, question, upTo);
        List<PassageSearch.Hit> hits = search.hits(1 + budget / SHORT_TURN, index.hasVectors()).stream()
                .filter(search.unrepeated())
                .toList();
        Iterator<Bridges.Lead> leads = new Bridges(index, search, upTo, Bridges.shipped())
                .rank(hits).stream().limit(Bridges.HITS).iterator();
        Set<Long> tried = new HashSet<>();
        int misses = 0;
        // A shorter passage may still fit after one that did not.
        for (int rank = 0; leads.hasNext() && misses < MISSES; rank++) {
            Bridges.Lead lead = leads.next();
            tried.add(lead.hit().spot().address());
            // It has the score of the hit whose place it takes.
            double score = hits.get(Math.min(rank, hits.size() - 1)).score();
            misses += block.add(lead.search(), new PassageSearch.Hit(lead.hit().candidate(), score)) ? 0 : 1;
        }
        double least = hits.stream()
                .limit(Bridges.HITS)
                .mapToDouble(PassageSearch.Hit::score)
                .min()
                .orElse(0);
        for (PassageSearch.Hit hit : hits) {
            if (misses < MISSES && tried.add(hit.spot().address())) {
                misses +=
                        block.add(search, new PassageSearch.Hit(hit.candidate(), Math.min(least, hit.score()))) ? 0 : 1;
            }
        }
        return block.finish();
    }

    /** A statement comes with all that may have replaced it, or not at all. */
    private boolean add(PassageSearch search, PassageSearch.Hit hit) {
        Spot spot = hit.spot();
        StoredPassage passage = search.read(spot);
        StoredPassage.Line line = search.matching(spot).get(0);
        List<Quote> later = successors.of(new Quote(spot, passage, List.of(line)));
        List<Spot> before = hit.candidate().before();
        List<Spot> after = hit.candidate().after();
        before.stream().limit(1).forEach(other -> previous.put(spot.address(), other.address()));
        after.stream().limit(1).forEach(other -> previous.put(other.address(), spot.address()));
        if (take(new Quote(spot, passage), later, line, hit.score())) {
            // A reply means little without its question, nor a question without its reply.
            Stream.concat(
                            before.stream().limit(1).filter(Spot::asks),
                            after.stream().limit(line.sentence().indexOf('?') < 0 ? 0 : 1))
                    .filter(Spot::isTurn)
                    .forEach(turn -> addBeside(search, turn, hit.score()));
            return true;
        }
        List<StoredPassage.Line> fewer = passage.lines().stream()
                .filter(other ->
                        other.equals(line) || (other.number() > line.number() && search.share(spot, other) > 0))
                .toList();
        if (take(new Quote(spot, passage, fewer), later, line, hit.score())) {
            return true;
        }
        if (taken.isEmpty() && !later.isEmpty()) {
            Quote newest = later.get(later.size() - 1);
            take(newest, List.of(), newest.lines().get(0), hit.score());
        }
        return false;
    }

    private void addBeside(PassageSearch search, Spot turn, double score) {
        StoredPassage passage = search.read(turn);
        StoredPassage.Line line = search.matching(turn).get(0);
        List<Quote> later =
                line.sentence().indexOf('?') < 0 ? successors.of(new Quote(turn, passage, List.of(line))) : List.of();
        take(new Quote(turn, passage), later, line, score);
    }

    /** Takes all of the quotes if they fit, and else none. */
    private boolean take(Quote own, List<Quote> later, StoredPassage.Line matched, double score) {
        Map<Long, Taken> changed = new LinkedHashMap<>();
        int cost = 0;
        for (Quote quote : Stream.concat(Stream.of(own), later.stream()).toList()) {
            long address = quote.spot().address();
            Taken known = changed.getOrDefault(address, taken.get(address));
            Quote whole = known == null ? quote : known.quote().plus(quote);
            String sentence =
                    (address == own.spot().address() ? matched : quote.lines().get(0)).sentence();
            Taken next = known == null
                    ? new Taken(whole, sentence, score, whole.tokens())
                    : new Taken(whole, known.sentence(), known.score(), whole.tokens());
            cost += next.tokens() - (known == null ? 0 : known.tokens());
            changed.put(address, next);
        }
        if (cost > left) {
            truncated = true;
            return false;
        }
        left -= cost;
        taken.putAll(changed);
        return true;
    }

    private Context finish() {
        StringBuilder text = new StringBuilder();
        Quote last = null;
        for (Quote quote : taken.values().stream()
                .map(Taken::quote)
                .sorted(Comparator.comparing(Quote::spot, Spot.OLDEST_FIRST))
                .toList()) {
            boolean touches = last != null
                    && Long.valueOf(last.spot().address())
                            .equals(previous.get(quote.spot().address()));
            if (last != null && touches && goesOn(last, quote)) {
                text.append(Quote.indented("\n" + quote.passage().text()));
            } else {
                text.append(last == null ? "" : touches ? "\n" : "\n\n").append(quote.cited());
            }
            last = quote;
        }
        List<Passage> passages = taken.values().stream()
                .map(one -> one.quote()
                        .passage()
                        .source()
                        .passage(
                                one.sentence(),
                                one.quote().passage().text(one.quote().lines()),
                                PassageSearch.rounded(one.score())))
                .toList();
        return new Context(text.toString(), passages, truncated);
    }

    private static boolean goesOn(Quote earlier, Quote later) {
        return earlier.isWhole()
                && later.isWhole()
                && earlier.passage().source().equals(later.passage().source());
    }
}
