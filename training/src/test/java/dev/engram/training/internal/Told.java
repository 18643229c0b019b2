package dev.engram.training.internal;

import dev.engram.index.Citation;
import dev.engram.index.Fact;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.Sought;
import dev.engram.index.internal.passages.Spot;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.index.internal.passages.Vector;
import dev.engram.machine.Answer;
import dev.engram.machine.AskOptions;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.Narrative;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A space that holds one story, as a model encoded it. Its search finds nothing, and any passage is its first sentence. */
final class Told implements SpaceView {
    private final Model model;
    private final List<String> story;
    private final FactTable facts = new FactTable();
    private final List<String> sources = new ArrayList<>();
    private final List<StoredFact> ofFirst = new ArrayList<>();

    Told(Model model, String... story) {
        this(model, List.of(story));
    }

    Told(Model model, List<String> story) {
        this(model, story, List.of(Narrative.of(story)));
    }

    private Told(Model model, List<String> story, List<Narrative> documents) {
        this.model = model;
        this.story = story;
        List<List<Fact>> encoded = model.encode(documents).stream()
                .flatMap(reading -> reading.facts().stream())
                .toList();
        for (int i = 0; i < story.size(); i++) {
            for (Fact fact : encoded.get(i)) {
                facts.add(fact);
                if (i == 0) {
                    ofFirst.add(new StoredFact(fact, Order.START, sources.size()));
                }
                sources.add(story.get(i));
            }
        }
    }

    static Told documents(Model model, List<Narrative> documents) {
        return new Told(
                model,
                documents.stream()
                        .flatMap(document -> document.sentences().stream())
                        .toList(),
                documents);
    }

    List<String> answers(String question) {
        return model.ask(this, question, AskOptions.DEFAULT).answers().stream()
                .map(Answer::text)
                .toList();
    }

    @Override
    public Excerpt excerpt(StoredFact fact) {
        return new Excerpt(cite(fact), cite(fact).sentence(), fact.order(), List.of(fact), null);
    }

    @Override
    public Citation cite(StoredFact fact) {
        return new Citation("story", sources.get((int) fact.address()), 0, 0);
    }

    @Override
    public boolean mayStart(Symbol start) {
        return facts.mayStart(start);
    }

    @Override
    public Map<Link, StoredFact> links(List<Symbol> symbols, Order upTo) {
        return facts.links(symbols, upTo);
    }

    @Override
    public PassageIndex passages() {
        return new PassageIndex() {
            @Override
            public boolean hasVectors() {
                return false;
            }

            @Override
            public long having(String term) {
                return 0;
            }

            @Override
            public Candidates find(List<Sought> sought, Vector vector, Order from, Order upTo, int count) {
                return Candidates.NONE;
            }

            @Override
            public StoredPassage read(Spot spot) {
                return PassageIndex.EMPTY.read(spot);
            }

            @Override
            public List<Excerpt> excerpts(Spot spot) {
                return List.of(new Excerpt(
                        new Citation("story", story.get(0), 0, story.get(0).length()),
                        story.get(0),
                        Order.START,
                        ofFirst,
                        null));
            }
        };
    }

    @Override
    public boolean hasGivenFacts() {
        return false;
    }

    @Override
    public List<Symbol> resembling(Symbol name) {
        return List.of();
    }

    @Override
    public boolean mentions(Symbol symbol) {
        return facts.mentions(symbol);
    }

    @Override
    public StoredFact latest(Symbol from, Link link, Order upTo, Symbol notTo) {
        return facts.latest(from, link, upTo, notTo);
    }

    @Override
    public List<StoredFact> latestOfEach(Symbol from, Link link, Order upTo, int limit) {
        return facts.latestOfEach(from, link, upTo, limit);
    }
}
