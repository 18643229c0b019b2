package dev.engram.machine.internal.search;

import static java.util.Objects.requireNonNull;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.machine.internal.networks.Lazy;
import dev.engram.machine.internal.networks.NamedWeights;
import dev.engram.machine.internal.search.PassageSearch.Hit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Goes on from a search's best passages to those that share a name with them and have what they lack of the question. Such a passage may
 * have none of the question's words. One thread has it, for one search.
 */
public final class Bridges {
    /** So many hits are ranked with the passages that they lead to. */
    static final int HITS = 10;

    /** From so many passages it goes on, by so many names of each, to so many others for each name. */
    private static final int SOURCES = 4;

    private static final int NAMES = 10;
    private static final int TARGETS = 4;
    /** A hit that scores so much less than the best has no {@link Clue#SCORE}. */
    private static final double WORST = 16;

    private static final String CAPITAL = "\\p{Lu}[\\p{L}\\p{N}&-]*+(?:\\.(?<!\\p{L}{3}\\.))?";
    private static final Pattern NAME =
            Pattern.compile(CAPITAL + "(?: (?:(?:of|the|de|von|van|in|for|a) ){0,2}" + CAPITAL + ")*+");
    private static final Lazy<Map<String, Double>> SHIPPED =
            new Lazy<>(() -> NamedWeights.read(Bridges.class, "clues.properties"));

    /**
     * A passage, with the search that found it.
     *
     * @param from the passage that led to it, if one did
     */
    public record Lead(
            PassageSearch search, Hit hit, @Nullable Lead from, Map<Clue, Double> clues, double score) {}

    /** Two passages to read together. */
    public record Pair(Hit first, Hit second, double score) {}

    private final PassageIndex index;
    private final PassageSearch search;
    private final Order upTo;
    private final Map<String, Double> weights;
    /** The question's words as they are written, by their terms. */
    private final Map<String, String> asked = new LinkedHashMap<>();

    private final Map<Long, List<String>> terms = new HashMap<>();
    private final Map<Long, Lead> direct = new HashMap<>();
    private final Map<Long, Lead> leads = new LinkedHashMap<>();
    private final List<Lead> bridged = new ArrayList<>();

    /**
     * Follows names in the index as it stood at {@code upTo}.
     *
     * @param weights by the names of the clues
     */
    public Bridges(PassageIndex index, PassageSearch search, Order upTo, Map<String, Double> weights) {
        this.index = index;
        this.search = search;
        this.upTo = upTo;
        this.weights = weights;
        Word.split(search.words())
                .forEach(word -> content(word.symbol().text())
                        .forEach(term -> asked.putIfAbsent(term, word.symbol().text())));
    }

    public static Map<String, Double> shipped() {
        return SHIPPED.get();
    }

    /** The best of the search's hits and the passages that they lead to, the best first. */
    public List<Lead> rank(List<Hit> hits) {
        for (int rank = 0; rank < hits.size(); rank++) {
            Hit hit = hits.get(rank);
            Map<Clue, Double> clues = new EnumMap<>(Map.of(
                    Clue.SCORE,
                    Math.max(0, 1 - (hits.get(0).score() - hit.score()) / WORST),
                    Clue.RANK,
                    1.0 / (1 + rank),
                    Clue.DIRECT,
                    1.0));
            direct.put(hit.spot().address(), lead(search, hit, null, clues));
        }
        hits.stream()
                .limit(HITS)
                .map(hit -> hit.spot().address())
                .forEach(address -> leads.put(address, requireNonNull(direct.get(address))));
        Set<Long> left = new HashSet<>();
        for (int source = 1; source <= Math.min(SOURCES, leads.size()); source++) {
            goOn(
                    ranked().stream()
                            .filter(lead -> left.add(lead.hit().spot().address()))
                            .findFirst()
                            .orElseThrow(),
                    1.0 / source);
        }
        return ranked();
    }

    /** The two best hits are a pair too. */
    public List<Pair> pairs(List<Hit> hits, int count) {
        List<Lead> ranked = rank(hits);
        Set<Set<Long>> seen = new HashSet<>();
        Stream<Pair> led = bridged.stream().map(lead -> pair(requireNonNull(lead.from()), lead));
        return Stream.concat(led, ranked.size() < 2 ? Stream.empty() : Stream.of(pair(ranked.get(0), ranked.get(1))))
                .sorted(Comparator.comparingDouble(Pair::score).reversed())
                .filter(pair -> seen.add(Set.of(
                        pair.first().spot().address(), pair.second().spot().address())))
                .limit(count)
                .toList();
    }

    private static Pair pair(Lead first, Lead second) {
        return new Pair(first.hit(), second.hit(), first.score() + second.score());
    }

    private List<Lead> ranked() {
        return leads.values().stream()
                .sorted(Comparator.comparingDouble(Lead::score).reversed())
                .toList();
    }

    private void goOn(Lead source, double rank) {
        Set<String> lacking = new LinkedHashSet<>(asked.keySet());
        Set<Long> passed = new HashSet<>();
        for (Lead lead = source; lead != null; lead = lead.from()) {
            terms(lead.hit()).forEach(lacking::remove);
            passed.add(lead.hit().spot().address());
        }
        String words = lacking.stream().map(asked::get).collect(Collectors.joining(" "));
        for (Map.Entry<String, Double> name : names(source.hit()).entrySet()) {
            List<String> wanted = content(name.getKey());
            PassageSearch further =
                    new PassageSearch(index, name.getKey() + " " + words, Order.START, upTo, false, Optional::empty);
            List<Hit> having = further.hits(1, false).stream()
                    .filter(hit -> !passed.contains(hit.spot().address())
                            && Collections.indexOfSubList(terms(hit), wanted) >= 0)
                    .sorted(Comparator.comparing(hit -> !title(hit).equals(wanted)))
                    .toList();
            for (Hit hit : having.subList(0, Math.min(TARGETS, having.size()))) {
                Lead found = direct.get(hit.spot().address());
                Map<Clue, Double> clues = found == null ? new EnumMap<>(Clue.class) : new EnumMap<>(found.clues());
                double adds =
                        share(lacking.stream().filter(terms(hit)::contains).toList());
                clues.putAll(Map.of(
                        Clue.DIRECT,
                        0.0,
                        Clue.SOURCE,
                        rank,
                        Clue.TITLE_NAMED,
                        title(hit).equals(wanted) ? 1.0 : 0,
                        Clue.NAMES_SOURCE,
                        title(source.hit()).equals(wanted) ? 1.0 : 0,
                        Clue.RARE,
                        1.0 / having.size(),
                        Clue.ADDS,
                        adds,
                        Clue.COMPLETES,
                        lacking.isEmpty() ? 0 : adds / share(lacking),
                        Clue.SENTENCE,
                        name.getValue(),
                        Clue.PAGE,
                        hit.spot().isTurn() ? 0.0 : 1));
                Lead lead =
                        found == null ? lead(further, hit, source, clues) : lead(search, found.hit(), source, clues);
                bridged.add(lead);
                leads.merge(hit.spot().address(), lead, (one, other) -> one.score() >= other.score() ? one : other);
            }
        }
    }

    /** A passage's title, and its names that the question lacks, each with the share of the question that its sentence has. */
    private Map<String, Double> names(Hit hit) {
        StoredPassage passage = search.read(hit.spot());
        Map<String, Double> names = new LinkedHashMap<>();
        if (!title(hit).isEmpty() && !asked.keySet().containsAll(title(hit))) {
            names.put(bare(requireNonNull(passage.source().title())), share(terms(hit)));
        }
        passage.lines().stream()
                .map(line -> Map.entry(
                        line.wording(),
                        share(Stream.concat(content(line.wording()).stream(), title(hit).stream())
                                .toList())))
                .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
                .forEach(line -> NAME.matcher(line.getKey())
                        .results()
                        .map(MatchResult::group)
                        .filter(name -> !asked.keySet().containsAll(content(name))
                                && !title(hit).containsAll(content(name)))
                        .takeWhile(name -> names.size() < NAMES)
                        .forEach(name -> names.putIfAbsent(name, line.getValue())));
        return names;
    }

    private Lead lead(PassageSearch finder, Hit hit, @Nullable Lead from, Map<Clue, Double> clues) {
        clues.put(
                Clue.TITLE_ASKED,
                !title(hit).isEmpty() && Collections.indexOfSubList(content(search.words()), title(hit)) >= 0
                        ? 1.0
                        : 0);
        double score = clues.entrySet().stream()
                .mapToDouble(clue -> clue.getValue()
                        * requireNonNull(weights.get(clue.getKey().name())))
                .sum();
        return new Lead(finder, hit, from, clues, score);
    }

    /** Of the question, in which a name counts twice. */
    private double share(Collection<String> some) {
        ToDoubleFunction<String> weight =
                term -> Character.isLowerCase(requireNonNull(asked.get(term)).charAt(0)) ? 1 : 2;
        return asked.keySet().stream()
                        .filter(some::contains)
                        .mapToDouble(weight)
                        .sum()
                / Math.max(1, asked.keySet().stream().mapToDouble(weight).sum());
    }

    private List<String> terms(Hit hit) {
        return terms.computeIfAbsent(hit.spot().address(), address -> {
            StoredPassage passage = search.read(hit.spot());
            return content(Objects.requireNonNullElse(passage.source().title(), "") + " " + passage.wording());
        });
    }

    private List<String> title(Hit hit) {
        return content(
                bare(Objects.requireNonNullElse(search.read(hit.spot()).source().title(), "")));
    }

    /** "Mercury (planet)" is called Mercury. */
    private static String bare(String title) {
        return title.replaceFirst(" \\(.*", "");
    }

    private static List<String> content(String text) {
        return Word.keys(Word.split(text)).stream()
                .filter(word -> !Terms.isFunctionWord(word) && !word.equals("'s"))
                .map(Terms::stem)
                .toList();
    }
}
