package dev.engram.machine.internal.program;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Symbol;
import dev.engram.index.Times;
import dev.engram.index.internal.facts.Direction;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.cells.Shift;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the text of one program. */
final class Parser {
    private static final Pattern VARIABLE = Pattern.compile("v[0-9]{1,4}");

    private final String text;
    private final List<Step> steps = new ArrayList<>();
    private int at;
    private int tokenStart;

    Parser(String text) {
        this.text = text;
    }

    List<Step> steps() {
        do {
            expect('(', "a step such as (latest \"Mary\" went) starts with \"(\"");
            steps.add(step());
            expect(')', "this step has all of its arguments, and needs \")\"");
        } while (hasMore());
        return steps;
    }

    private Step step() {
        String function = bare("a function name is missing");
        return switch (function) {
            case Syntax.EXCEPT -> new Step.Except(operand(), operand());
            case Syntax.INTERSECT -> new Step.Intersect(operand(), operand());
            case Syntax.COUNT -> new Step.Count(operand());
            case Syntax.MATCH -> new Step.Match(question());
            case Syntax.COLLECT -> new Step.Collect(question());
            case Syntax.READ -> new Step.Read(variable("read starts from a variable, such as v0"), question());
            case Syntax.CHECK -> new Step.Check(question());
            case Syntax.BRIDGE -> new Step.Bridge(question());
            case Syntax.IS -> new Step.Is(operand(), operand());
            case Syntax.ROUTE -> new Step.Route(operand(), operand(), relations());
            case Syntax.BEFORE, Syntax.AFTER ->
                new Step.Beside(
                        function.equals(Syntax.BEFORE),
                        variable(function + " starts from a variable, such as v0"),
                        operand());
            case Syntax.WHEN -> new Step.When(variable("when starts from a variable, such as v0"), operand());
            case Syntax.AS_OF ->
                new Step.AsOf(variable("as-of starts from a variable, such as v0"), Times.parse(text("a time")));
            case Syntax.PRECEDING -> new Step.Preceding(operand(), operand(), relations());
            case Syntax.SAY -> new Step.Say(operand(), words());
            case Syntax.TABLE -> new Step.Table(text("a table's name"));
            case Syntax.SAME -> new Step.Same(operand(), relation());
            case Syntax.UNION -> new Step.Union(operand(), operand());
            case Syntax.DIFF -> new Step.Diff(operand(), operand(), relation());
            case Syntax.LARGEST_SUM -> new Step.ExtremeSum(true, operand(), relation(), relation());
            case Syntax.SMALLEST_SUM -> new Step.ExtremeSum(false, operand(), relation(), relation());
            case "argmax" -> crossing(Syntax.LARGEST, Direction.FORWARD);
            case "argmin" -> crossing(Syntax.SMALLEST, Direction.FORWARD);
            default ->
                function.endsWith(Syntax.BACK)
                        ? crossing(function.substring(0, function.length() - Syntax.BACK.length()), Direction.BACKWARD)
                        : forward(function);
        };
    }

    private Step forward(String function) {
        for (Comparison comparison : Comparison.values()) {
            if (function.equals(comparison.function())) {
                return new Step.Compare(
                        comparison,
                        Stream.generate(this::operand)
                                .limit(comparison.operands())
                                .toList());
            }
        }
        for (Shift shift : Shift.values()) {
            if (function.equals(shift.function())) {
                return new Step.Go(shift, operand());
            }
        }
        for (Summary summary : Summary.values()) {
            if (function.equals(summary.function())) {
                return new Step.Summarize(summary, operand(), relation());
            }
        }
        return crossing(function, Direction.FORWARD);
    }

    private String text(String what) {
        if (!next('"')) {
            throw malformed(what + " in double quotes is missing");
        }
        return quoted();
    }

    /** A step that crosses a relation. */
    private Step crossing(String function, Direction direction) {
        for (Reach reach : Reach.values()) {
            if (function.equals(reach.function())) {
                return new Step.Hop(reach, operand(), new Link(relation(), direction));
            }
        }
        for (Condition condition : Condition.values()) {
            if (function.equals(condition.function())) {
                return new Step.Filter(condition, operand(), new Link(relation(), direction), operand());
            }
        }
        if (function.equals(Syntax.LARGEST) || function.equals(Syntax.SMALLEST)) {
            return new Step.Extreme(function.equals(Syntax.LARGEST), operand(), new Link(relation(), direction));
        }
        if (function.equals(Syntax.FOLLOW)) {
            return new Step.Follow(operand(), new Link(relation(), direction));
        }
        if (function.equals(Syntax.REACHES)) {
            return new Step.Reaches(operand(), new Link(relation(), direction), operand());
        }
        throw malformed(
                "the functions are intersect, except, count, is, route, before, after, when, as-of, preceding, say, match, read,"
                        + " collect, check, bridge, lesser, greater, whichever, both and agree, and, also with -back: hop, latest,"
                        + " recent, follow, reaches, largest, smallest, "
                        + Arrays.stream(Condition.values())
                                .map(Condition::function)
                                .collect(Collectors.joining(", "))
                        + "; and for tables: table, same, union, diff, largest-sum, smallest-sum, "
                        + Stream.concat(
                                        Stream.of(Shift.values()).map(Shift::function),
                                        Stream.of(Summary.values()).map(Summary::function))
                                .collect(Collectors.joining(", ")));
    }

    private Operand.Variable variable(String otherwise) {
        if (operand() instanceof Operand.Variable variable) {
            return variable;
        }
        throw malformed(otherwise);
    }

    private Operand operand() {
        if (next('"')) {
            return new Operand.Literal(Symbol.of(quoted()));
        }
        String name = bare("a symbol in double quotes, or a variable, is missing");
        if (!VARIABLE.matcher(name).matches()) {
            throw malformed("a symbol is written in double quotes, and a variable as v0, v1 and so on");
        }
        int step = Integer.parseInt(name.substring(1));
        if (step >= steps.size()) {
            throw malformed(name + " is not the result of an earlier step; the first step's is v0");
        }
        return new Operand.Variable(step);
    }

    private StepQuestion question() {
        if (!next('"')) {
            throw malformed("a question in double quotes is missing");
        }
        String before = quoted();
        if (!next('v')) {
            return StepQuestion.of(before);
        }
        Operand.Variable blank = variable("a question's blank is a variable, such as v0");
        return new StepQuestion(before, blank, next('"') ? quoted() : "");
    }

    private Symbol relation() {
        return Symbol.of(next('"') ? quoted() : bare("a relation is missing"));
    }

    private List<Symbol> relations() {
        List<Symbol> relations = new ArrayList<>();
        do {
            relations.add(relation());
        } while (hasMore() && !next(')'));
        return relations;
    }

    private Map<Symbol, Symbol> words() {
        Map<Symbol, Symbol> words = new LinkedHashMap<>();
        do {
            words.put(word(), word());
        } while (next('"'));
        return words;
    }

    private Symbol word() {
        if (!next('"')) {
            throw malformed("say takes pairs of symbols in double quotes");
        }
        return Symbol.of(quoted());
    }

    private String quoted() {
        StringBuilder symbol = new StringBuilder();
        for (at++; at < text.length() && text.charAt(at) != '"'; at++) {
            if (text.charAt(at) == '\\' && at + 1 < text.length()) {
                at++;
            }
            symbol.append(text.charAt(at));
        }
        if (at == text.length()) {
            throw malformed("this quote is never closed");
        }
        at++;
        return symbol.toString();
    }

    private String bare(String whenMissing) {
        if (!hasMore() || !Syntax.isBare(text.charAt(at))) {
            throw malformed(whenMissing);
        }
        while (at < text.length() && Syntax.isBare(text.charAt(at))) {
            at++;
        }
        return text.substring(tokenStart, at);
    }

    private void expect(char mark, String whenMissing) {
        if (!next(mark)) {
            throw malformed(whenMissing);
        }
        at++;
    }

    private boolean next(char mark) {
        return hasMore() && text.charAt(at) == mark;
    }

    /** Moves to the start of the next token. */
    private boolean hasMore() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        tokenStart = at;
        return at < text.length();
    }

    private InvalidInputException malformed(String cause) {
        String place = tokenStart < text.length() ? "character " + (tokenStart + 1) : "its end";
        return new InvalidInputException("The program is malformed at " + place + ": " + cause + ".");
    }
}
