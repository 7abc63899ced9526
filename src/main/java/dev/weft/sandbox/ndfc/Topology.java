package dev.weft.sandbox.ndfc;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.CableSurvey;
import java.util.Map;

/** The entries of the controller's lists of switches and of links. */
final class Topology {
    private Topology() {}

    static ObjectNode link(CableSurvey.ObservedCable cable) {
        ObjectNode link =
                Database.JSON.createObjectNode().put("link-type", "ethisl").put("is-present", true);
        Map.of("sw1-info", cable.one(), "sw2-info", cable.other())
                .forEach((side, end) ->
                        link.putObject(side).put("sw-sys-name", end.device()).put("if-name", end.port()));
        link.put("templateName", "int_intra_fabric_num_link")
                .putObject("nvPairs")
                .put("MTU", "9216")
                .put("PEER1_DESC", "")
                .put("PEER1_CONF", "")
                .put("PEER2_CONF", "");
        return link;
    }

    static ObjectNode inventoryEntry(Database db, String name, boolean isBroken, boolean inSync) {
        return Database.JSON
                .createObjectNode()
                .put("serialNumber", Database.serialOf(name))
                .put("logicalName", name)
                .put("switchRole", db.roles().get(name))
                .put("isVpcConfigured", db.peerOf(name).isPresent())
                .put("peerSerialNumber", db.peerOf(name).map(Database::serialOf).orElse(null))
                .put("status", isBroken ? "Unreachable" : "ok")
                .put("ccStatus", inSync ? "In-Sync" : "Out-of-Sync")
                .put("managable", true);
    }
}
