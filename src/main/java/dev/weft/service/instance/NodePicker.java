package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.core.isolation.IsolationDomains;
import dev.weft.domain.infiniband.TopologyService;
import dev.weft.domain.infiniband.TopologyTreeBuilder;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Hostlist;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** Finds free nodes. It takes the inventory's lock for the rest of the transaction, so that they stay free. */
@Service
@Transactional(propagation = Propagation.MANDATORY)
public class NodePicker {
    private final Nodes nodes;
    private final TopologyService topologies;
    private final IsolationDomains domains;

    NodePicker(Nodes nodes, TopologyService topologies, IsolationDomains domains) {
        this.domains = domains;
        this.nodes = nodes;
        this.topologies = topologies;
    }

    /** @param field the request's field that the refusal names if too few nodes are free */
    public List<String> exactly(String tenant, int count, Set<String> near, String field) {
        List<String> picked = atMost(tenant, count, near, Set.of());
        if (picked.size() < count) {
            throw new Refusal(
                            Problem.NO_FREE_NODES,
                            field,
                            count == 1 ? "no node is free" : "fewer than the " + count + " nodes needed are free")
                    .forProvider("too few nodes are free: " + count + " needed, " + picked.size() + " available"
                            + unfitFreeNodes(tenant));
        }
        return picked;
    }

    private String unfitFreeNodes(String tenant) {
        List<Node> all = nodes.all();
        Map<String, String> unfit = domains.unfitNodes(tenant, all);
        return all.stream()
                .filter(node -> node.state() == Node.State.AVAILABLE && unfit.containsKey(node.name()))
                .collect(groupingBy(node -> unfit.get(node.name()), TreeMap::new, mapping(Node::name, toList())))
                .entrySet()
                .stream()
                .map(group ->
                        ". Not offered: " + Hostlist.of(group.getValue()) + ", because for each " + group.getKey())
                .collect(joining());
    }

    /**
     * A tenant gets the same refusal whether the node is in use, in maintenance or unknown, so that it learns nothing
     * about nodes that are not its own.
     */
    public String named(String tenant, String name) {
        nodes.lock();
        Node node = nodes.named(Set.of(name)).get(name);
        if (node == null || node.state() != Node.State.AVAILABLE) {
            throw notFree(
                    name, node == null ? "there is no node " + name : name + " is not free: it is " + node.state());
        }
        String unfit = domains.unfitNodes(tenant, nodes.all()).get(name);
        if (unfit != null) {
            throw notFree(name, name + " cannot be isolated: " + unfit);
        }
        return name;
    }

    private static Refusal notFree(String name, String forProvider) {
        return new Refusal(Problem.IN_USE, "node", name + " is not free, or is not a node of this site")
                .forProvider(forProvider);
    }

    /** Nodes whose last provisioning failed are picked only when the others run out. */
    public List<String> atMost(String tenant, int count, Set<String> near, Set<String> never) {
        nodes.lock();
        List<Node> all = nodes.all();
        Map<String, TopologyTreeBuilder.Location> locations = topologies.locate(all);
        Function<Node, ProximityPlacement.Position> position = node -> {
            TopologyTreeBuilder.Location at = requireNonNull(locations.get(node.name()));
            return new ProximityPlacement.Position(
                    node.name(),
                    List.of(
                            at.core().key(),
                            at.spine().key(),
                            at.leaf().key(),
                            requireNonNullElse(node.hardware().nvlinkDomain(), "")));
        };
        List<ProximityPlacement.Position> neighbours = all.stream()
                .filter(node -> near.contains(node.name()))
                .map(position)
                .toList();
        Set<String> unfit = domains.unfitNodes(tenant, all).keySet();
        List<String> picked = new ArrayList<>();
        for (boolean suspect : List.of(false, true)) {
            List<ProximityPlacement.Position> free = all.stream()
                    .filter(node -> node.state() == Node.State.AVAILABLE && !never.contains(node.name()))
                    .filter(node -> suspect == (node.failedAt() != null) && !unfit.contains(node.name()))
                    .map(position)
                    .toList();
            picked.addAll(ProximityPlacement.pick(count - picked.size(), free, neighbours));
        }
        return picked;
    }
}
