package dev.weft.driver.apstra;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricRig;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.device.Tls;
import dev.weft.sandbox.DemoFabric;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.apstra.ApstraSimulator;
import dev.weft.testing.Reply;
import dev.weft.testing.SimulatedNode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a driver and a simulated blueprint of its own, which the test may leave in any state. */
abstract class SimulatedApstra extends FabricRig {
    ApstraSimulator apstra;

    static ApstraSettings settings(String url) {
        return new ApstraSettings(url, "demo", "weft", "simulated", "loopbacks", 1536, new Tls(null, null, null));
    }

    static ApstraDriver driverAt(String url) {
        return new ApstraDriver(
                settings(url),
                Set.of(SimulatedNode.PROVISIONING, SimulatedNode.SHARED_MANAGEMENT),
                Duration.ofMillis(100));
    }

    @Override
    protected Vendor vendor() {
        return Vendor.APSTRA;
    }

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        racks = new DemoRacks(8, vendor(), false);
        fabric = DemoFabric.start(0, directory.resolve("fabric"), Duration.ZERO, racks);
        apstra = (ApstraSimulator) fabric;
        driver = driverAt(fabric.url());
        fabric.preload(PEER);
    }

    @AfterEach
    void stop() throws IOException {
        fabric.close();
    }

    JsonNode state() {
        return fabric.report().state();
    }

    ObjectNode row(String table, String label) {
        return state().path(table)
                .valueStream()
                .filter(row -> row.path("label").asText().equals(label))
                .findFirst()
                .orElseThrow()
                .deepCopy();
    }

    void byHand(String call, String json) {
        apstra.commitByHand(call, (ObjectNode) Reply.parse(json.replace('\'', '"')));
    }

    void addConfiglet(String label, String leaf, String commands) {
        ObjectNode body = (ObjectNode) Reply.parse("{}");
        body.put("label", label).put("condition", "label in [\"" + leaf + "\"]");
        body.withObject("/configlet")
                .putArray("generators")
                .addObject()
                .put("config_style", "junos")
                .put("section", "set_based_system")
                .put("template_text", commands);
        apstra.commitByHand("POST configlets", body);
    }

    RunningFilter filter(String leaf, String unit) {
        return new RunningFilter(apstra.runningConfig(leaf), unit);
    }

    <T extends FabricObject> List<T> observed(DesiredState desiredState, Class<T> type) {
        return driver.observe(ReadScope.of(List.of(desiredState))).stream()
                .map(ObservedObject::object)
                .filter(type::isInstance)
                .map(type::cast)
                .toList();
    }
}
