package dev.engram.machine.internal.questions;

import dev.engram.index.Tuple;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Terms;
import dev.engram.index.internal.facts.Word;
import dev.engram.machine.internal.encode.prose.Pieces;
import dev.engram.machine.internal.layers.Memo;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A relation as a sentence puts it, with X for its subject and Y for its object: "The head coach of X is Y". */
public record RelationWording(String text) {
    /** In words. A longer sentence says more than its relation. */
    private static final int LONGEST = 12;

    private static final Pattern NAMESPACE = Pattern.compile("^\\S*[:/#](?=\\S+$)");
    private static final Pattern JOINT = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})|_");
    private static final Memo<RelationWording, float[]> VECTORS = new Memo<>(8192);

    /** "X builtBy Y" is "X built by Y". */
    public static RelationWording of(String relation) {
        return new RelationWording("X " + spelledOut(relation) + " Y");
    }

    /** Of a sentence's only fact. */
    public static RelationWording of(Tuple tuple, String sentence) {
        String subject = tuple.subject().text();
        String object = tuple.object().text();
        String masked = subject.length() > object.length()
                ? sentence.replace(subject, "X").replace(object, "Y")
                : sentence.replace(object, "Y").replace(subject, "X");
        List<String> words = Word.keys(Word.split(masked));
        return words.size() <= LONGEST
                        && Collections.frequency(words, "x") == 1
                        && Collections.frequency(words, "y") == 1
                ? new RelationWording(masked.replaceFirst("[.!]+$", ""))
                : of(tuple.relation().text());
    }

    /** A relation's name as plain words, without a namespace. */
    public static String spelledOut(String relation) {
        return JOINT.matcher(NAMESPACE.matcher(relation).replaceFirst(""))
                .replaceAll(" ")
                .toLowerCase(Locale.ROOT);
    }

    /** Its words but for X, Y and function words, in lower case. */
    public List<String> words() {
        return Word.keys(Word.split(text)).stream()
                .filter(word -> word.length() > 1 && !Terms.isFunctionWord(word))
                .toList();
    }

    /** Of the end that a link leads to. */
    public Kinds kinds(Direction direction) {
        return Kinds.of(
                vector(),
                QuestionNetwork.MEANING + QuestionNetwork.WAY + (direction == Direction.FORWARD ? Kinds.COUNT : 0));
    }

    /** With the logits of its ends' kinds after it. */
    float[] vector() {
        return VECTORS.get(
                this,
                wording -> QuestionNetwork.shipped().read(new Pieces(text)).wording());
    }
}
