package dev.engram.training.internal.english.everyday;

import dev.engram.index.internal.facts.Setting;
import dev.engram.machine.internal.encode.prose.Mood;
import dev.engram.machine.internal.encode.prose.Reference;
import dev.engram.training.internal.english.Resource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Draws sentences and questions from the model-written text about facts that change. The public data sets hold almost
 * no negation, change, chat or logs. It is not safe for several threads.
 */
public final class Everyday {
    private static final List<String> TOPIC_FILES = List.of("topics-1.txt", "topics-2.txt", "topics-3.txt");
    private static final Pattern DIGIT = Pattern.compile("#d");
    private static final Pattern DIGITS = Pattern.compile("[0-9](?=[^0-9]*$)");
    private static final Pattern DROPPABLE = Pattern.compile("^<\\{S}> (\\*)(?:is |was |has been )?(?=\\w)");
    private static final Set<String> NAMED =
            Set.of("@person", "@team", "@company", "@city", "@room", "@spot", "@tool", "@project");

    private final Random random;
    private final List<String> phrases;
    private final Map<String, List<String>> pools = new HashMap<>();
    private final List<Topic> topics = new ArrayList<>();

    /** Topics whose wordings fit many relations, so that what is learned carries over to any other. */
    private final List<Topic> frames = Topic.parse(Resource.text("everyday/frames.txt"));

    /** A sentence, and where it stands. */
    public record Statement(Marked marked, Setting setting) {}

    /**
     * What a few sentences are about: a topic, a subject, its value, and the value before.
     *
     * @param relation the forms of the words that fill a frame's {@code {R0}}, {@code {R1}} and so on
     */
    public record Scene(Topic topic, List<String> relation, String subject, String value, String old) {
        public Scene withSubject(String other) {
            return new Scene(topic, relation, other, value, old);
        }

        /** The scene in which the old value is the value. */
        public Scene before() {
            return new Scene(topic, relation, subject, old, value);
        }
    }

    /**
     * Reads the text.
     *
     * @param phrases short noun phrases on any subject, which take the place of some names so that none is memorised
     */
    public Everyday(long seed, List<String> phrases) {
        this.random = new Random(seed);
        this.phrases = phrases;
        Resource.text("everyday/pools.txt")
                .lines()
                .filter(line -> !line.isBlank())
                .forEach(line -> {
                    String[] parts = line.split(" = ", 2);
                    pools.put(parts[0], List.of(parts[1].split(" \\| ", -1)));
                });
        TOPIC_FILES.forEach(file -> topics.addAll(Topic.parse(Resource.text("everyday/" + file))));
    }

    public Scene scene() {
        Topic topic = chance(0.6)
                ? frames.get(Math.min(random.nextInt(frames.size()), random.nextInt(frames.size() + 2)))
                : pick(topics);
        List<String> relation = topic.lines("relations").isEmpty()
                ? List.of()
                : List.of(pick(topic.choices("relations")).split("/", -1));
        return scene(topic, relation);
    }

    /** A scene of one topic, with the forms of one of its relations. */
    Scene scene(Topic topic, List<String> relation) {
        List<String> kinds = kinds(topic, relation);
        String values = pick(kinds);
        boolean strange = NAMED.contains(values) && chance(0.2);
        String value = strange ? phrase(Character.isUpperCase(expand(values).charAt(0))) : expand(values);
        String old = value;
        while (overlap(old, value)) {
            old = strange ? phrase(Character.isUpperCase(value.charAt(0))) : expand(chance(0.8) ? values : pick(kinds));
        }
        return new Scene(topic, relation, subject(topic, value + " " + old), value, old);
    }

    /** The pools or texts that a scene's values are drawn from. */
    static List<String> kinds(Topic topic, List<String> relation) {
        return relation.stream().anyMatch(form -> form.startsWith("@"))
                ? relation.subList(relation.size() - 1, relation.size())
                : topic.choices("values");
    }

    /** Another subject of the same topic. An identifier often differs in one digit, and a phrase in one word. */
    public String otherSubject(Scene scene) {
        Matcher digit = DIGITS.matcher(scene.subject());
        if (digit.find() && chance(0.7)) {
            return digit.replaceFirst(String.valueOf((Integer.parseInt(digit.group()) + 1 + random.nextInt(9)) % 10));
        }
        List<String> words = new ArrayList<>(List.of(scene.subject().split(" ", -1)));
        if (words.size() > 2 && chance(0.7)) {
            words.set(1 + random.nextInt(words.size() - 1), noun());
            String similar = String.join(" ", words);
            return similar.equals(scene.subject()) ? otherSubject(scene) : similar;
        }
        return subject(scene.topic(), scene.subject() + " " + scene.value() + " " + scene.old());
    }

    /** One line of one of some kinds, as someone might write it; null if the topic has none. */
    public @Nullable Statement statement(Scene scene, String... kinds) {
        String kind = kinds[random.nextInt(kinds.length)];
        if (scene.topic().lines(kind).isEmpty()) {
            return null;
        }
        String line = pick(scene.topic().lines(kind));
        String title = chance(0.15) ? pick(pool("@heading")) : null;
        if (DROPPABLE.matcher(line).find() && chance(0.15)) {
            line = DROPPABLE.matcher(line).replaceFirst("$1");
            title = scene.subject();
        } else if (line.startsWith("<{S}>") && chance(0.1)) {
            line = line.replaceFirst(
                    "\\{S}",
                    "{S~" + (scene.topic().choices("subjects").contains("@person") ? pick(List.of("He", "She")) : "It")
                            + "}");
        } else if (Character.isLetter(line.charAt(0)) || line.startsWith("<")) {
            line = chance(0.2) ? pick(pool("@opener")) + " " + line : line;
        }
        if (chance(0.12) && !line.endsWith("?")) {
            line = line.replaceFirst("\\.$", "") + pick(pool("@closer")).replaceFirst("^(?=\\w)", " ");
        }
        Marked marked = style(Notation.read(line, mood(kind), name -> filler(scene, name)));
        List<String> speakers = marked.referents(Reference.SPEAKER);
        String speaker = !speakers.isEmpty() ? speakers.get(0) : chance(0.3) ? expand("@person") : null;
        return new Statement(marked, new Setting(title, null, speaker));
    }

    /** The statement if it fills a slot, and else null. */
    public static @Nullable Statement naming(String slot, @Nullable Statement statement) {
        return statement != null && statement.marked().slots().containsKey(slot) ? statement : null;
    }

    /** A question of one kind; null if the topic has none. */
    public @Nullable String question(Scene scene, String kind) {
        if (scene.topic().lines(kind).isEmpty()) {
            return null;
        }
        Scene asked = scene.withSubject(inFull(scene.subject()));
        return fill(asked, pick(scene.topic().lines(kind))).text();
    }

    /** Any line, as someone might write it. */
    Marked fill(Scene scene, String line) {
        return style(Notation.read(line, Mood.ASSERTS, name -> filler(scene, name)));
    }

    public boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A question often says more of its subject than a later message does: "repair job RX-12" for "RX-12". */
    private String inFull(String subject) {
        if (subject.matches("[A-Z]+-?[0-9]+") && chance(0.55)) {
            return (chance(0.4) ? noun() + " " : "") + noun() + " " + subject;
        }
        return subject.startsWith("the ") && chance(0.15)
                ? subject + pick(List.of(" for ", " at ", " of ")) + phrase(chance(0.5))
                : subject;
    }

    /** Any common noun. */
    public String noun() {
        String phrase = pick(phrases);
        return phrase.substring(phrase.lastIndexOf(' ') + 1).toLowerCase(Locale.ROOT);
    }

    private Marked style(Marked marked) {
        char[] letters = marked.text().toCharArray();
        if (chance(0.2)) {
            for (int i = 0; i < letters.length; i++) {
                letters[i] = Character.toLowerCase(letters[i]);
            }
        } else if (chance(0.7)) {
            letters[0] = Character.toUpperCase(letters[0]);
        }
        String text = new String(letters);
        boolean isMarked =
                marked.slots().values().stream().anyMatch(slot -> slot.range().end() == text.length());
        if (text.endsWith(".")
                && !isMarked
                && marked.clauses().stream()
                        .flatMap(clause -> clause.arguments().stream())
                        .noneMatch(range -> range.end() == text.length())) {
            return marked.withText(chance(0.3) ? text.substring(0, text.length() - 1) : text);
        }
        return marked.withText(
                Character.isLetterOrDigit(letters[letters.length - 1]) && chance(0.3) ? text + "." : text);
    }

    private String subject(Topic topic, String taken) {
        String subject = taken;
        for (int tries = 0; overlap(subject, taken); tries++) {
            subject = chance(0.3) || tries > 20 ? phrase(chance(0.4)) : expand(pick(topic.choices("subjects")));
        }
        return subject;
    }

    private String phrase(boolean isName) {
        String phrase = pick(phrases);
        while (Character.isUpperCase(phrase.charAt(0)) != isName) {
            phrase = pick(phrases);
        }
        return isName
                ? phrase
                : chance(0.2)
                        ? phrase + " " + (1 + random.nextInt(40))
                        : chance(0.8) ? "the " + (chance(0.3) ? noun() + " " : "") + phrase : phrase;
    }

    private String filler(Scene scene, String name) {
        return switch (name) {
            case "S" -> scene.subject();
            case "V" -> scene.value();
            case "O" -> scene.old();
            case "R0", "R1", "R2", "R3", "R4", "R5", "R6" -> scene.relation().get(name.charAt(1) - '0');
            default -> expand(name);
        };
    }

    /** Any of a pool such as {@code @city}, or the text itself, with a digit for each {@code #d}. */
    public String expand(String choice) {
        if (choice.equals("@any")) {
            return phrase(chance(0.3));
        }
        String text = choice.startsWith("@") && !choice.contains(" ") ? pick(pool(choice)) : choice;
        return DIGIT.matcher(text).replaceAll(digit -> {
            boolean leads = digit.start() == 0 || text.charAt(digit.start() - 1) == ' ';
            return String.valueOf(leads ? 1 + random.nextInt(9) : random.nextInt(10));
        });
    }

    private List<String> pool(String name) {
        return Objects.requireNonNull(pools.get(name), name);
    }

    private static boolean overlap(String one, String other) {
        String first = " " + one.toLowerCase(Locale.ROOT) + " ";
        String second = " " + other.toLowerCase(Locale.ROOT) + " ";
        return first.contains(second) || second.contains(first);
    }

    private static Mood mood(String kind) {
        return switch (kind) {
            case "end", "deny", "past" -> Mood.ENDS;
            case "maybe" -> Mood.SUPPOSES;
            default -> Mood.ASSERTS;
        };
    }
}
