package dev.engram.training.internal.stories.replay;

import dev.engram.index.Symbol;
import dev.engram.index.Tuple;
import dev.engram.machine.internal.encode.stories.Schema;
import dev.engram.machine.internal.layers.Noise;
import dev.engram.machine.internal.layers.Weights;
import dev.engram.machine.internal.model.FactTable;
import dev.engram.machine.internal.model.SavedNetwork;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.programmer.Choice;
import dev.engram.machine.internal.plan.programmer.CodeAssist;
import dev.engram.machine.internal.plan.programmer.Lexicon;
import dev.engram.machine.internal.plan.programmer.Operation;
import dev.engram.machine.internal.plan.programmer.Phrasing;
import dev.engram.machine.internal.plan.programmer.Repertoire;
import dev.engram.machine.internal.plan.programmer.Scope;
import dev.engram.machine.internal.plan.programmer.Token;
import dev.engram.machine.internal.plan.programmer.Trace;
import dev.engram.machine.internal.plan.stories.Move;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.machine.internal.program.Reach;
import dev.engram.machine.internal.skills.StorySkill;
import dev.engram.training.internal.programmer.Imitation;
import dev.engram.training.internal.programmer.NameTeaching;
import dev.engram.training.internal.stories.tweak.Experience;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Teaches a programmer the rewarded programs. A program's last token learns its precision, which calibrates it. */
final class ProgrammerReplay {
    private static final int KNOWN = 16;
    private static final int DAMAGED = 40;
    private static final double RATE = 0.005;

    /** Stands for a word that no vocabulary has. */
    private static final String STRANGER = "?";

    private static final Symbol START = Symbol.of("a");

    private final Map<Wording, List<Script.Rated>> scripts;
    private final List<Wording> questions;
    private final List<Wording> others;
    private final Schema schema;
    private final Repertoire repertoire;
    private final SampleTexts samples;
    private final Random random;

    /** Facts in which every program reaches something, so that every token is offered. */
    private final Scope anywhere;

    /**
     * @param questions the wordings whose scripts are only hops
     * @param others those that it should leave to formulas
     */
    ProgrammerReplay(
            Experience experience,
            List<Wording> questions,
            List<Wording> others,
            Function<Wording, List<Wording>> shapes,
            Random random) {
        this.scripts = experience.scripts();
        this.questions = questions;
        this.others = others;
        this.schema = experience.structure().schema();
        this.repertoire = StorySkill.repertoire(schema);
        this.samples = new SampleTexts(questions, others, shapes, random);
        this.random = random;
        List<Tuple> triangle = new ArrayList<>();
        for (String relation : repertoire.relations()) {
            for (String ends : List.of("ab", "ba", "bc", "cb", "ca", "ac")) {
                triangle.add(Tuple.of(ends.substring(0, 1), relation, ends.substring(1)));
            }
        }
        this.anywhere = Scope.forTraining(FactTable.of(triangle), Set.of());
    }

    SavedNetwork teachProgrammer(int steps) {
        Lexicon lexicon = new Lexicon(repertoire, samples.vocabulary().words());
        Supplier<List<Trace>> batches = () -> Stream.concat(
                        Stream.generate(this::known).limit(KNOWN),
                        Stream.generate(this::damaged).limit(DAMAGED))
                .toList();
        try (Weights weights = Weights.learnable(random.nextLong())) {
            return Imitation.teach(weights, lexicon, batches, Noise.NONE, steps, RATE);
        }
    }

    SavedNetwork teachNames(int steps) {
        return NameTeaching.teach(this::marked, samples.vocabulary().words(), false, steps, random);
    }

    /** A question with made-up names, and facts that mention them and a word of its own. */
    private NameTeaching.Marked marked() {
        Wording wording = samples.any(questions);
        SampleText sample = samples.fill(wording);
        List<String> words = new ArrayList<>(sample.words());
        words.replaceAll(word -> word.equals(Wording.BLANK)
                ? (random.nextBoolean() ? "Qx" : "qx") + (char) ('a' + random.nextInt(26))
                : word);
        List<Tuple> facts = new ArrayList<>(List.of(Tuple.of(samples.any(words), STRANGER, STRANGER.repeat(2))));
        int asked = samples.any(scripts(wording)).script().name();
        for (int blank = wording.blanks() - 1; blank >= 0; blank--) {
            List<String> name = sample.name(blank, words);
            String text = String.join(" ", name);
            facts.add(Tuple.of(text, STRANGER, text));
            name.clear();
            name.add(blank == asked ? "[" + text + "]" : text);
        }
        return new NameTeaching.Marked(String.join(" ", words), FactTable.of(facts));
    }

    private Trace known() {
        Wording wording = samples.any(questions);
        Script written = samples.any(scripts(wording)).script();
        SampleText sample = samples.fill(wording);
        List<String> words = strange(sample.words());
        List<String> name = sample.name(written.name(), words);
        name.clear();
        name.add(Wording.BLANK);
        Phrasing question = new Phrasing(Wording.of(words));
        Trace trace = Objects.requireNonNull(
                        new CodeAssist(anywhere, repertoire, List.of(START)).follow(question, tokens(written)))
                .trace();
        List<Choice> choices = new ArrayList<>();
        for (Choice choice : trace.choices()) {
            List<Token> before = trace.tokens().subList(0, choices.size());
            choices.add(new Choice(
                    choice.options(),
                    choice.chosen(),
                    choice.options().stream()
                            .map(option -> rightness(wording, written.name(), before, option))
                            .toList()));
        }
        return new Trace(question, choices);
    }

    /** Right is whatever continues one of the question's scripts from what has been written so far. */
    private double rightness(Wording wording, int name, List<Token> before, Token next) {
        double right = 0;
        for (Script.Rated rated : scripts(wording)) {
            List<Token> tokens = tokens(rated.script());
            if (rated.script().name() == name
                    && tokens.size() > before.size()
                    && tokens.subList(0, before.size()).equals(before)
                    && tokens.get(before.size()).equals(next)) {
                right = next instanceof Token.Stop ? rated.precision() : 1;
            }
        }
        return right;
    }

    /** Any of its words may have been taken for a name, and most often an unknown one. */
    private Trace damaged() {
        List<String> damaged = (others.isEmpty() || random.nextInt(4) > 0
                        ? samples.damaged()
                        : samples.fill(samples.any(others)))
                .words();
        List<Integer> unknown = IntStream.range(0, damaged.size())
                .filter(i -> damaged.get(i).equals(Wording.BLANK))
                .boxed()
                .toList();
        List<String> words = strange(damaged);
        words.set(unknown.isEmpty() ? random.nextInt(words.size()) : samples.any(unknown), Wording.BLANK);
        Wording wording = Wording.of(words);
        return questions.contains(wording) ? damaged() : Trace.refusing(new Phrasing(wording), repertoire);
    }

    private List<Token> tokens(Script script) {
        List<Token> tokens = new ArrayList<>();
        for (Move move : script.moves()) {
            tokens.add(new Token.Call(move.reach() == Reach.ALL ? Operation.HOP : Operation.LATEST, tokens.size() / 2));
            tokens.add(new Token.Cross(schema.link(move.relation(), move.direction())));
        }
        tokens.add(new Token.Stop());
        return tokens;
    }

    private List<Script.Rated> scripts(Wording wording) {
        return scripts.getOrDefault(wording, List.of());
    }

    private static List<String> strange(List<String> words) {
        List<String> strange = new ArrayList<>(words);
        Collections.replaceAll(strange, Wording.BLANK, STRANGER);
        return strange;
    }
}
