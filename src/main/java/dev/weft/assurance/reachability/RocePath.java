package dev.weft.assurance.reachability;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.DomainState;
import dev.weft.domain.ethernet.FabricObject.RoutedPort;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.SwitchPort;
import dev.weft.service.ethernet.EthernetIntent;
import dev.weft.service.ethernet.FabricReading;
import dev.weft.service.instance.Instance;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Follows RoCEv2 traffic between two servers' rails. They can reach each other if any one pair of their ports can. */
record RocePath(DomainState<EthernetIntent, FabricReading> ethernet, PathTrace trace) {
    private record Pair(RoutedPort near, RoutedPort far) {
        boolean passes() {
            return lets(near, far) && lets(far, near);
        }
    }

    void between(Instance from, Instance to) {
        FabricReading reading = ethernet.observed(Fabric.BACKEND.target()).orElse(null);
        List<SwitchPort> ours = railsOf(from);
        List<SwitchPort> theirs = railsOf(to);
        if (reading == null) {
            trace.unknown("The backend fabric could not be read");
            return;
        }
        Map<SwitchPort, RoutedPort> held = reading.routedPorts();
        List<Pair> pairs = ours.stream()
                .flatMap(port -> Stream.ofNullable(held.get(port)))
                .flatMap(near -> theirs.stream()
                        .flatMap(port -> Stream.ofNullable(held.get(port)))
                        .map(far -> new Pair(near, far)))
                .filter(pair -> pair.near().vrf().equals(pair.far().vrf()))
                .toList();
        if (!trace.step(
                !pairs.isEmpty(),
                pairs.isEmpty() ? "Their rails share no network" : "Their rails are in one network",
                null,
                reading.source())) {
            return;
        }
        boolean passes = pairs.stream().anyMatch(Pair::passes);
        if (!passes
                && pairs.stream()
                        .flatMap(pair -> Stream.of(pair.near(), pair.far()))
                        .anyMatch(port -> port.filter() instanceof Filter.Foreign)) {
            trace.unknown("A rail port has an ACL that Weft did not write");
        } else {
            trace.step(
                    passes,
                    (passes ? "No job's ACL separates them: " : "A job's ACL separates them: ") + jobOf(from) + ", and "
                            + jobOf(to),
                    null,
                    reading.source());
        }
    }

    private List<SwitchPort> railsOf(Instance server) {
        List<SwitchPort> rails = ethernet.desired().hardwareOf(server).railPorts();
        if (rails.isEmpty()) {
            throw new InvalidValue("protocol", server.node() + " has no Ethernet rail");
        }
        return rails;
    }

    private static boolean lets(RoutedPort port, RoutedPort other) {
        return port.filter().equals(Filter.NONE)
                || (port.filter() instanceof Filter.Group group
                        && other.address() != null
                        && group.has(other.address().ip()));
    }

    private String jobOf(Instance server) {
        return server.node() + " is in "
                + ethernet.desired().jobs().stream()
                        .filter(job -> job.segmented() && job.runsOn(server))
                        .map(job -> "job " + job.jobId())
                        .findFirst()
                        .orElse("no segmented job");
    }
}
