package dev.engram.training.internal.stories.explore;

import ai.djl.ndarray.NDArray;
import ai.djl.ndarray.types.DataType;
import ai.djl.nn.Activation;
import dev.engram.machine.internal.layers.Pass;
import dev.engram.machine.internal.layers.Rows;
import dev.engram.machine.internal.layers.TextStates;
import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.training.internal.descent.Losses;
import dev.engram.training.internal.stories.corpus.Text;
import dev.engram.training.internal.stories.explore.Expectation.Arrival;
import dev.engram.training.internal.stories.explore.Trace.Crossing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;

/** The encoder and a relaxed program of one plan, run over one batch. Shapes are those of {@link Expectation}. */
final class SoftRun {
    private static final int KEY = 16;

    /** An alias has one weight, where a network's output has many, so it needs longer strides to keep up. */
    private static final float ALIAS_STRIDE = 30;

    private final Pass pass;
    private final Batch batch;
    private final ProgramShape plan;
    private final int slots;

    /** [sentences, C × C], [sentences, C] and [B, slots of a question]. */
    private final NDArray pairLogits;

    private final NDArray topicLogits;
    private final NDArray nameLogits;

    /** [sentences, 1] */
    private final NDArray ends;

    /** [B, N, 2] for each step. */
    private final List<NDArray> matches = new ArrayList<>();

    private final List<Arrival> arrivals = new ArrayList<>();

    /** [B, V] */
    private final NDArray answers;

    SoftRun(Pass pass, Batch batch, ProgramShape plan, Vocabulary vocabulary, Vocabulary aliasVocabulary) {
        this.pass = pass;
        this.batch = batch;
        this.plan = plan;
        PointerNetwork encoder = new PointerNetwork(pass, vocabulary, ids(batch.sentences(), vocabulary));
        TextStates question = TextStates.read(pass, "programmer", vocabulary, ids(batch.questions(), vocabulary));
        this.slots = encoder.slots();
        this.pairLogits = plan.context() ? encoder.pairs() : withoutFirst(encoder.pairs(), slots);
        this.topicLogits = withoutFirst(encoder.topics(), 1);
        this.nameLogits = withoutFirst(
                pass.linear("programmer.name", question.slots(), 1, 0.1)
                        .squeeze(2)
                        .add(question.padding()),
                1);
        this.ends = Activation.sigmoid(
                pass.linear("encoder.ends", encoder.summary(), 1, 0.1).sub(1));

        NDArray rows = batch.rows(pass);
        Expectation expectation = new Expectation(
                pass.rows(pass.widen(pairLogits.softmax(1)), rows)
                        .reshape(rows.getShape().add(slots, slots)),
                symbols(rows),
                pass.rows(pass.widen(ends), rows));
        UnaryOperator<NDArray> alias = alias(aliasVocabulary);
        NDArray values = pass.widen(nameLogits.softmax(1))
                .expandDims(1)
                .matMul(batch.questionSymbols(pass, question.slotCount()));
        for (int step = 0; step < plan.hops(); step++) {
            NDArray match = match(step, encoder.summary(), question.summary(), rows);
            Arrival arrival = step == 0 ? expectation.first(values, match) : expectation.next(values, match);
            matches.add(match);
            arrivals.add(arrival);
            values = alias.apply(arrival.values());
        }
        this.answers = expectation.answers(values);
    }

    /** [B]: the chance of a right answer. */
    NDArray right() {
        return answers.mul(batch.answers(pass)).sum(new int[] {1});
    }

    /** [B]: the chance of any answer. */
    NDArray answered() {
        return answers.sum(new int[] {1});
    }

    /** The mean chance that a step matches a sentence. A little pressure on it clears the matches that nothing needs. */
    NDArray matching() {
        return matches.stream().map(NDArray::mean).reduce(NDArray::add).orElseThrow();
    }

    /** How far the pointers are from those that auto-encoding favours, for a sentence and a question. */
    NDArray autoEncodingLoss(Decoder decoder) {
        List<Rebuilding> sentences = decoder.score(batch.sentences());
        float[] pairs = new float[sentences.size() * slots * slots];
        float[] topics = new float[sentences.size() * slots];
        for (int i = 0; i < sentences.size(); i++) {
            sentences.get(i).pairs(pairs, i * slots * slots, slots, plan.context());
            sentences.get(i).singles(topics, i * slots);
        }
        List<Rebuilding> questions = decoder.score(batch.questions());
        int questionSlots = (int) nameLogits.getShape().get(1);
        float[] names = new float[questions.size() * questionSlots];
        for (int i = 0; i < questions.size(); i++) {
            questions.get(i).singles(names, i * questionSlots);
        }
        return Losses.choice(pairLogits, pass.floats(pairs, sentences.size(), (long) slots * slots))
                .add(Losses.choice(topicLogits, pass.floats(topics, sentences.size(), slots)))
                .div(pass.number(sentences.size()))
                .add(Losses.choice(nameLogits, pass.floats(names, questions.size(), questionSlots))
                        .div(pass.number(questions.size())));
    }

    /** For each lesson, the slot of its most probable name. */
    int[] names() {
        float[] logits = nameLogits.toFloatArray();
        int[] names = new int[batch.lessons().size()];
        for (int b = 0; b < names.length; b++) {
            names[b] = Rows.argMax(logits, b, logits.length / names.length);
        }
        return names;
    }

    /** For each lesson, the most probable crossing of each step; fewer, if a step has no clear one. */
    List<List<Crossing>> crossings() {
        float[] pairs = pairLogits.toFloatArray();
        float[] topics = topicLogits.toFloatArray();
        float[] ending = ends.toFloatArray();
        List<List<Crossing>> all = new ArrayList<>();
        batch.lessons().forEach(lesson -> all.add(new ArrayList<>()));
        for (Arrival arrival : arrivals) {
            float[] arrived = arrival.slots().toType(DataType.FLOAT32, false).toFloatArray();
            for (int b = 0; b < all.size(); b++) {
                int best = Rows.argMax(arrived, b, batch.depth() * slots);
                int n = best / slots;
                int to = best % slots;
                int sentence = batch.lessons().get(b).story().size() - 1 - n;
                int pair = Rows.argMax(pairs, batch.row(b, n), slots * slots);
                int earlier = pair / slots;
                int later = pair % slots;
                boolean hasContext = sentence > 0
                        && !batch.lessons()
                                .get(b)
                                .story()
                                .get(sentence - 1)
                                .units()
                                .isEmpty();
                if (sentence >= 0 && (to == earlier || to == later) && earlier < later && (earlier > 0 || hasContext)) {
                    int topic = earlier == 0 ? Rows.argMax(topics, batch.row(b, n + 1), slots) : 0;
                    all.get(b)
                            .add(new Crossing(
                                    sentence, earlier + later - to, to, topic, ending[batch.row(b, n)] > 0.5));
                }
            }
        }
        return all;
    }

    /** [B, N, C, V], where the context's slot holds the topic of the sentence before. */
    private NDArray symbols(NDArray rows) {
        NDArray own = batch.storySymbols(pass, slots);
        if (!plan.context()) {
            return own;
        }
        NDArray topics = pass.rows(pass.widen(topicLogits.softmax(1)), rows)
                .expandDims(2)
                .matMul(own);
        NDArray before = topics.get(":, 1:").concat(topics.get(":, -1:"), 1);
        return before.concat(own.get(":, :, 1:"), 2);
    }

    /** [B, N, 2]: each sentence and direction has its own sigmoid, which is what keeps relations apart. */
    private NDArray match(int step, NDArray sentences, NDArray questions, NDArray rows) {
        long stories = rows.getShape().get(0);
        NDArray keys = pass.rows(pass.linear("encoder.key" + step, sentences, 2 * KEY, 0.1), rows);
        NDArray query = pass.linear("programmer.query" + step, questions, KEY, 0.5)
                .tanh()
                .add(0.5f)
                .mul(pass.number(2f / KEY));
        return pass.widen(Activation.sigmoid(
                keys.reshape(stories, -1, KEY).matMul(query.expandDims(2)).reshape(stories, -1, 2)));
    }

    /** Lets each symbol turn into another of its story, by a learned chance that is the same both ways. */
    private UnaryOperator<NDArray> alias(Vocabulary vocabulary) {
        if (!plan.aliases()) {
            return UnaryOperator.identity();
        }
        Batch.SymbolPairs pairs = batch.symbolPairs(pass, vocabulary);
        NDArray chances = pass.embed("aliases", pairs.ids(), vocabulary.size() * vocabulary.size(), 1, 0)
                .squeeze(3)
                .mul(pass.number(ALIAS_STRIDE))
                .mul(pairs.ids().gt(0))
                .add(pairs.bias())
                .softmax(2);
        NDArray wide = pass.widen(chances);
        return values -> values.matMul(wide);
    }

    /** Rules out the first columns. */
    private NDArray withoutFirst(NDArray logits, int columns) {
        float[] mask = new float[(int) logits.getShape().get(1)];
        Arrays.fill(mask, 0, columns, TextStates.NEVER);
        return logits.add(pass.floats(mask, mask.length));
    }

    private static List<int[]> ids(List<Text> texts, Vocabulary vocabulary) {
        return texts.stream().map(text -> vocabulary.ids(text.units())).toList();
    }
}
