package dev.engram.training.internal.english.worlds;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.machine.internal.plan.programmer.Operation;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.training.internal.english.everyday.Everyday;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class QuestionsTest {
    @Test
    void generatedQuestionsCoverEveryOperationAndLeaveNoMarkBehind() {
        Questions questions = new Questions(new Everyday(1, List.of("Oslo", "lamp")), new Random(1));
        List<Generated> generated = Stream.generate(questions::next).limit(1500).toList();

        assertThat(generated).map(Generated::question).noneMatch(question -> question.matches(".*[«»^].*"));
        assertThat(generated.stream()
                        .flatMap(one -> one.trace().choices().stream())
                        .filter(choice -> choice.chosen() >= 0 && choice.token() instanceof Token.Call)
                        .map(choice -> ((Token.Call) choice.token()).operation())
                        .distinct())
                .containsAll(EnumSet.complementOf(EnumSet.of(Operation.LATEST, Operation.INTERSECT, Operation.EXCEPT)));
    }
}
