package dev.weft.testing;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The simulated frontend fabric at one moment, as its sandbox route shows it. */
public record Frontend(JsonNode report) {
    public static Frontend of(Api sandbox) {
        return new Frontend(sandbox.get("/sandbox/devices/frontend").expect(200).json());
    }

    public JsonNode state() {
        return report.path("state");
    }

    public long count(String counter) {
        return report.path(counter).asLong();
    }

    public List<String> vrfs() {
        return state().path("vrfs").propertyStream().map(Map.Entry::getKey).toList();
    }

    public JsonNode vrf(String name) {
        return state().path("vrfs").path(name);
    }

    public List<JsonNode> networksOf(String vrf) {
        return state().path("networks")
                .valueStream()
                .filter(network -> network.at("/config/vrfName").asText().equals(vrf))
                .toList();
    }

    public List<String> gatewaysOf(String vrf) {
        return networksOf(vrf).stream()
                .map(network -> network.at("/config/gatewayIpAddress").asText())
                .toList();
    }

    public JsonNode network(String vrf, String gateway) {
        return networksOf(vrf).get(gatewaysOf(vrf).indexOf(gateway));
    }

    /**
     * Returns the entries of a network's ACL, and asserts that they are the same on every switch that has the network.
     */
    public List<String> acl(String vrf, String gateway) {
        Set<String> texts = network(vrf, gateway)
                .path("switches")
                .valueStream()
                .map(leaf -> leaf.path("freeformConfig").asText())
                .collect(toSet());
        assertThat(texts).hasSize(1);
        return texts.iterator()
                .next()
                .lines()
                .filter(line -> line.matches(" +[0-9]+ .*"))
                .map(line -> line.replaceFirst(" +[0-9]+ ", ""))
                .toList();
    }
}
