package dev.engram.training.internal.stories.induction;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Symbol;
import dev.engram.machine.internal.model.Wording;
import dev.engram.machine.internal.plan.stories.Script;
import dev.engram.training.internal.pairs.Example;
import dev.engram.training.internal.stories.tweak.Experience;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Small generated worlds that are none of bAbI's. Each needs a part of the language that exploration lacks. */
class InductionTest {
    private static final List<String> SERVICES = List.of("billing", "search", "mail", "login");
    private static final List<String> TEAMS = List.of("Atlas", "Birch", "Comet", "Delta", "Ember");

    @Test
    void itLearnsToDecideWithAnswersInAnotherLanguage() {
        assertThat(program(InductionTest::decision, "does _ run _"))
                .isEqualTo("(latest-back \"B\" adopted-the) (is v0 \"A\") (say v1 \"no\" \"nein\" \"yes\" \"ja\")");
    }

    @Test
    void itFindsNamesThatNoQuestionHasAndCountsThemWithTheirEndings() {
        assertThat(program(InductionTest::count, "how much does _ run"))
                .isEqualTo("(hop \"A\" adopted-the) (count v0)");
    }

    @Test
    void itLooksBackInTime() {
        assertThat(program(InductionTest::predecessor, "who ran _ before _"))
                .isEqualTo("(latest-back \"A\" adopted-the) (before v0 \"B\")");
    }

    @Test
    void itKeepsThreeNamesTogetherWhereTwoAreNotEnough() {
        assertThat(program(InductionTest::loan, "what did _ lend to _")).isEqualTo("(latest \"A + B\" lent-to)");
    }

    @Test
    void namesMayStandSideBySideWithTheVerbLastInAScriptWithCombiningMarks() {
        Function<Random, Example> world = random -> {
            Example english = predecessor(random);
            return new Example(
                    inHindi(english.question()
                            .replaceFirst("Who ran (\\w+) before (\\w+)", "$1 $2 से पहले किसने चलाई")),
                    english.answers().stream().map(InductionTest::inHindi).toList(),
                    english.story().stream()
                            .map(sentence -> inHindi(sentence.replaceFirst("adopted the (\\w+)", "$1 अपनाई।")
                                    .replaceFirst("The (\\w+) fell to (\\w+)", "$1 $2 को मिली।")))
                            .toList());
        };

        assertThat(program(world, "_ _ से पहले किसने चलाई"))
                .matches("\\(latest(-back)? \"A\" \\S+\\) \\(before v0 \"B\"\\)");
    }

    @Test
    void answersThatNoProgramGivesStayOpen() {
        List<Example> noise = examples(random -> new Example(
                decision(random).question(),
                List.of(random.nextBoolean() ? "ja" : "nein"),
                decision(random).story()));

        Induction.Outcome outcome = Induction.run(noise, Experience.NONE, 1, line -> {});

        assertThat(outcome.experience().scripts()).isEmpty();
        assertThat(outcome.open()).hasSameSizeAs(noise);
    }

    private static String inHindi(String text) {
        List<String> names = Stream.concat(SERVICES.stream(), TEAMS.stream()).toList();
        List<String> spellings = List.of("बिलिंग", "खोज", "डाक", "प्रवेश", "मोर", "हाथी", "चीता", "कोयल", "भालू");
        return Pattern.compile(String.join("|", names))
                .matcher(text)
                .replaceAll(name -> spellings.get(names.indexOf(name.group())));
    }

    private static String program(Function<Random, Example> world, String question) {
        Induction.Outcome outcome = Induction.run(examples(world), Experience.NONE, 1, line -> {});
        assertThat(outcome.reward()).isEqualTo(1);
        Script script =
                outcome.experience().scripts().get(new Wording(question)).get(0).script();
        return script.program(
                        List.of(Symbol.of("A"), Symbol.of("B")),
                        outcome.experience().structure().schema().symbols())
                .toString();
    }

    private static Example decision(Random random) {
        List<String> story = new ArrayList<>();
        Map<String, List<String>> owners = adopt(story, random);
        String service = any(List.copyOf(owners.keySet()), random);
        String team = any(owners.get(any(List.copyOf(owners.keySet()), random)), random);
        return new Example(
                "Does " + team + " run " + service + "?",
                List.of(team.equals(owners.get(service).get(0)) ? "ja" : "nein"),
                story);
    }

    private static Example predecessor(Random random) {
        List<String> story = new ArrayList<>();
        Map<String, List<String>> owners = adopt(story, random);
        String service = any(
                owners.keySet().stream()
                        .filter(one -> owners.get(one).size() > 1)
                        .toList(),
                random);
        int place = random.nextInt(owners.get(service).size() - 1);
        return new Example(
                "Who ran " + service + " before " + owners.get(service).get(place) + "?",
                List.of(owners.get(service).get(place + 1)),
                story);
    }

    /** Returns each service's owners, the latest first. */
    private static Map<String, List<String>> adopt(List<String> story, Random random) {
        Map<String, List<String>> owners = new TreeMap<>();
        while (story.size() < 7) {
            String service = any(SERVICES, random);
            String team = any(TEAMS, random);
            if (!owners.getOrDefault(service, List.of()).contains(team)) {
                owners.computeIfAbsent(service, key -> new ArrayList<>()).add(0, team);
                story.add(
                        random.nextInt(3) > 0
                                ? team + " adopted the " + service
                                : "The " + service + " fell to " + team);
            }
        }
        return owners;
    }

    private static Example count(Random random) {
        List<String> story = new ArrayList<>();
        Set<String> running = new HashSet<>();
        for (int i = 0; i < 8; i++) {
            String pair = TEAMS.get(i % 3) + " the " + any(SERVICES, random);
            boolean starts = running.add(pair) || !running.remove(pair);
            story.add(pair.replace(" the ", starts ? " adopted the " : " gave up the "));
        }
        String team = TEAMS.get(random.nextInt(3));
        return new Example(
                "How much does " + team + " run?",
                List.of(Long.toString(
                        running.stream().filter(pair -> pair.startsWith(team)).count())),
                story);
    }

    private static Example loan(Random random) {
        List<String> story = new ArrayList<>();
        Map<String, String> loans = new TreeMap<>();
        for (int i = 0; i < 6; i++) {
            String lender = TEAMS.get(random.nextInt(3));
            String borrower =
                    any(TEAMS.stream().filter(team -> !team.equals(lender)).toList(), random);
            loans.put(lender + " lend to " + borrower, any(SERVICES, random));
            story.add(lender + " lent " + loans.get(lender + " lend to " + borrower) + " to " + borrower);
        }
        String asked = any(List.copyOf(loans.keySet()), random);
        return new Example("What did " + asked + "?", List.of(loans.get(asked)), story);
    }

    private static List<Example> examples(Function<Random, Example> world) {
        Random random = new Random(3);
        return Stream.generate(() -> world.apply(random)).limit(150).toList();
    }

    private static String any(List<String> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
