package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Terms;
import dev.engram.machine.internal.layers.Sense;
import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.model.Wording;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A wording, and how its words relate to links. It works each thing out once, and is safe for many threads. */
public final class Phrasing {
    /** How many numbers say how like a link one word is. */
    static final int LIKENESSES = 4;

    /** How many say it of the whole question. */
    static final int OVERALL = LIKENESSES + 1;

    /** Cosines are small beside the other inputs. */
    private static final float SCALE = 4;

    private final Wording wording;
    private final List<String> words;
    private final Map<Token.Cross, float[]> likenesses = new ConcurrentHashMap<>();
    private volatile @Nullable Sense sense;

    public Phrasing(Wording wording) {
        this.wording = wording;
        this.words = wording.words();
    }

    public Wording wording() {
        return wording;
    }

    public List<String> words() {
        return words;
    }

    /** Reads many at once, which is faster than when each is first needed. */
    public static void read(List<Phrasing> phrasings) {
        Iterator<Sense> senses =
                Sense.ofEach(phrasings.stream().map(Phrasing::spoken).toList()).iterator();
        phrasings.forEach(phrasing -> phrasing.sense = senses.next());
    }

    Sense sense() {
        Sense known = sense;
        if (known == null) {
            known = Sense.of(spoken());
            sense = known;
        }
        return known;
    }

    private List<String> spoken() {
        return words.stream()
                .map(word -> word.equals(Wording.BLANK) ? "x" : word)
                .toList();
    }

    /** {@link #OVERALL} numbers, and then {@link #LIKENESSES} for each word. */
    float[] likeness(Token.Cross cross) {
        return likenesses.computeIfAbsent(cross, this::compare);
    }

    private float[] compare(Token.Cross cross) {
        List<String> name = RelationWords.of(cross.link().relation());
        List<String> telling = RelationWords.telling(name);
        List<String> stems = Terms.of(String.join(" ", telling));
        float[] meaning = RelationWords.meaning(cross.link().relation());
        Symbol example = cross.example();
        float[] likeness = new float[OVERALL + words.size() * LIKENESSES];
        likeness[LIKENESSES] = SCALE * Sense.cosine(sense().whole(), meaning);
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            float[] vector = WordVectors.of(word);
            double[] own = {
                Sense.cosine(sense().words().get(i), meaning),
                telling.stream()
                        .mapToDouble(other -> Sense.cosine(vector, WordVectors.of(other)))
                        .max()
                        .orElse(0),
                Terms.of(word).stream().anyMatch(stems::contains) ? 0.5 : 0,
                example == null ? 0 : Sense.cosine(vector, WordVectors.of(example.key()))
            };
            for (int kind = 0; kind < LIKENESSES && !word.equals(Wording.BLANK); kind++) {
                likeness[OVERALL + i * LIKENESSES + kind] = SCALE * (float) own[kind];
                likeness[kind] = Math.max(likeness[kind], SCALE * (float) own[kind]);
            }
        }
        return likeness;
    }
}
