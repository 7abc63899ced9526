package dev.weft.assurance.reachability;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.service.instance.Instance;
import dev.weft.service.vpc.Subnet;
import dev.weft.service.vpc.Vpc;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One end of a path. It is an address in one of the VPC's subnets or, if there is no VPC, an address outside. */
record Endpoint(Ip address, @Nullable Vpc vpc, @Nullable Instance server) {
    Optional<Subnet> subnet() {
        return Optional.ofNullable(vpc).flatMap(it -> it.subnetHolding(new Cidr(address, 32)));
    }

    @Override
    public String toString() {
        return server == null ? address.toString() : server.node() + " (" + address + ")";
    }
}
