package dev.engram.machine.internal.read;

import dev.engram.index.Passage;
import dev.engram.index.internal.facts.Excerpt;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A possible answer from one sentence, and what is known for and against it so far. */
public final class Claim {
    private static final Pattern NUMBER = Pattern.compile(
            ".*(?:\\d|\\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\\w+teen|twenty|thirty|forty"
                    + "|fifty|sixty|seventy|eighty|ninety|(?:dozen|hundred|thousand|[mb]illion)s?)\\b).*");
    private static final Pattern THIRD_PERSON = Pattern.compile("(?i)\\b(?:he|she)\\b");

    private final Line line;
    private final String words;
    private final String answer;
    private final Signals signals = new Signals();
    private final List<Line> doubts = new ArrayList<>();
    private Verdict verdict = Verdict.SILENT;

    /**
     * @param words as the sentence has them
     * @param answer as they are given: a date resolved, or the whole sentence for an explanation
     */
    Claim(Line line, String words, String answer) {
        this.line = line;
        this.words = words;
        this.answer = answer;
    }

    public static boolean hasNumber(String words) {
        return NUMBER.matcher(words.toLowerCase(Locale.ROOT)).matches();
    }

    public String answer() {
        return answer;
    }

    public Signals signals() {
        return signals;
    }

    Excerpt excerpt() {
        return line.excerpt();
    }

    Line line() {
        return line;
    }

    String words() {
        return words;
    }

    /** Of its own sentence. */
    Verdict verdict() {
        return verdict;
    }

    void judged(Verdict own) {
        verdict = own;
    }

    /** Later sentences that may have changed it. */
    List<Line> doubts() {
        return doubts;
    }

    List<Passage> doubtful() {
        return doubts.stream()
                .distinct()
                .map(other -> other.excerpt().passage())
                .toList();
    }

    double confidence() {
        return Confidence.shipped().of(signals);
    }

    /** The chance that its sentence gives it as an answer, whether or not that still holds. */
    double answers() {
        return Confidence.shipped().answers(signals);
    }

    boolean isOver() {
        return Confidence.shipped().isOver(signals) > 0.5;
    }

    /** Whether the verifier alone takes it to be over. */
    boolean isOpposed() {
        return signals.get(Signal.OPPOSED) > 0;
    }

    /** How it ranks without its own verdict. */
    double promise() {
        return signals.get(Signal.MARGIN) + 2 * signals.get(Signal.SUCCEEDS) - signals.get(Signal.SEARCH_LAG);
    }

    /** Whether one has all the words of the other, but for function words: Atlas is Team Atlas. */
    boolean agreesWith(String other) {
        Set<String> own = telling(answer);
        Set<String> theirs = telling(other);
        return (own.isEmpty() || theirs.isEmpty())
                ? answer.equalsIgnoreCase(other)
                : (own.containsAll(theirs) || theirs.containsAll(own));
    }

    /** Adds how well its sentence fits the question, whatever proposed it. */
    void describe(Question question, Sources sources, Timeline timeline) {
        Voice voice = line.scene().speakers();
        // Search knows who speaks, and not who "you" is.
        boolean isAddressed =
                question.names(voice.addressee()) && Voice.isAboutYou(excerpt().wording());
        signals.set(Signal.SEARCH_LAG, isAddressed ? 0 : Math.min(3, sources.lag(line.scene()) / 3))
                .set(Signal.NAMES_MISSING, question.namesMissing(Terms.of(line.premise(question))))
                .set(
                        Signal.OTHER_SPEAKER,
                        question.names(voice.addressee()) && !question.names(voice.speaker()) && !isAddressed)
                .set(
                        Signal.THIRD_PERSON,
                        question.names(voice.speaker())
                                && !question.text().contains("'s ")
                                && THIRD_PERSON.matcher(line.text()).find()
                                && !line.text().contains(voice.speaker() + " "))
                .set(Signal.NO_NUMBER, question.asksAmount() && !hasNumber(words));
        signals.set(Signal.NESTED, question.isNested());
        timeline.describe(line, signals);
    }

    /** The fact to show for it: one that has its words at an end. For yes or no, the first. */
    @Nullable
    StoredFact fact() {
        if (words.isEmpty()) {
            return excerpt().facts().stream().findFirst().orElse(null);
        }
        Set<String> wanted = telling(answer);
        return excerpt().facts().stream()
                .filter(fact -> !fact.fact().ends() && !wanted.isEmpty())
                .filter(fact -> telling(fact.tuple().object().text()).containsAll(wanted)
                        || telling(fact.tuple().subject().text()).containsAll(wanted))
                .findFirst()
                .orElse(null);
    }

    /** A single letter may be a name, as in "hall A", and is kept. */
    public static Set<String> telling(String words) {
        return Word.split(words).stream()
                .filter(word -> !Terms.isFunctionWord(word.symbol().key())
                        || (word.start() > 0 && word.symbol().text().matches("\\p{Lu}")))
                .map(word -> Terms.of(word.symbol().text()).get(0))
                .collect(Collectors.toSet());
    }
}
