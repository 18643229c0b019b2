package dev.engram.training.internal.english.everyday;

import dev.engram.training.internal.english.Resource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Draws scenes, and yes-or-no questions about them. The topics of {@code checks.txt} have a {@code relations} line for each set of
 * words that mean the same, and questions of their own: {@code whether}, {@code whether-not} for those that ask if something is not
 * so or is over, and {@code whether-ever}. The other topics' questions are made from their statements.
 */
public final class Matters {
    private static final Pattern TWO_NAMES = Pattern.compile("(\\p{Lu}\\S+) (\\p{Lu}\\S+)");

    private static final Pattern DIGIT = Pattern.compile("[0-9]");

    private final Everyday text;
    private final List<Topic> topics = Topic.parse(Resource.text("everyday/checks.txt"));
    /** Each topic as often as it has sets of words, up to a limit. */
    private final List<Topic> weighted = new ArrayList<>();

    public Matters(Everyday text) {
        this.text = text;
        topics.forEach(topic -> weighted.addAll(Collections.nCopies(
                1
                        + Math.min(4, topic.lines("relations").size() / 12)
                        + topic.lines("whether").size() / 4,
                topic)));
    }

    public Everyday.Scene scene() {
        if (text.chance(0.3)) {
            return text.scene();
        }
        Topic topic = text.pick(weighted);
        return text.scene(
                topic, topic.lines("relations").isEmpty() ? List.of() : forms(text.pick(topic.lines("relations"))));
    }

    /** Often the same scene with two values that differ in no more than a digit, a letter or a word. */
    public Everyday.Scene withNearValues(Everyday.Scene scene) {
        String value = scene.value();
        String near = scene.old();
        List<MatchResult> digits = DIGIT.matcher(value).results().toList();
        if (!digits.isEmpty() && text.chance(0.6)) {
            MatchResult digit = text.pick(digits);
            near = value.substring(0, digit.start())
                    + text.pick(List.of("123456789".split("")))
                    + value.substring(digit.end());
        } else if (text.chance(0.1)) {
            String kind = text.expand("@any").replaceFirst(".* ", "");
            List<String> marks = List.of("A B C D E F 1 2 3 4 North South".split(" "));
            value = kind + " " + text.pick(marks);
            near = kind + " " + text.pick(marks);
        }
        return near.equals(value)
                ? scene
                : new Everyday.Scene(scene.topic(), scene.relation(), scene.subject(), value, near);
    }

    /** Whether their values are of different kinds. */
    public boolean haveOtherValues(Everyday.Scene one, Everyday.Scene other) {
        return Collections.disjoint(kinds(one), kinds(other));
    }

    /** The same scene, perhaps in other words and with shorter names. */
    public Everyday.Scene reworded(Everyday.Scene scene) {
        List<String> relation = !topics.contains(scene.topic()) || text.chance(0.5)
                ? scene.relation()
                : scene.topic().lines("relations").stream()
                        .filter(line -> List.of(line.split(" \\| ", -1)).contains(String.join("/", scene.relation())))
                        .findFirst()
                        .map(this::forms)
                        .orElse(scene.relation());
        return new Everyday.Scene(
                scene.topic(), relation, shortened(scene.subject()), shortened(scene.value()), shortened(scene.old()));
    }

    /** The same subject and values in a relation that shares no word with this one; null if the draw gives none. */
    public Everyday.@Nullable Scene otherRelation(Everyday.Scene scene) {
        if (!topics.contains(scene.topic()) || scene.relation().isEmpty()) {
            return null;
        }
        String line = text.pick(scene.topic().lines("relations"));
        List<String> words = List.of(line.split("/| \\| ", -1));
        return words.contains(scene.relation().get(0))
                        || words.contains(scene.relation().get(scene.relation().size() - 1))
                ? null
                : new Everyday.Scene(scene.topic(), forms(line), scene.subject(), scene.value(), scene.old());
    }

    /** Whether a plain statement of one value rules out another. The frames of many relations do not say. */
    public boolean excludesOthers(Everyday.Scene scene) {
        return !scene.topic().holdsMany()
                && (topics.contains(scene.topic())
                        || !scene.topic().lines("topic").get(0).matches("some\\w+ (?:does|is) .*"));
    }

    /** A question of one kind; null if the draw gives none. */
    public @Nullable Marked question(Everyday.Scene scene, String kind) {
        Topic topic = scene.topic();
        String line;
        if (topics.contains(topic)) {
            line = topic.lines(kind).isEmpty() ? null : text.pick(topic.lines(kind));
        } else if (kind.equals("whether")) {
            line = Inversion.of(text.pick(topic.lines("state")), text.chance(0.3) ? " still" : "");
        } else {
            line = kind.equals("whether-not") && !topic.lines("end").isEmpty()
                    ? Inversion.of(text.pick(topic.lines("end")), "")
                    : null;
        }
        if (kind.equals("whether") && text.chance(0.1)) {
            line = embedded(text.pick(topic.lines("state")));
        } else if (line != null && kind.equals("whether") && text.chance(0.08)) {
            line = line.replace("?", text.pick(List.of(" now?", " these days?", " at the moment?", " currently?", "")));
        } else if (line != null && kind.equals("whether") && text.chance(0.03)) {
            line = line.replaceFirst("^((?i:is|does|are|has)) ", "$1n't ");
        }
        return line == null ? null : text.fill(scene, line);
    }

    /** One of a topic's lines of any kind; null if it has none. */
    public @Nullable String line(Everyday.Scene scene, String kind) {
        return scene.topic().lines(kind).isEmpty()
                ? null
                : text.fill(scene, text.pick(scene.topic().lines(kind))).text();
    }

    private @Nullable String embedded(String statement) {
        if (statement.matches(".*(?:[=~:,]|;;| not ).*") || !statement.matches("<?\\{.*")) {
            return null;
        }
        String form = text.pick(List.of(
                "Is it true that %?",
                "Is it still the case that %?",
                "%?",
                "%, right?",
                "So %, correct?",
                "Do you know if %?",
                "Can you confirm that %?",
                "Tell me whether %.",
                "True or false: %",
                "Can you check whether %?"));
        return form.replace("%", statement.replaceFirst("\\.$", ""));
    }

    /** Pools that could stand for one another count as one. */
    private static List<String> kinds(Everyday.Scene scene) {
        return Everyday.kinds(scene.topic(), scene.relation()).stream()
                .map(pool -> pool.replaceFirst("@(?:fullname|relative|team|company)", "@person")
                        .replaceFirst("@(?:room|spot|street|city|country)", "@place")
                        .replaceFirst("@(?:database|dependency|host|region)", "@tool")
                        .replace("@weekday", "@date"))
                .toList();
    }

    private List<String> forms(String line) {
        return List.of(text.pick(List.of(line.split(" \\| ", -1))).split("/", -1));
    }

    /** "Hugh" for "Hugh Barlow", and "Falcon" for "Team Falcon". */
    private String shortened(String name) {
        Matcher two = TWO_NAMES.matcher(name);
        if (two.matches() && text.chance(0.25)) {
            return two.group(two.group(1).matches("Team|Project|Aunt|Uncle|Cousin|Room|.*\\.") ? 2 : 1);
        }
        return text.chance(0.1)
                ? name.replaceFirst("^the (?:\\w+ (?=\\w+ \\w))?", text.pick(List.of("", "our ", "the ")))
                : name;
    }
}
