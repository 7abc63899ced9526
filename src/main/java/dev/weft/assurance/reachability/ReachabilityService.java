package dev.weft.assurance.reachability;

import static java.util.Objects.requireNonNull;

import dev.weft.assurance.evidence.Inspection;
import dev.weft.assurance.evidence.Inspector;
import dev.weft.assurance.evidence.Readings;
import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Gap;
import dev.weft.core.isolation.Source;
import dev.weft.domain.infiniband.Partition;
import dev.weft.domain.infiniband.Preflight;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.PKey;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.site.Site;
import dev.weft.service.instance.Instance;
import dev.weft.service.vpc.Vpc;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/** Answers a question of reachability from a reading of the devices. To reach is for both the request and its reply to pass. */
@Service
public class ReachabilityService {
    private final Inspector inspector;
    private final Site site;

    ReachabilityService(Inspector inspector, Site site) {
        this.inspector = inspector;
        this.site = site;
    }

    public Reachability trace(Caller caller, Probe probe) {
        AccessScope scope = caller.require(Permission.READ_NETWORKS);
        probe.check();
        Inspection inspection =
                inspector.inspectFor(caller, intent -> new EndpointResolver(intent, scope).require(probe));
        EndpointResolver endpoints = new EndpointResolver(inspection.intent(), scope);
        PathTrace trace = new PathTrace();
        List<String> tenants;
        Fabric fabric = probe.protocol() == Probe.Protocol.ROCE ? Fabric.BACKEND : Fabric.FRONTEND;
        if (probe.protocol() == Probe.Protocol.INFINIBAND) {
            Instance from = endpoints.server(requireNonNull(probe.from()), "from");
            Instance to = endpoints.server(requireNonNull(probe.to()), "to");
            overInfiniband(inspection, from, to, trace);
            // Every partition has been looked at, so there is no other way.
            tenants = List.of();
        } else if (fabric == Fabric.BACKEND) {
            Instance from = endpoints.server(requireNonNull(probe.from()), "from");
            Instance to = endpoints.server(requireNonNull(probe.to()), "to");
            new RocePath(inspection, trace).between(from, to);
            tenants = List.of(from.tenant(), to.tenant());
        } else {
            Endpoint from = endpoints.of(requireNonNull(probe.from()), probe.fromVpc(), "from");
            Endpoint to = endpoints.seenFrom(from, endpoints.of(requireNonNull(probe.to()), probe.toVpc(), "to"));
            tenants = overEthernet(inspection, scope, from, to, probe, trace)
                    .map(Vpc::tenant)
                    .toList();
        }
        return trace.end(
                tenants.stream().anyMatch(tenant -> isDoubtful(inspection, tenant, fabric)),
                inspection.intent().at());
    }

    private static boolean isDoubtful(Inspection inspection, String tenant, Fabric fabric) {
        return Stream.concat(
                        inspection
                                .breaches()
                                .filter(finding -> finding.concerns(tenant))
                                .map(Finding::system),
                        inspection.gaps().stream()
                                .filter(gap -> gap.concerns(tenant))
                                .map(Gap::system))
                .anyMatch(fabric.target()::equals);
    }

    /** Returns the VPCs at the two ends. */
    private Stream<Vpc> overEthernet(
            Inspection inspection, AccessScope scope, Endpoint from, Endpoint to, Probe probe, PathTrace trace) {
        Readings.Ethernet reading = inspection.readings().fabrics().get(Fabric.FRONTEND);
        if (reading == null) {
            trace.unknown("The fabric could not be read");
            return Stream.empty();
        }
        FabricPath fabric = new FabricPath(inspection.intent(), reading, scope, trace);
        BorderPath border = new BorderPath(inspection, site, fabric, trace);
        Packet packet = probe.packet(from.address(), to.address());
        Endpoint receiver = to;
        if (from.vpc() != null && to.vpc() != null) {
            fabric.between(from, to, packet);
        } else if (from.vpc() != null && isPublic(to.address())) {
            trace.unknown(
                    to
                            + " is one of the site's public addresses; whether the way out leads back in is up to the provider's router");
        } else if (from.vpc() != null) {
            border.outward(from, packet);
        } else if (to.vpc() != null) {
            border.inward(to, packet, null);
        } else {
            receiver = border.behind(to.address())
                    .orElseThrow(
                            () -> new Refusal(
                                    Problem.NOT_FOUND,
                                    "to",
                                    to
                                            + " is no public address with a rule; give fromVpc or toVpc for an address in a subnet"));
            border.inward(receiver, packet.sentTo(receiver.address()), to.address());
        }
        return Stream.of(from, receiver).flatMap(end -> Stream.ofNullable(end.vpc()));
    }

    private boolean isPublic(Ip address) {
        return site.pools().publicAddresses().stream().anyMatch(block -> block.contains(address));
    }

    private static void overInfiniband(Inspection inspection, Instance from, Instance to, PathTrace trace) {
        Readings.Ufm ufm = inspection.readings().ufm().orElse(null);
        List<Guid> ours = inspection.intent().hardwareOf(from).guids();
        List<Guid> theirs = inspection.intent().hardwareOf(to).guids();
        if (ours.isEmpty() || theirs.isEmpty()) {
            throw new InvalidValue("protocol", (ours.isEmpty() ? from : to).node() + " has no InfiniBand port");
        }
        if (ufm == null) {
            trace.unknown("The InfiniBand fabric could not be read");
            return;
        }
        Optional<PKey> common = ufm.partitions().entrySet().stream()
                .filter(entry -> joins(entry.getValue(), ours, theirs))
                .map(Map.Entry::getKey)
                .min(Comparator.comparing(
                        pkey -> !pkey.equals(inspection.intent().pkeys().get(from.tenant()))));
        boolean open = ufm.weaknesses().stream()
                .anyMatch(weakness -> weakness.code() == Preflight.Code.DEFAULT_PARTITION_FULL);
        if (common.isPresent() || open) {
            trace.step(
                    true,
                    "Both have a port in one partition, and at least one is a full member",
                    common.isEmpty()
                            ? "the default partition"
                            : common.get().equals(inspection.intent().pkeys().get(from.tenant()))
                                    ? "PKey " + common.get()
                                    : "a partition that is not the sender's",
                    Source.CONTROLLER_REPORTED);
        } else if (ufm.weaknesses().isEmpty()) {
            trace.step(
                    false,
                    "They share no partition in which either is a full member",
                    null,
                    Source.CONTROLLER_REPORTED);
        } else {
            trace.unknown("They share no partition, but the fabric cannot be shown to enforce its partitions");
        }
    }

    private static boolean joins(Partition partition, List<Guid> ours, List<Guid> theirs) {
        List<Partition.Membership> near = ours.stream()
                .flatMap(guid -> Stream.ofNullable(partition.members().get(guid)))
                .toList();
        List<Partition.Membership> far = theirs.stream()
                .flatMap(guid -> Stream.ofNullable(partition.members().get(guid)))
                .toList();
        return !near.isEmpty()
                && !far.isEmpty()
                && Stream.concat(near.stream(), far.stream()).anyMatch(Partition.Membership::full);
    }
}
