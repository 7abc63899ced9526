package dev.weft.service.ethernet;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.SiteState;
import dev.weft.core.sync.Bisection;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricIntent;
import dev.weft.service.instance.Instance;
import dev.weft.service.instance.Instances;
import dev.weft.service.instance.ManagementSegment;
import dev.weft.service.instance.ManagementSegments;
import dev.weft.service.instance.RoutedLinks;
import dev.weft.service.job.Jobs;
import dev.weft.service.vpc.ExternalRouting;
import dev.weft.service.vpc.Vpc;
import dev.weft.service.vpc.Vpcs;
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
import org.springframework.stereotype.Component;
import org.springframework.transaction.interceptor.TransactionAspectSupport;

/** Loads the desired state of the Ethernet fabrics from the stored VPCs, servers and jobs. */
@Component
class EthernetIntentLoader {
    private static final Logger LOG = LoggerFactory.getLogger(EthernetIntentLoader.class);
    private final Vpcs vpcs;
    private final ExternalRouting externalRouting;
    private final Instances instances;
    private final RoutedLinks links;
    private final Jobs jobs;
    private final List<FabricIntent> renderers;
    private final ManagementSegments segments;

    EthernetIntentLoader(
            Vpcs vpcs,
            ExternalRouting externalRouting,
            Instances instances,
            RoutedLinks links,
            Jobs jobs,
            List<FabricIntent> renderers,
            ManagementSegments segments) {
        this.jobs = jobs;
        this.vpcs = vpcs;
        this.externalRouting = externalRouting;
        this.instances = instances;
        this.links = links;
        this.renderers = renderers;
        this.segments = segments;
    }

    EthernetIntent load(SiteState site) {
        Map<UUID, Vpc> all = by(vpcs.holdingIds(), Vpc::id);
        List<Instance> servers = instances.holdingNodes();
        List<UUID> serverIds = servers.stream().map(Instance::id).toList();
        List<ManagementSegment> management = segments.all();
        Set<UUID> subjects = Stream.of(
                        all.keySet().stream(),
                        serverIds.stream(),
                        management.stream().map(ManagementSegment::id))
                .flatMap(ids -> ids)
                .collect(toSet());
        Map<Fabric, Map<UUID, DesiredState>> desiredStates = new EnumMap<>(Fabric.class);
        Map<Fabric, Map<UUID, String>> unrendered = new EnumMap<>(Fabric.class);
        for (Fabric fabric : Fabric.values()) {
            Map<UUID, String> reasons = new HashMap<>();
            desiredStates.put(fabric, render(fabric, subjects, reasons));
            unrendered.put(fabric, reasons);
        }
        return new EthernetIntent(
                site,
                all,
                externalRouting.of(all.keySet()),
                by(servers, Instance::node),
                management,
                links.of(serverIds),
                jobs.running(),
                desiredStates,
                unrendered);
    }

    /** Leaves out a VPC or server that cannot be rendered, and puts the reason into {@code failures}. */
    private Map<UUID, DesiredState> render(Fabric fabric, Set<UUID> subjects, Map<UUID, String> failures) {
        Map<UUID, DesiredState> desiredStates = new HashMap<>();
        Bisection.run(
                List.copyOf(subjects),
                part -> renderers.forEach(renderer -> desiredStates.putAll(renderer.render(fabric, Set.copyOf(part)))),
                (subject, failure) -> {
                    LOG.error("{} could not be rendered", subject, failure);
                    failures.put(subject, failure.toString());
                    // The failure has marked this transaction for rollback. Asking for the rollback here keeps Spring
                    // from throwing at the commit, and loses nothing, since the transaction only reads.
                    TransactionAspectSupport.currentTransactionStatus().setRollbackOnly();
                });
        return desiredStates;
    }

    private static <K, V> Map<K, V> by(List<V> values, Function<V, K> key) {
        return values.stream().collect(toMap(key, value -> value, (one, other) -> one, LinkedHashMap::new));
    }
}
