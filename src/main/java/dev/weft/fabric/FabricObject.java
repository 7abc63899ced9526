package dev.weft.fabric;

import static java.util.stream.Collectors.joining;

import dev.weft.net.InterfaceAddress;
import dev.weft.net.Ip;
import dev.weft.net.L2Vni;
import dev.weft.net.L3Vni;
import dev.weft.net.VlanId;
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
        PORT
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
                case PORT -> "port " + name;
                case SEGMENT_PLACEMENT -> "segment " + name + " on " + place;
            };
        }
    }

    Key key();

    /** The VRF that this is, or is part of; empty for what belongs to no VPC. */
    String vrf();

    /** The values that matter, in a few words. */
    String details();

    /** Whether {@code other} must stay for as long as this exists. */
    default boolean restsOn(FabricObject other) {
        return false;
    }

    /** @param leaks route targets set by hand, which let routes in or out; Weft wants none */
    record Vrf(String vrf, L3Vni vni, VlanId vlan, Set<String> leaks) implements FabricObject {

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
    record VrfPlacement(String vrf, SwitchName leaf, VlanId vlan, List<Handoff> handoffs, String foreign)
            implements FabricObject {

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
                    + (foreign.isEmpty() ? "" : ", extra configuration");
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
        public String vrf() {
            return "";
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
            FALLBACK
        }

        public Port {
            networks = new TreeMap<>(networks);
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
        public String vrf() {
            return "";
        }

        @Override
        public String details() {
            return (networks.isEmpty() ? "no network" : "in " + String.join(", ", networks.keySet()))
                    + (untagged == null ? "" : ", VLAN " + untagged + " untagged")
                    + (lacp == Lacp.FALLBACK ? ", LACP fallback" : "");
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
