package dev.engram.machine.internal.questions;

import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.layers.Logistic;
import dev.engram.machine.internal.layers.Memo;
import dev.engram.machine.internal.layers.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What the network makes of one question. "How many services does the team that Ann leads own?" has the inner question "What is the team
 * that Ann leads?", and counts the answers to "which services does _ own?".
 */
public final class Decomposition {
    /** In tokens. A longer question is taken as it is. */
    public static final int LONGEST = 64;

    private static final int TAGS = QuestionNetwork.TELLING + 1;
    private static final int VECTOR = QuestionNetwork.MEANING + QuestionNetwork.WAY;

    private static final Pattern FOCUS = Pattern.compile("\\b(?:what|which) (?:(?:kind|type|sort)s? of )?(\\p{L}+)");
    private static final Pattern WHEN = Pattern.compile(
            "(?i)(?:^|, |\\b(?:know|me|since|until) )when\\b(?![^,]*, (?:wh|how))|\\b(?:what|which) (?:year|month|date|day)\\b|\\bwhen\\W*$");
    private static final Memo<String, Decomposition> RECENT = new Memo<>(64);

    private final Pieces question;
    private final float[] kinds;
    private final float[] tags;
    private final float[] vectors;
    private final Parts parts;

    private Decomposition(Pieces question, float[] kinds, float[] tags, float[] vectors) {
        this.question = question;
        this.kinds = kinds;
        this.tags = tags;
        this.vectors = vectors;
        this.parts = new Parts(
                question,
                IntStream.range(0, tags.length / TAGS)
                        .mapToObj(token -> Rows.likeliest(List.of(Use.values()), tags, token * TAGS))
                        .toList());
    }

    public static Decomposition of(String text) {
        return RECENT.get(text, Decomposition::read);
    }

    public static boolean asksWhen(String question) {
        return WHEN.matcher(question).find();
    }

    private static Decomposition read(String text) {
        Pieces question = new Pieces(text);
        if (question.tokens() == 0 || question.tokens() > LONGEST) {
            return new Decomposition(question, new float[QuestionNetwork.COMPOUND + 1], new float[0], new float[0]);
        }
        QuestionNetwork.Reading reading = QuestionNetwork.shipped().read(question);
        return new Decomposition(question, reading.kinds(), reading.tags(), reading.words());
    }

    public String text() {
        return question.text();
    }

    /** An aim whose parts were not found gives way to the likelier plain one. */
    public Aim aim() {
        Aim aim = Rows.likeliest(List.of(Aim.values()), kinds, 0);
        boolean lacksParts = aim.compares()
                ? parts.named(Use.FIRST) == null || parts.named(Use.SECOND) == null
                : aim == Aim.AFTER && parts.named(Use.FIRST) == null;
        return !lacksParts ? aim : aim.isYesOrNo() ? Aim.WHETHER : Aim.WHAT;
    }

    public Amount amount() {
        return Rows.likeliest(List.of(Amount.values()), kinds, QuestionNetwork.AMOUNT);
    }

    /** Whether it likely needs more than one fact. */
    public boolean isCompound() {
        return kinds[QuestionNetwork.COMPOUND] > 0 || split().inner() != null;
    }

    /** The probability that it needs more than one fact. */
    public double compoundChance() {
        return Logistic.of(kinds[QuestionNetwork.COMPOUND]);
    }

    /** For a question about before or after. */
    public Frame frame() {
        return new Frame(aim(), parts.core(), parts.named(Use.FIRST));
    }

    /** For a question that {@linkplain Aim#compares compares}. */
    public Parts parts() {
        return parts;
    }

    /** The inner question is the run of two or more tokens that is most probably one, if any is more so than not. */
    public Split split() {
        int tokens = tags.length / TAGS;
        int from = 0;
        int to = 0;
        double best = 0;
        for (int first = 0; first < tokens; first++) {
            double odds = 0;
            for (int last = first; last < tokens; last++) {
                odds += tags[last * TAGS + QuestionNetwork.INNER];
                if (odds > best && last > first && last - first + 2 < tokens && isEdge(first) && isEdge(last + 1)) {
                    best = odds;
                    from = first;
                    to = last + 1;
                }
            }
        }
        boolean asksForMany = amount() != Amount.ONE && aim() == Aim.WHAT;
        String whole = asksForMany ? parts.asWhich(0, text().length()) : text();
        if (from == to) {
            return Split.none(whole, amount());
        }
        Range inner =
                new Range(question.range(from).start(), question.range(to - 1).end());
        return new Split(
                whole,
                (kinds[QuestionNetwork.SOMEONE] > 0 ? "Who is " : "What is ") + inner.of(text()) + "?",
                asksForMany ? parts.asWhich(0, inner.start()) : text().substring(0, inner.start()),
                text().substring(inner.end()),
                amount());
    }

    /** Of its answer. */
    public Kinds wanted() {
        return Kinds.of(kinds, QuestionNetwork.WANTED);
    }

    /** The word after "which" or "what" that names the kind of its answer, in lower case. */
    public Optional<String> focus() {
        return FOCUS.matcher(text().toLowerCase(Locale.ROOT))
                .results()
                .map(found -> found.group(1))
                .filter(word -> !Terms.isFunctionWord(word))
                .findFirst();
    }

    public List<Cue> cues() {
        List<Cue> cues = new ArrayList<>();
        for (Word word : Word.split(text())) {
            int[] tokens = question.touching(new Range(word.start(), word.end()));
            if (tags.length > 0
                    && tokens.length > 0
                    && !Terms.isFunctionWord(word.symbol().key())
                    && !word.symbol().key().equals("'s")) {
                cues.add(new Cue(
                        word,
                        Logistic.of(tags[tokens[0] * TAGS + QuestionNetwork.TELLING]),
                        Kinds.of(tags, tokens[0] * TAGS + QuestionNetwork.KIND),
                        Arrays.copyOfRange(vectors, tokens[0] * VECTOR, (tokens[0] + 1) * VECTOR)));
            }
        }
        return cues;
    }

    /** Whether neither a word nor a name is cut before a token. */
    private boolean isEdge(int token) {
        if (token < 2 || token == question.tokens()) {
            return true;
        }
        int at = question.range(token).start();
        return Word.split(text()).stream().noneMatch(word -> word.start() < at && at < word.end())
                && !(Character.isUpperCase(text().charAt(at))
                        && Character.isUpperCase(question.token(token - 1).charAt(0)));
    }
}
