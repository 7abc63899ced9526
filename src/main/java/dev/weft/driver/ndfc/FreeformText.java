package dev.weft.driver.ndfc;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.device.ConfigLines;
import dev.weft.platform.device.KnownSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds what needs review in NX-OS commands that a person has given to NDFC as free-form text. */
final class FreeformText {
    /** A semicolon starts another command, so no harmless command has one. */
    private static final Pattern HARMLESS = Pattern.compile("""
            (?:no\\ )?(?:ntp|clock|logging|username|aaa|tacacs-server|radius-server|hostname)\\ [^;>]*
            | snmp-server\\ (?:host|user|contact|location|enable\\ traps|source-interface)\\b[^;>]*
            | ip\\ (?:domain-lookup|domain-name|name-server)\\b[^;>]*
            | feature\\ (?:bfd|bgp|dhcp|interface-vlan|isis|lacp|lldp|ngoam|nxapi|ospf|pim|tacacs\\+|vpc)
            | nxapi\\ use-vrf\\ (?:management|default)
            | line\\ (?:vty|console)(?:\\ >\\ (?:exec-timeout\\ [0-9]+|(?:ipv6\\ )?access-class\\ [\\w-]+\\ in))?
            | (?:interface\\ [\\w/.-]+\\ >\\ )?description\\ [^;>]*
            | no\\ shutdown""", Pattern.COMMENTS);

    private static final Pattern LOGIN_LIST = Pattern.compile("line vty > (ipv6 )?access-class ([\\w-]+) in");
    private static final Pattern LIST_ENTRY = Pattern.compile(
            "(ip(?:v6)? access-list [\\w-]+) > (?:[0-9]+ )?(?:permit|deny|remark) (?!.*redirect)[^;>]*");

    /** A command that joins a VRF to another. */
    static final Pattern ROUTE = Pattern.compile(
            "vrf context (\\S+) > (?:[^>]* > )?(route-target (?:import|export|both) .*|ip(?:v6)? route .* vrf .*)");

    private static final Pattern TEXT_KEY = Pattern.compile("(.*_)?CONF(_.*)?|IBGP_PEER_TEMPLATE(_LEAF)?");

    private FreeformText() {}

    /**
     * Returns each command after its sections' headings, in the order of the text. The access lists of the switch's
     * logins are left out, because {@link SwitchServices} judges them.
     */
    static List<String> unreviewed(String text) {
        return unreviewed(NxosConfig.parse(text.lines()));
    }

    static List<String> unreviewed(NxosConfig config) {
        List<String> commands = config.commands().toList();
        Set<String> loginLists = commands.stream()
                .map(LOGIN_LIST::matcher)
                .filter(Matcher::matches)
                .map(use -> (use.group(1) == null ? "ip" : "ipv6") + " access-list " + use.group(2))
                .collect(toSet());
        return commands.stream()
                .filter(command -> !HARMLESS.matcher(command).matches())
                .filter(command -> {
                    Matcher entry = LIST_ENTRY.matcher(command);
                    return !entry.matches() || !loginLists.contains(entry.group(1));
                })
                .toList();
    }

    /** Returns what needs review among a template's values, some of which are free-form text. */
    static List<String> unreviewed(KnownSettings known, JsonNode values) {
        ObjectNode settings = known.unknownIn(values);
        List<String> commands = new ArrayList<>();
        texts(settings).forEach((key, text) -> {
            settings.remove(key);
            unreviewed(text).forEach(command -> commands.add(key + ": " + command));
        });
        return Stream.concat(ConfigLines.of(settings).stream(), commands.stream())
                .toList();
    }

    /** Returns the values of a template that are free-form text, by key. */
    static Map<String, String> texts(JsonNode values) {
        Map<String, String> texts = new TreeMap<>();
        values.forEachEntry((key, value) -> {
            if (value.isTextual()
                    && !value.asText().isBlank()
                    && TEXT_KEY.matcher(key).matches()) {
                texts.put(key, value.asText());
            }
        });
        return texts;
    }
}
