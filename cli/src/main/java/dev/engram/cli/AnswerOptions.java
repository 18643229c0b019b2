package dev.engram.cli;

import dev.engram.machine.AskOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Who answers, and how sure it must be. */
final class AnswerOptions {
    @Option(
            names = "--min-confidence",
            paramLabel = "X",
            converter = Confidence.class,
            description = "Withhold answers below this, from 0 (always guess) to 1. Default: ${DEFAULT-VALUE}")
    double minConfidence = AskOptions.DEFAULT.minConfidence();

    @Option(names = "--answerer", paramLabel = "NAME", description = "Use this one of the model's answerers alone.")
    @Nullable
    String answerer;

    @Option(
            names = "--table",
            paramLabel = "ID",
            description = "Ask about this table, and nothing else. Default: the model chooses.")
    @Nullable
    String table;

    static final class Confidence implements ITypeConverter<Double> {
        @Override
        public Double convert(String text) {
            if (!text.matches("\\d*\\.?\\d+") || Double.parseDouble(text) > 1) {
                throw new TypeConversionException("'" + text + "' is not a number from 0 to 1");
            }
            return Double.valueOf(text);
        }
    }

    AskOptions applyTo(AskOptions options) {
        return options.withMinConfidence(minConfidence).withAnswerer(answerer).withTable(table);
    }
}
