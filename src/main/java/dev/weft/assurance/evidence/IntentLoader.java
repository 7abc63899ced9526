package dev.weft.assurance.evidence;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.core.sync.Bisection;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricIntent;
import dev.weft.domain.infiniband.Partitions;
import dev.weft.service.instance.Instance;
import dev.weft.service.instance.Instances;
import dev.weft.service.instance.RoutedLinks;
import dev.weft.service.job.Jobs;
import dev.weft.service.perimeter.Perimeters;
import dev.weft.service.vpc.ExternalRouting;
import dev.weft.service.vpc.Vpc;
import dev.weft.service.vpc.Vpcs;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Isolation;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

/** Loads the whole intent. */
@Component
public class IntentLoader {
    private record Awaited(String target, UUID subject) {}

    private static final Logger LOG = LoggerFactory.getLogger(IntentLoader.class);

    private final JdbcClient db;
    private final Vpcs vpcs;
    private final ExternalRouting externalRouting;
    private final Perimeters perimeters;
    private final Nodes nodes;
    private final Instances instances;
    private final RoutedLinks links;
    private final Partitions partitions;
    private final Jobs jobs;
    private final List<FabricIntent> renderers;

    IntentLoader(
            JdbcClient db,
            Vpcs vpcs,
            ExternalRouting externalRouting,
            Perimeters perimeters,
            Nodes nodes,
            Instances instances,
            RoutedLinks links,
            Partitions partitions,
            Jobs jobs,
            List<FabricIntent> renderers) {
        this.jobs = jobs;
        this.db = db;
        this.vpcs = vpcs;
        this.externalRouting = externalRouting;
        this.perimeters = perimeters;
        this.nodes = nodes;
        this.instances = instances;
        this.links = links;
        this.partitions = partitions;
        this.renderers = renderers;
    }

    @Transactional(readOnly = true, isolation = Isolation.REPEATABLE_READ)
    public Intent load() {
        Instant at = db.sql("SELECT now()").query(Instant.class).single();
        Map<UUID, Vpc> all = by(vpcs.holdingIds(), Vpc::id);
        List<Instance> servers = instances.holdingNodes();
        List<UUID> serverIds = servers.stream().map(Instance::id).toList();
        Set<UUID> subjects =
                Stream.concat(all.keySet().stream(), serverIds.stream()).collect(toSet());
        Map<Fabric, Map<UUID, DesiredState>> desiredStates = new EnumMap<>(Fabric.class);
        Map<Fabric, Map<UUID, String>> unrendered = new EnumMap<>(Fabric.class);
        for (Fabric fabric : Fabric.values()) {
            Map<UUID, String> reasons = new HashMap<>();
            desiredStates.put(fabric, render(fabric, subjects, reasons));
            unrendered.put(fabric, reasons);
        }
        return new Intent(
                at,
                all,
                externalRouting.of(all.keySet()),
                perimeters.all(all.keySet()),
                by(nodes.all(), Node::name),
                by(servers, Instance::node),
                links.of(serverIds),
                jobs.running(),
                partitions.all(),
                desiredStates,
                unrendered,
                awaited(),
                abandoned());
    }

    /** A subject that cannot be rendered is left out, and the reason is noted in {@code failures}. */
    private Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects, Map<UUID, String> failures) {
        Map<UUID, DesiredState> desiredStates = new HashMap<>();
        Bisection.run(
                List.copyOf(subjects),
                part -> renderers.forEach(renderer -> desiredStates.putAll(renderer.render(fabric, Set.copyOf(part)))),
                (subject, failure) -> {
                    LOG.error("{} could not be rendered", subject, failure);
                    failures.put(subject, failure.toString());
                    // The failure has doomed this transaction. It only reads, so it may end in a rollback without an
                    // error.
                    TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
                });
        return desiredStates;
    }

    /** A peering stands for both its VPCs, and a job for its servers. A repair wants nothing new, so what it has yet to mend is still drift. */
    private Map<String, Set<UUID>> awaited() {
        return byTarget("""
                SELECT target, coalesce(side.vpc_id, job_node.instance_id, subject) AS subject
                FROM sync_request JOIN operation o ON o.id = operation_id LEFT JOIN peering_side side ON side.id = subject
                LEFT JOIN job_node ON job_node.job = subject
                WHERE o.kind <> 'REPAIR_DRIFT'""");
    }

    private Map<String, Set<UUID>> abandoned() {
        return byTarget(
                "SELECT target, subject FROM sync_request JOIN operation o ON o.id = operation_id WHERE cleanup_id IS NOT NULL");
    }

    private Map<String, Set<UUID>> byTarget(String query) {
        return db.sql(query).query(Awaited.class).list().stream()
                .collect(groupingBy(Awaited::target, mapping(Awaited::subject, toSet())));
    }

    private static <K, V> Map<K, V> by(List<V> values, Function<V, K> key) {
        return values.stream().collect(toMap(key, value -> value, (one, other) -> one, LinkedHashMap::new));
    }
}
