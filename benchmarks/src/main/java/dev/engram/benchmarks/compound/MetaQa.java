package dev.engram.benchmarks.compound;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.Pairs;
import dev.engram.index.Tuple;
import dev.engram.training.Question;
import dev.engram.training.internal.pairs.Example;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;

/** The data set MetaQA. Its training split is missing, so its development split stands in for it. */
public record MetaQa(DataFolder data) {
    static final List<Integer> HOPS = List.of(1, 2, 3);

    /** A question's type is a path over these kinds of thing, and each but a film lies at the end of one relation. */
    private static final Map<String, String> RELATIONS = Map.of(
            "actor", "starred_actors",
            "director", "directed_by",
            "writer", "written_by",
            "genre", "has_genre",
            "language", "in_language",
            "year", "release_year",
            "tag", "has_tags",
            "tags", "has_tags",
            "imdbrating", "has_imdb_rating",
            "imdbvotes", "has_imdb_votes");

    private static final String FILM = "movie";

    Path triplesFile() {
        return data.folder().resolve("metaqa/kb.txt");
    }

    public List<Tuple> triples() {
        return data.lines("metaqa/kb.txt").stream()
                .map(line -> line.split("\\|", -1))
                .map(fields -> Tuple.of(fields[0], fields[1], fields[2]))
                .toList();
    }

    /** @param split dev or test */
    List<Question> questions(int hops, String split) {
        return Pairs.read(data.folder().resolve(file(hops, split) + ".txt")).questions();
    }

    /** With their gold chains. */
    public List<Example> examples(int hops, String split) {
        List<Question> questions = questions(hops, split);
        List<String> types = data.lines(file(hops, split) + "_qtype.txt");
        return IntStream.range(0, questions.size())
                .mapToObj(i -> new Example(
                        questions.get(i).text(), questions.get(i).answers(), List.of(), chain(types.get(i))))
                .toList();
    }

    /** What {@link #drawn} gives, without gold chains. */
    List<Example> taught(int count, long seed) {
        return drawn(count, seed).stream()
                .map(question -> new Example(question.text(), question.answers(), List.of()))
                .toList();
    }

    /** So many of each hop count's development questions, or all for 0. */
    List<Question> drawn(int count, long seed) {
        List<Question> drawn = new ArrayList<>();
        for (int hops : HOPS) {
            List<Question> all = new ArrayList<>(questions(hops, "dev"));
            if (count > 0) {
                Collections.shuffle(all, new Random(seed));
            }
            drawn.addAll(count > 0 ? all.subList(0, Math.min(count, all.size())) : all);
        }
        return drawn;
    }

    private static String file(int hops, String split) {
        return "metaqa/" + hops + "-hop/qa_" + split;
    }

    private static List<String> chain(String type) {
        List<String> kinds = List.of(type.strip().split("_to_", -1));
        return IntStream.range(1, kinds.size())
                .mapToObj(i -> kinds.get(i).equals(FILM)
                        ? "~" + RELATIONS.get(kinds.get(i - 1))
                        : Objects.requireNonNull(RELATIONS.get(kinds.get(i))))
                .toList();
    }
}
