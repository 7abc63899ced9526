package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.groupingBy;

import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.Port.Lacp;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ObservedObject.Rollout;
import dev.weft.driver.ndfc.Interfaces.Policy;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Pieces a server's port together from its interface policy and from the attachments of every network. */
final class PortReader {
    private final Interfaces interfaces;
    private final Map<SwitchName, List<Attachment>> attachments;

    PortReader(Interfaces interfaces, List<Attachment> ofAllNetworks) {
        this.interfaces = interfaces;
        this.attachments = ofAllNetworks.stream().collect(groupingBy(Attachment::leaf));
    }

    /**
     * NDFC stops listing a detached port at once, but the port forwards until the deploy ends. The port therefore
     * counts as carrying each of its known networks for as long as that network is not settled on its leaf.
     */
    ObservedObject observe(Uplink uplink, Set<String> known) {
        Optional<Policy> policy = interfaces.of(uplink).filter(Policy::isForHosts);
        Map<String, VlanId> networks = new HashMap<>();
        Map<String, Integer> legs = new HashMap<>();
        List<Map.Entry<Rollout, String>> states = new ArrayList<>();
        for (SwitchPort port : uplink.ports()) {
            String name = interfaces.attachedAs(port);
            for (Attachment attachment : attachments.getOrDefault(port.leaf(), List.of())) {
                boolean listed =
                        attachment.ports().contains(name) || attachment.ports().contains(port.name());
                if (listed || (known.contains(attachment.name()) && attachment.rollout() != Rollout.SETTLED)) {
                    networks.put(attachment.name(), attachment.vlanOr(Templates.NO_VLAN));
                    legs.merge(attachment.name(), 1, Integer::sum);
                    states.add(Map.entry(
                            attachment.rollout(),
                            attachment.state() + " in " + attachment.name() + " on " + port.leaf()));
                }
            }
        }
        if (legs.values().stream().anyMatch(count -> count < uplink.ports().size())) {
            states.add(Map.entry(Rollout.STAGED, "in a network on one leaf only"));
        }
        policy.map(its -> interfaces.complianceOf(uplink, its))
                .ifPresent(word -> states.add(Map.entry(rollout(word), word)));
        Map.Entry<Rollout, String> worst =
                states.stream().max(Map.Entry.comparingByKey()).orElse(Map.entry(Rollout.SETTLED, "unused"));
        Port port = new Port(
                uplink,
                networks,
                policy.map(PortReader::untagged).orElse(null),
                policy.map(PortReader::lacp).orElse(Lacp.NONE),
                policy.filter(PortReader::passesOtherVlans).isPresent());
        return new ObservedObject(port, worst.getKey(), worst.getValue());
    }

    /** An unrecognised compliance status never counts as settled. */
    private static Rollout rollout(String compliance) {
        if (Interfaces.isDeployed(compliance) || compliance.equalsIgnoreCase("NA")) {
            return Rollout.SETTLED;
        }
        return compliance.equalsIgnoreCase("Out-of-Sync") ? Rollout.FAILED : Rollout.STAGED;
    }

    private static @Nullable VlanId untagged(Policy policy) {
        String vlan = policy.value(policy.sides().get(0) + "NATIVE_VLAN");
        return vlan.matches("[1-9][0-9]{0,3}") ? new VlanId(Integer.parseInt(vlan)) : null;
    }

    private static Lacp lacp(Policy policy) {
        if (!policy.is(Interfaces.BOND)) {
            return Lacp.NONE;
        }
        return policy.value(Interfaces.FALLBACK).equalsIgnoreCase("true") ? Lacp.FALLBACK : Lacp.REQUIRED;
    }

    private static boolean passesOtherVlans(Policy policy) {
        return policy.is(Interfaces.ACCESS)
                || policy.sides().stream()
                        .anyMatch(side -> !policy.value(side + "ALLOWED_VLANS").equalsIgnoreCase(Interfaces.NO_VLANS))
                || policy.sides().stream()
                                .map(side -> policy.value(side + "NATIVE_VLAN"))
                                .distinct()
                                .count()
                        > 1;
    }
}
