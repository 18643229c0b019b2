package dev.engram.ingest.internal;

import dev.engram.index.Document;
import dev.engram.index.internal.facts.Sentence;
import dev.engram.index.internal.facts.TableRow;
import dev.engram.index.internal.passages.PassageCutter;
import dev.engram.index.internal.passages.Vector;
import dev.engram.index.internal.store.EncodedDocument;
import dev.engram.machine.internal.networks.Backend;
import dev.engram.machine.internal.networks.Embedder;
import dev.engram.machine.internal.search.PassageNetwork;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives each passage of some parts a vector, which its first sentence carries. */
final class PassageVectors {
    private record Job(int part, int sentence, String text) {}

    private PassageVectors() {}

    /** It shares the passages among the processors. */
    static List<EncodedDocument> add(List<EncodedDocument> parts) {
        List<Job> jobs = new ArrayList<>();
        List<List<Sentence>> sentences = new ArrayList<>();
        for (EncodedDocument part : parts) {
            addJobs(part, sentences.size(), jobs);
            sentences.add(new ArrayList<>(part.sentences()));
        }
        List<Optional<Vector>> vectors =
                PassageNetwork.embed(jobs.stream().map(Job::text).toList(), Backend.current());
        for (int i = 0; i < jobs.size(); i++) {
            Job job = jobs.get(i);
            List<Sentence> own = sentences.get(job.part());
            own.set(
                    job.sentence(),
                    own.get(job.sentence()).withVector(vectors.get(i).orElse(null)));
        }
        return IntStream.range(0, parts.size())
                .mapToObj(i -> new EncodedDocument(
                        parts.get(i).document(), sentences.get(i), parts.get(i).encoder()))
                .toList();
    }

    /** A sheet can have millions of rows, and is asked by programs. So rows get vectors only amid prose, and records never. */
    private static void addJobs(EncodedDocument part, int number, List<Job> jobs) {
        Document document = part.document();
        List<Sentence> sentences = part.sentences();
        long rows =
                sentences.stream().filter(sentence -> sentence.row() != null).count();
        boolean withRows = rows
                <= 4
                        * sentences.stream()
                                .filter(sentence -> kind(sentence) == PassageCutter.Kind.PROSE)
                                .count();
        for (PassageCutter.Cut<Integer> cut : cut(document.text(), sentences)) {
            Sentence main = sentences.get(cut.main());
            if (main.row() == null || (withRows && main.row().version() == null)) {
                String text = cut.sentences().stream()
                        .skip(cut.leads())
                        .map(i -> wording(document.text(), sentences.get(i)))
                        .collect(Collectors.joining(" "));
                jobs.add(new Job(
                        number,
                        cut.sentences().get(0),
                        Embedder.describe(
                                document.title(),
                                main.headings(),
                                main.attribution().speakerOr(document.speaker()),
                                text)));
            }
        }
    }

    private static List<PassageCutter.Cut<Integer>> cut(String text, List<Sentence> sentences) {
        PassageCutter<Integer> cutter = new PassageCutter<>();
        List<PassageCutter.Cut<Integer>> cuts = new ArrayList<>();
        for (int i = 0; i < sentences.size(); i++) {
            Sentence sentence = sentences.get(i);
            String gap = text.substring(i == 0 ? 0 : sentences.get(i - 1).end(), sentence.start());
            cuts.addAll(cutter.add(
                    i,
                    new PassageCutter.Line(
                            kind(sentence),
                            gap,
                            sentence.end() - sentence.start(),
                            sentence.headings(),
                            sentence.time(),
                            sentence.attribution(),
                            false)));
        }
        cuts.addAll(cutter.finish());
        return cuts;
    }

    private static PassageCutter.Kind kind(Sentence sentence) {
        return PassageCutter.Kind.of(sentence.wording(), sentence.row());
    }

    private static String wording(String text, Sentence sentence) {
        TableRow row = sentence.row();
        if (row != null) {
            return IntStream.range(0, row.cells().size())
                    .mapToObj(i -> row.columns().get(i) + ": " + row.cells().get(i))
                    .collect(Collectors.joining("; "));
        }
        return sentence.wording() == null || sentence.wording().isEmpty()
                ? text.substring(sentence.start(), sentence.end())
                : sentence.wording();
    }
}
