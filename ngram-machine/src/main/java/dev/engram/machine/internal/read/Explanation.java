package dev.engram.machine.internal.read;

import java.util.List;
import java.util.stream.Collectors;

/** What a question of how or why is given: a sentence whole, or the steps that it is one of or leads up to. */
final class Explanation {
    private Explanation() {}

    static String around(Line line) {
        List<Line> lines = line.scene().lines();
        int at = lines.indexOf(line);
        int first = -1;
        int last = -1;
        for (int i = 0; i < lines.size(); i++) {
            boolean isStep = lines.get(i).marker().matches("\\d.*")
                    || (!lines.get(i).marker().isEmpty() && line.text().endsWith(":") && i > at);
            first = isStep && first < 0 ? i : first;
            last = isStep ? i : last;
        }
        if (first < 0 || at < first - 1 || at > last) {
            return line.text();
        }
        return lines.subList(Math.min(at, first), last + 1).stream()
                .map(step -> (step.marker() + " " + step.text()).strip())
                .collect(Collectors.joining(" "));
    }
}
