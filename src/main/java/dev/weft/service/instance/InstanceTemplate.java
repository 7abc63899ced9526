package dev.weft.service.instance;

import dev.weft.platform.http.Labels;
import dev.weft.platform.net.Ip;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What some new instances have in common.
 *
 * @param subnets on every node's port, the first untagged, each with the request's field that named it
 */
public record InstanceTemplate(
        String image,
        List<String> sshKeys,
        Labels labels,
        @Nullable UUID clusterId,
        List<Link> subnets) {
    /** @param address the one that a single instance has asked for in this subnet */
    public record Link(
            UUID subnetId, String field, @Nullable Ip address) {
        public Link(UUID subnetId, String field) {
            this(subnetId, field, null);
        }
    }

    /**
     * @param hostname absent for a server that Weft does not install
     * @param addressed the subnets in which it has an address
     */
    public record Server(String name, @Nullable String hostname, String node, Set<UUID> addressed) {}
}
