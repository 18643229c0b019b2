package dev.engram.training;

import dev.engram.index.Document;
import dev.engram.index.InvalidInputException;
import dev.engram.ingest.internal.text.Fields;
import dev.engram.ingest.json.DocumentJson;
import dev.engram.ingest.json.JsonFields;
import dev.engram.ingest.json.UnknownFields;
import dev.engram.ingest.json.WholeJson;
import dev.engram.machine.Model;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a question file's lines. The first that has the look of a format settles it for the rest. */
final class QuestionLines {
    private static final Pattern NUMBERED =
            Pattern.compile("\\s*([0-9]{1,9})\\s+(\\S.*)", Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS);

    /** The first row of pairs that were kept in a spreadsheet. */
    private static final Pattern HEADER = Pattern.compile("(?i) *\"?questions?\"? *\t *\"?answers?\"?\\s*");

    private enum Layout {
        JSON,
        NUMBERED,
        TABBED,
        WHOLE_JSON
    }

    private final List<Question> questions = new ArrayList<>();
    private final List<Document> documents = new ArrayList<>();
    private final List<String> story = new ArrayList<>();
    private final String name;
    private @Nullable Layout layout;
    private int previousNumber;

    QuestionLines(String name) {
        this.name = name;
    }

    QuestionFile file() {
        return new QuestionFile(List.copyOf(questions), List.copyOf(documents));
    }

    void read(String line, long number) {
        if (line.isBlank()) {
            return;
        }
        if (layout == null) {
            layout = layoutOf(line);
            if (layout == Layout.WHOLE_JSON) {
                throw WholeJson.refusal();
            }
            if (HEADER.matcher(line).matches()) {
                return;
            }
        }
        switch (layout) {
            case JSON -> readJson(JsonFields.parse(line), number);
            case NUMBERED -> readNumbered(line);
            case TABBED -> readTabbed(line);
            case WHOLE_JSON -> {}
        }
    }

    private static Layout layoutOf(String line) {
        if (WholeJson.beginsWith(line)) {
            return Layout.WHOLE_JSON;
        }
        if (line.stripLeading().startsWith("{")) {
            return Layout.JSON;
        }
        if (NUMBERED.matcher(line).matches() && !line.strip().contains("\t")) {
            return Layout.NUMBERED;
        }
        if (line.contains("\t")) {
            return Layout.TABBED;
        }
        throw new InvalidInputException("expected a JSON object, a numbered sentence, or question<TAB>answers");
    }

    private void readJson(JsonFields fields, long number) {
        String question = fields.text("question");
        if (question == null) {
            if (!fields.has("text") && !fields.has("facts") && !fields.has("table")) {
                throw new InvalidInputException(
                        "a line needs \"question\", or else a document's \"text\" or \"facts\"");
            }
            documents.add(DocumentJson.read(fields.object(), () -> name + ":" + number, UnknownFields.IGNORED));
            return;
        }
        questions.add(new Question(
                checked(question),
                JsonFields.labels(fields.object().path("answers"), "\"answers\" must be a list of strings"),
                fields.has("story")
                        ? JsonFields.labels(fields.object().path("story"), "\"story\" must be a list of sentences")
                        : null,
                documents.size(),
                fields.time("as_of"),
                match(fields.text("match")),
                fields.has("chain")
                        ? JsonFields.labels(fields.object().path("chain"), "\"chain\" must be a list of relations")
                        : List.of(),
                fields.label("table")));
    }

    /** The numbers start again with each story. A question's third field, its supporting facts, is not read. */
    private void readNumbered(String line) {
        Matcher numbered = NUMBERED.matcher(line);
        if (!numbered.matches()) {
            throw new InvalidInputException("expected a line number, then a sentence or a question");
        }
        int number = Integer.parseInt(numbered.group(1));
        if (number <= previousNumber) {
            story.clear();
        }
        previousNumber = number;
        String[] fields = numbered.group(2).strip().split("\t", -1);
        if (fields.length > 1) {
            questions.add(Question.about(List.copyOf(story), checked(fields[0]), answers(fields[1], ",")));
        } else if (fields[0].contains("?")) {
            throw new InvalidInputException("a question needs a tab, and then its answer");
        } else {
            story.add(fields[0]);
        }
    }

    private void readTabbed(String line) {
        String[] fields = line.split("\t", -1);
        if (fields.length < 2 || Arrays.stream(fields).skip(2).anyMatch(field -> !field.isBlank())) {
            throw new InvalidInputException("expected a question, one tab, and answers with | between them");
        }
        questions.add(new Question(
                checked(Fields.unquoted(fields[0])), answers(Fields.unquoted(fields[1]), "\\|"), null, 0, null, null));
    }

    private static List<String> answers(String field, String separator) {
        if (field.isBlank()) {
            throw new InvalidInputException("the answer is missing; only JSON Lines can say that there is none");
        }
        return Arrays.stream(field.split(separator, -1))
                .map(String::strip)
                .filter(answer -> !answer.isEmpty())
                .toList();
    }

    private static String checked(String question) {
        if (question.isBlank()) {
            throw new InvalidInputException("the question is empty");
        }
        if (question.length() > Model.MAX_QUESTION_CHARACTERS) {
            throw new InvalidInputException("a question has at most " + Model.MAX_QUESTION_CHARACTERS + " characters");
        }
        return question.strip();
    }

    private static @Nullable Match match(@Nullable String name) {
        if (name == null) {
            return null;
        }
        return Arrays.stream(Match.values())
                .filter(match -> match.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new InvalidInputException("\"match\" must be set, any or sequence"));
    }
}
