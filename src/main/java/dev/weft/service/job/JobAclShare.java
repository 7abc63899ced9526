package dev.weft.service.job;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.inventory.RailPorts;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.Cidr;
import dev.weft.service.instance.RoutedLink;
import java.util.List;
import org.springframework.stereotype.Component;

/**
 * Divides a rail switch's ACL table evenly among its servers' ports. A port is in one segmented job at a time, so jobs
 * that each keep within their ports' shares always fit together, whoever runs them.
 */
@Component
record JobAclShare(FabricDrivers drivers, RailPorts inventory) {
    /** A port has two ACLs. Each has one entry for each address block of the job, and three closing entries. */
    private static final int FOR_A_BLOCK = 2;

    /** The six closing entries, and two that stop the port's server from logging in to the switch. */
    private static final int FOR_A_PORT = 8;

    /** @param rails the backend links of all the job's servers */
    void requireRoom(List<RoutedLink> rails) {
        int blocks = Cidr.merged(rails.stream().map(RoutedLink::link).toList()).size();
        int ports = inventory.mostOnOneOf(
                rails.stream().map(link -> link.port().leaf()).collect(toSet()));
        int share = drivers.required(Fabric.BACKEND).aclTable().size() / Math.max(1, ports);
        int most = Math.max(0, (share - FOR_A_PORT) / FOR_A_BLOCK);
        if (blocks > most) {
            throw new Refusal(
                    Problem.LIMIT_EXCEEDED,
                    "nodes",
                    ("the rail addresses of these nodes form %d blocks, and a segmented job's ACLs have room for %d; give"
                                    + " the job fewer nodes, or nodes that were rented together")
                            .formatted(blocks, most));
        }
    }
}
