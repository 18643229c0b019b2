package dev.engram.training.internal.english.questions;

import dev.engram.machine.internal.questions.Aim;
import dev.engram.machine.internal.questions.Amount;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.english.everyday.Matters;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Words questions about what came before or after, from plain ones. They are in the notation of {@link QuestionLesson}, with [L] for the landmark.
 */
final class Recollections {

    private static final List<String> ARRIVALS = List.of(
            "[L] <took over>",
            "[L] <took it over>",
            "[L] <did>",
            "[L] <came along>",
            "[L] <arrived>",
            "[L] <joined>",
            "[L] <was appointed>",
            "<it moved to> [L]",
            "<we switched to> [L]",
            "<they changed it to> [L]",
            "<it went to> [L]",
            "<she moved to> [L]",
            "<he joined> [L]",
            "<moving to> [L]",
            "<joining> [L]",
            "<the move to> [L]",
            "<the switch to> [L]",
            "<it was raised to> [L]",
            "<it became> [L]",
            "<we cut it to> [L]",
            "<it was handed to> [L]",
            "<they went over to> [L]",
            "<we got> [L]",
            "<it dropped down to> [L]",
            "<I started at> [L]");
    private static final List<String> DEPARTURES = List.of(
            "[L] <left>",
            "[L] <quit>",
            "[L] <retired>",
            "[L] <stepped down>",
            "[L] <did>",
            "[L] <ended>",
            "[L] <shut down>",
            "[L] <was dropped>",
            "<leaving> [L]",
            "<she left> [L]",
            "<we dropped> [L]",
            "<it moved from> [L]",
            "<they gave up> [L]");

    private final Everyday text;
    private final Matters matters;

    Recollections(Everyday text) {
        this.text = text;
        this.matters = new Matters(text);
    }

    /** A question of that aim about an everyday scene. */
    QuestionLesson next(Aim aim) {
        while (true) {
            Everyday.Scene scene = matters.reworded(matters.scene());
            String post = matters.line(scene, "post");
            String question = text.chance(0.5) ? matters.line(scene, "ask-past") : text.question(scene, "ask");
            if (post != null && text.chance(0.55)) {
                return lesson(
                        aboutPost(post.replaceFirst("\\.$", "").replaceFirst("^The ", "the "), aim),
                        scene.value(),
                        aim);
            }
            // The reader's own questions about the past have such words already.
            if (question != null
                    && !question.matches(
                            "(?i).*\\b(?:before|used?|previous\\w*|original\\w*|former\\w*|old|last|first|earlier|now|currently)\\b.*")) {
                return around(inPast(question), scene.value(), aim);
            }
        }
    }

    /** Any plain question, with words about before or after. */
    QuestionLesson around(String question, String landmark, Aim aim) {
        String core = question.replaceAll("[<>\\[\\]()]", "").replaceFirst("[?.]$", "");
        if (aim == Aim.BEFORE && text.chance(0.22)) {
            return lesson(withoutLandmark(core), "", aim);
        }
        String phrase = aim == Aim.BEFORE
                ? text.pick(List.of(
                        "<before>",
                        "<before>",
                        "<before>",
                        "<before>",
                        "<prior to>",
                        "<just before>",
                        "<right before>",
                        "<until>"))
                : text.pick(List.of(
                        "<after>",
                        "<after>",
                        "<after>",
                        "<after>",
                        "<following>",
                        "<right after>",
                        "<next after>",
                        "<straight after>"));
        phrase += " " + (text.chance(0.7) ? "[L]" : text.pick(aim == Aim.BEFORE ? ARRIVALS : DEPARTURES));
        return lesson(
                text.chance(0.15)
                        ? phrase + ", " + core.substring(0, 1).toLowerCase(Locale.ROOT) + core.substring(1)
                        : core + " " + phrase,
                landmark,
                aim);
    }

    private String withoutLandmark(String core) {
        List<String> forms = new ArrayList<>(List.of(
                core + " <before>",
                core + " <previously>",
                core + " <before that>",
                core + " <earlier>",
                core + " <before the change>",
                core.replaceFirst("^(Who) (\\w+ed) ", "$1 <" + text.pick(List.of("previously", "formerly")) + "> $2 "),
                core.replaceFirst("^(Who|Which \\w+) (\\w+)ed ", "$1 <used to> $2 "),
                core.replaceFirst(
                        "^(\\w+ did .+) (\\w+)$",
                        "$1 <" + text.pick(List.of("use to", "used to", "previously")) + "> $2"),
                core.replaceFirst(
                        "^(\\w+ was (?:the|our|.+'s)) ",
                        "$1 <" + text.pick(List.of("previous", "old", "former")) + "> ")));
        forms.removeIf(core::equals);
        return text.pick(forms);
    }

    private String aboutPost(String post, Aim aim) {
        String earlier = post.replaceFirst(
                "^(the |our |.*'s |)", "$1<" + text.pick(List.of("previous", "former", "old", "prior")) + "> ");
        return text.pick(
                aim == Aim.BEFORE
                        ? List.of(
                                "Who was " + earlier,
                                "Who is " + earlier,
                                "Who <used to> (be) " + post,
                                "Who (preceded) [L] <as> " + post,
                                "Who (came) <before> [L] <as> " + post,
                                "Who (did) [L] <replace as> " + post,
                                "Who (did) [L] <take over from as> " + post,
                                "Who was [L]<'s predecessor as> " + post,
                                "Who was " + post + " <before> [L]")
                        : List.of(
                                "Who (succeeded) [L] <as> " + post,
                                "Who (replaced) [L] <as> " + post,
                                "Who (took) <over from> [L] <as> " + post,
                                "Who (followed) [L] <as> " + post,
                                "Who (came) <after> [L] <as> " + post,
                                "Who (became) " + post + " <after> [L]",
                                "Who (took) <over as> " + post + " <after> [L]",
                                "Who was [L]<'s successor as> " + post,
                                "Who (took) <over as> " + post + " <from> [L]",
                                "Who was " + post + " <after> [L]"));
    }

    /** Near enough: the network needs no more than words in the past tense at those places. */
    private String inPast(String question) {
        return text.chance(0.1)
                ? question
                : question.replaceFirst("\\bis\\b", "was")
                        .replaceFirst("\\bare\\b", "were")
                        .replaceFirst("\\bdo(?:es)?\\b", "did")
                        .replaceFirst("^(Who \\w{3,}?)e?s ", "$1ed ");
    }

    private static QuestionLesson lesson(String marked, String landmark, Aim aim) {
        String notation =
                marked.replace('(', '«').replace(')', '»').replace("[L]", "{" + QuestionLesson.plain(landmark) + "}");
        return new QuestionLesson(notation + "?", aim, Amount.ONE).unsplit();
    }
}
