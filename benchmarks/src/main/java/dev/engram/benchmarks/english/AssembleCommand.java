package dev.engram.benchmarks.english;

import dev.engram.benchmarks.DataFolder;
import dev.engram.benchmarks.english.everyday.Everyday;
import dev.engram.index.Document;
import dev.engram.index.Order;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.machine.Provenance;
import dev.engram.machine.TrainingSettings;
import dev.engram.machine.internal.clauses.ClauseEncoder;
import dev.engram.machine.internal.english.Asked;
import dev.engram.machine.internal.english.Calibration;
import dev.engram.machine.internal.english.EnglishSkill;
import dev.engram.machine.internal.english.Ranker;
import dev.engram.machine.internal.english.Reader;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.networks.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "assemble", description = "Calibrates the trained parts on held-out questions, and writes the model.")
final class AssembleCommand implements Callable<Integer> {
    private static final int REMARKS = 60;

    @Mixin
    DataFolder data = new DataFolder();

    @Mixin
    Workshop workshop = new Workshop();

    @Option(
            names = "--changes",
            defaultValue = "benchmarks/changes/dev.jsonl",
            description = "Everyday cases to calibrate on.")
    Path changes = Path.of("");

    @Option(names = "--out", required = true, description = "The model file to write.")
    Path out = Path.of("");

    @Override
    public Integer call() throws IOException {
        Squad squad = Squad.read(data.folder());
        try (ClauseEncoder encoder = new ClauseEncoder(workshop.read("encoder"));
                Ranker ranker = new Ranker(workshop.read("ranker"));
                Reader reader = new Reader(workshop.read("reader"));
                Shelf shelf = new Shelf(encoder)) {
            Calibrating calibrating = new Calibrating(ranker, reader);
            addSquad(squad, shelf, calibrating);
            addChanges(shelf, calibrating);
            addRemarks(shelf, calibrating);
            byte[] fitted = calibrating.fit();
            try (Calibration calibration = new Calibration(fitted)) {
                Files.write(out, assemble(squad, fitted, calibrating.report(calibration)));
            }
        }
        return 0;
    }

    /** Each held-out question is asked among many articles, and some again without their paragraph or with it alone. */
    private static void addSquad(Squad squad, Shelf shelf, Calibrating calibrating) {
        List<Squad.Pair> pairs = squad.heldOut();
        Set<String> titles = pairs.stream().map(Squad.Pair::title).collect(Collectors.toSet());
        Map<String, List<Document>> spaces = new LinkedHashMap<>();
        Map<String, String> alone = new HashMap<>();
        List<Document> corpus = new ArrayList<>();
        for (int i = 0; i < squad.documents().size(); i++) {
            Document document = squad.documents().get(i);
            if (titles.contains(document.title()) || i % 6 == 0) {
                corpus.add(document);
            }
            if (titles.contains(document.title()) && i % 5 == 0) {
                spaces.put("alone-" + i, List.of(document));
                alone.put(document.id(), "alone-" + i);
            }
        }
        spaces.put("squad", corpus);
        shelf.put(spaces);
        SpaceView all = shelf.space("squad");
        List<Calibrating.Posed> posed = new ArrayList<>();
        for (int i = 0; i < pairs.size(); i++) {
            Squad.Pair pair = pairs.get(i);
            List<String> answers = List.of(pair.answerText());
            posed.add(
                    pose("Held-out questions", all, pair.question(), answers, i % 3 == 1 ? answers : List.of(), false));
            String space = alone.get(pair.document());
            if (space != null) {
                posed.add(pose(
                        "With their paragraph alone", shelf.space(space), pair.question(), answers, List.of(), false));
            }
            if (i % 3 == 0) {
                posed.add(new Calibrating.Posed(
                        "Without their paragraph",
                        all,
                        Marking.without(pair.document(), all, pair.question()),
                        answers,
                        List.of(),
                        false));
            }
        }
        calibrating.add(posed);
    }

    /** An answerer's confidence is about whether a sentence answers. Whether that still holds is judged after it. */
    private void addChanges(Shelf shelf, Calibrating calibrating) throws IOException {
        List<ChangeCase> cases = ChangeCase.read(changes);
        Map<String, List<Document>> spaces = new LinkedHashMap<>();
        cases.forEach(change -> spaces.put("change-" + spaces.size(), change.documents()));
        shelf.put(spaces);
        List<Calibrating.Posed> posed = new ArrayList<>();
        for (int i = 0; i < cases.size(); i++) {
            ChangeCase change = cases.get(i);
            SpaceView space = shelf.space("change-" + i);
            boolean changed = !change.outdated().isEmpty();
            List<String> answers = Stream.concat(change.answers().stream(), change.outdated().stream())
                    .toList();
            posed.add(pose(
                    "Everyday cases",
                    space,
                    change.question(),
                    answers,
                    changed ? change.outdated() : change.answers(),
                    changed));
            posed.add(pose(
                    "The next case's question",
                    space,
                    cases.get((i + 1) % cases.size()).question(),
                    List.of(),
                    List.of(),
                    false));
        }
        calibrating.add(posed);
    }

    /** Most of what is said about a subject changes nothing, which the everyday cases seldom show. */
    private void addRemarks(Shelf shelf, Calibrating calibrating) throws IOException {
        Histories histories = new Histories(new Everyday(Workshop.SEED + 2, Qamr.phrases(Qamr.read(data.folder()))));
        Map<String, List<Document>> spaces = new LinkedHashMap<>();
        List<Histories.History> drawn = new ArrayList<>();
        while (drawn.size() < REMARKS) {
            Histories.History history = histories.unchanged();
            if (history != null) {
                spaces.put("remark-" + drawn.size(), history.documents());
                drawn.add(history);
            }
        }
        shelf.put(spaces);
        List<Calibrating.Posed> posed = new ArrayList<>();
        for (Histories.History history : drawn) {
            List<String> answers = Stream.ofNullable(history.answer()).toList();
            posed.add(pose(
                    "Generated remarks",
                    shelf.space("remark-" + posed.size()),
                    history.question(),
                    answers,
                    answers,
                    false));
        }
        calibrating.add(posed);
    }

    private static Calibrating.Posed pose(
            String kind, SpaceView space, String question, List<String> answers, List<String> first, boolean changed) {
        return new Calibrating.Posed(kind, space, Asked.in(space, question, Order.END), answers, first, changed);
    }

    private byte[] assemble(Squad squad, byte[] calibration, double heldOutAccuracy) throws IOException {
        String dataHash = Sha256.hex(Files.readAllBytes(data.folder().resolve("squad/train.jsonl")));
        Provenance provenance = new Provenance(
                dataHash,
                squad.pairs().size(),
                null,
                TrainingSettings.DEFAULT,
                0,
                squad.heldOut().size(),
                heldOutAccuracy);
        return ModelFile.read(workshop.read("programmer"), "of the programmer")
                .put(ModelFile.PROVENANCE, provenance)
                .putBytes(EnglishSkill.ENCODER, workshop.read("encoder"))
                .putBytes(EnglishSkill.RANKER, workshop.read("ranker"))
                .putBytes(EnglishSkill.READER, workshop.read("reader"))
                .putBytes(EnglishSkill.SPLITTER, workshop.read("splitter"))
                .putBytes(EnglishSkill.CALIBRATION, calibration)
                .toBytes();
    }
}
