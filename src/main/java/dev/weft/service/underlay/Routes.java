package dev.weft.service.underlay;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Community;
import dev.weft.service.underlay.FabricLayout.Role;
import dev.weft.service.underlay.FabricLayout.Router;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Works out the IPv4 routes that a layout's switches advertise. */
public final class Routes {
    /** @param origin the switch that originates the prefix */
    public record Route(Cidr prefix, String origin, List<Community> communities) {}

    /** @param paths the number of equal-cost next hops from this switch to a leaf's loopback */
    public record Table(String name, int paths, List<Route> advertises) {}

    private final FabricLayout plan;
    private final Map<String, List<Cidr>> own = new HashMap<>();

    public Routes(FabricLayout plan) {
        this.plan = plan;
        plan.switches().forEach(router -> add(router.name(), router.loopback().network()));
        plan.links()
                .forEach(link -> Stream.of(link.spine(), link.leaf())
                        .forEach(end -> add(end, link.spineAddress().network())));
        plan.segments().forEach(segment -> add(segment.leaf(), segment.subnet()));
        plan.servers().stream()
                .filter(it -> it.vlan() == null)
                .forEach(it -> add(it.leaf(), it.address().network()));
    }

    private void add(String device, Cidr prefix) {
        own.computeIfAbsent(device, name -> new ArrayList<>()).add(prefix);
    }

    /** A leaf advertises only its own prefixes, so that it never carries traffic between spines. */
    public Table of(Router router) {
        if (router.role() == Role.LEAF) {
            return new Table(
                    router.name(), pathsOf(router), from(router, router).toList());
        }
        Set<Cidr> connected = Set.copyOf(ownOf(router));
        Stream<Route> passedOn = plan.switches().stream()
                .filter(other -> other.role() == Role.LEAF)
                .flatMap(leaf -> from(leaf, router))
                .filter(route -> !connected.contains(route.prefix()));
        return new Table(
                router.name(),
                pathsOf(router),
                Stream.concat(from(router, router), passedOn).toList());
    }

    public int pathsOf(Router router) {
        return plan.design().linksPerPair()
                * (router.role() == Role.LEAF ? plan.design().spines().count() : 1);
    }

    public List<Cidr> ownOf(Router router) {
        return own.getOrDefault(router.name(), List.of());
    }

    /**
     * The communities on a route from {@code origin} when {@code sender} advertises it. The two may be the same switch.
     */
    public List<Community> communities(Router origin, Router sender) {
        Design.Communities all = plan.design().communities();
        return sender.role() == Role.SPINE
                ? List.of(all.site(), origin.community(), all.spine())
                : List.of(all.site(), origin.community());
    }

    private Stream<Route> from(Router origin, Router sender) {
        List<Community> communities = communities(origin, sender);
        return ownOf(origin).stream().map(prefix -> new Route(prefix, origin.name(), communities));
    }
}
