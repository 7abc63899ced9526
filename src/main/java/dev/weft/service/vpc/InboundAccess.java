package dev.weft.service.vpc;

import dev.weft.platform.net.Ip;
import java.util.List;

/** Tells which addresses in a VPC are the targets of public addresses. */
public interface InboundAccess {

    /** @param through what leads to the address, in words that its tenant may read */
    record Path(Ip address, String through) {}

    /**
     * Returns one path for each target of each public address, whatever the stage of its rules, and even if it has no
     * rule yet.
     */
    List<Path> into(Subnet subnet);
}
