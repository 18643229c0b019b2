package dev.engram.machine.internal.program;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import java.util.List;

/** The steps that need a model of the language. One serves one program, on one thread. A list that may be incomplete is a {@link CutList}. */
public interface Prose {
    /** For a model that has none. */
    Prose NONE = new Prose() {
        @Override
        public List<Value> match(String question, Order now) {
            throw refusal();
        }

        @Override
        public List<Value> read(List<Value> values, String question, Order now) {
            throw refusal();
        }

        @Override
        public List<Value> collect(String question, Order now) {
            throw refusal();
        }

        @Override
        public List<Value> check(String question, Order now) {
            throw refusal();
        }

        @Override
        public List<Value> bridge(String question, Order now) {
            throw refusal();
        }

        @Override
        public List<Value> follow(Symbol from, Link link, Order now) {
            throw refusal();
        }

        private static InvalidInputException refusal() {
            return new InvalidInputException(
                    "This space's model cannot run match, read, collect, check, bridge or follow. The model english can.");
        }
    };

    /** The symbols of the facts that answer a question best and still hold, and a lead to each sentence that matched. */
    List<Value> match(String question, Order now);

    /** The answers that the sentences behind some values give to a question, as newer sentences have left them. */
    List<Value> read(List<Value> values, String question, Order now);

    /** Each member of the list that a question asks for, from however many sentences, if it still holds. */
    List<Value> collect(String question, Order now);

    /** The {@link Truth} of a yes-or-no question, resting on the sentences that decide it. */
    List<Value> check(String question, Order now);

    /** The answer that two passages give together, which share a name. */
    List<Value> bridge(String question, Order now);

    /** The other ends of a thing's facts that mean a link and still hold, the latest first. */
    List<Value> follow(Symbol from, Link link, Order now);
}
