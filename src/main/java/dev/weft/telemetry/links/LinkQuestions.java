package dev.weft.telemetry.links;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.Reach;
import dev.weft.api.Paging;
import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import dev.weft.assurance.fault.Fault;
import dev.weft.assurance.fault.Faults;
import dev.weft.cluster.Clusters;
import dev.weft.fabric.Jack;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.SwitchPort;
import dev.weft.job.Job;
import dev.weft.job.Jobs;
import dev.weft.metal.Instance;
import dev.weft.net.InvalidValue;
import dev.weft.telemetry.TelemetrySettings;
import dev.weft.telemetry.Window;
import dev.weft.tenant.Tenants;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Which links carry a tenant or a job, and whom a link carries. */
@Service
public class LinkQuestions {
    /**
     * @param counts of all the links, listed or not
     * @param links worst first
     */
    public record Carriage(long windowSeconds, Map<LinkState.Health, Long> counts, List<LinkState> links) {}

    public record Impact(@JsonUnwrapped LinkState link, List<String> tenants, List<Sufferer> jobs) {}

    public record Sufferer(String tenant, UUID clusterId, String jobId) {
        static Sufferer of(Job job) {
            return new Sufferer(job.tenant(), job.clusterId(), job.jobId());
        }
    }

    /** @param tenants by the name of the node */
    public record SiteMap(List<LinkState> links, Map<String, String> tenants, List<MappedJob> jobs) {}

    public record MappedJob(@JsonUnwrapped Sufferer job, Set<String> nodes) {}

    private record Rider(Job job, Predicate<Link> carries) {}

    private final Cables cables;
    private final Workloads workloads;
    private final Window window;
    private final TelemetrySettings settings;
    private final Faults faults;
    private final Tenants tenants;
    private final Clusters clusters;
    private final Jobs jobs;

    LinkQuestions(
            Cables cables,
            Workloads workloads,
            Window window,
            TelemetrySettings settings,
            Faults faults,
            Tenants tenants,
            Clusters clusters,
            Jobs jobs) {
        this.cables = cables;
        this.workloads = workloads;
        this.window = window;
        this.settings = settings;
        this.faults = faults;
        this.tenants = tenants;
        this.clusters = clusters;
        this.jobs = jobs;
    }

    public Carriage ofTenant(Caller caller, String name, boolean troubled) {
        Reach reach = caller.require(Permission.READ_NETWORKS);
        String tenant = tenants.get(caller, name).name();
        return carriage(
                caller,
                workloads.read().servers().values().stream()
                        .filter(server -> server.tenant().equals(tenant) && reach.includes(tenant, server.project()))
                        .toList(),
                Instant.EPOCH,
                troubled);
    }

    public Carriage ofJob(Caller caller, UUID clusterId, String jobId, boolean troubled) {
        Job job = jobs.get(clusters.get(caller.require(Permission.READ_JOBS), clusterId), jobId);
        if (job.endedAt() != null) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "Job " + jobId + " has ended, and Weft keeps no history of links; Prometheus does");
        }
        return carriage(caller, job.serversAmong(workloads.read().servers()), job.startedAt(), troubled);
    }

    /** A link between switches carries others too, so only the provider sees one. */
    private Carriage carriage(Caller caller, List<Instance> servers, Instant notBefore, boolean troubled) {
        Map<String, Instant> since = servers.stream()
                .collect(toMap(Instance::node, server -> Collections.max(List.of(server.createdAt(), notBefore))));
        List<Link> all = cables.all();
        Judge judge = judge();
        List<LinkState> states = all.stream()
                .filter(link -> caller.seesDevices() || !link.isTrunk())
                .filter(new Paths(all).carrying(since.keySet()))
                .map(link -> judge.of(link, since.getOrDefault(link.lower().device(), notBefore)))
                .map(state -> caller.seesDevices() ? state : state.withoutDevices())
                .sorted(Comparator.comparing(LinkState::health))
                .toList();
        return new Carriage(
                settings.window().toSeconds(),
                states.stream().collect(groupingBy(LinkState::health, TreeMap::new, counting())),
                states.stream()
                        .filter(state -> !troubled || !state.conditions().isEmpty())
                        .toList());
    }

    /**
     * Worst first.
     *
     * @param device a switch or a node; without one, every link that is in trouble
     */
    public List<Impact> impact(Caller caller, @Nullable String device, @Nullable String port) {
        caller.require(Permission.SEE_DEVICES);
        List<Link> all = cables.all();
        Judge judge = judge();
        List<Link> asked = device == null && port == null
                ? all.stream()
                        .filter(link ->
                                !judge.of(link, Instant.EPOCH).conditions().isEmpty())
                        .toList()
                : at(all, InvalidValue.required(device, "device").strip(), port);
        Workloads.Now now = workloads.read();
        Paths paths = new Paths(all);
        Map<String, Predicate<Link>> ofTenants = now.servers().values().stream()
                .collect(groupingBy(
                        Instance::tenant,
                        TreeMap::new,
                        Collectors.collectingAndThen(mapping(Instance::node, toSet()), paths::carrying)));
        List<Rider> riders = now.jobs().stream()
                .map(job -> new Rider(job, paths.carrying(now.nodesOf(job))))
                .toList();
        return asked.stream()
                .map(link -> new Impact(
                        judge.of(link, Instant.EPOCH),
                        ofTenants.entrySet().stream()
                                .filter(tenant -> tenant.getValue().test(link))
                                .map(Map.Entry::getKey)
                                .toList(),
                        riders.stream()
                                .filter(rider -> rider.carries().test(link))
                                .map(rider -> Sufferer.of(rider.job()))
                                .toList()))
                .sorted(Comparator.comparing(impact -> impact.link().health()))
                .toList();
    }

    /** Without the readings, of which a large site has too many. */
    public SiteMap map(Caller caller) {
        caller.require(Permission.SEE_DEVICES);
        Judge judge = judge();
        Workloads.Now now = workloads.read();
        return new SiteMap(
                cables.all().stream()
                        .map(link -> judge.of(link, Instant.EPOCH).withoutReadings())
                        .toList(),
                now.servers().values().stream().collect(toMap(Instance::node, Instance::tenant)),
                now.jobs().stream()
                        .map(job -> new MappedJob(Sufferer.of(job), now.nodesOf(job)))
                        .toList());
    }

    private static List<Link> at(List<Link> all, String device, @Nullable String port) {
        String name = port == null ? null : new SwitchPort(new SwitchName(device), port.strip()).name();
        List<Link> found = all.stream()
                .filter(link -> Stream.of(link.upper(), link.lower())
                        .anyMatch(end -> end.device().equals(device)
                                && (name == null || end.port().equals(name))))
                .toList();
        if (found.isEmpty()) {
            throw new Refusal(
                    Problem.NOT_FOUND,
                    "Neither the inventory, an underlay plan nor the InfiniBand topology has a cable on "
                            + InvalidValue.quote(device + (name == null ? "" : ":" + name)));
        }
        return found;
    }

    private Judge judge() {
        Set<Jack> down = Paging.all(page -> faults.list(Fault.State.DOWN, page)).stream()
                .filter(fault -> fault.kind() == Fault.Kind.LINK || fault.kind() == Fault.Kind.SWITCH)
                .map(fault -> new Jack(fault.device(), fault.part()))
                .collect(toSet());
        return new Judge(window, settings, down, Instant.now());
    }
}
