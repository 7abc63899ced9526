package dev.weft.service.cluster;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.weft.core.inventory.Hardware;
import dev.weft.domain.infiniband.TopologyTreeBuilder;
import dev.weft.platform.http.Digest;
import dev.weft.platform.net.Hostlist;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The positions of a cluster's nodes in the fabric. Its switch IDs are meaningless outside that cluster. */
public record ClusterTopology(List<NodePath> nodes) {
    /**
     * The switches above one node. A tier is null if the fabric has no such tier there, or does not show the node.
     *
     * @param switches the switches' real names, which only the provider may see
     */
    public record NodePath(
            String node,
            String leaf,
            @Nullable String spine,
            @Nullable String core,
            @Nullable String nvlinkDomain,
            @Nullable List<String> switches) {}

    public enum SlurmPlugin {
        TREE,
        BLOCK
    }

    static NodePath pathOf(Hardware node, TopologyTreeBuilder.Location at, UUID salt, boolean seesDevices) {
        BiFunction<String, TopologyTreeBuilder.Group, String> id = (tier, group) ->
                tier + "-" + Digest.of(salt + tier + group.key()).substring(0, 8);
        return new NodePath(
                node.name(),
                id.apply("leaf", at.leaf()),
                at.spine().switches().isEmpty() ? null : id.apply("spine", at.spine()),
                at.core().switches().isEmpty() ? null : id.apply("core", at.core()),
                node.nvlinkDomain(),
                seesDevices
                        ? Stream.of(at.leaf(), at.spine(), at.core())
                                .flatMap(group -> group.switches().stream())
                                .toList()
                        : null);
    }

    public String slurmConf(SlurmPlugin plugin) {
        return plugin == SlurmPlugin.TREE ? tree() : blocks();
    }

    /** Slurm places no job across unconnected trees, so several are joined under one root. */
    private String tree() {
        Map<String, Set<String>> hosts = new LinkedHashMap<>();
        Map<String, Set<String>> uppers = new LinkedHashMap<>();
        Set<String> tops = new LinkedHashSet<>();
        for (NodePath path : nodes) {
            hosts.computeIfAbsent(path.leaf(), leaf -> new HashSet<>()).add(path.node());
            String below = path.leaf();
            for (String above : Stream.of(path.spine(), path.core())
                    .filter(Objects::nonNull)
                    .toList()) {
                uppers.computeIfAbsent(above, name -> new LinkedHashSet<>()).add(below);
                below = above;
            }
            tops.add(below);
        }
        if (tops.size() > 1) {
            uppers.put("root", tops);
        }
        StringBuilder conf = new StringBuilder();
        hosts.forEach((leaf, names) -> conf.append("SwitchName=" + leaf + " Nodes=" + Hostlist.of(names) + "\n"));
        uppers.forEach(
                (name, below) -> conf.append("SwitchName=" + name + " Switches=" + String.join(",", below) + "\n"));
        return conf.toString();
    }

    /** A block is an NVLink domain or, for nodes without one, a leaf. */
    private String blocks() {
        Map<String, List<String>> blocks = nodes.stream()
                .collect(groupingBy(
                        path -> requireNonNullElse(path.nvlinkDomain(), path.leaf()),
                        LinkedHashMap::new,
                        mapping(NodePath::node, toList())));
        StringBuilder conf = new StringBuilder();
        blocks.forEach((name, hosts) -> conf.append("BlockName=" + name + " Nodes=" + Hostlist.of(hosts) + "\n"));
        blocks.values().stream().mapToInt(List::size).min().ifPresent(size -> conf.append("BlockSizes=" + size + "\n"));
        return conf.toString();
    }
}
