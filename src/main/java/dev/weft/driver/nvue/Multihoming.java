package dev.weft.driver.nvue;

import static dev.weft.driver.nvue.SwitchConfig.keys;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.Batch;
import java.util.List;

/**
 * Configures what a leaf needs for bonds that span two leaves: EVPN multihoming, with its spine ports marked as
 * uplinks. Without the marks, flooded traffic loops back to the server, and a leaf that has lost its spines keeps its
 * bonds up.
 */
record Multihoming(SwitchConfig config) {
    private static final String SETTINGS = "/evpn/multihoming";

    /**
     * Turns multihoming on when the underlay is built. A leaf with MLAG is left unchanged, since the two are mutually
     * exclusive.
     */
    void enable(List<String> uplinks) {
        if (!config.dialect().isEnabled(config.tree().path("mlag"))) {
            config.dialect().enable(config.tree().withObject(SETTINGS));
            uplinks.forEach(this::mark);
        }
    }

    /** Turning multihoming on resets every port of a Spectrum A1, so a tenant's request only checks for it. */
    void require() {
        if (!isOn()) {
            throw new Batch.RejectedCall(
                    true, "EVPN multihoming is off, and a bond needs it; build the underlay, or turn it on by hand");
        }
        markUplinks();
        if (!hasUplinks()) {
            throw new Batch.RejectedCall(
                    true, "it has no multihoming uplink; set evpn multihoming uplink on its ports to the spines");
        }
    }

    /** On a leaf with bonds where nobody has marked an uplink, marks the ports on which the underlay speaks BGP. */
    void markUplinks() {
        if (isOn()
                && !hasUplinks()
                && config.links(link -> link.at(SETTINGS).has("segment"))
                        .findAny()
                        .isPresent()) {
            keys(config.tree().path("interface")).stream()
                    .filter(port -> config.isUplink(port)
                            && !config.underlayPeersOn(port).isEmpty())
                    .forEach(this::mark);
        }
    }

    boolean isOn() {
        return config.dialect().isEnabled(config.tree().at(SETTINGS));
    }

    private boolean hasUplinks() {
        String on = config.dialect().flag(true);
        return config.links(link -> link.at(SETTINGS + "/uplink").asText().equals(on))
                .findAny()
                .isPresent();
    }

    private void mark(String port) {
        ((ObjectNode) config.link(port))
                .withObject(SETTINGS)
                .put("uplink", config.dialect().flag(true));
    }
}
