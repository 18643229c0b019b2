package dev.engram.index.internal.store;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.Terms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One search of one space: Lucene's best hits are read from RocksDB, and ranked again with their surroundings. */
final class Finder {
    /** At least so many hits are ranked again. */
    static final int FEWEST_HITS = 30;

    private final Moment moment;
    private final Slice slice;
    private final Tables tables;
    private final Map<Long, Header> headers = new HashMap<>();

    Finder(Moment moment, Slice slice, Tables tables) {
        this.moment = moment;
        this.slice = slice;
        this.tables = tables;
    }

    Matches find(String words, int limit, Order from, Order upTo) throws IOException {
        Search search = new Search(moment, slice, Math.max(limit, FEWEST_HITS));
        Map<String, Float> terms = Terms.weighted(words);
        Matches wanted = new Matches(
                List.of(), search.count(terms), slice.space().counts().passages());
        Surroundings surroundings = new Surroundings(tables, wanted, terms);
        Kinship kinship = new Kinship(wanted, terms);
        List<Excerpt> excerpts = new ArrayList<>();
        for (Search.Hit hit : search.run(from, upTo)) {
            excerpts.add(excerpt(hit, surroundings, kinship));
        }
        excerpts.sort(Comparator.comparingDouble(Excerpt::score).reversed());
        return new Matches(
                List.copyOf(excerpts.subList(0, Math.min(limit, excerpts.size()))),
                wanted.passagesWith(),
                wanted.passages());
    }

    private Excerpt excerpt(Search.Hit hit, Surroundings surroundings, Kinship kinship) {
        long address = hit.row().address();
        Header header = headers.computeIfAbsent(Address.serial(address), serial -> Header.load(tables, serial));
        Entry entry = Entry.load(tables, address);
        Excerpt excerpt = entry.excerpt(header, address);
        // A row is found as text. Its cells are for the programs that read tables.
        return (entry.tabled() == null ? excerpt : excerpt.withFacts(List.of()))
                .scored(
                        hit.score(),
                        hit.score() + surroundings.score(header, address, entry) + kinship.score(entry.passage()));
    }
}
