package dev.engram.machine.internal.plan.programmer;

import java.util.ArrayList;
import java.util.List;

/** How a question's program was written: all that is needed to score it again without running it. */
public record Trace(Phrasing question, List<Choice> choices) {
    /** More would slow teaching down for little. */
    private static final int MOST_LINKS = 100;

    /** For a question that no program answers. */
    public static Trace refusing(Phrasing question, Repertoire repertoire) {
        List<Token> calls = new ArrayList<>();
        for (Operation operation : repertoire.operations()) {
            for (int name = 0; operation.hops() && name < question.wording().blanks(); name++) {
                calls.add(new Token.Call(operation, name));
            }
        }
        return new Trace(question, List.of(new Choice(calls, -1)));
    }

    /** As if code assist had offered every link. A name that fits several things has links that the others lack. */
    public Trace amongAllLinks(Repertoire repertoire) {
        List<Token> links = repertoire.everyLink();
        return new Trace(
                question,
                choices.stream()
                        .map(choice -> choice.token() instanceof Token.Cross && links.size() <= MOST_LINKS
                                ? new Choice(links, links.indexOf(choice.token()))
                                : choice)
                        .toList());
    }

    public List<Token> tokens() {
        return choices.stream().map(choice -> choice.token().bare()).toList();
    }
}
