package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.core.isolation.Acceptance;
import dev.weft.core.isolation.Acceptances;
import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.isolation.Unreviewed;
import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncCommand;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.Fence;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Keeps a server from being powered on until every isolation domain has found its node sound. It writes nothing. */
@Component
public class HandOverTarget implements SyncTarget {
    private static final String NAME = "handover";

    private final Instances instances;
    private final Nodes nodes;
    private final IsolationDomains domains;
    private final Acceptances acceptances;

    HandOverTarget(Instances instances, Nodes nodes, IsolationDomains domains, Acceptances acceptances) {
        this.instances = instances;
        this.nodes = nodes;
        this.domains = domains;
        this.acceptances = acceptances;
    }

    public static SyncCommand check(UUID instanceId) {
        return new SyncCommand(NAME, instanceId, false);
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        return readBack(requests);
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        Map<UUID, String> held =
                instances.holding(SyncRequest.subjects(requests)).stream().collect(toMap(Instance::id, Instance::node));
        List<Hardware> hardware = nodes.named(List.copyOf(held.values())).values().stream()
                .map(Node::hardware)
                .toList();
        List<Function<Hardware, List<CheckResults>>> checks = domains.all().stream()
                .map(domain -> domain.checkBeforeHandOver(hardware))
                .toList();
        Map<String, List<CheckResults>> results = hardware.stream()
                .collect(toMap(
                        Hardware::name,
                        node -> checks.stream()
                                .flatMap(check -> check.apply(node).stream())
                                .toList()));
        Predicate<Unreviewed> accepted = Acceptance.anyOf(acceptances.all());
        return SyncRequest.answer(requests, request -> {
            String node = held.get(request.subject());
            return node == null
                    ? new Progress.Faulted(request.subject() + " no longer holds a node")
                    : progress(node, requireNonNull(results.get(node)), accepted);
        });
    }

    private static Progress progress(String node, List<CheckResults> results, Predicate<Unreviewed> accepted) {
        List<String> obstacles = Stream.concat(
                        results.stream()
                                .flatMap(some -> some.findings().stream())
                                .map(Finding::detail),
                        results.stream()
                                .flatMap(some -> some.unreviewed().stream())
                                .filter(not(accepted))
                                .map(part -> "nobody has reviewed " + part.path() + " on " + part.device() + " ("
                                        + String.join("; ", part.content()) + ")"))
                .toList();
        if (!obstacles.isEmpty()) {
            return new Progress.Stopped(
                    DeviceText.shorten(node + " is not handed over. Remove this from the device, or accept"
                            + " what is unreviewed, and retry: " + String.join("; ", obstacles)));
        }
        return results.stream()
                .flatMap(some -> some.gaps().stream())
                .findFirst()
                .<Progress>map(gap -> new Progress.Later(gap.reason()))
                .orElseGet(Progress.Done::new);
    }
}
