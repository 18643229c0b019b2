package dev.engram.training.internal.triples;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.plan.programmer.Operation;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.training.internal.pairs.Example;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A program that is nothing but hops from one name.
 *
 * @param omitsName whether it then takes that name out of the answers
 */
public record Chain(List<Link> links, boolean omitsName) {
    private static final String BACKWARD = "~";

    /** A pair's gold chain. */
    public static Chain of(Example pair) {
        return new Chain(
                pair.chain().stream()
                        .map(name -> name.startsWith(BACKWARD)
                                ? new Link(Symbol.of(name.substring(BACKWARD.length())), Direction.BACKWARD)
                                : new Link(Symbol.of(name), Direction.FORWARD))
                        .toList(),
                false);
    }

    /** Empty if the program does more. */
    static Optional<Chain> of(List<Token> program) {
        List<Link> links = program.stream()
                .filter(Token.Cross.class::isInstance)
                .map(token -> ((Token.Cross) token).link())
                .toList();
        return Stream.of(new Chain(links, false), new Chain(links, true))
                .filter(chain -> chain.program().equals(program))
                .findFirst();
    }

    List<Token> program() {
        List<Token> tokens = new ArrayList<>();
        for (int i = 0; i < links.size(); i++) {
            tokens.addAll(List.of(new Token.Call(Operation.HOP, i), new Token.Cross(links.get(i))));
        }
        if (omitsName) {
            tokens.addAll(List.of(new Token.Call(Operation.EXCEPT, links.size()), new Token.Other(0)));
        }
        tokens.add(new Token.Stop());
        return tokens;
    }
}
