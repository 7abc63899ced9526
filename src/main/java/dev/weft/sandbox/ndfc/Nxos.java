package dev.weft.sandbox.ndfc;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Imitates how NX-OS prints commands, where that differs from how they were typed. */
final class Nxos {
    /** Some of the ports that an access list prints by name. */
    private static final Map<String, String> PORT_NAMES = Map.of(
            "tcp 21", "ftp",
            "tcp 25", "smtp",
            "tcp 53", "domain",
            "tcp 80", "www",
            "tcp 514", "cmd",
            "udp 53", "domain",
            "udp 67", "bootps",
            "udp 123", "ntp",
            "udp 161", "snmp",
            "udp 514", "syslog");

    private static final Pattern ACL_ENTRY = Pattern.compile("( *[0-9]+ (?:permit|deny) (tcp|udp))( .*)");
    private static final Pattern NUMBER = Pattern.compile("(?<= )[0-9]+(?= |$)");
    private static final Pattern MEMBERS = Pattern.compile("(?i)e[a-z]*([0-9/]+/)([0-9]+)(?:-([0-9]+))?");

    private Nxos() {}

    static String printed(String commands) {
        return commands.contains("access-list")
                ? commands.lines().map(Nxos::withPortNames).collect(joining("\n"))
                : commands;
    }

    private static String withPortNames(String line) {
        Matcher entry = ACL_ENTRY.matcher(line);
        if (!entry.matches()) {
            return line;
        }
        return entry.group(1)
                + NUMBER.matcher(entry.group(3))
                        .replaceAll(port -> PORT_NAMES.getOrDefault(entry.group(2) + " " + port.group(), port.group()));
    }

    /** The full names of the ports in a list such as "e1/5-6,eth1/9". */
    static List<String> members(String typed) {
        List<String> ports = new ArrayList<>();
        MEMBERS.matcher(typed).results().forEach(span -> {
            int first = Integer.parseInt(span.group(2));
            IntStream.rangeClosed(first, span.group(3) == null ? first : Integer.parseInt(span.group(3)))
                    .forEach(port -> ports.add("Ethernet" + span.group(1) + port));
        });
        return ports;
    }
}
