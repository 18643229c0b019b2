package dev.engram.query.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.machine.Answer;
import dev.engram.machine.LinkedName;
import dev.engram.machine.QuestionPart;
import dev.engram.machine.Reply;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplyTextTest {
    @Test
    void anInexactNameAndTheSplitAreShown() {
        String step = "(hop \"Team Atlas\" owns)";
        Reply reply = new Reply(
                "What does Atlas own?",
                step,
                false,
                "model",
                List.of(new Answer("billing", 0.7, List.of(), false)),
                null,
                List.of(),
                List.of(),
                List.of(
                        new LinkedName("Atlas", "Team Atlas", false, List.of("Atlas Bank")),
                        new LinkedName("oslo", "Oslo", true, List.of())),
                List.of(new QuestionPart("what does _ own", step)),
                List.of());

        assertThat(ReplyText.lines(reply))
                .containsExactly(
                        "Took \"Atlas\" for Team Atlas. It also fits: Atlas Bank.",
                        "billing  (confidence 0.70)",
                        "Part: \"what does _ own\" is answered by " + step,
                        "Program: " + step);
    }
}
