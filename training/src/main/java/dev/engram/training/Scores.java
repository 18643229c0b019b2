package dev.engram.training;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;

/**
 * The result of an evaluation. All but the count are fractions of all questions.
 *
 * @param accuracy of replies that are right by their question's {@link Match}
 * @param hitsAt1 of replies whose first answer is an expected one, or that rightly have none
 */
@JsonPropertyOrder({"questions", "answered", "accuracy", "hits_at_1", "f1"})
public record Scores(
        int questions,
        double answered,
        double accuracy,
        @JsonProperty("hits_at_1") double hitsAt1,
        double f1) {}
