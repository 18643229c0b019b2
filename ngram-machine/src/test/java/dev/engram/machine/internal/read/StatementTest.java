package dev.engram.machine.internal.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "Where was Ada Roe born?               | Hull      | Ada Roe was born in Hull.",
                "Who fires the kiln?                   | Ada       | Ada fires the kiln.",
                "Who's the head potter?                | Ada       | Ada is the head potter.",
                "What is Ada afraid of?                | moths     | Ada is afraid of moths.",
                "Where does Ada's son study?           | at Leeds  | Ada's son study at Leeds.",
                "How many bowls did Ada sell?          | nine      | Ada did sell nine bowls.",
                "What kind of clay does Ada use?       | red clay  | Ada use red clay.",
                "In which town is the kiln kept?       | Hull      | the kiln is kept in Hull town.",
                "When did the shop open?               | 2019      | the shop did open in 2019.",
                "Why did Ada leave?                    | it rained | Ada did leave because it rained.",
                "Ada sold the wheel to whom?           | Bo        | Ada sold the wheel to Bo.",
            })
    void anAnswerTakesThePlaceOfTheAskingWords(String question, String answer, String statement) {
        assertThat(Statement.of(question, answer)).isEqualTo(statement);
    }

    @Test
    void aQuestionOfYesOrNoIsPutInOrder() {
        assertThat(Statement.of("Has Ada Roe left?")).isEqualTo("Ada Roe has left.");
        assertThat(Statement.of("Can I borrow the wheel?")).isEqualTo("I can borrow the wheel.");
    }

    @Test
    void anyWordsKeepTheirAnswer() {
        List<String> words = List.of("who what how where is does did the of in Ada 7 many baked , ? ".split(" ", -1));
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            String question = random.ints(random.nextInt(6), 0, words.size())
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" "));

            assertThat(Statement.of(question, "Bo")).as(question).contains("Bo");
            assertThat(Statement.of(question)).endsWith(".");
        }
    }
}
