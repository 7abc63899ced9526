package dev.weft.driver.f5;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.ConfigLines;
import dev.weft.platform.device.DeviceJson;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes a BIG-IP's object as lines, without the fields that cannot change where a connection goes. */
final class HarmlessFields {
    /** These describe an object or its state, wherever in it they are. */
    private static final Set<String> BOOKKEEPING = Set.of(
            "kind",
            "selfLink",
            "generation",
            "fullPath",
            "description",
            "metadata",
            "creationTime",
            "lastModifiedTime",
            "ifIndex",
            "vsIndex",
            "uuid",
            "apiRawValues",
            "state",
            "session");

    private static final Pattern LINE = Pattern.compile(String.join(
            "|",
            "(name|partition|subPath) .*",
            // Limits, timers and the choice among a pool's own members.
            "(connectionLimit|throughputCapacity|rateLimit\\w*|mtu|gtmScore|cmpEnabled|cmpHash|dag\\w+|failsafe\\w*"
                    + "|synCookieStatus|addressStatus|serviceDown\\w+|sourcePort|loadBalancingMode|minActiveMembers|minUpMembers\\w*"
                    + "|queue\\w+|reselectTries|slowRampTime|ipTos\\w+|linkQos\\w+|ignorePersistedWeight|monitor|allowS?[Nn]at"
                    + "|clientConnectionLimit|patMode)( .*)?",
            // Which device of a pair answers for an address.
            "(trafficGroup|inheritedTrafficGroup|floating|unit|serverScope|autoDelete|addressSource|arp|spanning) \\S+",
            // These are harmless with the value that the device gives them by default.
            "enabled (true|yes)|autoLasthop default|learning enable-forward|sourceChecking \\w+|tagMode none"
                    + "|sflow \\w+ (0|yes)|mask (any|255.255.255.255)|securityNatPolicy use\\w+ no",
            "(mirror|mobileAppTunnel|nat64|hairpinMode|routeAdvertisement|proxyArp) disabled|egressInterfacesDisabled true",
            "profiles [0-9]+ (name fastL4|partition Common|context all)",
            "rules [0-9]+ (log|iruleSampleRate|ruleNumber) \\S+",
            "members [0-9]+ (partition|connectionLimit|dynamicRatio|ephemeral|inheritProfile|logging|monitor|priorityGroup"
                    + "|rateLimit|ratio|fqdn autopopulate) .*"));

    private HarmlessFields() {}

    static List<String> linesOf(JsonNode body) {
        return ConfigLines.of(settingsOf(body)).stream()
                .filter(not(LINE.asMatchPredicate()))
                .toList();
    }

    /** Replaces each reference by its items, if it has any, and leaves out what is empty. */
    private static JsonNode settingsOf(JsonNode value) {
        if (value.isArray()) {
            return DeviceJson.array()
                    .addAll(value.valueStream().map(HarmlessFields::settingsOf).toList());
        } else if (!value.isObject()) {
            return value;
        }
        ObjectNode settings = DeviceJson.object();
        value.forEachEntry((key, field) -> {
            JsonNode kept = settingsOf(key.endsWith("Reference") ? field.path("items") : field);
            if (!BOOKKEEPING.contains(key) && (kept.isValueNode() || !kept.isEmpty())) {
                settings.set(key.replaceFirst("Reference$", ""), kept);
            }
        });
        return settings;
    }
}
