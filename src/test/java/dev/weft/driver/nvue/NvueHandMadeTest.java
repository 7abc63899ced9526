package dev.weft.driver.nvue;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.core.sync.Progress;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricRig;
import dev.weft.sandbox.DemoFabric;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.nvue.NvueSimulator;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NvueHandMadeTest extends FabricRig {
    private NvueSimulator switches;
    private List<FabricObject> registered;
    private String firewall;

    @Override
    protected Vendor vendor() {
        return Vendor.NVUE;
    }

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        racks = new DemoRacks(8, vendor(), false);
        fabric = DemoFabric.start(0, directory.resolve("fabric"), Duration.ZERO, racks);
        fabric.preload(PEER);
        switches = (NvueSimulator) fabric;
        driver = NvueSwitchesTest.driverOf(switches, 12_500);
        registered = asItIs(preloadHandMade());
        firewall = SwitchConfig.keys(leaf().at("/vrf/gold/router/bgp/neighbor")).get(0);
    }

    @AfterEach
    void stop() throws IOException {
        fabric.close();
    }

    private JsonNode leaf() {
        return fabric.report().state().at("/switches/border2b");
    }

    private void configureNeighbor(String settings) {
        switches.configure(
                "border2b",
                "{'vrf': {'gold': {'router': {'bgp': {'neighbor': {'%s': %s}}}}}}".formatted(firewall, settings));
    }

    @Test
    void aHandMadeVrfKeepsItsSettingsWhileItIsPeeredAndEndsAsItBegan() {
        configureNeighbor("{'description': 'by-hand', 'timers': {'keepalive': 1, 'hold': 3}}");
        switches.configure(
                "border2b",
                "{'interface': {'swp49.901': {'description': 'by-hand'}, 'vlan3611': {'link': {'mtu': 9000}}, 'vlan3612': {'link': {'mtu': 9000}}}}");
        // This first sync blocks tenants' access to the switch's logins. That is never undone, so the baseline is taken
        // afterwards.
        settle(handMade(registered, false));
        JsonNode before = fabric.report().state();

        settle(handMade(registered, true));
        assertThat(leaf().at("/vrf/gold").toString()).contains("from-vrf", "keepalive", "by-hand");
        assertThat(leaf().at("/interface/vlan3611").toString()).contains("acl", "9000");
        assertThat(leaf().at("/interface/vlan3612").toString()).contains("10.0.2.1", "9000");
        settle(handMade(registered, false));

        assertThat(fabric.report().state()).isEqualTo(before);
    }

    @Test
    void aRouteFilterThatWouldReplaceAHandMadePolicyIsRefused() {
        switches.configure(
                "border2b",
                "{'router': {'policy': {'route-map': {'mine': {'rule': {'10': {'action': {'permit': {}}}}}}}}}");
        configureNeighbor("{'address-family': {'ipv4-unicast': {'policy': {'inbound': {'route-map': 'mine'}}}}}");
        JsonNode before = leaf().at("/vrf/gold");

        assertThat(outcome(handMade(registered, true)))
                .isInstanceOfSatisfying(
                        Progress.Refused.class, no -> assertThat(no.reason()).contains(firewall, "made by hand"));

        assertThat(leaf().at("/vrf/gold")).isEqualTo(before);
    }
}
