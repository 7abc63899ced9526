package dev.weft.assurance.reach;

import dev.weft.metal.Instance;
import dev.weft.net.Cidr;
import dev.weft.net.Ip;
import dev.weft.vpc.Subnet;
import dev.weft.vpc.Vpc;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One end of a path: an address in a subnet, or with no VPC an address outside. */
record End(Ip address, @Nullable Vpc vpc, @Nullable Instance server) {
    Optional<Subnet> subnet() {
        return Optional.ofNullable(vpc).flatMap(it -> it.subnetHolding(new Cidr(address, 32)));
    }

    @Override
    public String toString() {
        return server == null ? address.toString() : server.node() + " (" + address + ")";
    }
}
