package dev.weft.driver.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ObservedObject.Rollout;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.VlanId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The attachment of a VRF or a network to one switch, with its deploy state.
 *
 * @param row its entry in NDFC's list of attachments
 * @param details its entry in NDFC's per-switch list, which is the only list that has the VRF-Lite extension
 * @param ports the attached ports of the switch itself
 * @param torPorts the attached ports of the ToR switches below it, by ToR name
 */
record Attachment(String name, JsonNode row, JsonNode details, Set<String> ports, Map<String, List<String>> torPorts) {
    /** The keys of {@code instanceValues} with which one switch can leak a VRF's routes. */
    static final List<String> SWITCH_ROUTE_TARGETS =
            List.of("switchRouteTargetImportEvpn", "switchRouteTargetExportEvpn");

    SwitchName leaf() {
        return new SwitchName(NdfcJson.present(row, "switchName"));
    }

    String serial() {
        return NdfcJson.present(row, "switchSerialNo");
    }

    boolean isOnBorder() {
        return NdfcJson.text(row, "switchRole").contains("border");
    }

    /**
     * Falls back to the object's VLAN, because NDFC may drop the VLAN from a detached entry while the switch still has
     * it.
     */
    VlanId vlanOr(VlanId ofObject) {
        return NdfcJson.vlan(row, "vlanId").orElse(ofObject);
    }

    /** A ToR's port is named as in "tor1(Ethernet1/1)". */
    Set<String> portsWithTors() {
        Set<String> all = new HashSet<>(ports);
        torPorts.forEach((tor, its) -> its.forEach(port -> all.add(tor + "(" + port + ")")));
        return all;
    }

    /** Returns a network's free-form configuration. Empty means that neither list shows it, not that there is none. */
    Optional<String> freeform() {
        return holderOf("freeformConfig").map(holder -> NdfcJson.text(holder, "freeformConfig"));
    }

    /** A VRF's details always have the field, and it is null where there is no text. */
    String vrfFreeform() {
        if (!details.has("freeformConfig")) {
            throw NdfcJson.malformed("the freeformConfig of " + name + " on " + leaf() + " is missing");
        }
        return NdfcJson.text(details, "freeformConfig");
    }

    ObjectNode instanceValues() {
        return NdfcJson.embedded(holderOf("instanceValues").orElse(details), "instanceValues");
    }

    /**
     * Picks the entry, {@code details} or {@code row}, that has a value for the field, or else one in which it is
     * blank.
     */
    private Optional<JsonNode> holderOf(String field) {
        return Stream.of(details, row)
                .filter(holder -> holder.hasNonNull(field))
                .reduce((first, second) -> NdfcJson.text(first, field).isBlank() ? second : first);
    }

    /**
     * Returns a VRF's attachment as a placement, treating every VRF-Lite link as a hand-off and ignoring the free-form
     * text.
     */
    VrfPlacement asPlainPlacement(VlanId ofVrf) {
        return new VrfPlacement(name, leaf(), vlanOr(ofVrf), VrfLite.read(leaf(), details), "");
    }

    String state() {
        return NdfcJson.present(row, "lanAttachState");
    }

    boolean isAttached() {
        return NdfcJson.isTrue(row, "isLanAttached");
    }

    ObservedObject observed(FabricObject placement) {
        return new ObservedObject(placement, rollout(), state());
    }

    Rollout rollout() {
        return switch (state()) {
            case "DEPLOYED", "IN-SYNC" -> isAttached() ? Rollout.SETTLED : Rollout.STAGED;
            case "PENDING", "NA" -> Rollout.STAGED;
            case "IN PROGRESS" -> Rollout.DEPLOYING;
            default -> Rollout.FAILED;
        };
    }
}
