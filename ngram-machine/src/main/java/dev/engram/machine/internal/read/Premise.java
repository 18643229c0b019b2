package dev.engram.machine.internal.read;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The form in which the networks are shown text, in training and in serving alike. */
public final class Premise {
    /** Of a longer title, heading or name, only the start is shown. */
    private static final int LONGEST = 80;

    private Premise() {}

    /**
     * As in "Handbook > Leave: Tom: And Ines? Ines: Ines takes hers in May."
     *
     * @param prompt the turn that it answers, as this method gives that; or empty
     */
    public static String of(List<String> path, String prompt, @Nullable String speaker, String text) {
        return (path.isEmpty() ? "" : path.stream().map(Premise::start).collect(Collectors.joining(" > ")) + ": ")
                + (prompt.isEmpty() ? "" : prompt + " ")
                + (speaker == null ? "" : start(speaker) + ": ")
                + text;
    }

    private static String start(String name) {
        return name.substring(0, Math.min(name.length(), LONGEST));
    }
}
