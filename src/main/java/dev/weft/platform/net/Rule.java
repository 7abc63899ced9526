package dev.weft.platform.net;

import static dev.weft.platform.net.InvalidValue.required;

import org.jspecify.annotations.Nullable;

/**
 * One line of an ACL on a switch.
 *
 * @param destination absent means the whole subnet that the ACL guards
 */
public record Rule(
        Action action,
        Protocol protocol,
        Cidr source,
        @Nullable Cidr destination,
        @Nullable Range sourcePorts,
        @Nullable Range ports) {

    public enum Action {
        ALLOW,
        DENY
    }

    public enum Protocol {
        ANY,
        TCP,
        UDP,
        ICMP
    }

    public Rule {
        required(action, "action");
        required(protocol, "protocol");
        required(source, "source");
        checkPorts(protocol, sourcePorts, "sourcePorts");
        checkPorts(protocol, ports, "ports");
    }

    public static void checkPorts(Protocol protocol, @Nullable Range ports, String field) {
        if (ports == null) {
            return;
        }
        if (protocol != Protocol.TCP && protocol != Protocol.UDP) {
            throw new InvalidValue(field, "protocol " + protocol + " has no ports; use TCP or UDP, or leave them out");
        }
        if (ports.first() < 1 || ports.last() > 65_535) {
            throw new InvalidValue(field, ports + " is outside the port range 1-65535");
        }
    }
}
