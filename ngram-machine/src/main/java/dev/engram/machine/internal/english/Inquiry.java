package dev.engram.machine.internal.english;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.program.CutList;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Prose;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that read prose, over one space. It keeps what they share, so it serves one thread. */
final class Inquiry implements Prose {
    /** A claim below it is followed only if it is the best. */
    private static final double RIVAL = 0.4;

    private static final Pattern UNCLOSED = Pattern.compile("^[\\[(<](?=[^\\])>]+$)");

    private final SpaceView space;
    private final Ranker ranker;
    private final Verdicts verdicts;
    private final Calibration calibration;
    private final @Nullable Checker checker;
    private final Map<Key, Ranking> rankings = new HashMap<>();
    private final Map<Key, List<Claim>> changed = new HashMap<>();

    private record Key(String question, Order now) {}

    /** @param best the surest of the ranked claims that has not ended */
    private record Ranking(
            Asked asked,
            List<Claim> ranked,
            Sequel sequel,
            @Nullable Claim best) {}

    Inquiry(SpaceView space, Ranker ranker, Reader reader, Calibration calibration, @Nullable Checker checker) {
        this.checker = checker;
        this.space = space;
        this.ranker = ranker;
        this.verdicts = new Verdicts(reader);
        this.calibration = calibration;
    }

    @Override
    public List<Value> match(String question, Order now) {
        Ranking ranking = ranking(question, now);
        return Stream.concat(
                        Stream.ofNullable(ranking.best()).map(claim -> value(claim, ranking.sequel())),
                        Proposal.worthReading(ranking.asked(), ranking.ranked()).stream()
                                .map(Value::lead))
                .toList();
    }

    @Override
    public List<Value> read(List<Value> values, String question, Order now) {
        Ranking ranking = ranking(question, now);
        Map<Excerpt, Value> sources = new LinkedHashMap<>();
        values.forEach(value -> source(value).ifPresent(excerpt -> sources.putIfAbsent(excerpt, value)));
        // The sentence that gave a question its subject states another relation of it, and changes nothing here.
        values.stream()
                .flatMap(value -> Stream.ofNullable(value.basis()))
                .flatMap(basis -> Stream.ofNullable(basis.finding()))
                .forEach(finding -> ranking.sequel().ignore(finding.excerpt()));
        List<Excerpt> sentences =
                sources.keySet().stream().limit(Asked.SENTENCES).toList();
        List<Verdict> read = verdicts.on(ranking.asked(), null, sentences);
        List<Claim> claims = new ArrayList<>();
        for (Claim claim : calibration.weigh(
                Calibration.READER, Proposal.ofReader(ranking.asked(), ranking.ranked(), sentences, read))) {
            if ((claims.isEmpty() || claim.confidence() >= RIVAL)
                    && claims.stream().noneMatch(other -> other.excerpt().equals(claim.excerpt()))) {
                claims.add(claim);
            }
        }
        Revision revision = new Revision(ranking.asked(), ranking.sequel(), verdicts, calibration);
        List<Value> answers = new ArrayList<>();
        for (Claim claim : revision.follow(claims)) {
            Value source = sources.get(claim.excerpt());
            Value basis = source == null ? null : source.basis();
            Value answer = value(claim, ranking.sequel());
            answers.add(basis == null ? answer : answer.restingOn(basis));
        }
        changed.putIfAbsent(new Key(question, now), revision.changed());
        return sources.size() > Asked.SENTENCES || revision.wasCut() ? CutList.of(answers) : answers;
    }

    @Override
    public List<Value> collect(String question, Order now) {
        Collecting collecting = new Collecting(space, question, now, verdicts, calibration);
        List<Value> members = collecting.members().stream()
                .map(claim -> value(claim, collecting.sequel()))
                .toList();
        return collecting.wasCut() ? CutList.of(members) : members;
    }

    @Override
    public List<Value> check(String question, Order now) {
        if (checker == null) {
            throw new InvalidInputException(
                    "This space's model has no checker, so it cannot run check. The shipped model english can.");
        }
        return List.of(new Checking(space, question, now, checker, verdicts, calibration).truth());
    }

    /** Whether reading for a question found that this had been its answer, and no longer was. */
    boolean isOutdated(Symbol answer, String question, Order now) {
        return changed.getOrDefault(new Key(question, now), List.of()).stream()
                .anyMatch(claim -> Proposal.overlap(claim.symbol(), answer));
    }

    /** Whether a sentence, read alone, gives a question this answer. */
    boolean gives(Excerpt sentence, String question, Symbol answer, Order now) {
        return verdicts.on(ranking(question, now).asked(), null, List.of(sentence)).stream()
                .filter(verdict -> verdict.answers() > 0.5)
                .flatMap(verdict -> verdict.spans().stream().limit(1))
                .anyMatch(span -> Proposal.overlap(Symbol.of(span.text()), answer));
    }

    boolean findsOnlyGivenFacts(String question, Order now) {
        return ranking(question, now).asked().excerpts().stream().allMatch(Excerpt::isGiven);
    }

    /** In words, of the sentences that were found for a question. */
    double meanLength(String question, Order now) {
        return ranking(question, now).asked().excerpts().stream()
                .mapToInt(excerpt -> Word.split(excerpt.wording()).size())
                .average()
                .orElse(0);
    }

    /** How much of a question a sentence has, from 0 to 1. */
    double share(String question, Excerpt excerpt, Order now) {
        return ranking(question, now).asked().share(excerpt);
    }

    /**
     * Whether the facts leave nothing to read: their best is this sure, nothing newer names its subject, and no other
     * sentence has it, which this one might be ending.
     */
    boolean isSettled(String question, Order now, double confidence) {
        Ranking ranking = ranking(question, now);
        Claim best = ranking.best();
        return best != null
                && best.confidence() >= confidence
                && ranking.sequel().after(best).isEmpty()
                && ranking.ranked().stream()
                        .noneMatch(other -> !other.excerpt().equals(best.excerpt())
                                && Proposal.overlap(other.symbol(), best.symbol()));
    }

    private Ranking ranking(String question, Order now) {
        return rankings.computeIfAbsent(new Key(question, now), key -> {
            Asked asked = Asked.in(space, question, now);
            List<Claim> ranked = ranker.rank(new Lineup(asked));
            Sequel sequel = new Sequel(space, asked, now);
            return new Ranking(asked, ranked, sequel, best(asked, ranked, sequel));
        });
    }

    private @Nullable Claim best(Asked asked, List<Claim> ranked, Sequel sequel) {
        Set<Excerpt> ended = new HashSet<>();
        for (Claim claim : calibration.weigh(Calibration.FACTS, Proposal.ofFacts(asked, ranked))) {
            if (!ended.contains(claim.excerpt()) && !sequel.hasEnded(claim)) {
                return claim;
            }
            ended.add(claim.excerpt());
        }
        return null;
    }

    /** The sentence that a value was found in, or that gave the last fact on the way to it. */
    private Optional<Excerpt> source(Value value) {
        return Optional.ofNullable(value.finding())
                .map(Finding::excerpt)
                .or(() -> Optional.ofNullable(value.fact()).map(space::excerpt));
    }

    private static Value value(Claim claim, Sequel sequel) {
        Symbol symbol = Symbol.of(
                UNCLOSED.matcher(claim.symbol().text()).replaceFirst("").replaceAll("\\s+", " "));
        return Value.found(
                symbol,
                claim.candidate().evidence(),
                new Finding(claim.excerpt(), claim.confidence(), sequel.doubts(claim)));
    }
}
