package dev.engram.benchmarks.stream;

import static java.util.Objects.requireNonNull;

import dev.engram.broker.BrokerProcess;
import dev.engram.index.EngramException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ConsumerGroupDescription;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.GroupState;

/** A broker, two encoders and two query nodes, each a process of its own. Kafka's timeouts are short. */
final class Fleet implements AutoCloseable {
    static final String GROUP = "engram.encoders";
    static final String DOCUMENTS = "engram.documents";
    static final int PARTITIONS = 4;
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    /** The facts topic is compacted all the time, so that a new node reads a log with gaps. */
    private static final List<String> SETTINGS = List.of(
            "consumer.session.timeout.ms=3000",
            "consumer.heartbeat.interval.ms=300",
            "producer.transaction.timeout.ms=4000",
            "reconnect.backoff.max.ms=300",
            "topic.segment.ms=5000",
            "topic.min.cleanable.dirty.ratio=0.1",
            "topic.delete.retention.ms=1000");

    final BrokerProcess broker;
    final Admin admin;
    final List<Member> encoders = new ArrayList<>();
    final List<Member> servers = new ArrayList<>();
    final List<Node> nodes = new CopyOnWriteArrayList<>();
    private final Path jar;
    private final String model;
    private final Path folder;

    Fleet(Path jar, String model, Path folder) throws IOException {
        this.model = model;
        this.jar = jar;
        this.folder = folder;
        broker = BrokerProcess.start(
                folder.resolve("broker"),
                Map.of(
                        "broker.session.timeout.ms", "3000",
                        "broker.heartbeat.interval.ms", "300",
                        "group.min.session.timeout.ms", "1000",
                        "auto.create.topics.enable", "false"));
        admin = Admin.create(client());
        try {
            admin.createTopics(List.of(new NewTopic(RecordTraffic.TOPIC, PARTITIONS, (short) 1)))
                    .all()
                    .get();
        } catch (ExecutionException | InterruptedException e) {
            close();
            throw new IOException("Cannot create a topic", e);
        }
    }

    Map<String, Object> client() {
        return Map.of("bootstrap.servers", broker.address(), "reconnect.backoff.max.ms", 300);
    }

    void addEncoder() throws IOException {
        encoders.add(start(
                "encoder-" + encoders.size(),
                "encode",
                "--topic=" + RecordTraffic.TOPIC,
                "--space=" + RecordTraffic.TOPIC,
                "--time-from=/at"));
    }

    void addNode() throws IOException {
        Node node = new Node(BrokerProcess.freePort());
        servers.add(start("node-" + nodes.size(), "serve", "--no-encode", "--port=" + node.port()));
        nodes.add(node);
    }

    /** Waits until every node is ready, and every encoder has a share of the partitions. */
    void awaitHealth() throws IOException {
        await(
                "the fleet's recovery",
                () -> working() == encoders.size() && nodes.stream().allMatch(Node::isReady));
    }

    /** How many members of the encoders' group have partitions, or -1 if that cannot be said now. */
    long working() {
        try {
            ConsumerGroupDescription group = requireNonNull(admin.describeConsumerGroups(List.of(GROUP))
                    .all()
                    .get(2, TimeUnit.SECONDS)
                    .get(GROUP));
            return group.groupState() != GroupState.STABLE
                    ? -1
                    : group.members().stream()
                            .filter(member ->
                                    !member.assignment().topicPartitions().isEmpty())
                            .count();
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            return -1;
        }
    }

    void await(String what, BooleanSupplier condition) throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!condition.getAsBoolean()) {
            for (Member member : members()) {
                member.revive();
            }
            if (System.nanoTime() - deadline > 0) {
                throw new EngramException("Waited " + PATIENCE.toMinutes() + " minutes for " + what + ".");
            }
            rest(200);
        }
    }

    static void rest(long millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    @Override
    public void close() {
        members().forEach(Member::close);
        admin.close(Duration.ZERO);
        broker.close();
    }

    private List<Member> members() {
        return Stream.concat(encoders.stream(), servers.stream()).toList();
    }

    private Member start(String name, String... command) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(command));
        arguments.addAll(List.of("--model=" + model, "--kafka=" + broker.address(), "--partitions=" + PARTITIONS));
        SETTINGS.forEach(setting -> arguments.addAll(List.of("-X", setting)));
        return new Member(
                name, jar, folder, List.of("-Xmx384m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"), arguments);
    }
}
