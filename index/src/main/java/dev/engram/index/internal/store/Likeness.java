package dev.engram.index.internal.store;

import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.Word;
import java.io.IOException;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.Automata;
import org.apache.lucene.util.automaton.Automaton;
import org.apache.lucene.util.automaton.CharacterRunAutomaton;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.apache.lucene.util.automaton.LevenshteinAutomata;
import org.apache.lucene.util.automaton.Operations;

/** Finds the symbols of one space that a name may stand for, when none is written quite like it. */
final class Likeness {
    private static final int SHORTEST_MISSPELT = 5;
    private static final int SHORTEST_TWICE_MISSPELT = 9;
    private static final int LONGEST = 80;

    /** So many near spellings are checked, and so many passages are searched for a name's words. */
    private static final int LOOKED_AT = 50;

    private static final Pattern UNSPOKEN = Pattern.compile("[^\\p{L}\\p{N}]+");
    private static final Pattern MARKS = Pattern.compile("\\p{Mn}");

    private final Symbol name;
    private final List<String> words;
    private final int edits;

    Likeness(Symbol name) {
        this.name = name;
        this.words = words(name);
        int length = String.join("", words).length();
        this.edits = length < SHORTEST_MISSPELT ? 0 : length < SHORTEST_TWICE_MISSPELT ? 1 : 2;
    }

    /** A symbol for each of the first terms, in the index's order, that are within two bytes' edits of the name's. */
    List<Symbol> spelledNearly(List<Segment> segments, long space) throws IOException {
        if (name.key().length() > LONGEST || words.isEmpty()) {
            return List.of();
        }
        BytesRef prefix = TermBytes.space(space);
        CompiledAutomaton near = near(prefix, TermBytes.symbol(space, name));
        TreeMap<BytesRef, Symbol> found = new TreeMap<>();
        for (Segment segment : segments) {
            TermsEnum terms = segment.terms(Rows.LINKS, near);
            int seen = 0;
            BytesRef last = null;
            for (BytesRef term = terms.next(); term != null && seen < LOOKED_AT; term = terms.next()) {
                int end = TermBytes.endOfSymbol(term, prefix.length);
                BytesRef symbol = BytesRef.deepCopyOf(new BytesRef(term.bytes, term.offset, end));
                int number = symbol.equals(last) ? NO_MORE_DOCS : segment.next(terms.postings(null, PostingsEnum.NONE));
                if (number != NO_MORE_DOCS) {
                    Direction direction = TermBytes.direction(term, end);
                    found.put(symbol, segment.fact(number, null).tuple().source(direction));
                    last = symbol;
                    seen++;
                }
            }
        }
        return found.values().stream().limit(LOOKED_AT).toList();
    }

    /** The subjects and objects of what a search for the name finds. */
    List<Symbol> nearItsWords(SpaceView space) {
        return space.passages().near(name.text(), LOOKED_AT).stream()
                .filter(excerpt -> excerpt.citation().table() == null)
                .flatMap(excerpt -> excerpt.facts().stream())
                .flatMap(fact -> Stream.of(fact.tuple().subject(), fact.tuple().object()))
                .toList();
    }

    /** Those of some symbols that are most like the name, by their keys. */
    List<Symbol> likest(List<Symbol> symbols) {
        List<CharacterRunAutomaton> spellings = IntStream.rangeClosed(
                        0, name.key().length() > LONGEST ? 0 : edits)
                .mapToObj(most -> new CharacterRunAutomaton(
                        new LevenshteinAutomata(String.join("", words), true).toAutomaton(most)))
                .toList();
        TreeMap<Integer, TreeMap<String, Symbol>> byDistance = new TreeMap<>();
        for (Symbol symbol : symbols) {
            distance(words(symbol), spellings)
                    .ifPresent(distance -> byDistance
                            .computeIfAbsent(distance, unused -> new TreeMap<>())
                            .putIfAbsent(symbol.key(), symbol));
        }
        return byDistance.isEmpty()
                ? List.of()
                : List.copyOf(byDistance.firstEntry().getValue().values());
    }

    /** Other accents or punctuation are nearest, then further words, and then other letters. Digits never differ. */
    private OptionalInt distance(List<String> other, List<CharacterRunAutomaton> spellings) {
        String letters = String.join("", other);
        if (words.isEmpty() || !identifiers(other).equals(identifiers(words))) {
            return OptionalInt.empty();
        }
        if (spellings.get(0).run(letters)) {
            return OptionalInt.of(0);
        }
        if (other.size() <= 2 * words.size() + 1 && Collections.indexOfSubList(other, words) >= 0) {
            return OptionalInt.of(1);
        }
        return IntStream.range(1, spellings.size())
                .filter(most -> spellings.get(most).run(letters))
                .map(most -> 1 + most)
                .findFirst();
    }

    /** The terms of the links of the symbols that are spelled nearly so. An accent can take two edits of bytes. */
    private static CompiledAutomaton near(BytesRef prefix, BytesRef symbol) {
        int[] bytes = IntStream.range(prefix.length, symbol.length - 1)
                .map(i -> Byte.toUnsignedInt(symbol.bytes[symbol.offset + i]))
                .toArray();
        Automaton links = Operations.concatenate(List.of(
                Automata.makeBinary(prefix),
                new LevenshteinAutomata(bytes, 255, true).toAutomaton(bytes.length < SHORTEST_MISSPELT - 1 ? 1 : 2),
                Automata.makeChar(0),
                Automata.makeAnyBinary()));
        return new CompiledAutomaton(links, false, false, Integer.MAX_VALUE, true);
    }

    private static List<String> identifiers(List<String> words) {
        return words.stream()
                .filter(word -> word.chars().anyMatch(Character::isDigit))
                .toList();
    }

    /** Without accents or punctuation, except inside an identifier. */
    private static List<String> words(Symbol symbol) {
        String plain = MARKS.matcher(Normalizer.normalize(symbol.key(), Normalizer.Form.NFD))
                .replaceAll("");
        return Word.keys(Word.split(plain)).stream()
                .map(word -> word.chars().anyMatch(Character::isDigit)
                        ? word
                        : UNSPOKEN.matcher(word).replaceAll(""))
                .toList();
    }
}
