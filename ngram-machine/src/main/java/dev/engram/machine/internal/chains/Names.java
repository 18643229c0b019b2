package dev.engram.machine.internal.chains;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.Note;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.questions.Mentions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which symbols name the same thing, in one space at one moment. It keeps what it has looked up, so it serves one thread. */
public final class Names {
    private static final int MOST_STATED = 6;
    private static final double LEAST_CONFIDENCE = 0.3;

    /** So many passages are looked through for a name's longer forms. */
    private static final int PASSAGES = 12;

    private final SpaceView space;
    private final Order now;
    private final Map<Symbol, List<Value>> stated = new HashMap<>();
    private final Map<Symbol, List<Symbol>> longer = new HashMap<>();

    Names(SpaceView space, Order now) {
        this.space = space;
        this.now = now;
    }

    /** Where a text has the symbols of facts. None lies within another. */
    public List<Range> in(String text) {
        Mentions mentions = new Mentions(text.replaceAll("[\\[\\]]", " "), space, UnaryOperator.identity());
        Set<Span> all = mentions.symbols().keySet();
        return all.stream()
                .filter(span -> all.stream()
                        .noneMatch(other -> other.length() > span.length()
                                && other.contains(span.first())
                                && other.contains(span.last())))
                .map(mentions::range)
                .filter(name -> !Word.keys(Word.split(name.of(text))).stream().allMatch(Terms::isFunctionWord))
                .toList();
    }

    /** The other names that sentences give a thing, each resting on those sentences. A name that two things were given links to neither. */
    public List<Value> stated(Symbol name) {
        return stated.computeIfAbsent(name, unknown -> {
            List<Value> all = new ArrayList<>(List.of(Value.of(name)));
            for (int i = 0; i < all.size() && all.size() <= MOST_STATED; i++) {
                for (Direction direction : Direction.values()) {
                    for (StoredFact fact : naming(all.get(i).symbol(), direction)) {
                        Symbol other = fact.tuple().target(direction);
                        if (all.stream().noneMatch(known -> known.symbol().equals(other))
                                && isUnshared(fact.tuple())
                                && !space.areApart(name, other)
                                && !space.areApart(all.get(i).symbol(), other)) {
                            all.add(Value.found(other, fact, new Finding(space.excerpt(fact), 1, List.of()))
                                    .restingOn(all.get(i)));
                        }
                    }
                }
            }
            return List.copyOf(all.subList(1, all.size()));
        });
    }

    /**
     * The names that differ from one by a word at an end, as "Ana" and "Ana Roe" do, or "Orchid" and "Orchid team". There are none if the
     * short form could mean two things.
     */
    List<Symbol> implied(Symbol name) {
        List<Symbol> fuller = longer(name);
        List<Word> words = Word.split(name.text());
        Stream<Symbol> shorter = IntStream.range(1, words.size())
                .boxed()
                .flatMap(cut -> Stream.of(
                        name.text().substring(0, words.get(cut - 1).end()),
                        name.text().substring(words.get(cut).start())))
                .map(Symbol::of)
                .filter(form -> lengthens(name, form)
                        && space.mentions(form)
                        && !Terms.isFunctionWord(form.key())
                        && areOne(Stream.concat(Stream.of(name), longer(form).stream())
                                .toList()));
        return Stream.concat(shorter, areOne(fuller) ? fuller.stream() : Stream.empty())
                .filter(other -> !space.areApart(name, other))
                .toList();
    }

    /** Where a text has names of which a user has said that they are not those of some things. */
    public List<Range> strangersTo(List<Symbol> things, String text) {
        return !space.keepsNamesApart()
                ? List.of()
                : in(text).stream()
                        .filter(range -> !things.contains(Symbol.of(range.of(text)))
                                && things.stream().anyMatch(thing -> space.areApart(thing, Symbol.of(range.of(text)))))
                        .toList();
    }

    /** Two people differ in a surname. "Team Orchid" has the words of "Orchid team", and "Ana Roe" those of "nurse Ana Roe". */
    private static boolean areOne(List<Symbol> forms) {
        List<List<String>> terms =
                forms.stream().map(form -> Terms.of(form.text())).toList();
        return terms.stream().anyMatch(longest -> terms.stream().allMatch(longest::containsAll));
    }

    private List<Symbol> longer(Symbol name) {
        return Terms.isFunctionWord(name.key())
                ? List.of()
                : longer.computeIfAbsent(
                        name,
                        unknown -> space.passages().near(name.text(), PASSAGES).stream()
                                .filter(excerpt ->
                                        !excerpt.isGiven() && excerpt.order().compareTo(now) <= 0)
                                .flatMap(excerpt -> excerpt.facts().stream())
                                .flatMap(fact -> Stream.of(
                                        fact.tuple().subject(), fact.tuple().object()))
                                .distinct()
                                .filter(other -> lengthens(other, name))
                                .toList());
    }

    /** By a word at either end, or by two in lower case after it. A number tells one of a series from the rest, and so is never left out. */
    private static boolean lengthens(Symbol longer, Symbol name) {
        List<Word> all = Word.split(longer.text());
        List<String> words = Word.keys(Word.split(name.text()));
        int at = Collections.indexOfSubList(Word.keys(all), words);
        if (at < 0 || at > 1 || words.size() == all.size() || (at == 1 && words.size() + 1 < all.size())) {
            return false;
        }
        String more = at == 1
                ? all.get(0).symbol().text()
                : longer.text().substring(all.get(words.size()).start());
        return more.matches("\\p{L}[\\p{L}'-]+|\\p{Ll}{3,} \\p{Ll}+");
    }

    private List<StoredFact> naming(Symbol name, Direction direction) {
        return space.unended(name, new Link(Note.ALSO_CALLED, direction), now, MOST_STATED).facts().stream()
                .filter(fact -> fact.fact().confidence() >= LEAST_CONFIDENCE
                        && !Terms.isFunctionWord(fact.tuple().subject().key()))
                .toList();
    }

    private boolean isUnshared(Tuple alias) {
        return naming(alias.object(), Direction.BACKWARD).stream()
                .map(fact -> fact.tuple().subject())
                .allMatch(bearer ->
                        bearer.equals(alias.subject()) || implied(bearer).contains(alias.subject()));
    }
}
