package dev.weft.service.vpc;

import static dev.weft.platform.net.InvalidValue.required;
import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.http.Labels;
import dev.weft.platform.http.Names;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request for a subnet.
 *
 * @param gateway the first host address by default
 */
public record NewSubnet(
        String name,
        Cidr cidr,
        @Nullable Ip gateway,
        @Nullable Purpose purpose,
        @Nullable List<AclRule> acl,
        @Nullable Labels labels) {

    private static final int SHORTEST_PREFIX = 8;
    private static final int LONGEST_PREFIX = 30;

    public NewSubnet {
        Names.check(name, "name");
        int length = required(cidr, "cidr").length();
        if (length < SHORTEST_PREFIX || length > LONGEST_PREFIX) {
            throw new InvalidValue(
                    "cidr",
                    "%s is too %s; a subnet is from /%d to /%d"
                            .formatted(
                                    cidr,
                                    length < SHORTEST_PREFIX ? "large" : "small",
                                    SHORTEST_PREFIX,
                                    LONGEST_PREFIX));
        }
        if (gateway != null && !cidr.hasHost(gateway)) {
            throw new InvalidValue(
                    "gateway",
                    "%s is outside the host addresses of %s; choose from %s to %s"
                            .formatted(
                                    gateway,
                                    cidr,
                                    cidr.first().plus(1),
                                    cidr.last().plus(-1)));
        }
        if (acl != null) {
            new Acl(acl).checkGuards(cidr);
        }
    }

    Subnet toSubnet(UUID id, UUID vpcId, UUID operationId, SegmentIds segment) {
        return new Subnet(
                id,
                vpcId,
                operationId,
                name,
                Labels.orNone(labels),
                cidr,
                requireNonNullElse(gateway, cidr.first().plus(1)),
                requireNonNullElse(purpose, Purpose.GENERAL),
                Status.PROVISIONING,
                Stage.ABSENT,
                Perimeter.CLOSED,
                acl,
                null,
                segment,
                true);
    }
}
