package dev.engram.machine.internal.read;

import dev.engram.machine.internal.networks.ReaderNetwork;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The reader's choices in one passage. */
final class Spans {
    /** In pieces. */
    private static final int LONGEST = 30;

    private static final Pattern LAST_MARK = Pattern.compile("[\\s,;:!?]+$|(?<=\\w\\w|[)\\]\"])\\.$");
    private static final Pattern UNCLOSED = Pattern.compile("^[(\\[<](?=[^)\\]>]+$)|^[\"“](?=[^\"”]+$)");
    private static final Pattern UNOPENED = Pattern.compile("^([^(\\[\"“]+)[)\\]\"”]$");

    private final Scene scene;
    private final String text;
    private final List<ReaderNetwork.Piece> pieces;

    /**
     * Whole words of a line, or of the setting that it stands in.
     *
     * @param start the index of their first {@code char} in the line's text, and negative in the setting
     * @param margin their logit against there being no answer
     */
    record Span(Line line, int start, String words, double margin) {
        static final Comparator<Span> BEST_FIRST =
                Comparator.comparingDouble(Span::margin).reversed();

        int end() {
            return start + words.length();
        }

        boolean overlaps(Span other) {
            return line.equals(other.line) && start < other.end() && other.start < end();
        }
    }

    Spans(Scene scene, List<ReaderNetwork.Piece> pieces) {
        this.scene = scene;
        this.text = scene.text();
        this.pieces = pieces;
    }

    /**
     * The best few of a line, of which no two overlap.
     *
     * @param withSetting whether its title, headings and speaker count as its words
     * @param admitted which words may be taken
     */
    List<Span> best(Line line, boolean withSetting, Predicate<String> admitted, int count) {
        int from = scene.start(line);
        List<int[]> choices = new ArrayList<>();
        for (int first = 0;
                first < pieces.size()
                        && pieces.get(first).start() < from + line.text().length();
                first++) {
            int start = pieces.get(first).start();
            boolean opens = isEdge(start) && (withSetting || start >= from);
            for (int last = first; last < Math.min(pieces.size(), first + LONGEST) && opens; last++) {
                int end = pieces.get(last).end();
                boolean isOwn = start >= from && end <= from + line.text().length();
                if (start < end
                        && isEdge(end)
                        && (isOwn || (withSetting && start < from && scene.isSetting(start, end)))) {
                    choices.add(new int[] {first, last});
                }
            }
        }
        choices.sort(Comparator.comparingDouble(
                choice -> -pieces.get(choice[0]).opens() - pieces.get(choice[1]).closes()));
        List<Span> best = new ArrayList<>();
        for (int i = 0; i < choices.size() && best.size() < count; i++) {
            ReaderNetwork.Piece first = pieces.get(choices.get(i)[0]);
            ReaderNetwork.Piece last = pieces.get(choices.get(i)[1]);
            // Most choices are a better one with a word more or less. Only the last piece may yet be trimmed.
            if (best.stream()
                    .anyMatch(better ->
                            first.start() - from < better.end() && better.start() + 1 < last.start() - from)) {
                continue;
            }
            Span span = span(line, first, last);
            if (span.words().codePoints().anyMatch(Character::isLetterOrDigit)
                    && best.stream().noneMatch(span::overlaps)
                    && admitted.test(span.words())) {
                best.add(span);
            }
        }
        return best;
    }

    /** Some given characters of a line. Empty if the reader did not get so far. */
    Optional<Span> of(Line line, int start, int end) {
        int from = scene.start(line);
        List<ReaderNetwork.Piece> within = pieces.stream()
                .filter(piece -> piece.end() > from + start && piece.start() < from + end)
                .toList();
        return within.isEmpty()
                ? Optional.empty()
                : Optional.of(span(line, within.get(0), within.get(within.size() - 1)));
    }

    private Span span(Line line, ReaderNetwork.Piece first, ReaderNetwork.Piece last) {
        return new Span(
                line,
                first.start() - scene.start(line),
                balanced(text.substring(first.start(), last.end())),
                first.opens() + last.closes());
    }

    /** Without a mark at its end that belongs to the sentence, or a bracket or quote that has no partner. */
    private static String balanced(String words) {
        String bare = LAST_MARK.matcher(words).replaceFirst("");
        return UNOPENED.matcher(UNCLOSED.matcher(bare).replaceFirst("")).replaceFirst("$1");
    }

    /** Whether no word or identifier is cut there. */
    private boolean isEdge(int at) {
        return !(isWordPart(at - 1) && isWordPart(at)) && !joins(at) && !joins(at - 1);
    }

    private boolean joins(int at) {
        return isWordPart(at - 1)
                && isWordPart(at + 1)
                && (".:@_".indexOf(text.charAt(at)) >= 0
                        || (text.charAt(at) == '-'
                                && Character.isLetter(text.charAt(at - 1))
                                && Character.isDigit(text.charAt(at + 1))));
    }

    private boolean isWordPart(int at) {
        return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
    }
}
