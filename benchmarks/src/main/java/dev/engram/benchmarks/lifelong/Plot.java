package dev.engram.benchmarks.lifelong;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Draws measures against a number of sentences, as an SVG with a panel for each quantity and a line for each story. */
final class Plot<M extends Plot.Point> {
    private static final List<String> COLOURS =
            List.of("#0072b2", "#56b4e9", "#d55e00", "#e69f00", "#009e73", "#8bc34a", "#cc79a7", "#555555");
    private static final int WIDTH = 240;
    private static final int HEIGHT = 140;
    private static final int TICKS = 4;

    /** What was measured of one story at one length. */
    interface Point {
        String story();

        long sentences();
    }

    record Panel<M>(String title, ToDoubleFunction<M> value) {}

    private final StringBuilder svg = new StringBuilder();
    private final List<M> measures;
    private final List<String> stories;
    private final LongSummaryStatistics lengths;

    private Plot(List<M> measures) {
        this.measures = measures;
        stories = measures.stream().map(Point::story).distinct().toList();
        lengths = measures.stream().mapToLong(Point::sentences).summaryStatistics();
    }

    /** There are six panels. */
    static <M extends Point> String of(List<Panel<M>> panels, List<M> measures) {
        Plot<M> plot = new Plot<>(measures);
        plot.add(
                "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 960 480' font-family='sans-serif' font-size='11'>");
        plot.add("<rect width='960' height='480' fill='white'/>");
        for (int i = 0; i < panels.size(); i++) {
            plot.add("<g transform='translate(%d %d)'>", 55 + 315 * (i % 3), 35 + 205 * (i / 3));
            plot.draw(panels.get(i));
            plot.add("</g>");
        }
        for (int i = 0; i < plot.stories.size(); i++) {
            plot.add(
                    "<text x='%d' y='%d' fill='%s'>%s %s</text>",
                    20 + 117 * (i % COLOURS.size()),
                    446 + 18 * (i / COLOURS.size()),
                    colour(i),
                    isDashed(i) ? "○" : "●",
                    plot.stories.get(i));
        }
        plot.add("</svg>");
        return plot.svg.toString();
    }

    private void draw(Panel<M> panel) {
        double most = measures.stream().mapToDouble(panel.value()).max().orElse(1);
        double unit = Math.pow(10, Math.floor(Math.log10(most / TICKS)));
        double step = unit * Math.ceil(2 * most / TICKS / unit) / 2;
        add("<text y='-14' font-weight='bold'>%s</text>", panel.title());
        for (int tick = 0; tick <= TICKS && most > 0; tick++) {
            int y = HEIGHT - HEIGHT * tick / TICKS;
            String label =
                    new DecimalFormat("#,##0.####", DecimalFormatSymbols.getInstance(Locale.ROOT)).format(tick * step);
            add(
                    "<path d='M0 %dh%d' stroke='#ddd'/><text x='-6' y='%d' text-anchor='end'>%s</text>",
                    y, WIDTH, y + 4, label);
        }
        measures.stream()
                .map(Point::sentences)
                .distinct()
                .forEach(length ->
                        add("<text x='%.0f' y='%d' text-anchor='middle'>%,d</text>", x(length), HEIGHT + 16, length));
        for (int i = 0; i < stories.size() && most > 0; i++) {
            String story = stories.get(i);
            String points = measures.stream()
                    .filter(measure -> measure.story().equals(story))
                    .map(measure -> Math.round(x(measure.sentences())) + ","
                            + Math.round(HEIGHT * (1 - panel.value().applyAsDouble(measure) / step / TICKS)))
                    .collect(Collectors.joining(" "));
            add(
                    "<polyline points='%s' fill='none' stroke='%s' stroke-width='1.8' stroke-dasharray='%s'/>",
                    points, colour(i), isDashed(i) ? "4 3" : "none");
        }
    }

    private double x(long sentences) {
        double span = Math.log((double) lengths.getMax() / lengths.getMin());
        return span == 0 ? 0 : WIDTH * Math.log((double) sentences / lengths.getMin()) / span;
    }

    /** When the colours have run out. */
    private static boolean isDashed(int story) {
        return story >= COLOURS.size();
    }

    private static String colour(int story) {
        return COLOURS.get(story % COLOURS.size());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void add(String format, Object... values) {
        svg.append(String.format(Locale.ROOT, format, values)).append('\n');
    }
}
