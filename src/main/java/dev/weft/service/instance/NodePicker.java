package dev.weft.service.instance;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.weft.core.inventory.Node;
import dev.weft.core.inventory.Nodes;
import dev.weft.domain.infiniband.TopologyService;
import dev.weft.domain.infiniband.TopologyTreeBuilder;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    NodePicker(Nodes nodes, TopologyService topologies) {
        this.nodes = nodes;
        this.topologies = topologies;
    }

    /** @param field the request's field that the refusal names if too few nodes are free */
    public List<String> exactly(int count, Set<String> near, String field) {
        List<String> picked = atMost(count, near, Set.of());
        if (picked.size() < count) {
            throw new Refusal(
                            Problem.NO_FREE_NODES,
                            field,
                            count == 1 ? "no node is free" : "fewer than the " + count + " nodes needed are free")
                    .forProvider("too few nodes are free: " + count + " needed, " + picked.size() + " available");
        }
        return picked;
    }

    /**
     * A tenant gets the same refusal whether the node is in use, in maintenance or unknown, so that it learns nothing
     * about nodes that are not its own.
     */
    public String named(String name) {
        nodes.lock();
        Node node = nodes.named(Set.of(name)).get(name);
        if (node == null || node.state() != Node.State.AVAILABLE) {
            throw new Refusal(Problem.IN_USE, "node", name + " is not free, or is not a node of this site")
                    .forProvider(
                            node == null ? "there is no node " + name : name + " is not free: it is " + node.state());
        }
        return name;
    }

    /** Nodes whose last provisioning failed are picked only when the others run out. */
    public List<String> atMost(int count, Set<String> near, Set<String> never) {
        nodes.lock();
        List<Node> all = nodes.all();
        Map<String, TopologyTreeBuilder.Location> locations = topologies.locate(all);
        Function<Node, ProximityPlacement.Position> spot = node -> {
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
                .map(spot)
                .toList();
        List<String> picked = new ArrayList<>();
        for (boolean suspect : List.of(false, true)) {
            List<ProximityPlacement.Position> free = all.stream()
                    .filter(node -> node.state() == Node.State.AVAILABLE && !never.contains(node.name()))
                    .filter(node -> suspect == (node.failedAt() != null))
                    .map(spot)
                    .toList();
            picked.addAll(ProximityPlacement.pick(count - picked.size(), free, neighbours));
        }
        return picked;
    }
}
