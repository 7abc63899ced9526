package dev.weft.service.vpc;

import static java.util.stream.Collectors.toSet;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A VRF with its segments that the provider made by hand, as it was when it was registered.
 *
 * @param reference the name by which tenants refer to it
 * @param perimeter OPEN if the firewall already allows outbound traffic from the segments that have a gateway,
 *     otherwise CLOSED
 */
public record PrecreatedNetwork(
        UUID id,
        String reference,
        Availability status,
        Perimeter perimeter,
        Backing backing,
        List<RegisteredSegment> segments,
        Labels labels,
        Instant checkedAt) {

    public enum Availability {
        AVAILABLE,
        ALLOCATED,
        /** Released by its tenant or found changed, and not yet confirmed by a read to match its registration. */
        QUARANTINED
    }

    /**
     * A segment of the network as it was registered. Stored as JSON.
     *
     * @param gateway null for a spare segment
     */
    public record RegisteredSegment(
            SegmentIds ids, @Nullable InterfaceAddress gateway, List<SwitchName> leaves) {}

    public List<InterfaceAddress> gateways() {
        return segments.stream()
                .flatMap(segment -> Stream.ofNullable(segment.gateway()))
                .toList();
    }

    RegisteredSegment segment(String name) {
        return segments.stream()
                .filter(segment -> segment.ids().name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /**
     * Turns the segments that have a gateway into subnets for a new owner. Their names reveal nothing about the fabric.
     */
    List<Subnet> subnetsFor(UUID vpcId, UUID operationId) {
        List<Subnet> subnets = new ArrayList<>();
        for (RegisteredSegment segment : segments) {
            InterfaceAddress gateway = segment.gateway();
            if (gateway != null) {
                subnets.add(new Subnet(
                        UUID.randomUUID(),
                        vpcId,
                        operationId,
                        "subnet-" + (subnets.size() + 1),
                        Labels.NONE,
                        gateway.network(),
                        gateway.ip(),
                        Purpose.GENERAL,
                        Status.PROVISIONING,
                        Stage.PRESENT,
                        perimeter,
                        null,
                        null,
                        segment.ids(),
                        true));
            }
        }
        return subnets;
    }

    SegmentIds spareFor(Vpc vpc) {
        Set<SegmentIds> held = vpc.subnets().stream()
                .filter(Subnet::holdsIds)
                .map(Subnet::segment)
                .collect(toSet());
        return segments.stream()
                .map(RegisteredSegment::ids)
                .filter(ids -> !held.contains(ids))
                .findFirst()
                .orElseThrow(() -> new Refusal(
                                Problem.POOL_EXHAUSTED,
                                "This VPC has room for " + segments.size()
                                        + " subnets, and all are taken; delete one first")
                        .forProvider("The pre-created network " + reference
                                + " has no spare VLAN left; delete a subnet first"));
    }
}
