package dev.weft.driver.ufm;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.weft.platform.device.ConfigLines;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.PKey;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Finds the settings in UFM's replies that the driver neither reads nor knows to be harmless. */
final class UfmAccount {
    /** A name, IP over InfiniBand and QoS change nothing about who is a member. */
    private static final Set<String> OF_PARTITION = Set.of("partition", "ip_over_ib", "index0", "qos_conf", "guids");

    private static final Set<String> OF_MEMBER = Set.of("guid", "membership", "index0");
    private static final Set<String> OF_SUBNET_MANAGER =
            Set.of("subnet_prefix", "m_key", "sm_key", "sa_key", "m_key_per_port");

    private UfmAccount() {}

    static Map<String, List<String>> unexplained(Map<PKey, JsonNode> partitions, JsonNode subnetManager) {
        Map<String, List<String>> all = new TreeMap<>();
        partitions.forEach((pkey, partition) -> all.put("settings of PKey " + pkey, unexplained(pkey, partition)));
        ObjectNode settings = without(subnetManager, OF_SUBNET_MANAGER);
        settings.properties().stream()
                .filter(setting -> setting.getKey().endsWith("key"))
                .forEach(setting -> setting.setValue(TextNode.valueOf("hidden")));
        all.put("settings of the subnet manager", ConfigLines.of(settings));
        return all;
    }

    /** Every port is in the default partition without being listed, so a listed member has a membership of its own. */
    private static List<String> unexplained(PKey pkey, JsonNode partition) {
        boolean isDefault = pkey.equals(PKey.DEFAULT);
        ObjectNode rest = without(partition, OF_PARTITION);
        if (isDefault) {
            rest.remove("membership");
        }
        for (JsonNode member : partition.path("guids")) {
            ObjectNode its = without(member, OF_MEMBER);
            if (isDefault && !member.path("membership").asText().equalsIgnoreCase("limited")) {
                its.put("membership", member.path("membership").asText());
            }
            if (!its.isEmpty()) {
                rest.withObjectProperty("guids").set(member.path("guid").asText(), its);
            }
        }
        return ConfigLines.of(rest);
    }

    private static ObjectNode without(JsonNode settings, Set<String> known) {
        ObjectNode rest = DeviceJson.object();
        settings.propertyStream()
                .filter(setting -> !known.contains(setting.getKey()))
                .forEach(setting -> rest.set(setting.getKey(), setting.getValue()));
        return rest;
    }
}
