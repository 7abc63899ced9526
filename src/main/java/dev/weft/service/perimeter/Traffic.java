package dev.weft.service.perimeter;

import static dev.weft.platform.net.InvalidValue.required;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import dev.weft.platform.http.NetValuesModule.RuleAddresses;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.Ports;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.Rule;
import org.jspecify.annotations.Nullable;

/**
 * The connections that one rule allows. Stored as JSON.
 *
 * @param source for an inbound rule, who may connect. For an outbound rule, a subnet or a part of one
 * @param destination set only for an outbound rule
 * @param publicAddress set only for an inbound rule, to one of the VPC's public addresses
 */
public record Traffic(
        Direction direction,
        Rule.Protocol protocol,
        @JsonDeserialize(using = RuleAddresses.class) Cidr source,

        @JsonDeserialize(using = RuleAddresses.class) @Nullable
        Cidr destination,

        @Nullable Ip publicAddress,
        @Nullable Ports ports) {

    public enum Direction {
        INBOUND,
        OUTBOUND
    }

    public Traffic {
        Ports.check(required(protocol, "protocol"), ports, "ports");
        required(source, "source");
        if (required(direction, "direction") == Direction.INBOUND) {
            if (destination != null) {
                throw new InvalidValue(
                        "destination", "an inbound rule leads to a public address; give publicAddress instead");
            }
            required(publicAddress, "publicAddress");
        } else {
            if (publicAddress != null) {
                throw new InvalidValue(
                        "publicAddress",
                        "outbound traffic leaves by the VPC's egress address; give destination instead");
            }
            required(destination, "destination");
        }
    }

    static Traffic allOutOf(Cidr subnet) {
        return new Traffic(Direction.OUTBOUND, Rule.Protocol.ANY, subnet, Cidr.ANY, null, null);
    }

    /** Counts the firewall rules that this needs. Each matches only one port range. */
    int firewallRules() {
        return ports == null ? 1 : ports.ranges().size();
    }

    /** Returns the destination of the connections before any NAT. */
    Cidr addressedTo() {
        return destination != null ? destination : new Cidr(requireNonNull(publicAddress), 32);
    }

    String protocolAndPorts() {
        return protocol == Rule.Protocol.ANY ? "everything" : protocol + (ports == null ? "" : " " + ports);
    }

    boolean covers(Traffic other) {
        return direction == other.direction
                && (protocol == Rule.Protocol.ANY || protocol == other.protocol)
                && source.contains(other.source)
                && addressedTo().contains(other.addressedTo())
                && (ports == null || (other.ports != null && ports.contains(other.ports)));
    }

    boolean reaches(Rule.Protocol other, Range otherPorts) {
        return (protocol == Rule.Protocol.ANY || protocol == other) && (ports == null || ports.overlaps(otherPorts));
    }
}
