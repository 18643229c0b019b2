package dev.engram.machine.internal.skills;

import dev.engram.index.InvalidInputException;
import dev.engram.index.Order;
import dev.engram.index.internal.facts.SpaceView;
import dev.engram.index.internal.facts.StoredTable;
import dev.engram.index.internal.facts.TableName;
import dev.engram.machine.AskOptions;
import dev.engram.machine.LinkedName;
import dev.engram.machine.internal.model.ModelFile;
import dev.engram.machine.internal.model.Skill;
import dev.engram.machine.internal.model.Solution;
import dev.engram.machine.internal.plan.tables.Anchor;
import dev.engram.machine.internal.plan.tables.DatedQuestion;
import dev.engram.machine.internal.plan.tables.EntityQuestion;
import dev.engram.machine.internal.plan.tables.Menu;
import dev.engram.machine.internal.plan.tables.Plan;
import dev.engram.machine.internal.plan.tables.TableEnsemble;
import dev.engram.machine.internal.plan.tables.TableQuestion;
import dev.engram.machine.internal.program.Executor;
import dev.engram.machine.internal.program.Run;
import dev.engram.machine.internal.program.Value;
import dev.engram.machine.internal.search.PassageSearch;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers over tables. It has no encoder: the store makes cells into facts. */
public final class TableSkill implements Skill {
    public static final String ANSWERER = "tables";

    /** So many tables are looked at for their names and columns, and as many for their cells. */
    private static final int LOOKED_AT = 6;

    private static final int ROWS_SEARCHED = 30;

    /** Programs are written for so many of them. */
    private static final int TRIED = 3;

    private final TableEnsemble ensemble;

    public TableSkill(ModelFile file) throws IOException {
        this.ensemble = new TableEnsemble(file);
    }

    @Override
    public List<String> answerers() {
        return List.of(ANSWERER);
    }

    @Override
    public boolean knowsTables() {
        return true;
    }

    @Override
    public @Nullable Solution solve(SpaceView space, String question, AskOptions options) {
        String name = options.table();
        Order now = options.upTo();
        EntityQuestion ofOne =
                name == null ? EntityQuestion.of(question, space, now, ensemble).orElse(null) : null;
        Solution own = ofOne == null ? null : ofOne.solve();
        if (own != null || (ofOne != null && ofOne.isAboutItAlone())) {
            return own;
        }
        List<StoredTable> tables = name == null ? candidates(space, question, now) : named(space, name, now);
        TableEnsemble.Finding best = best(question, tables, name != null);
        DatedQuestion dated = new DatedQuestion(question, null);
        if (best != null && best.best().candidate().program().leavesDateToRecords()) {
            dated = DatedQuestion.of(question, now);
            String table =
                    best.best().candidate().program().menu.grid.stored().name().toString();
            best = dated.time() == null
                    ? best
                    : best(dated.timeless(), space.tablesNamed(table, dated.moment(now)), name != null);
        }
        if (best == null) {
            return null;
        }
        Plan plan = best.best().candidate().program();
        Run run;
        try {
            run = new Executor(space, Set.of(), now)
                    .trace(dated.program(plan.program().steps()));
        } catch (InvalidInputException refused) {
            // It would add different currencies, say. The user did not write it, and prose may have the answer.
            return null;
        }
        List<Value> answers = run.answers();
        return answers.isEmpty()
                ? null
                : new Solution(
                        run,
                        plan.isSpelledOut()
                                ? Math.max(best.confidence(), EntityQuestion.SPELLED_OUT)
                                : best.confidence(),
                        answers,
                        names(plan),
                        List.of(),
                        best.best().tokens());
    }

    /** Of tables that fit equally, the first. */
    private TableEnsemble.@Nullable Finding best(String question, List<StoredTable> tables, boolean named) {
        if (tables.isEmpty() || !TableQuestion.isReadable(question)) {
            return null;
        }
        TableQuestion phrase = TableQuestion.read(question);
        List<Menu> menus = tables.stream()
                .filter(table -> table.rows() > 0)
                .map(table -> new Menu(phrase, table))
                .sorted(Comparator.comparingDouble(Menu::fit).reversed())
                .limit(TRIED)
                .toList();
        // A table that has fewer of the question's words than another is not what it is about.
        int most = menus.stream()
                .mapToInt(menu -> Long.bitCount(menu.found()))
                .max()
                .orElse(0);
        return menus.stream()
                .filter(menu -> Long.bitCount(menu.found()) >= most)
                .flatMap(menu -> Stream.ofNullable(ensemble.consider(menu, named)))
                .max(Comparator.comparingDouble(TableEnsemble.Finding::confidence))
                .orElse(null);
    }

    private static List<StoredTable> named(SpaceView space, String name, Order upTo) {
        List<StoredTable> tables = space.tablesNamed(name, upTo);
        if (tables.isEmpty() && space.tablesNamed(name, Order.END).isEmpty()) {
            throw new InvalidInputException("There is no table \"" + name + "\". A table goes by its document's id.");
        }
        return tables;
    }

    private static List<StoredTable> candidates(SpaceView space, String question, Order upTo) {
        Map<TableName, StoredTable> tables = new LinkedHashMap<>();
        space.tablesAbout(question, LOOKED_AT, upTo).forEach(table -> tables.put(table.name(), table));
        if (tables.size() >= LOOKED_AT) {
            new PassageSearch(space.passages(), question, upTo)
                    .hits(ROWS_SEARCHED, false).stream()
                            .limit(ROWS_SEARCHED)
                            .flatMap(hit -> space.passages().excerpts(hit.spot()).stream())
                            .flatMap(excerpt ->
                                    Stream.ofNullable(excerpt.citation().table()))
                            .distinct()
                            .limit(LOOKED_AT)
                            .flatMap(name ->
                                    space.tablesNamed(name, upTo).stream().limit(1))
                            .forEach(table -> tables.putIfAbsent(table.name(), table));
        }
        return List.copyOf(tables.values());
    }

    private static List<LinkedName> names(Plan plan) {
        return plan.moves.stream()
                .flatMap(move -> move.anchors.stream())
                .filter(anchor -> anchor.kind() != Anchor.Kind.AMOUNT)
                .map(anchor -> new LinkedName(
                        plan.menu.phrase.written(anchor.first(), anchor.last()),
                        anchor.literal(),
                        anchor.verbatim(),
                        List.of()))
                .toList();
    }

    @Override
    public void close() {
        ensemble.close();
    }
}
