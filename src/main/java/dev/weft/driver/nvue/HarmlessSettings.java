package dev.weft.driver.nvue;

import java.util.regex.Pattern;

/** The settings of a switch that cannot move a tenant's packets. Each pattern matches a whole line of {@link ConfigLines}. */
final class HarmlessSettings {
    private static final Pattern LINE = Pattern.compile(String.join(
            "|",
            "header .*",
            "system (hostname|contact|location|message|timezone|date-time|ntp|dns|syslog|log|snmp-server|lldp|aaa"
                    + "|security|cli|serial-console|reboot|health|wjh|telemetry)( .*)?",
            // Snippets are free text for any daemon, and "apply" can make NVUE leave a daemon's file as somebody wrote
            // it.
            "system config auto-save .*",
            "service (ntp|dns|syslog|snmp-server|lldp|ptp)( .*)?",
            "(qos|router adaptive-routing)( .*)?",
            // LoginGuard judges who can log in. A list that is bound to an interface is accounted for there.
            "system (api|ssh-server|control-plane)( .*)?",
            "acl acl-default-(dos|whitelist) .*",
            "acl weft-login-\\S+ (type ipv[46]|rule [0-9]+ (action deny|match ip (protocol tcp|dest-ip [0-9a-f.:]+/[0-9]+|tcp dest-port [0-9]+)))",
            "interface \\S+ (description|lldp|qos|ptp|telemetry|router adaptive-routing)( .*)?",
            "interface \\S+ link (mtu|speed|fec|duplex|auto-negotiate|lanes|breakout|state)( .*)?",
            "interface swp[0-9s]+( type swp)?",
            "interface eth0 (type eth|(ip )?vrf mgmt|ip(v[46])? (address|gateway|dhcp-client) .*)",
            "vrf mgmt( router static \\S+ (address-family \\S+|via \\S+( type ipv[46]-address)?))?",
            // What a removal leaves behind.
            "acl|vrf|service|router( policy( \\S+)?)?|interface \\S+ (ip|ipv4|acl|link)"));

    private HarmlessSettings() {}

    static boolean include(String line) {
        return LINE.matcher(line).matches();
    }
}
