package dev.engram.machine.internal.questions;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.FactSource;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.encode.prose.Range;
import dev.engram.machine.internal.model.Span;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.program.Quantity;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A question as tokens, with the spans that its brackets mark and those that are symbols. A token is a word or a mark. */
public final class Mentions {
    /** A question of more tokens has no names. */
    private static final int MOST_TOKENS = 80;

    /** A form that the model knows to stand for a symbol, and that the index lacks, has no more tokens than this. */
    private static final int LONGEST_ALIAS = 3;

    private static final int LONGEST_QUANTITY = 6;

    private final String text;
    private final List<Span> quantities;
    private final List<Word> tokens = new ArrayList<>();
    private final BitSet words = new BitSet();
    private final List<Span> marked = new ArrayList<>();
    private final Map<Span, Symbol> symbols = new LinkedHashMap<>();

    /** Reads a question. The function gives the symbol that stands for another in the model's facts. */
    public Mentions(String question, FactSource facts, UnaryOperator<Symbol> canonical) {
        this.text = withoutBrackets(question);
        if (tokens.size() > MOST_TOKENS) {
            tokens.clear();
            marked.clear();
        }
        for (int i = 0; i < tokens.size(); i++) {
            words.set(i, tokens.get(i).symbol().text().codePoints().anyMatch(Character::isLetterOrDigit));
        }
        this.quantities = text.chars().noneMatch(Character::isDigit)
                ? List.of()
                : longest(spans(LONGEST_QUANTITY).stream()
                        .filter(span -> Quantity.of(written(span)) != null)
                        .toList());
        for (int first = 0; first < tokens.size(); first++) {
            boolean possible = true;
            for (int last = first; last < tokens.size() && (possible || last - first < LONGEST_ALIAS); last++) {
                Span span = new Span(first, last);
                Symbol written = written(span);
                Symbol alias = canonical.apply(written);
                possible = possible && facts.mayStart(written);
                // Given facts skip the encoder, so they can hold a name in a form that the encoder would have changed.
                if (!alias.equals(written) && facts.mentions(alias)) {
                    symbols.put(span, alias);
                } else if (possible && facts.mentions(written)) {
                    symbols.put(span, written);
                }
            }
        }
    }

    /** In the order of the text. */
    public List<Span> marked() {
        return marked;
    }

    public Map<Span, Symbol> symbols() {
        return symbols;
    }

    /** Of spans that overlap, the longest. They are in the order of the text. */
    public static List<Span> longest(Collection<Span> spans) {
        List<Span> kept = new ArrayList<>();
        for (Span span : spans.stream()
                .sorted(Comparator.comparingInt(Span::length).reversed().thenComparingInt(Span::first))
                .toList()) {
            if (kept.stream().noneMatch(span::overlaps)) {
                kept.add(span);
            }
        }
        kept.sort(Comparator.comparingInt(Span::first));
        return kept;
    }

    /** The numbers and dates, which a program can compare with even if they are no symbols. */
    public List<Span> quantities() {
        return quantities;
    }

    /** Where it stands in the question without its brackets. */
    public Range range(Span span) {
        return new Range(
                tokens.get(span.first()).start(), tokens.get(span.last()).end());
    }

    public Symbol written(Span span) {
        return Symbol.of(range(span).of(text));
    }

    /** The question's words, with a blank for each of some spans that do not overlap. */
    public Wording wording(List<Span> names) {
        List<String> words = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            Span token = new Span(i, i);
            Span name = names.stream().filter(token::overlaps).findFirst().orElse(null);
            if (name == null ? isWord(i) : name.first() == i) {
                words.add(name == null ? tokens.get(i).symbol().key().replace(' ', '_') : Wording.BLANK);
            }
        }
        return Wording.of(words);
    }

    /** The question with other text, in brackets, in place of each of some spans that are in its order. */
    public String rewritten(List<Span> names, Function<Span, String> replacement) {
        StringBuilder rewritten = new StringBuilder();
        int at = 0;
        for (Span name : names) {
            rewritten.append(text, at, tokens.get(name.first()).start());
            rewritten.append('[').append(replacement.apply(name)).append(']');
            at = tokens.get(name.last()).end();
        }
        return rewritten.append(text, at, text.length()).toString();
    }

    public List<Word> tokens() {
        return tokens;
    }

    public boolean isWord(int token) {
        return words.get(token);
    }

    /** All up to a length. */
    public List<Span> spans(int longest) {
        List<Span> spans = new ArrayList<>();
        for (int first = 0; first < tokens.size(); first++) {
            for (int last = first; last < Math.min(tokens.size(), first + longest); last++) {
                spans.add(new Span(first, last));
            }
        }
        return spans;
    }

    /** Only the outermost brackets mark a name: "[[REC] 2]" is the name "[REC] 2". */
    private String withoutBrackets(String question) {
        StringBuilder plain = new StringBuilder();
        int depth = 0;
        int opened = 0;
        int done = 0;
        for (int i = 0; i < question.length(); i++) {
            if (question.charAt(i) == '[' && depth++ == 0) {
                opened = i;
            } else if (question.charAt(i) == ']' && depth > 0 && --depth == 0) {
                append(question.substring(done, opened), plain);
                int first = tokens.size();
                append(question.substring(opened + 1, i), plain);
                if (tokens.size() > first) {
                    marked.add(new Span(first, tokens.size() - 1));
                }
                done = i + 1;
            }
        }
        append(question.substring(done), plain);
        return plain.toString();
    }

    private void append(String stretch, StringBuilder plain) {
        int offset = plain.length();
        int at = 0;
        for (Word word : Word.split(stretch)) {
            addMarks(stretch.substring(at, word.start()), offset + at);
            tokens.add(new Word(word.symbol(), offset + word.start(), offset + word.end()));
            at = word.end();
        }
        addMarks(stretch.substring(at), offset + at);
        plain.append(stretch);
    }

    private void addMarks(String between, int offset) {
        for (int at = 0; at < between.length(); at = between.offsetByCodePoints(at, 1)) {
            Symbol mark = Symbol.of(between.substring(at, between.offsetByCodePoints(at, 1)));
            if (!mark.key().isEmpty()) {
                tokens.add(new Word(mark, offset + at, offset + at + mark.text().length()));
            }
        }
    }
}
