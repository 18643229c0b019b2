package dev.engram.machine.internal.english;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Implied;
import dev.engram.index.internal.facts.Setting;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.clauses.Features;
import dev.engram.machine.internal.nn.PackedTexts;
import dev.engram.machine.internal.nn.WordPieces;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query as the reader sees it: {@code [CLS] question [SEP] known [SEP] title heading referents speaker sentence
 * [SEP]}. Each piece is told its role, its shape, and whether its word stands on the other side too.
 */
public final class QueryRows {
    /** Of a longer sentence, the reader sees only the start. */
    public static final int SENTENCE_PIECES = 192;

    static final int FEATURES = Features.SHAPES + 2 + Role.values().length;

    private static final int SAME_WORD = Features.SHAPES;
    private static final int SAME_PART = Features.SHAPES + 1;

    private enum Role {
        QUESTION(0, 64, false),
        KNOWN(1, 16, false),
        SETTING(2, 12, false),
        REFERENT(3, 12, true),
        SPEAKER(4, 12, true),
        SENTENCE(5, SENTENCE_PIECES, true);

        final int feature;
        final int pieces;
        final boolean answers;

        Role(int number, int pieces, boolean answers) {
            this.feature = SAME_PART + 1 + number;
            this.pieces = pieces;
            this.answers = answers;
        }
    }

    /** A word that an answer can start or end with, and the positions of its first and last piece. */
    public record Place(String text, int start, int end, int first, int last, boolean inSentence) {}

    private final PackedTexts texts;
    private final List<Place> places = new ArrayList<>();

    /** Adds a query to some texts, as one more. */
    QueryRows(Query query, PackedTexts texts) {
        this.texts = texts;
        Setting setting = query.setting();
        List<String> referents = query.referents().stream().limit(2).toList();
        Set<String> asked = terms(Stream.of(query.question(), query.known()));
        Set<String> told = terms(Stream.of(query.sentence()));
        told.addAll(Implied.terms(setting, referents.stream().map(Symbol::of).toList()));
        texts.beginText();
        texts.add(WordPieces.START, 0, List.of());
        add(Role.QUESTION, query.question(), told);
        texts.add(WordPieces.SEPARATOR, 0, List.of());
        if (query.known() != null) {
            add(Role.KNOWN, query.known(), told);
            texts.add(WordPieces.SEPARATOR, 0, List.of(Role.KNOWN.feature));
        }
        add(Role.SETTING, setting.title(), asked);
        add(Role.SETTING, Objects.equals(setting.title(), setting.heading()) ? null : setting.heading(), asked);
        referents.forEach(referent -> add(Role.REFERENT, referent, asked));
        add(Role.SPEAKER, setting.speaker(), asked);
        add(Role.SENTENCE, query.sentence(), asked);
        texts.add(WordPieces.SEPARATOR, 1, List.of());
    }

    /** In the order of their positions. */
    List<Place> places() {
        return places;
    }

    private void add(Role role, @Nullable String text, Set<String> otherSide) {
        if (text == null) {
            return;
        }
        List<WordPieces.Piece> pieces = WordPieces.split(text, role.pieces);
        String seen = text.substring(
                0, pieces.isEmpty() ? 0 : pieces.get(pieces.size() - 1).end());
        BitSet inSameWord = new BitSet();
        for (Word word : Word.split(seen)) {
            inSameWord.set(word.start(), word.end(), isAmong(word.symbol().text(), otherSide));
        }
        int first = 0;
        for (int i = 0; i < pieces.size(); i++) {
            WordPieces.Piece piece = pieces.get(i);
            List<Integer> features = Features.shape(text, piece);
            features.add(role.feature);
            if (inSameWord.get(piece.start())) {
                features.add(SAME_WORD);
            } else if (isAmong(text.substring(piece.start(), piece.end()), otherSide)) {
                features.add(SAME_PART);
            }
            int position = texts.add(piece.id(), role == Role.QUESTION || role == Role.KNOWN ? 0 : 1, features);
            first = piece.first() ? position : first;
            if (role.answers && (i + 1 == pieces.size() || pieces.get(i + 1).first())) {
                places.add(new Place(text, piece.start(), piece.end(), first, position, role == Role.SENTENCE));
            }
        }
    }

    private static boolean isAmong(String word, Set<String> terms) {
        List<String> own = Terms.of(word);
        return !own.isEmpty() && terms.contains(own.get(0));
    }

    private static Set<String> terms(Stream<@Nullable String> texts) {
        Set<String> terms = new HashSet<>();
        texts.forEach(text -> terms.addAll(text == null ? List.of() : Terms.of(text)));
        return terms;
    }
}
