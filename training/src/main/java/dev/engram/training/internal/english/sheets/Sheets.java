package dev.engram.training.internal.english.sheets;

import dev.engram.training.internal.descent.Dice;
import dev.engram.training.internal.english.Resource;
import dev.engram.training.internal.english.everyday.Everyday;
import dev.engram.training.internal.pairs.Example;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes sheets into a folder, and gives pairs about them. Some pairs have no answer. */
public final class Sheets {
    private static final int ANSWERED = 10;

    private final Map<String, Field> fields = Field.readAll();
    private final List<List<String>> kinds = Resource.lines("sheets/sheets.txt").toList();
    private final Map<String, List<String>> wordings = Resource.lines("sheets/wordings.txt")
            .collect(Collectors.toMap(line -> line.get(0), line -> Resource.split(line.get(1), ",")));

    private final Dice dice;
    private final Everyday everyday;
    private final Cells cells;
    private final Path folder;
    private int written;

    public Sheets(Random random, Everyday everyday, Path folder) {
        this.dice = new Dice(random);
        this.everyday = everyday;
        this.cells = new Cells(dice, everyday);
        this.folder = folder;
    }

    /** The pairs about some new sheets. Each names its table by its path in the folder. */
    public List<Example> write(int count) throws IOException {
        List<Example> pairs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Sheet sheet = draw();
            String name = written++ + "/" + sheet.file();
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), sheet.csv());
            Asker asker = new Asker(sheet, dice, wordings);
            Stream.concat(
                            Stream.generate(asker::ask)
                                    .flatMap(Optional::stream)
                                    .limit(ANSWERED),
                            unanswerable(sheet, asker).map(question -> new Asker.Pair(question, List.of())))
                    .forEach(pair ->
                            pairs.add(new Example(pair.question(), pair.answers(), List.of(), List.of(), name)));
        }
        return pairs;
    }

    private Sheet draw() {
        return Sheet.draw(dice.pick(kinds), fields, cells, dice);
    }

    /** About a row that it lacks, about a column that it lacks, and about something else. */
    private Stream<String> unanswerable(Sheet sheet, Asker asker) {
        String csv = sheet.csv().toLowerCase(Locale.ROOT);
        Column key = sheet.key();
        String stranger = key.kind() == Field.Kind.CODE
                ? key.cells()
                        .get(0)
                        .replaceFirst(
                                "\\d\\d$", Integer.toString(10 + dice.random().nextInt(90)))
                : dice.pick(cells.fill(key.field(), "", 20, true).cells());
        Column foreign = dice.pick(draw().others());
        boolean lacked = sheet.others().stream().noneMatch(column -> column.kind() == foreign.kind())
                && Stream.concat(Stream.of(foreign.spoken()), foreign.field().synonyms().stream())
                        .noneMatch(csv::contains);
        return Stream.of(
                        asker.lookUp(stranger, dice.pick(sheet.others()))
                                .filter(question -> !csv.contains(stranger.toLowerCase(Locale.ROOT))),
                        asker.lookUp(dice.pick(key.cells()), foreign).filter(question -> lacked),
                        Optional.ofNullable(everyday.question(everyday.scene(), "ask")))
                .flatMap(Optional::stream);
    }
}
