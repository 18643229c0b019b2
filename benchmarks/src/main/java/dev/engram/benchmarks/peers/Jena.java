package dev.engram.benchmarks.peers;

import dev.engram.ingest.io.TemporaryFolder;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.graph.Triple;
import org.apache.jena.query.ARQ;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.sparql.algebra.Algebra;
import org.apache.jena.sparql.algebra.Op;
import org.apache.jena.sparql.core.DatasetGraph;
import org.apache.jena.sparql.core.Substitute;
import org.apache.jena.sparql.core.Var;
import org.apache.jena.sparql.engine.QueryIterator;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.system.Txn;
import org.apache.jena.tdb2.DatabaseMgr;
import org.apache.jena.tdb2.loader.DataLoader;
import org.apache.jena.tdb2.loader.LoaderFactory;
import org.apache.jena.tdb2.sys.TDBInternal;

/** Jena TDB2, filled by its bulk loader. A query is parsed and optimised once, and then given its starting node. */
final class Jena implements AutoCloseable {
    static final String PREFIX = "e:";
    private static final Var START = Var.alloc("v0");
    private static final Var ANSWER = Var.alloc("answer");

    private final TemporaryFolder folder = new TemporaryFolder();
    private final DatasetGraph dataset =
            DatabaseMgr.connectDatasetGraph(folder.path().toString());

    void load(Stream<Triple> triples) {
        DataLoader loader = LoaderFactory.phasedLoader(dataset, (format, arguments) -> {});
        loader.startBulk();
        triples.forEach(loader.stream()::triple);
        loader.finishBulk();
        dataset.getContext().set(ARQ.optimization, false);
    }

    static Node node(String name) {
        return NodeFactory.createURI(PREFIX + name);
    }

    /** The query starts from {@code ?v0} and selects {@code ?answer}. */
    static Op plan(String sparql) {
        return Algebra.optimize(Algebra.compile(QueryFactory.create(sparql)));
    }

    Set<String> run(Op plan, String start) {
        Op bound = Substitute.substitute(plan, BindingFactory.binding(START, node(start)));
        return Txn.calculateRead(dataset, () -> {
            Set<String> answers = new HashSet<>();
            QueryIterator rows = Algebra.exec(bound, dataset);
            rows.forEachRemaining(row -> answers.add(row.get(ANSWER).getURI().substring(PREFIX.length())));
            rows.close();
            return answers;
        });
    }

    @Override
    public void close() {
        TDBInternal.expel(dataset);
        folder.close();
    }
}
