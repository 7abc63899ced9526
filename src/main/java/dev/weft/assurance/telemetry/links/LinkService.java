package dev.weft.assurance.telemetry.links;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.weft.assurance.fault.Fault;
import dev.weft.assurance.fault.Faults;
import dev.weft.assurance.telemetry.MetricWindow;
import dev.weft.assurance.telemetry.TelemetrySettings;
import dev.weft.core.tenant.Tenants;
import dev.weft.domain.ethernet.FaultEvent;
import dev.weft.platform.http.Paging;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.service.cluster.Clusters;
import dev.weft.service.instance.Instance;
import dev.weft.service.job.Job;
import dev.weft.service.job.Jobs;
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

/** Finds the links that carry a tenant's or a job's traffic, and the tenants and jobs that use a link. */
@Service
public class LinkService {
    /**
     * @param counts the number of links with each health, including those that are filtered out of the list
     * @param links sorted with the worst health first
     */
    public record LinkSummary(long windowSeconds, Map<LinkState.Health, Long> counts, List<LinkState> links) {}

    public record Impact(@JsonUnwrapped LinkState link, List<String> tenants, List<AffectedJob> jobs) {}

    public record AffectedJob(String tenant, UUID clusterId, String jobId) {
        static AffectedJob of(Job job) {
            return new AffectedJob(job.tenant(), job.clusterId(), job.jobId());
        }
    }

    /** @param tenants each node's tenant, keyed by the node's name */
    public record SiteMap(List<LinkState> links, Map<String, String> tenants, List<MappedJob> jobs) {}

    public record MappedJob(@JsonUnwrapped AffectedJob job, Set<String> nodes) {}

    private record JobTraffic(Job job, Predicate<Link> carries) {}

    private final LinkCollector cables;
    private final Workloads workloads;
    private final MetricWindow window;
    private final TelemetrySettings settings;
    private final Faults faults;
    private final Tenants tenants;
    private final Clusters clusters;
    private final Jobs jobs;

    LinkService(
            LinkCollector cables,
            Workloads workloads,
            MetricWindow window,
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

    public LinkSummary ofTenant(Caller caller, String name, boolean troubled) {
        AccessScope scope = caller.require(Permission.READ_NETWORKS);
        String tenant = tenants.get(caller, name).name();
        return carriage(
                caller,
                workloads.read().servers().values().stream()
                        .filter(server -> server.tenant().equals(tenant) && scope.includes(tenant, server.project()))
                        .toList(),
                Instant.EPOCH,
                troubled);
    }

    public LinkSummary ofJob(Caller caller, UUID clusterId, String jobId, boolean troubled) {
        Job job = jobs.get(clusters.get(caller.require(Permission.READ_JOBS), clusterId), jobId);
        if (job.endedAt() != null) {
            throw new Refusal(
                    Problem.WRONG_STATE,
                    "Job " + jobId + " has ended, and Weft keeps no history of links; Prometheus does");
        }
        return carriage(caller, job.serversAmong(workloads.read().servers()), job.startedAt(), troubled);
    }

    /** A link between switches also carries other tenants' traffic, so only the provider sees such links. */
    private LinkSummary carriage(Caller caller, List<Instance> servers, Instant notBefore, boolean troubled) {
        Map<String, Instant> since = servers.stream()
                .collect(toMap(Instance::node, server -> Collections.max(List.of(server.createdAt(), notBefore))));
        List<Link> all = cables.all();
        LinkEvaluator evaluator = judge();
        List<LinkState> states = all.stream()
                .filter(link -> caller.seesDevices() || !link.isTrunk())
                .filter(new Paths(all).carrying(since.keySet()))
                .map(link -> evaluator.of(link, since.getOrDefault(link.lower().device(), notBefore)))
                .map(state -> caller.seesDevices() ? state : state.withoutDevices())
                .sorted(Comparator.comparing(LinkState::health))
                .toList();
        return new LinkSummary(
                settings.window().toSeconds(),
                states.stream().collect(groupingBy(LinkState::health, TreeMap::new, counting())),
                states.stream()
                        .filter(state -> !troubled || !state.conditions().isEmpty())
                        .toList());
    }

    /**
     * Lists links with the tenants and jobs that use them, with the worst health first.
     *
     * @param device a switch or a node; if null, every unhealthy link is listed
     */
    public List<Impact> impact(Caller caller, @Nullable String device, @Nullable String port) {
        caller.require(Permission.SEE_DEVICES);
        List<Link> all = cables.all();
        LinkEvaluator evaluator = judge();
        List<Link> asked = device == null && port == null
                ? all.stream()
                        .filter(link ->
                                !evaluator.of(link, Instant.EPOCH).conditions().isEmpty())
                        .toList()
                : at(all, InvalidValue.required(device, "device").strip(), port);
        Workloads.Now now = workloads.read();
        Paths paths = new Paths(all);
        Map<String, Predicate<Link>> ofTenants = now.servers().values().stream()
                .collect(groupingBy(
                        Instance::tenant,
                        TreeMap::new,
                        Collectors.collectingAndThen(mapping(Instance::node, toSet()), paths::carrying)));
        List<JobTraffic> riders = now.jobs().stream()
                .map(job -> new JobTraffic(job, paths.carrying(now.nodesOf(job))))
                .toList();
        return asked.stream()
                .map(link -> new Impact(
                        evaluator.of(link, Instant.EPOCH),
                        ofTenants.entrySet().stream()
                                .filter(tenant -> tenant.getValue().test(link))
                                .map(Map.Entry::getKey)
                                .toList(),
                        riders.stream()
                                .filter(rider -> rider.carries().test(link))
                                .map(rider -> AffectedJob.of(rider.job()))
                                .toList()))
                .sorted(Comparator.comparing(impact -> impact.link().health()))
                .toList();
    }

    /** Returns the health of every link. The readings are left out, because a large site has too many. */
    public SiteMap map(Caller caller) {
        caller.require(Permission.SEE_DEVICES);
        LinkEvaluator evaluator = judge();
        Workloads.Now now = workloads.read();
        return new SiteMap(
                cables.all().stream()
                        .map(link -> evaluator.of(link, Instant.EPOCH).withoutReadings())
                        .toList(),
                now.servers().values().stream().collect(toMap(Instance::node, Instance::tenant)),
                now.jobs().stream()
                        .map(job -> new MappedJob(AffectedJob.of(job), now.nodesOf(job)))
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

    private LinkEvaluator judge() {
        Set<CableEndpoint> down = Paging.all(page -> faults.list(Fault.State.DOWN, page)).stream()
                .filter(fault -> fault.kind() == FaultEvent.Kind.LINK || fault.kind() == FaultEvent.Kind.SWITCH)
                .map(fault -> new CableEndpoint(fault.device(), fault.part()))
                .collect(toSet());
        return new LinkEvaluator(window, settings, down, Instant.now());
    }
}
