package dev.engram.machine.internal.plan.programmer;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.index.internal.facts.StoredFact;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Quantity;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Says which tokens can come next in one question's program, and runs each step when it is whole.
 *
 * <p>By <em>syntax</em>, a step works on the result before it or starts a branch from a new name, and a program stops
 * only when it has used every name and result. By <em>meaning</em>, a link must lead on from the step's values, and a
 * step must give something.
 */
public final class CodeAssist {
    /** The links of a step's values are those of the first so many. */
    private static final int LOOKED_AT = 1000;

    private static final Comparator<Link> BY_NAME =
            Comparator.comparing((Link link) -> link.relation().key()).thenComparing(Link::direction);

    private final Scope scope;
    private final Repertoire repertoire;
    private final Set<Symbol> relations;
    private final List<Symbol> names;
    private final Executor executor;
    private final IdentityHashMap<List<Value>, Map<Link, StoredFact>> links = new IdentityHashMap<>();

    /** Every link of the repertoire, where trying the likeliest is quicker than asking the index which there are. */
    private final List<Token> guesses;

    private final Reach sideways;
    private boolean wentSideways;

    public CodeAssist(Scope scope, Repertoire repertoire, List<Symbol> names) {
        this(scope, repertoire, names, List.of(), Reach.LATEST);
    }

    /**
     * @param guesses the links to offer unchecked, or none
     * @param sideways the reach of a {@code latest} that turns back along the link before it, to a value's peers
     */
    CodeAssist(Scope scope, Repertoire repertoire, List<Symbol> names, List<Token> guesses, Reach sideways) {
        this.guesses = guesses;
        this.sideways = sideways;
        this.scope = scope;
        this.repertoire = repertoire;
        this.relations = repertoire.relations().stream().map(Symbol::of).collect(Collectors.toSet());
        this.names = names;
        this.executor = scope.newExecutor();
    }

    public PartialProgram start() {
        return new PartialProgram(List.of(), List.of(), List.of(), List.of(), Set.copyOf(slots(0, names.size())));
    }

    public Executor executor() {
        return executor;
    }

    boolean wentSideways() {
        return wentSideways;
    }

    boolean guesses() {
        return !guesses.isEmpty();
    }

    /** Empty at a dead end. */
    public List<Token> options(PartialProgram partial) {
        if (partial.pending().isEmpty()) {
            return calls(partial);
        }
        Token.Call call = (Token.Call) partial.pending().get(0);
        return call.operation().takesLink() && partial.pending().size() == 1
                ? crossings(call, partial)
                : others(call.operation(), partial).stream()
                        .<Token>map(Token.Other::new)
                        .toList();
    }

    /** Null if the token ends a step, or the program, with nothing. */
    public @Nullable PartialProgram after(PartialProgram partial, Token token) {
        List<Token> tokens = plus(partial.tokens(), token);
        if (token instanceof Token.Stop) {
            return partial.symbols().isEmpty()
                    ? null
                    : new PartialProgram(tokens, List.of(), partial.steps(), partial.results(), partial.unused());
        }
        List<Token> pending = plus(partial.pending(), token);
        Token.Call call = (Token.Call) pending.get(0);
        Operation operation = call.operation();
        if (pending.size() < 1 + (operation.takesLink() ? 1 : 0) + (operation.takesOther() ? 1 : 0)) {
            return new PartialProgram(tokens, pending, partial.steps(), partial.results(), partial.unused());
        }
        Step step = operation.step(
                operand(call.slot()),
                () -> ((Token.Cross) pending.get(1)).link(),
                () -> operand(((Token.Other) token).slot()));
        if (step instanceof Step.Hop hop && goesSideways(hop, partial)) {
            wentSideways = true;
            step = new Step.Hop(sideways, hop.from(), hop.link());
        }
        List<Value> values = executor.run(step, partial.results());
        Set<Integer> unused = new HashSet<>(partial.unused());
        unused.remove(call.slot());
        if (token instanceof Token.Other other) {
            unused.remove(other.slot());
        }
        unused.add(names.size() + partial.steps().size());
        return values.isEmpty()
                ? null
                : new PartialProgram(
                        tokens, List.of(), plus(partial.steps(), step), plus(partial.results(), values), unused);
    }

    /** Writes a known program. Null if it is not offered here, or gives nothing. */
    public @Nullable Attempt follow(Phrasing question, List<Token> program) {
        List<Choice> choices = new ArrayList<>();
        PartialProgram partial = start();
        for (int i = 0; i < program.size() && partial != null; i++) {
            List<Token> options = options(partial);
            int chosen = options.stream()
                    .map(Token::bare)
                    .toList()
                    .indexOf(program.get(i).bare());
            choices.add(new Choice(options, chosen));
            partial = chosen < 0 ? null : after(partial, options.get(chosen));
        }
        return partial == null ? null : new Attempt(new Trace(question, choices), partial.symbols());
    }

    private List<Token> calls(PartialProgram partial) {
        int steps = partial.steps().size();
        int last = names.size() + steps - 1;
        boolean branched = branch(partial).isPresent();
        List<Token> calls = new ArrayList<>();
        if (steps > 0 && partial.unused().size() == 1) {
            calls.add(new Token.Stop());
        }
        if (steps == Repertoire.MOST_STEPS || (steps > 0 && partial.steps().get(steps - 1) instanceof Step.Count)) {
            return calls;
        }
        for (Operation operation : repertoire.operations()) {
            if (operation.hops() && partial.hops() == Repertoire.MOST_HOPS) {
                continue;
            }
            if (steps > 0
                    && !(operation == Operation.COUNT && branched)
                    && !(operation.takesOther() && others(operation, partial).isEmpty())) {
                calls.add(new Token.Call(operation, last));
            }
            if (operation.hops() && !branched && steps + 2 <= Repertoire.MOST_STEPS) {
                slots(0, names.size()).stream()
                        .filter(partial.unused()::contains)
                        .forEach(name -> calls.add(new Token.Call(operation, name)));
            }
        }
        return calls;
    }

    private static boolean goesSideways(Step.Hop hop, PartialProgram partial) {
        return hop.reach() == Reach.LATEST
                && hop.from() instanceof Operand.Variable from
                && partial.steps().get(from.step()) instanceof Step.Hop before
                && before.link().equals(hop.link().reversed());
    }

    private List<Token> crossings(Token.Call call, PartialProgram partial) {
        if (!guesses.isEmpty()) {
            return guesses;
        }
        List<Value> from = call.slot() < names.size()
                ? List.of(Value.of(names.get(call.slot())))
                : partial.results().get(call.slot() - names.size());
        List<Token> crossings = new ArrayList<>();
        links.computeIfAbsent(from, this::linksOf).forEach((link, fact) -> {
            Symbol example = fact.tuple().target(link.direction());
            if (!call.operation().measures() || Quantity.of(example) != null) {
                crossings.add(new Token.Cross(link, repertoire.takesAnyRelation() ? example : null));
            }
        });
        return crossings;
    }

    private Map<Link, StoredFact> linksOf(List<Value> values) {
        List<Symbol> symbols =
                values.stream().map(Value::symbol).distinct().limit(LOOKED_AT).toList();
        Map<Link, StoredFact> usable = new TreeMap<>(BY_NAME);
        scope.facts().links(symbols, scope.upTo()).forEach((link, fact) -> {
            if ((relations.isEmpty() || relations.contains(link.relation()))
                    && scope.usable().test(fact)) {
                usable.put(link, fact);
            }
        });
        return usable;
    }

    /** The slots that an operation can take as its second operand. */
    private List<Integer> others(Operation operation, PartialProgram partial) {
        Optional<Integer> branch = branch(partial);
        if (operation == Operation.INTERSECT || (operation == Operation.EXCEPT && branch.isPresent())) {
            return branch.stream().toList();
        }
        if (operation == Operation.EXCEPT) {
            return slots(0, names.size() + partial.steps().size() - 1);
        }
        return slots(0, names.size()).stream()
                .filter(name -> !operation.measures()
                        || (partial.unused().contains(name) && Quantity.of(names.get(name)) != null))
                .toList();
    }

    /** The result, before the last, that still waits to be joined with it. */
    private Optional<Integer> branch(PartialProgram partial) {
        return slots(names.size(), names.size() + partial.steps().size() - 1).stream()
                .filter(partial.unused()::contains)
                .findFirst();
    }

    private Operand operand(int slot) {
        return slot < names.size() ? new Operand.Literal(names.get(slot)) : new Operand.Variable(slot - names.size());
    }

    private static List<Integer> slots(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    private static <T> List<T> plus(List<T> list, T item) {
        List<T> longer = new ArrayList<>(list);
        longer.add(item);
        return longer;
    }
}
