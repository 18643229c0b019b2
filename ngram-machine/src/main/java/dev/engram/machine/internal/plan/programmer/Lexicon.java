package dev.engram.machine.internal.plan.programmer;

import ai.djl.ndarray.NDArray;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.WordVectors;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.program.Quantity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** What one programmer has a learned vector for: its words and its relations. */
public final class Lexicon {
    private final Repertoire repertoire;
    private final Vocabulary words;
    private final Vocabulary relations;

    public Lexicon(Repertoire repertoire, List<String> words) {
        this.repertoire = repertoire;
        this.words = new Vocabulary(words);
        this.relations = new Vocabulary(repertoire.relations().stream()
                .map(relation -> Symbol.of(relation).key())
                .toList());
    }

    public Repertoire repertoire() {
        return repertoire;
    }

    public Vocabulary words() {
        return words;
    }

    /** [questions' words, width] */
    NDArray words(Pass pass, List<Phrasing> questions, int width, Noise noise) {
        List<String> all = new ArrayList<>();
        List<float[]> places = new ArrayList<>();
        for (Phrasing question : questions) {
            int blanks = 0;
            for (String word : question.words()) {
                all.add(word);
                places.add(new float[] {word.equals(Wording.BLANK) ? 2 : 0, blanks});
                blanks += word.equals(Wording.BLANK) ? 1 : 0;
            }
        }
        long[] ids = all.stream().mapToLong(word -> noise.id(words, word)).toArray();
        NDArray vectors = pass.embed("words", pass.indices(ids, ids.length), words.size(), width, 0.5)
                .add(pass.linear("places", pass.matrix(places, 2), width));
        if (!repertoire.pretrained()) {
            return vectors;
        }
        List<float[]> senses = questions.stream()
                .flatMap(question -> question.sense().words().stream())
                .toList();
        return vectors.add(noise.project(pass, "senses", senses, width));
    }

    /** [crossings, width]. A relation that was not taught is known by its name, and by an example of what it leads to. */
    NDArray links(Pass pass, List<Token.Cross> crossings, int width, Noise noise) {
        long[] ids = crossings.stream()
                .mapToLong(cross -> 2L * relations.id(cross.link().relation().key()) + (isForward(cross) ? 0 : 1))
                .toArray();
        NDArray keys = pass.embed("links", pass.indices(ids, ids.length), 2 * relations.size(), width, 0.5);
        if (!repertoire.takesAnyRelation()) {
            return keys;
        }
        return keys.add(noise.project(
                        pass, "relations", crossings.stream().map(Lexicon::name).toList(), width))
                .add(noise.project(
                        pass,
                        "examples",
                        crossings.stream().map(Lexicon::example).toList(),
                        width));
    }

    /** The name's meaning, and the same with the sign of the direction. */
    private static float[] name(Token.Cross cross) {
        float[] meaning = RelationWords.meaning(cross.link().relation());
        float[] both = Arrays.copyOf(meaning, 2 * meaning.length);
        for (int i = 0; i < meaning.length; i++) {
            both[meaning.length + i] = isForward(cross) ? meaning[i] : -meaning[i];
        }
        return both;
    }

    private static float[] example(Token.Cross cross) {
        Symbol example = Objects.requireNonNull(cross.example());
        Quantity quantity = Quantity.of(example);
        float[] vector = Arrays.copyOf(WordVectors.of(example.key()), WordVectors.WIDTH + 2);
        vector[WordVectors.WIDTH] = quantity == null ? 0 : 0.5f;
        vector[WordVectors.WIDTH + 1] = quantity != null && quantity.isDate() ? 0.5f : 0;
        return vector;
    }

    private static boolean isForward(Token.Cross cross) {
        return cross.link().direction() == Direction.FORWARD;
    }
}
