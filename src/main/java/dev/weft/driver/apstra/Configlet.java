package dev.weft.driver.apstra;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.SwitchName;
import java.util.Collection;

/** Junos "set" commands that Apstra adds to what it renders for some leaves. */
record Configlet(String label, Collection<SwitchName> leaves, String text) {
    static String textOf(JsonNode held) {
        return held.at("/configlet/generators/0/template_text").asText();
    }

    ObjectNode body() {
        ObjectNode body = DeviceJson.object().put("label", label).put("condition", condition());
        ObjectNode configlet = body.putObject("configlet").put("display_name", label);
        configlet.putArray("ref_archs").add("two_stage_l3clos");
        configlet
                .putArray("generators")
                .addObject()
                .put("config_style", "junos")
                .put("section", "set_based_system")
                .put("template_text", text)
                .put("negation_template_text", "")
                .put("filename", "");
        return body;
    }

    boolean isHeldAs(JsonNode held) {
        return textOf(held).strip().equals(text)
                && held.at("/configlet/generators").size() == 1
                && held.at("/configlet/generators/0/config_style").asText().equals("junos")
                && held.at("/configlet/generators/0/section").asText().equals("set_based_system")
                && held.path("condition").asText().equals(condition());
    }

    private String condition() {
        return leaves.stream().map(leaf -> "\"" + leaf + "\"").sorted().collect(joining(", ", "label in [", "]"));
    }
}
