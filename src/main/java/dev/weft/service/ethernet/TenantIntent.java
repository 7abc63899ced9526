package dev.weft.service.ethernet;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.service.instance.Instance;
import dev.weft.service.job.Job;
import dev.weft.service.vpc.ExternalRouting;
import dev.weft.service.vpc.Vpc;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * One tenant's part of an {@link EthernetIntent}. Two of these are equal if nothing of the tenant's changed between
 * them.
 *
 * @param jobs the segmented jobs, since no other job changes a device
 * @param awaited for each target, the tenant's resources whose reconciliation a flow is waiting for
 */
record TenantIntent(
        Map<UUID, Vpc> vpcs,
        Map<UUID, ExternalRouting.Connections> connections,
        Set<Instance> servers,
        List<Job> jobs,
        Map<String, Set<UUID>> awaited) {

    static TenantIntent of(String tenant, EthernetIntent intent) {
        Map<UUID, Vpc> vpcs = intent.vpcs().values().stream()
                .filter(vpc -> vpc.tenant().equals(tenant))
                .collect(toMap(Vpc::id, vpc -> vpc));
        Set<Instance> servers = intent.servers().values().stream()
                .filter(server -> server.tenant().equals(tenant))
                .collect(toSet());
        Set<UUID> own = new HashSet<>(vpcs.keySet());
        vpcs.values().forEach(vpc -> vpc.subnets().forEach(subnet -> own.add(subnet.id())));
        servers.forEach(server -> own.add(server.id()));
        Map<String, Set<UUID>> awaited = new HashMap<>();
        intent.site()
                .awaited()
                .forEach((target, subjects) -> subjects.stream()
                        .filter(own::contains)
                        .forEach(awaited.computeIfAbsent(target, first -> new HashSet<>())::add));
        awaited.values().removeIf(Set::isEmpty);
        return new TenantIntent(
                vpcs,
                only(own, intent.connections()),
                servers,
                intent.jobs().stream()
                        .filter(job -> job.segmented() && job.tenant().equals(tenant))
                        .toList(),
                awaited);
    }

    private static <T> Map<UUID, T> only(Set<UUID> ids, Map<UUID, T> all) {
        Map<UUID, T> kept = new HashMap<>(all);
        kept.keySet().retainAll(ids);
        return kept;
    }
}
