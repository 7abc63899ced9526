package dev.weft.service.underlay;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.Hostlist;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A group of servers, placed on its leaves.
 *
 * @param field the group's path in the design, for error messages
 * @param leaves all the leaves that the group uses
 * @param span how many of those leaves each server is cabled to
 * @param railed whether each server spans a whole stripe
 */
record Rack(
        String field,
        Servers group,
        List<String> servers,
        List<String> ports,
        List<String> leaves,
        int span,
        boolean railed) {
    /** A server's port, and the leaf that it leads to. */
    record Drop(CableEndpoint server, String leaf, @Nullable Integer rail) {}

    static List<Rack> of(Design design) {
        return IntStream.range(0, design.servers().size())
                .mapToObj(i -> place(design, design.servers().get(i), "servers[" + i + "]"))
                .toList();
    }

    private static Rack place(Design design, Servers group, String field) {
        Integer stripe = design.leaves().perStripe();
        int span = requireNonNullElse(group.leaves(), requireNonNullElse(stripe, 1));
        int first = requireNonNullElse(group.firstLeaf(), 1) - 1;
        boolean railed = stripe != null && stripe == span;
        List<String> servers = Hostlist.expand(group.names());
        List<String> ports = Hostlist.expand(requireNonNullElse(group.interfaces(), "eth[0-" + (span - 1) + "]"));
        if (ports.size() % span != 0) {
            throw new InvalidValue(
                    field + ".interfaces", ports.size() + " ports cannot be spread evenly over " + span + " leaves");
        }
        if (railed && first % span != 0) {
            throw new InvalidValue(field + ".firstLeaf", "leaf " + (first + 1) + " does not start a stripe of " + span);
        }
        int end = first + (servers.size() + group.perLeaf() - 1) / group.perLeaf() * span;
        if (end > design.leaves().count()) {
            throw new Refusal(
                    Problem.POOL_EXHAUSTED,
                    "leaves.count",
                    "the %d servers of %s, %d to a leaf, need %d leaves, and the design has %d"
                            .formatted(
                                    servers.size(),
                                    field,
                                    group.perLeaf(),
                                    end,
                                    design.leaves().count()));
        }
        return new Rack(field, group, servers, ports, design.leafNames().subList(first, end), span, railed);
    }

    int cables() {
        return servers.size() * ports.size();
    }

    Stream<Drop> drops() {
        return IntStream.range(0, servers.size())
                .boxed()
                .flatMap(server -> IntStream.range(0, ports.size())
                        .mapToObj(port -> new Drop(
                                new CableEndpoint(servers.get(server), ports.get(port)),
                                leaves.get(server / group.perLeaf() * span + port * span / ports.size()),
                                railed ? port + 1 : null)));
    }
}
