package dev.weft.domain.ethernet;

import dev.weft.domain.ethernet.FabricObject.Port;
import dev.weft.domain.ethernet.FabricObject.SharedSegment;
import dev.weft.platform.net.SwitchName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The desired state of one server's port.
 *
 * @param known every network that Weft may have put the port in. Any other network on it is reported and left alone
 * @param needs the provider's own networks that the port is to join, as the site file declares them
 * @param leaves the switches on which the port needs its VPC: its own leaves and their peers
 */
public record DesiredPort(Port port, Set<String> known, List<SharedSegment> needs, Set<SwitchName> leaves) {
    /** The next change, or the obstacles that prevent it. It has neither when the port is in its desired state. */
    record Step(@Nullable Change change, List<String> obstacles) {}

    /**
     * Returns the port's next step. The port first leaves the networks that it should not carry, and that is read back
     * before it joins any network.
     */
    Step next(ObservedObject seen, List<FabricObject> shared) {
        Port held = (Port) seen.object();
        Port own = held.keeping(known);
        ObservedObject actual = new ObservedObject(own, seen.rollout(), seen.vendorState());
        Port cleared = own.clearedFor(port);
        if (!cleared.equals(own)) {
            return new Step(new Change(cleared, actual), List.of());
        }
        List<String> obstacles = Stream.concat(strays(held), needs.stream().flatMap(need -> unmet(need, shared)))
                .toList();
        Port wanted =
                port.networks().isEmpty() ? cleared : own.lacp() == Port.Lacp.UNMANAGED ? port.with(own.lacp()) : port;
        boolean done = wanted.equals(own) && seen.rollout() == ObservedObject.Rollout.SETTLED;
        return new Step(done || !obstacles.isEmpty() ? null : new Change(wanted, actual), obstacles);
    }

    private Stream<String> strays(Port held) {
        return held.networks().keySet().stream()
                .filter(network -> !known.contains(network))
                .map(network -> "Port " + port.uplink() + " carries the stray network " + network
                        + "; take the port out of it in the controller");
    }

    /**
     * Describes how the fabric differs from the site file's declaration of this segment. The result is empty if they
     * agree.
     */
    public static Stream<String> unmet(SharedSegment need, List<FabricObject> shared) {
        Optional<SharedSegment> found = shared.stream()
                .filter(object -> object.key().equals(need.key()))
                .map(SharedSegment.class::cast)
                .findFirst();
        if (found.filter(it -> it.vlan().equals(need.vlan()) && it.relays().containsAll(need.relays()))
                .isPresent()) {
            return Stream.empty();
        }
        return Stream.of("The site declares %s (%s), and the fabric has %s"
                .formatted(
                        need.key(),
                        need.details(),
                        found.map(SharedSegment::details).orElse("no such segment")));
    }
}
