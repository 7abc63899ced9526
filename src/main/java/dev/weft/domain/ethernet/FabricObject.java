package dev.weft.domain.ethernet;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.L3Vni;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** One thing that a fabric holds. Wanted and actual are both made of these, so equality is the comparison. */
public sealed interface FabricObject {

    /** In the order in which objects are made; they are removed in reverse. */
    enum Kind {
        REMNANT,
        VRF,
        VRF_PLACEMENT,
        SEGMENT,
        SEGMENT_PLACEMENT,
        SHARED_SEGMENT,
        PORT,
        ROUTED_PORT,
        TUNING,
        HOLD
    }

    /** @param place the switch of a placement, or what tells remnants apart; otherwise empty */
    record Key(Kind kind, String name, String place) {

        @Override
        public String toString() {
            return switch (kind) {
                case REMNANT -> "leftover " + place + " of VRF " + name;
                case VRF -> "VRF " + name;
                case VRF_PLACEMENT -> "VRF " + name + " on " + place;
                case SEGMENT, SHARED_SEGMENT -> "segment " + name;
                case PORT, ROUTED_PORT -> "port " + name;
                case TUNING -> "switch " + name;
                case HOLD -> name.isEmpty() ? "the fabric" : "switch " + name;
                case SEGMENT_PLACEMENT -> "segment " + name + " on " + place;
            };
        }
    }

    Key key();

    /** The VRF that this is, or is part of; empty for what belongs to no VPC. */
    default String vrf() {
        return "";
    }

    /** The values that matter, in a few words. */
    String details();

    /** The switches that hold it; none for what the fabric holds as a whole. */
    default Set<SwitchName> leaves() {
        return Set.of();
    }

    default boolean isDefinition() {
        return this instanceof Vrf || this instanceof Segment;
    }

    /** Whether {@code other} must stay for as long as this exists. */
    default boolean restsOn(FabricObject other) {
        return false;
    }

    /** @param leaks what lets routes in or out; Weft wants that only of a storage VRF */
    record Vrf(String vrf, L3Vni vni, VlanId vlan, Set<String> leaks) implements FabricObject {
        /** What precedes a route target in {@code leaks}. */
        public static final String IMPORT = "import ";

        public static final String EXPORT = "export ";

        @Override
        public Key key() {
            return new Key(Kind.VRF, vrf, "");
        }

        @Override
        public String details() {
            return "L3 VNI " + vni + ", VLAN " + vlan
                    + (leaks.isEmpty() ? "" : ", route targets " + new TreeSet<>(leaks));
        }
    }

    /** @param foreign configuration on this switch that Weft did not write, and so never wants; otherwise empty */
    record VrfPlacement(
            String vrf, SwitchName leaf, VlanId vlan, List<Handoff> handoffs, Routing routing, String foreign)
            implements FabricObject {
        public VrfPlacement(String vrf, SwitchName leaf, VlanId vlan, List<Handoff> handoffs, String foreign) {
            this(vrf, leaf, vlan, handoffs, Routing.NONE, foreign);
        }

        @Override
        public Set<SwitchName> leaves() {
            return Set.of(leaf);
        }

        @Override
        public Key key() {
            return new Key(Kind.VRF_PLACEMENT, vrf, leaf.value());
        }

        @Override
        public String details() {
            return "VLAN " + vlan
                    + handoffs.stream()
                            .map(link -> ", hand-off " + link.port() + " tag " + link.tag())
                            .collect(joining())
                    + routing.details() + (foreign.isEmpty() ? "" : ", extra configuration");
        }

        @Override
        public boolean restsOn(FabricObject other) {
            return other instanceof Vrf && other.vrf().equals(vrf);
        }
    }

    record Segment(
            String name,
            String vrf,
            VlanId vlan,
            L2Vni vni,
            @Nullable InterfaceAddress gateway) implements FabricObject {

        @Override
        public Key key() {
            return new Key(Kind.SEGMENT, name, "");
        }

        @Override
        public String details() {
            return "VLAN " + vlan + ", VNI " + vni + (gateway == null ? ", no gateway" : ", gateway " + gateway);
        }

        @Override
        public boolean restsOn(FabricObject other) {
            return other instanceof Vrf && other.vrf().equals(vrf);
        }
    }

    /** @param ports those that belong to none of the VPC's servers; Weft wants none */
    record SegmentPlacement(String segment, String vrf, SwitchName leaf, VlanId vlan, Filter filter, Set<String> ports)
            implements FabricObject {
        @Override
        public Set<SwitchName> leaves() {
            return Set.of(leaf);
        }

        @Override
        public Key key() {
            return new Key(Kind.SEGMENT_PLACEMENT, segment, leaf.value());
        }

        @Override
        public String details() {
            return "VLAN " + vlan
                    + (filter instanceof Filter.Entries acl
                            ? ", ACL of " + acl.entries().size() + " entries"
                            : "")
                    + (filter instanceof Filter.Foreign ? ", extra configuration" : "")
                    + (ports.isEmpty() ? "" : ", ports " + new TreeSet<>(ports));
        }

        @Override
        public boolean restsOn(FabricObject other) {
            return (other instanceof Segment parent && parent.name().equals(segment))
                    || (other instanceof VrfPlacement routing
                            && routing.vrf().equals(vrf)
                            && routing.leaf().equals(leaf));
        }
    }

    /**
     * A segment of the provider's own, which servers' ports join and Weft never changes.
     *
     * @param relays the DHCP servers to which it relays
     */
    record SharedSegment(String name, VlanId vlan, Set<Ip> relays) implements FabricObject {
        @Override
        public Key key() {
            return new Key(Kind.SHARED_SEGMENT, name, "");
        }

        @Override
        public String details() {
            return "VLAN " + vlan + (relays.isEmpty() ? ", no DHCP relay" : ", DHCP relay to " + relays);
        }
    }

    /**
     * A server's port or bond.
     *
     * @param networks the segments that it carries, or may still be carrying
     * @param open whether it also passes VLANs that no segment accounts for; Weft never wants that
     */
    record Port(
            Uplink uplink,
            Map<String, VlanId> networks,
            @Nullable VlanId untagged,
            Lacp lacp,
            boolean open) implements FabricObject {
        public enum Lacp {
            NONE,
            REQUIRED,
            /** A member forwards alone while the server speaks no LACP, as during PXE. */
            FALLBACK,
            /** The driver can neither see nor set it. */
            UNMANAGED
        }

        public Port {
            networks = new TreeMap<>(networks);
        }

        @Override
        public Set<SwitchName> leaves() {
            return uplink.ports().stream().map(SwitchPort::leaf).collect(toSet());
        }

        Port with(Lacp mode) {
            return new Port(uplink, networks, untagged, mode, open);
        }

        Port keeping(Set<String> names) {
            Map<String, VlanId> kept = new TreeMap<>(networks);
            kept.keySet().retainAll(names);
            return new Port(uplink, kept, untagged, lacp, open);
        }

        /** This port with nothing left on it that {@code next} lacks. */
        Port clearedFor(Port next) {
            return new Port(
                    uplink,
                    keeping(next.networks.keySet()).networks,
                    Objects.equals(untagged, next.untagged) ? untagged : null,
                    lacp,
                    false);
        }

        @Override
        public Key key() {
            return new Key(Kind.PORT, uplink.toString(), "");
        }

        @Override
        public String details() {
            return (networks.isEmpty() ? "no network" : "in " + String.join(", ", networks.keySet()))
                    + (untagged == null ? "" : ", VLAN " + untagged + " untagged")
                    + (lacp == Lacp.FALLBACK ? ", LACP fallback" : "");
        }
    }

    /** @param address null if it has none, or several */
    record RoutedPort(SwitchPort port, String vrf, @Nullable InterfaceAddress address, Filter filter)
            implements FabricObject {
        @Override
        public Key key() {
            return new Key(Kind.ROUTED_PORT, port.toString(), "");
        }

        @Override
        public Set<SwitchName> leaves() {
            return Set.of(port.leaf());
        }

        @Override
        public String details() {
            return address + " in VRF " + vrf
                    + (filter instanceof Filter.Group group ? ", in job group " + group.tag() : "");
        }
    }

    /** The settings for RoCE that hold for a whole switch. Changing them disrupts its traffic. */
    record Tuning(SwitchName leaf, boolean lossless, boolean adaptiveRouting) implements FabricObject {
        public static Tuning forRoce(SwitchName leaf) {
            return new Tuning(leaf, true, true);
        }

        @Override
        public Key key() {
            return new Key(Kind.TUNING, leaf.value(), "");
        }

        @Override
        public Set<SwitchName> leaves() {
            return Set.of(leaf);
        }

        @Override
        public String details() {
            return "lossless " + (lossless ? "on" : "off") + ", adaptive routing " + (adaptiveRouting ? "on" : "off");
        }
    }

    /**
     * Why a reading says nothing sure of one switch, or with a null of the whole fabric. No request that depends on it
     * is done. Its rollout tells the rest: DEPLOYING ends by itself, FAILED does not, and only STAGED lets changes be sent.
     */
    record UnknownState(@Nullable SwitchName leaf) implements FabricObject {
        boolean affects(Set<SwitchName> switches) {
            return leaf == null || switches.contains(leaf);
        }

        @Override
        public Key key() {
            return new Key(Kind.HOLD, Objects.toString(leaf, ""), "");
        }

        @Override
        public String details() {
            return "not known just now";
        }
    }

    /** Something that a controller keeps of a VRF that it has deleted. It is never wanted. */
    record Remnant(String vrf, String id) implements FabricObject {

        @Override
        public Key key() {
            return new Key(Kind.REMNANT, vrf, id);
        }

        @Override
        public String details() {
            return "an entry in the controller's own pools";
        }
    }
}
