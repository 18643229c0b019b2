package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.Matches;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.clauses.Details;
import dev.engram.machine.internal.clauses.Range;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reader's opinion on whether a newer sentence changes what an older one affirmed. "Does Orchid own billing?" is put to it as
 * "Who does own billing?" and "What does Orchid own?", with the words that were taken out as the known answers.
 */
final class CrossCheck {
    private static final int MOST_QUESTIONS = 3;

    private final Verdicts verdicts;
    private final Calibration calibration;
    private final Map<Claim, Asked> questions = new LinkedHashMap<>();

    CrossCheck(String question, Excerpt affirming, Verdicts verdicts, Calibration calibration) {
        this.verdicts = verdicts;
        this.calibration = calibration;
        List<Word> words = Word.split(question);
        Details.clauses(affirming).stream()
                .flatMap(fact -> Stream.of(fact.tuple().subject(), fact.tuple().object()))
                .flatMap(symbol -> Stream.ofNullable(place(symbol, words)))
                .distinct()
                .limit(MOST_QUESTIONS)
                .forEach(place -> {
                    int start = words.get(place.start()).start();
                    int end = words.get(place.end() - 1).end();
                    String known = question.substring(start, end);
                    String opening =
                            place.start() == 1 && Character.isUpperCase(known.codePointAt(0)) ? "Who " : "What ";
                    String rest = Character.toLowerCase(question.charAt(0))
                            + question.substring(1, start).stripTrailing()
                            + question.substring(end);
                    questions.put(
                            new Claim(Candidate.of(Symbol.of(known), affirming), 1),
                            new Asked(opening + rest, Matches.NONE));
                });
    }

    /** The chance that a newer sentence changes one of the answers; empty if no question could be put. */
    OptionalDouble changes(Excerpt newer) {
        return questions.entrySet().stream()
                .flatMap(question ->
                        Update.among(List.of(newer), question.getKey(), question.getValue(), verdicts).stream())
                .mapToDouble(update -> update.against().probability(Stance.ADDS) > Revision.SURELY_ADDS
                        ? 1 - Revision.SURELY_ADDS
                        : calibration.changes(update))
                .max();
    }

    /** The question's longest run of words, after its first, that are all the symbol's. Null unless it has more than function words. */
    private static @Nullable Range place(Symbol symbol, List<Word> words) {
        Set<String> terms = Set.copyOf(Terms.of(symbol.text()));
        Range best = null;
        for (int start = 1; start < words.size(); start++) {
            int end = start;
            while (end < words.size()
                    && terms.containsAll(Terms.of(words.get(end).symbol().text()))) {
                end++;
            }
            boolean tells = !Word.keys(words.subList(start, end)).stream().allMatch(Terms::isFunctionWord);
            if (tells && (best == null || end - start > best.end() - best.start())) {
                best = new Range(start, end);
            }
        }
        return best;
    }
}
