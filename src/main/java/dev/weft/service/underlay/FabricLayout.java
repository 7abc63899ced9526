package dev.weft.service.underlay;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.weft.platform.net.Asn;
import dev.weft.platform.net.CableEndpoint;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Community;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.VlanId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A design with all its cables, addresses and ASNs assigned. Stored as JSON. An InfiniBand fabric has only cables.
 *
 * @param servers the addresses of those server ports that have one
 */
public record FabricLayout(
        Design design,
        List<Router> switches,
        List<Link> links,
        List<Segment> segments,
        List<Attachment> servers,
        List<Cable> cables) {
    public enum Role {
        SPINE,
        LEAF
    }

    /** @param community the community on the routes that this switch originates */
    public record Router(String name, Role role, Asn asn, InterfaceAddress loopback, Community community) {
        @Override
        public String toString() {
            return "%s (AS %s, %s, community %s)".formatted(name, asn, loopback, community);
        }
    }

    /** A cable between switches, with its eBGP session. */
    public record Link(
            String spine,
            String leaf,
            InterfaceAddress spineAddress,
            InterfaceAddress leafAddress,
            Asn spineAsn,
            Asn leafAsn,
            String spinePort,
            String leafPort) {
        @Override
        public String toString() {
            return "the link %s from %s:%s to %s:%s"
                    .formatted(spineAddress.network(), spine, spinePort, leaf, leafPort);
        }
    }

    public record Segment(String leaf, VlanId vlan, Cidr subnet, Ip gateway) {
        @Override
        public String toString() {
            return "VLAN %s on %s (%s, gateway %s)".formatted(vlan, leaf, subnet, gateway);
        }
    }

    /** @param vlan null on a routed /31, where the gateway is the leaf's end of the link */
    public record Attachment(
            String server,
            String port,
            String leaf,
            String leafPort,
            InterfaceAddress address,
            Ip gateway,
            @Nullable VlanId vlan) {
        public InterfaceAddress leafAddress() {
            return new InterfaceAddress(gateway, address.length());
        }

        @Override
        public String toString() {
            return "the address %s of %s:%s".formatted(address, server, port);
        }
    }

    /**
     * @param upper the spine's end, or the leaf's end of a server's cable
     * @param rail the cable's rail, counted from 1; set only for a server that spans a stripe
     */
    public record Cable(
            CableEndpoint upper,
            CableEndpoint lower,
            boolean toServer,
            @Nullable Integer rail) {
        @Override
        public String toString() {
            return upper + " -- " + lower;
        }
    }

    static FabricLayout empty(Design design) {
        return new FabricLayout(design, List.of(), List.of(), List.of(), List.of(), List.of());
    }

    Stream<Record> assignments() {
        return Stream.of(switches, links, segments, servers, cables).flatMap(List::stream);
    }

    /** Each server's cables, in the order of its ports. */
    public Map<String, List<Cable>> cablesByServer() {
        return cables.stream()
                .filter(Cable::toServer)
                .collect(groupingBy(cable -> cable.lower().device(), LinkedHashMap::new, toList()));
    }
}
