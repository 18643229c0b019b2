package dev.engram.machine.internal.plan.rerank;

import java.util.List;

/** A finished program, in whatever form its programmer keeps it, with its tokens and its answers. */
public record Candidate<P>(P program, List<Token> tokens, List<String> answers) {
    double probability() {
        return tokens.stream().mapToDouble(token -> token.probability).reduce(1, (some, more) -> some * more);
    }

    List<String> identity() {
        return tokens.stream().map(Token::identity).toList();
    }
}
