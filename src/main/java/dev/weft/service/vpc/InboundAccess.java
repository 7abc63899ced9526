package dev.weft.service.vpc;

import dev.weft.platform.net.Ip;
import java.util.List;

/** The ways from the outside into a VPC, as its addresses see them. */
public interface InboundAccess {

    /** @param through what leads to the address, in words that its tenant may read */
    record Path(Ip address, String through) {}

    /** One for each target of each public address, whatever the stage of its rules and also if it has none yet. */
    List<Path> into(Subnet subnet);
}
