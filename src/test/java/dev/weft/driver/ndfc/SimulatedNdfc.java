package dev.weft.driver.ndfc;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.ChangePlan;
import dev.weft.domain.ethernet.DesiredState;
import dev.weft.domain.ethernet.FabricRig;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.Asn;
import dev.weft.sandbox.DemoFabric;
import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Vendor;
import dev.weft.sandbox.ndfc.NdfcSimulator;
import dev.weft.testing.OpenFence;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Provides a driver on a fresh simulator, and methods that change the same controller as a person would by hand. */
abstract class SimulatedNdfc extends FabricRig {
    static final String FABRIC = "top-down/fabrics/frontend/";

    NdfcSimulator ndfc;
    NdfcClient person;

    @Override
    protected Vendor vendor() {
        return Vendor.NDFC;
    }

    static NdfcSettings settingsFor(String url) {
        return new NdfcSettings(url, "frontend", "weft", "simulated", null, "local", 1536, new Tls(null, null, null));
    }

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        racks = new DemoRacks(8, Vendor.NDFC, false);
        fabric = DemoFabric.start(0, directory.resolve("fabric"), Duration.ZERO, racks);
        fabric.preload(PEER);
        ndfc = (NdfcSimulator) fabric;
        driver = new NdfcDriver(settingsFor(fabric.url()), new Asn(65_000));
        person = new NdfcClient(settingsFor(fabric.url()));
    }

    @AfterEach
    void stop() throws IOException {
        fabric.close();
    }

    JsonNode onSwitch(String table, String name, String leaf) {
        return fabric.report().state().path(table).path(name).path("switches").path(leaf);
    }

    List<ObservedObject> observe(DesiredState desiredState) {
        return driver.observe(ReadScope.of(List.of(desiredState)));
    }

    /** Returns the objects that the periodic sweep would report as drift. */
    List<ObservedObject> drift(DesiredState desiredState) {
        return ChangePlan.diff(
                        desiredState,
                        driver.observeAll(ReadScope.of(List.of(desiredState))).objects())
                .changes()
                .stream()
                .map(change -> change.actual())
                .toList();
    }

    HttpUrl.Builder urlOf(String pathAndQuery) {
        String[] parts = pathAndQuery.split("\\?", 2);
        return person.lan(parts[0]).query(parts.length > 1 ? parts[1] : null);
    }

    /** Sends JSON that is written with single quotes. */
    void byHand(String method, String path, String json) {
        byHand(method, path, DeviceJson.parse(json.replace('\'', '"')));
    }

    void byHand(String method, String path, JsonNode body) {
        var reply = person.write(method, urlOf(path), body, new OpenFence());
        assertThat(reply.isSuccess()).as(reply.body()).isTrue();
        assertThat(reply.body()).doesNotContain("Failed", "ERROR");
    }

    /** Attaches and deploys a VRF or a network on these switches, with what {@code edit} puts in each entry. */
    void attachByHand(Resource resource, String name, int vlan, Consumer<ObjectNode> edit, String... serials) {
        ObjectNode group = DeviceJson.object().put(resource.nameField(), name);
        ObjectNode deploy = DeviceJson.object();
        for (String serial : serials) {
            edit.accept(group.withArray("lanAttachList")
                    .addObject()
                    .put("fabric", "frontend")
                    .put(resource.nameField(), name)
                    .put("serialNumber", serial)
                    .put("vlan", vlan)
                    .put("deployment", true));
            deploy.put(serial, name);
        }
        byHand(
                "POST",
                FABRIC + resource.path() + "/attachments",
                DeviceJson.array().add(group));
        byHand("POST", "top-down/" + resource.path() + "/deploy", deploy);
    }

    void setTemplateValue(Resource resource, String name, String key, String value) {
        String path = FABRIC + resource.path() + "/" + name;
        ObjectNode object = (ObjectNode) person.get(person.lan(path));
        String config = NdfcJson.embedded(object, resource.configField())
                .put(key, value)
                .toString();
        byHand("PUT", path, object.put(resource.configField(), config));
    }
}
