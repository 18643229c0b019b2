package dev.engram.machine.internal.read;

import dev.engram.index.Order;
import dev.engram.index.Times;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.passages.Candidates;
import dev.engram.index.internal.passages.PassageIndex;
import dev.engram.index.internal.passages.PassageSource;
import dev.engram.index.internal.passages.StoredPassage;
import dev.engram.machine.internal.chains.Names;
import dev.engram.machine.internal.search.Bridges;
import dev.engram.machine.internal.search.PassageSearch;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What search finds for one question at one moment, as {@link Scene}s. Passages are read from the store as they are needed. */
final class Sources {
    /** No question reads more passages. */
    static final int MOST = 96;

    /** Of the turn before, so many characters are shown at most. */
    private static final int PROMPT = 160;

    private static final Pattern CAPITALS = Pattern.compile("(?<![\\w-])\\p{Lu}{3,}(?![\\w-])");

    private final PassageIndex index;
    private final PassageSearch search;
    private final List<PassageSearch> searches;
    private final Aliases aliases;
    private final Order now;
    private final boolean keepsPronouns;
    private final List<PassageSearch.Hit> hits;
    private final Question question;
    private final Map<Long, Optional<Scene>> scenes = new HashMap<>();
    private final Map<Scene, Double> scores = new HashMap<>();
    private final Map<String, Long> counts = new HashMap<>();

    Sources(PassageIndex index, Names names, String text, Order now) {
        this.index = index;
        this.now = now;
        this.keepsPronouns = Voice.isOwn(text);
        this.aliases = new Aliases(names, text);
        this.search = new PassageSearch(index, text, now);
        this.searches = Stream.concat(
                        Stream.of(search), aliases.questions().map(other -> new PassageSearch(index, other, now)))
                .toList();
        this.hits = merged(own -> own.hits(1, false));
        this.question = new Question(
                calmed(text),
                today(),
                hits.isEmpty()
                        ? today()
                        : Times.dayOf(hits.get(0).spot().order().time()));
    }

    /** The networks take a word in capitals for an abbreviation, so it stays in them only if the best passage has it so. */
    private String calmed(String text) {
        String best = hits.isEmpty() ? "" : search.read(hits.get(0).spot()).text();
        return CAPITALS.matcher(text)
                .replaceAll(word -> best.contains(word.group())
                        ? word.group()
                        : word.group().toLowerCase(Locale.ROOT));
    }

    Question question() {
        return question;
    }

    LocalDate today() {
        return now.equals(Order.END) ? LocalDate.now(ZoneOffset.UTC) : Times.dayOf(now.time());
    }

    /** The best first. */
    Stream<Scene> found() {
        return scored(hits);
    }

    /** The same from a search for more of them, up to so many. */
    Stream<Scene> deeply(int count) {
        return Stream.concat(
                        found(), scored(count > hits.size() / 2 ? merged(own -> own.hits(MOST, false)) : List.of()))
                .distinct()
                .limit(count);
    }

    /** Up to so many pairs of passages, of which the first led to the second, or else both were found. The best first. */
    List<Scene> pairs(int count) {
        List<Bridges.Pair> pairs = new Bridges(index, search, now, Bridges.shipped()).pairs(hits, count);
        List<Scene> joined = new ArrayList<>();
        for (Bridges.Pair pair : pairs) {
            scene(pair.first())
                    .flatMap(first -> scene(pair.second()).map(second -> Scene.joined(first, second)))
                    .ifPresent(both -> {
                        scores.put(
                                both,
                                hits.get(0).score()
                                        + pair.score()
                                        - pairs.get(0).score());
                        joined.add(both);
                    });
        }
        return joined;
    }

    /** How many passages have the rarest of some words. */
    long having(String words) {
        return counts.computeIfAbsent(words, index::havingRarest);
    }

    Aliases aliases() {
        return aliases;
    }

    /** Of the search for the question and of those for its other wordings, each passage once. */
    private List<PassageSearch.Hit> merged(Function<PassageSearch, List<PassageSearch.Hit>> finding) {
        Set<Long> seen = new HashSet<>();
        return searches.stream()
                .flatMap(own -> finding.apply(own).stream())
                .sorted(PassageSearch.Hit.BEST_FIRST)
                .filter(hit -> seen.add(hit.spot().address()))
                .toList();
    }

    private Stream<Scene> scored(List<PassageSearch.Hit> some) {
        return some.stream()
                .flatMap(hit -> scene(hit)
                        .map(scene -> {
                            scores.putIfAbsent(scene, hit.score());
                            return scene;
                        })
                        .stream());
    }

    /** Those from a line's passage on that match the question and some more words, the best first. */
    Stream<Scene> after(Line line, String more) {
        Order from = line.scene().lines().get(0).excerpt().order();
        return merged(own -> own.widened(more, from).hits(1, false)).stream().flatMap(hit -> scene(hit).stream());
    }

    /** How much less a passage scores than the best. It is 0 for one that was not {@link #found}, but come to another way. */
    double lag(Scene scene) {
        Double score = scores.get(scene);
        return score == null ? 0 : Math.max(0, hits.get(0).score() - score);
    }

    /** The line of a sentence that was found here, or else that of the sentence alone. */
    Line line(Excerpt excerpt) {
        return scenes.values().stream()
                .flatMap(Optional::stream)
                .flatMap(scene -> scene.lines().stream())
                .filter(line -> line.excerpt().equals(excerpt))
                .findFirst()
                .orElseGet(() -> {
                    PassageSource setting = excerpt.source();
                    return scene(setting, "", new Voice(setting.speaker(), null), List.of(excerpt), List.of(""))
                            .lines()
                            .get(0);
                });
    }

    private Optional<Scene> scene(PassageSearch.Hit hit) {
        return scenes.computeIfAbsent(hit.spot().address(), address -> {
            List<Excerpt> sentences = index.excerpts(hit.spot()).stream()
                    .takeWhile(sentence -> sentence.order().compareTo(now) <= 0)
                    .toList();
            if (sentences.isEmpty()) {
                return Optional.empty();
            }
            StoredPassage passage = search.read(hit.spot());
            PassageSource source = passage.source();
            Voice speakers = new Voice(source.speaker(), addressee(hit.candidate(), source.speaker()));
            return Optional.of(scene(
                    source,
                    prompt(hit.candidate(), source.speaker()),
                    speakers,
                    sentences,
                    passage.lines().stream().map(StoredPassage.Line::gap).toList()));
        });
    }

    private Scene scene(
            PassageSource source, String prompt, Voice speakers, List<Excerpt> sentences, List<String> gaps) {
        Voice voice = keepsPronouns ? Voice.NOBODY : speakers;
        List<String> path = PassageSource.path(source.title(), source.headings()).stream()
                .map(aliases::renamed)
                .toList();
        return new Scene(path, prompt, speakers, text -> aliases.renamed(voice.named(text)), sentences, gaps);
    }

    /** Whoever else spoke last, or else speaks next. */
    private @Nullable String addressee(Candidates.Candidate turn, @Nullable String speaker) {
        return speaker == null
                ? null
                : Stream.concat(turn.before().stream(), turn.after().stream())
                        .flatMap(other ->
                                Stream.ofNullable(search.read(other).source().speaker()))
                        .filter(other -> !other.equals(speaker))
                        .findFirst()
                        .orElse(null);
    }

    /** The last question of the turn before, or else its last sentence. */
    private String prompt(Candidates.Candidate turn, @Nullable String speaker) {
        if (!turn.spot().isTurn() || turn.before().isEmpty()) {
            return "";
        }
        StoredPassage before = search.read(turn.before().get(0));
        String words = before.lines().stream()
                .map(StoredPassage.Line::wording)
                .reduce((earlier, later) -> earlier.endsWith("?") && !later.endsWith("?") ? earlier : later)
                .orElseThrow();
        String asker = before.source().speaker();
        Voice voice = keepsPronouns ? Voice.NOBODY : new Voice(asker, Objects.equals(asker, speaker) ? null : speaker);
        return Premise.of(
                List.of(),
                "",
                asker,
                voice.named(words.substring(
                        words.length() <= PROMPT ? 0 : words.indexOf(' ', words.length() - PROMPT) + 1)));
    }
}
