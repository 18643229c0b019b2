package dev.engram.machine.internal.plan.tables;

import dev.engram.machine.internal.layers.Vocabulary;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.plan.rerank.Beam;
import dev.engram.machine.internal.plan.rerank.Ranked;
import dev.engram.machine.internal.plan.rerank.Reranker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The policies of a model, its reranker and its judge. Safe for many threads. */
public final class TableEnsemble implements AutoCloseable {
    /** The entries of a model file all start so. */
    public static final String PREFIX = "tables/";

    /** How many policies there are. */
    public static final String MEMBERS = PREFIX + "members.json";

    /** What is added to the judge's logit when the user has named no table. It may be left out. */
    public static final String OFFSET = PREFIX + "offset.json";

    public static final String RERANKER = PREFIX + "reranker";
    public static final String JUDGE = PREFIX + "judge.safetensors";

    private final List<Weights> members = new ArrayList<>();
    private final Vocabulary vocabulary;
    private final Reranker reranker;
    private final Weights judge;
    private final double offset;

    /** What it makes of one question about one table. */
    public record Finding(Ranked<Plan> best, double confidence) {}

    public TableEnsemble(ModelFile file) throws IOException {
        for (int i = 0; i < file.get(MEMBERS, Integer.class); i++) {
            members.add(Weights.readOnly(file.part(member(i)).weights()));
        }
        this.vocabulary = new Vocabulary(file.part(member(0)).vocabulary());
        this.reranker = new Reranker(file.part(RERANKER));
        this.judge = Weights.readOnly(file.bytes(JUDGE));
        this.offset = file.has(OFFSET) ? file.get(OFFSET, Double.class) : 0;
    }

    public static String member(int number) {
        return PREFIX + "policy" + number;
    }

    /** Null if the question has no words, or no program has an answer. */
    public @Nullable Finding consider(Menu menu, boolean named) {
        if (menu.phrase.size() == 0) {
            return null;
        }
        List<Beam<Plan>> beams = beams(List.of(menu)).get(0);
        List<Ranked<Plan>> ranked = rank(beams);
        return ranked.isEmpty()
                ? null
                : new Finding(
                        ranked.get(0),
                        AnswerJudge.confidence(judge, new AnswerJudge.Case(beams, ranked, named), named ? 0 : offset));
    }

    /** The programs of one question's beams, the best first. */
    public List<Ranked<Plan>> rank(List<Beam<Plan>> beams) {
        return reranker.rank(beams);
    }

    /** For each question, each policy's beam. A plan is run once for all of them. */
    public List<List<Beam<Plan>>> beams(List<Menu> menus) {
        List<Map<Long, Plan>> known =
                menus.stream().<Map<Long, Plan>>map(menu -> new HashMap<>()).toList();
        List<List<Beam<Plan>>> byMember = members.stream()
                .map(weights -> Beams.write(weights, vocabulary, menus, known))
                .toList();
        return IntStream.range(0, menus.size())
                .mapToObj(i -> byMember.stream().map(beams -> beams.get(i)).toList())
                .toList();
    }

    @Override
    public void close() {
        members.forEach(Weights::close);
        reranker.close();
        judge.close();
    }
}
