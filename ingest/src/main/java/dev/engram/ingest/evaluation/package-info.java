/**
 * Questions with known answers. {@link dev.engram.ingest.evaluation.QuestionFile} reads them, {@link
 * dev.engram.ingest.evaluation.Training} teaches a model from them, and {@link
 * dev.engram.ingest.evaluation.Evaluation} scores a model on them through a real store. Answering sees a question's
 * text and time, and nothing else of it.
 */
@NullMarked
package dev.engram.ingest.evaluation;

import org.jspecify.annotations.NullMarked;
