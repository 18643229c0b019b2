package dev.engram.machine.internal.plan.stories;

import dev.engram.index.Symbol;
import dev.engram.index.internal.facts.Link;
import dev.engram.machine.internal.program.Compound;
import dev.engram.machine.internal.program.Operand;
import dev.engram.machine.internal.program.Program;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Step;
import dev.engram.machine.internal.program.Truth;
import dev.engram.machine.internal.program.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * The program of questions of one wording.
 *
 * @param names the blanks that it starts from; several make a joint symbol
 * @param other the blank that its close compares with, if it {@linkplain Close#compares does}
 * @param words how its results are said, where they are not said as they are
 */
public record Script(
        List<Integer> names, List<Move> moves, Close close, int other, NavigableMap<String, String> words) {
    /** The step that gives the result. The last three take the moves' relations as arguments, and make no hops first. */
    public enum Close {
        NONE,
        COUNT,
        IS,
        BEFORE,
        AFTER,
        REACHES,
        ROUTE,
        PRECEDING;

        public boolean compares() {
            return this != NONE && this != COUNT;
        }

        public boolean followsHops() {
            return compareTo(REACHES) < 0;
        }
    }

    /**
     * A script, and how far it can be trusted.
     *
     * @param precision the mean reward of a script where it gave an answer
     */
    public record Rated(Script script, double precision) {
        /** Adds half of an answer that is half right, so that a few lucky questions do not make a script sure. */
        public static double precision(double reward, int answered) {
            return (reward + 0.25) / (answered + 0.5);
        }
    }

    /** Only hops. */
    public Script(int name, List<Move> moves) {
        this(List.of(name), moves, Close.NONE, name, new TreeMap<>());
    }

    public int name() {
        return names.get(0);
    }

    /** Whether the programmer can write it. */
    public boolean onlyHops() {
        return names.size() == 1 && close == Close.NONE && words.isEmpty();
    }

    public Script with(List<Move> otherMoves) {
        return new Script(names, otherMoves, close, other, words);
    }

    public Script saying(NavigableMap<String, String> otherWords) {
        return new Script(names, moves, close, other, otherWords);
    }

    /** For a question that has these fillers in its blanks. */
    public Program program(List<Symbol> fillers, List<Symbol> relations) {
        List<Step> steps = new ArrayList<>();
        Operand start = new Operand.Literal(
                names.size() == 1
                        ? fillers.get(name())
                        : Compound.JOINT.of(names.stream().map(fillers::get).toList()));
        Operand compared = new Operand.Literal(fillers.get(other));
        for (Move move : close.followsHops() ? moves : List.<Move>of()) {
            steps.add(new Step.Hop(move.reach(), steps.isEmpty() ? start : last(steps), link(move, relations)));
        }
        switch (close) {
            case NONE -> {}
            case COUNT -> steps.add(new Step.Count(last(steps)));
            case IS -> steps.add(new Step.Is(last(steps), compared));
            case BEFORE, AFTER -> steps.add(new Step.Beside(close == Close.BEFORE, last(steps), compared));
            case REACHES -> steps.add(new Step.Reaches(start, link(moves.get(0), relations), compared));
            case ROUTE -> steps.add(new Step.Route(start, compared, arguments(relations)));
            case PRECEDING -> steps.add(new Step.Preceding(start, compared, arguments(relations)));
        }
        if (!words.isEmpty()) {
            Map<Symbol, Symbol> said = new LinkedHashMap<>();
            words.forEach((result, word) -> said.put(Symbol.of(result), Symbol.of(word)));
            steps.add(new Step.Say(last(steps), said));
        }
        return new Program(steps);
    }

    /** A run's answers. That something is unknown is none. */
    public List<Value> answers(Run run) {
        List<Value> answers = run.answers();
        boolean decides = close == Close.IS || close == Close.REACHES;
        return decides && answers.get(0).symbol().equals(Truth.UNKNOWN.symbol()) ? List.of() : answers;
    }

    private List<Symbol> arguments(List<Symbol> relations) {
        return moves.stream().map(move -> relations.get(move.relation())).toList();
    }

    private static Link link(Move move, List<Symbol> relations) {
        return new Link(relations.get(move.relation()), move.direction());
    }

    private static Operand.Variable last(List<Step> steps) {
        return new Operand.Variable(steps.size() - 1);
    }
}
