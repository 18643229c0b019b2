package dev.engram.machine.internal.read;

import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.internal.program.CutList;
import dev.engram.machine.internal.program.Finding;
import dev.engram.machine.internal.program.Prose;
import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The steps that read prose, over one space. It keeps what they share, so it serves one thread. */
public final class Inquiry implements Prose {
    /** From this confidence on, an answer stands beside the best one. */
    public static final double SURE = 0.5;

    /** At first the best passages are read up to so many characters in all, but at least and at most so many. */
    private static final int CHARACTERS = 1500;

    private static final int FEWEST = 3;
    private static final int MOST = 8;

    /** A list is read on by so many passages, for as long as those add to it. */
    private static final int MORE = 12;

    private static final Pattern JOINT = Pattern.compile(",?\\s+(?:and|&|as well as|plus)\\s+|[,;]\\s+");
    private static final Pattern LIST = Pattern.compile(".*\\s(?:and|&|as well as|plus)\\s.*");

    private final SpaceView space;
    private final Verifier verifier = new Verifier();
    private final Map<Key, Sources> found = new HashMap<>();
    private final Map<Key, Reading> readings = new HashMap<>();

    private final Set<Key> readApart = new HashSet<>();

    private record Key(String question, Order now) {}

    public Inquiry(SpaceView space) {
        this.space = space;
    }

    @Override
    public List<Value> match(String question, Order now) {
        Sources sources = sources(question, now);
        return Stream.concat(
                        answers(matched(question, now)).stream().limit(1).map(claim -> value(claim, claim.answer())),
                        first(sources).stream()
                                .map(scene -> Value.lead(
                                        scene.best(sources.question()).excerpt())))
                .toList();
    }

    @Override
    public List<Value> read(List<Value> values, String question, Order now) {
        Sources sources = sources(question, now);
        List<Scene> first = first(sources);
        Map<Excerpt, Value> origins = new LinkedHashMap<>();
        values.forEach(value -> source(value).ifPresent(excerpt -> origins.putIfAbsent(excerpt, value)));
        List<Scene> scenes = origins.keySet().stream()
                .limit(Sources.MOST)
                .map(excerpt -> sources.line(excerpt).scene())
                .distinct()
                .toList();
        boolean isSearched = values.stream().anyMatch(Value::isLead) && first.containsAll(scenes);
        Reading reading = isSearched ? reading(question, now) : new Reading(sources, verifier);
        if (!isSearched) {
            reading.read(scenes);
        }
        boolean isCut = origins.size() > Sources.MOST
                || (isSearched && answers(reading.claims()).size() > 2 && readOn(reading, question, now));
        List<Value> answers = new ArrayList<>();
        for (Claim claim : answers(reading.claims())) {
            Value origin = origins.get(claim.excerpt());
            Value basis = origin == null ? null : origin.basis();
            answers.add(
                    basis == null
                            ? value(claim, claim.answer())
                            : value(claim, claim.answer()).restingOn(basis));
        }
        return isCut || reading.wasCut() ? CutList.of(answers) : answers;
    }

    @Override
    public List<Value> collect(String question, Order now) {
        Reading reading = reading(question, now);
        boolean isCut = !sure(reading).isEmpty() && readOn(reading, question, now);
        List<Value> members = new ArrayList<>();
        for (Claim claim : sure(reading)) {
            (LIST.matcher(claim.answer()).matches() ? JOINT.splitAsStream(claim.answer()) : Stream.of(claim.answer()))
                    .map(member -> new Claim(claim.line(), member, member))
                    .filter(member -> members.stream()
                            .noneMatch(other -> member.agreesWith(other.symbol().text())))
                    .filter(member -> member.answer().equals(claim.answer()) || reading.stillHolds(member))
                    .forEach(member -> members.add(value(claim, member.answer())));
        }
        return isCut || reading.wasCut() ? CutList.of(members) : members;
    }

    @Override
    public List<Value> check(String question, Order now) {
        return List.of(answers(checked(question, now)).stream()
                .findFirst()
                .map(claim -> (claim.signals().get(Signal.YES) > 0 ? Truth.YES : Truth.NO)
                        .because(List.of(value(claim, claim.answer()))))
                .orElse(Truth.UNKNOWN.because(List.of())));
    }

    /** All that {@code match} weighs. */
    public List<Claim> matched(String question, Order now) {
        Sources sources = sources(question, now);
        return Matching.claims(sources, first(sources), space, now);
    }

    /** All that {@code read} weighs after {@code match}, whether or not it still holds. */
    public List<Claim> proposed(String question, Order now) {
        return reading(question, now).claims();
    }

    /** All that {@code check} weighs. */
    public List<Claim> checked(String question, Order now) {
        return new Checking(sources(question, now), verifier).claims();
    }

    /** Whether some words are an answer to a question, or once were. */
    public boolean wasAnswer(String words, String question, Order now) {
        return proposed(question, now).stream()
                .anyMatch(claim -> claim.agreesWith(words) && claim.verdict().affirms() >= SURE);
    }

    /** Whether something was an answer to a question, and is over. */
    public boolean hasChanged(String question, Order now) {
        return proposed(question, now).stream()
                .anyMatch(claim -> claim.isOver() && Confidence.shipped().answers(claim.signals()) >= SURE);
    }

    public boolean findsOnlyGivenFacts(String question, Order now) {
        return first(sources(question, now)).stream()
                .allMatch(scene -> scene.lines().get(0).excerpt().isGiven());
    }

    private Sources sources(String question, Order now) {
        return found.computeIfAbsent(new Key(question, now), key -> new Sources(space.passages(), question, now));
    }

    private Reading reading(String question, Order now) {
        return readings.computeIfAbsent(new Key(question, now), key -> {
            Sources sources = sources(question, now);
            Reading reading = new Reading(sources, verifier);
            reading.read(first(sources));
            return reading;
        });
    }

    private static List<Scene> first(Sources sources) {
        List<Scene> best = sources.found().limit(MOST).toList();
        int count = 0;
        for (int length = 0; count < best.size(); count++) {
            length += best.get(count).text().length();
            if (count >= FEWEST && length > CHARACTERS) {
                break;
            }
        }
        return best.subList(0, count);
    }

    /** Returns whether the list may go on beyond what was read. */
    private boolean readOn(Reading reading, String question, Order now) {
        Sources sources = sources(question, now);
        Set<String> asked = sources.question().terms();
        List<Line> crowded = sources.deeply(Sources.MOST)
                .map(scene -> scene.lines().stream()
                        .filter(line -> line.ownTerms().containsAll(asked))
                        .toList())
                .filter(lines -> lines.size() > 1)
                .flatMap(List::stream)
                .toList();
        if (readApart.add(new Key(question, now))) {
            reading.readApart(crowded.subList(0, Math.min(crowded.size(), Sources.MOST)));
        }
        for (int read = first(sources).size(); read < Sources.MOST; read += MORE) {
            int before = sure(reading).size();
            reading.read(sources.deeply(read + MORE).skip(read).toList());
            if (sure(reading).size() == before) {
                return crowded.size() > Sources.MOST;
            }
        }
        return true;
    }

    private static List<Claim> sure(Reading reading) {
        return answers(reading.claims()).stream()
                .filter(claim -> claim.confidence() >= SURE)
                .toList();
    }

    /** The surest that is not over, and then the other sure ones, each once. What is over is not taken from an older sentence either. */
    private static List<Claim> answers(List<Claim> claims) {
        List<Claim> answers = new ArrayList<>();
        List<Claim> over = claims.stream().filter(Claim::isOver).toList();
        claims.stream()
                .filter(claim -> over.stream()
                        .noneMatch(other -> other.equals(claim)
                                || (other.agreesWith(claim.answer())
                                        && claim.confidence() < SURE
                                        && other.verdict().affirms()
                                                > claim.verdict().affirms())))
                .sorted(Comparator.comparingDouble(Claim::confidence).reversed())
                .filter(claim -> answers.isEmpty()
                        || (claim.confidence() >= SURE
                                && answers.stream().noneMatch(other -> other.agreesWith(claim.answer()))))
                .forEachOrdered(answers::add);
        return answers;
    }

    /** The sentence that a value was found in, or that gave the last fact on the way to it. */
    private Optional<Excerpt> source(Value value) {
        return Optional.ofNullable(value.finding())
                .map(Finding::excerpt)
                .or(() -> Optional.ofNullable(value.fact()).map(space::excerpt));
    }

    private static Value value(Claim claim, String answer) {
        Symbol symbol = Symbol.of(answer.replaceAll("\\s+", " ").strip());
        return Value.found(
                symbol,
                claim.fact(answer),
                new Finding(
                        claim.excerpt(),
                        claim.confidence(),
                        claim.doubts().stream()
                                .distinct()
                                .map(line -> line.excerpt().passage())
                                .toList()));
    }
}
