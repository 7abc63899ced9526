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
 * What is wanted of one server's port.
 *
 * @param known every network that Weft may have put it in. Any other is a stray, which is reported and left alone
 * @param needs the provider's own networks that it is to join, as the site declares them
 * @param leaves where the port calls for its VPC: its own switches, and their peers
 */
public record DesiredPort(Port port, Set<String> known, List<SharedSegment> needs, Set<SwitchName> leaves) {
    /** The next change, or what stands in its way, or neither when the port is as wanted. */
    record Step(@Nullable Change change, List<String> obstacles) {}

    /** A port leaves what it should not carry, and is read back, before it joins anything. */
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

    /** How the fabric differs from what the site declares of this segment. */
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
