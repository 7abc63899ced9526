package dev.weft.domain.firewall;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Packet;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import dev.weft.platform.site.Outside;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One rule as a firewall holds it, bound to a VPC's hand-off since tenants may share addresses. Stored as JSON. An absent
 * destination, protocol or port matches all.
 *
 * @param forwardTo what the destination is translated to; connections are spread over several
 * @param reason the tenant's words, for people and never for a device
 */
public record FirewallRule(
        Rule.Action action,
        Zone from,
        Zone to,
        Cidr source,
        @Nullable Cidr destination,
        Rule.@Nullable Protocol protocol,
        @Nullable Range ports,
        @Nullable List<Ip> forwardTo,
        @Nullable Instant expiresAt,
        @Nullable String reason) {

    public enum Zone {
        /** This VPC's tagged links. */
        HANDOFF,
        /** The firewall's uplink, and never another VPC's hand-off. */
        OUTSIDE,
        /** The outside-infra VRF. */
        SERVICES,
        ANY
    }

    public static final List<FirewallRule> DEFAULT_DENY =
            List.of(deny(Zone.HANDOFF, Zone.ANY), deny(Zone.ANY, Zone.HANDOFF));

    private static FirewallRule deny(Zone from, Zone to) {
        return new FirewallRule(Rule.Action.DENY, from, to, Cidr.ANY, null, null, null, null, null, null);
    }

    /** The services' own ports, and then nothing else of theirs, whatever a later rule lets out. */
    public static List<FirewallRule> toServices(Outside outside) {
        return Stream.concat(
                        outside.services().stream()
                                .map(service -> toServices(
                                        Rule.Action.ALLOW, service.addresses(), service.protocol(), service.ports())),
                        outside.serviceAddresses().stream()
                                .map(addresses -> toServices(Rule.Action.DENY, addresses, null, null)))
                .toList();
    }

    private static FirewallRule toServices(
            Rule.Action action, Cidr addresses, Rule.@Nullable Protocol protocol, @Nullable Range ports) {
        return new FirewallRule(
                action, Zone.HANDOFF, Zone.SERVICES, Cidr.ANY, addresses, protocol, ports, null, null, null);
    }

    /** It names no device, so a tenant may read it. */
    public String inWords() {
        return "%s %s from %s to %s%s%s"
                .formatted(
                        action,
                        protocol == null ? "everything" : protocol + (ports == null ? "" : " " + ports),
                        place(source, from),
                        place(requireNonNullElse(destination, Cidr.ANY), to),
                        forwardTo == null
                                ? ""
                                : ", forwarded to "
                                        + forwardTo.stream().map(Ip::toString).collect(joining(", ")),
                        expiresAt == null ? "" : ", until " + expiresAt);
    }

    private String place(Cidr addresses, Zone zone) {
        boolean all = addresses.equals(Cidr.ANY);
        return switch (zone) {
            case HANDOFF -> all ? "this hand-off" : addresses + (zone == from ? " on this hand-off" : "");
            case OUTSIDE -> all ? "the outside" : addresses + " outside";
            case SERVICES -> "the shared service " + addresses;
            case ANY -> "any interface";
        };
    }

    public boolean matches(Packet packet) {
        return packet.matches(requireNonNullElse(protocol, Rule.Protocol.ANY), source, destination, ports);
    }
}
