package dev.engram.training.internal.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Order;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.machine.Model;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.plan.tables.TableEnsemble;
import dev.engram.training.internal.pairs.Example;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TableLessonsTest {
    private static final List<String> COLUMNS = List.of("Name", "Age");

    @Test
    void everyPolicyHasLessonsThoughOnlyOneTableHasUsablePairs() {
        List<StoredTable> tables =
                IntStream.range(0, 20).mapToObj(i -> table("t" + i)).toList();
        List<Example> pairs = new ArrayList<>(Collections.nCopies(5, pair("How old is Ann?", "31", "t0")));
        tables.forEach(
                table -> pairs.add(pair("Who is it?", "nobody", table.name().toString())));
        List<TableLesson> lessons = TableLessons.lessons(pairs, tables);

        List<List<TableLesson>> folds = TableLessons.folds(lessons, TableLearner.FOLDS, new Random(1));

        assertThat(folds).allMatch(fold -> fold.stream().anyMatch(TableLesson::isUsable));
        assertThat(folds.stream().mapToInt(List::size).sum()).isEqualTo(lessons.size());
    }

    @Test
    void aHeldOutQuestionWithoutWordsGetsNoAnswer() throws IOException {
        TableLesson lesson = TableLessons.lessons(List.of(pair("???", "31", "t")), List.of(table("t")))
                .get(0);

        try (Model model = Model.load("english");
                TableEnsemble ensemble = new TableEnsemble(ModelFile.read(model.bytes(), "english"))) {
            assertThat(ensemble.consider(lesson.menu(), true)).isNull();
        }
    }

    private static Example pair(String question, String answer, String table) {
        return new Example(question, List.of(answer), List.of(), List.of(), table);
    }

    private static StoredTable table(String name) {
        StoredTable.Builder builder = new StoredTable.Builder(new TableName(name, 1, null), null, Order.START, COLUMNS);
        builder.add(new TableRow(1, 1, COLUMNS, List.of("Ann", "31")), 1);
        builder.add(new TableRow(1, 2, COLUMNS, List.of("Bob", "47")), 2);
        return builder.build();
    }
}
