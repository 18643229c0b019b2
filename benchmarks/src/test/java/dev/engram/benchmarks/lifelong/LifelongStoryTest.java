package dev.engram.benchmarks.lifelong;

import static org.assertj.core.api.Assertions.assertThat;

import dev.engram.index.Document;
import dev.engram.index.Times;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifelongStoryTest {
    private static final Pattern SENTENCE = Pattern.compile("(\\w+) ([^.]+?)(?: the| a)? (\\w+?)(?: there)?\\.");

    /** A person's place or kind, a thing's holder or place, and a kind's fear or colour. */
    private final Map<String, String> where = new HashMap<>();

    private final Map<String, String> before = new HashMap<>();

    @ParameterizedTest
    @CsvSource({
        "PLACES, CROWDED, 7",
        "THINGS, CROWDED, 1",
        "THINGS, WIDE, 100",
        "EARLIER_PLACES, CROWDED, 5",
        "YES_OR_NO, CROWDED, 5",
        "COUNTS, CROWDED, 5",
        "LISTS, CROWDED, 5",
        "PRONOUNS, CROWDED, 1",
        "PRONOUNS, WIDE, 3",
        "FEARS, WIDE, 1",
        "COLOURS, WIDE, 7"
    })
    void theAnswersAreWhatAReaderOfTheTextWouldGiveThenAndNow(Task task, Form form, int sentencesPerDocument) {
        List<Document> documents = new ArrayList<>();
        LifelongStory story = new LifelongStory(task, form, sentencesPerDocument, 5);
        story.until(500).forEach(documents::add);
        story.until(3001).forEach(documents::add);
        List<LifelongStory.Asked> questions = story.questions(200, 1);
        Map<Long, List<LifelongStory.Asked>> byTime = questions.stream()
                .collect(Collectors.groupingBy(asked -> asked.asOf() == null
                        ? documents.get(documents.size() - 1).time()
                        : Times.micros(asked.asOf())));

        int sentences = 0;
        for (Document document : documents) {
            sentences += read(document);
            for (LifelongStory.Asked asked :
                    Objects.requireNonNullElse(byTime.remove(document.time()), List.<LifelongStory.Asked>of())) {
                assertThat(answers(asked.text())).as(asked.text()).containsExactlyInAnyOrderElementsOf(asked.answers());
            }
        }

        assertThat(sentences).isEqualTo(3001);
        assertThat(byTime).isEmpty();
        assertThat(questions).filteredOn(asked -> asked.asOf() != null).hasSize(100);
    }

    @Test
    void aSeedFixesTheStory() {
        LongFunction<Document> first = seed -> new LifelongStory(Task.THINGS, Form.WIDE, 50, seed)
                .until(50)
                .iterator()
                .next();

        assertThat(first.apply(1)).isEqualTo(first.apply(1)).isNotEqualTo(first.apply(2));
    }

    @Test
    void noTwoNamesAreTheSame() {
        assertThat(IntStream.range(0, 20_000)
                        .boxed()
                        .flatMap(number -> Stream.of(Names.person(number), Names.thing(number)))
                        .map(name -> name.toLowerCase(Locale.ROOT))
                        .distinct()
                        .count())
                .isEqualTo(40_000);
    }

    /** Reads one document by itself, and returns how many sentences it has. */
    private int read(Document document) {
        String person = document.context() == null ? null : document.context().split(" ", 2)[0];
        Matcher sentence = SENTENCE.matcher(document.text());
        int count = 0;
        for (; sentence.find(); count++) {
            String verb = sentence.group(2);
            person = verb.matches("(that )?s?he .*") ? person : sentence.group(1);
            assertThat(person).isNotNull();
            if (verb.equals("are afraid of")) {
                where.put(singular(person), "!" + singular(sentence.group(3)));
            } else if (verb.equals("is")) {
                boolean isKind = sentence.group().contains(" a ");
                String told = (isKind ? "" : "!") + sentence.group(3);
                assertThat(where.put(isKind ? person : where.get(person), told)).isIn(null, told);
            } else if (verb.matches("(gave|handed|passed) the .*")) {
                assertThat(where.put(verb.split(" ", -1)[2], sentence.group(3))).isEqualTo(person);
            } else if (verb.endsWith(" to")) {
                String from = where.get(person);
                held(person).forEach(thing -> before.put(thing, from));
                assertThat(where.put(person, sentence.group(3))).isNotEqualTo(sentence.group(3));
            } else if (verb.matches("got|grabbed|picked up|took")) {
                assertThat(where).containsKey(person);
                assertThat(where.put(sentence.group(3), person)).isIn(null, where.get(person));
            } else {
                assertThat(where.put(sentence.group(3), where.get(person))).isEqualTo(person);
            }
        }
        return count;
    }

    private List<String> held(String person) {
        return where.keySet().stream()
                .filter(thing -> where.get(thing).equals(person))
                .toList();
    }

    private List<String> answers(String question) {
        String[] words = question.replace("?", "").split(" ", -1);
        if (question.startsWith("Where was")) {
            assertThat(answer(words[3])).isEqualTo(words[6]);
            return List.of(before.get(words[3]));
        } else if (question.startsWith("Is")) {
            return List.of(answer(words[1]).equals(words[4]) ? "yes" : "no");
        } else if (question.startsWith("How many")) {
            return List.of(
                    List.of("none", "one", "two", "3", "4").get(held(words[4]).size()));
        } else if (question.endsWith("carrying?")) {
            return held(words[2]).isEmpty() ? List.of("nothing") : held(words[2]);
        }
        return List.of(answer(question));
    }

    private String answer(String question) {
        String first = where.get(question.replaceAll("(Where|What|What color) is (the )?|( afraid of)?\\?", ""));
        return where.getOrDefault(first, first).replace("!", "");
    }

    private static String singular(String plural) {
        return Map.of("mice", "mouse", "wolves", "wolf", "cats", "cat", "sheep", "sheep")
                .get(plural.toLowerCase(Locale.ROOT));
    }
}
