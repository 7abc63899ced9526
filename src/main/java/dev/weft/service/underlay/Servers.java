package dev.weft.service.underlay;

import static dev.weft.platform.net.InvalidValue.checkBetween;
import static dev.weft.platform.net.InvalidValue.required;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.weft.platform.http.Names;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A group of servers that are cabled in the same way. If the group has neither a pool nor VLANs, its servers join the
 * design's rails if they span a stripe, and otherwise get no address.
 *
 * @param names a host list
 * @param perLeaf how many servers share the same leaves, before the next leaves are used
 * @param leaves how many neighbouring leaves each server is cabled to; by default a whole stripe, or one if there are
 *     no stripes
 * @param interfaces a host list of a server's own ports, spread evenly over its leaves; by default eth0 and up, one for
 *     each leaf
 * @param firstLeaf the first leaf that the group uses, counted from 1
 * @param pool split into a routed /31 for each cable
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Servers(
        String names,
        Integer perLeaf,
        @Nullable Integer leaves,
        @Nullable String interfaces,
        @Nullable Integer firstLeaf,
        @Nullable Cidr pool,
        @Nullable Vlans vlans) {
    private static final int MOST_INTERFACES = 64;

    public Servers {
        Names.expand(required(names, "names"), "names");
        checkBetween(required(perLeaf, "perLeaf"), "perLeaf", 1, 1024);
        checkBetween(leaves, "leaves", 1, MOST_INTERFACES);
        checkBetween(firstLeaf, "firstLeaf", 1, 1024);
        if (interfaces != null) {
            List<String> ports = Names.expand(interfaces, "interfaces");
            if (ports.size() > MOST_INTERFACES || Set.copyOf(ports).size() < ports.size()) {
                throw new InvalidValue("interfaces", "name at most " + MOST_INTERFACES + " ports, each once");
            }
        }
        if (pool != null && vlans != null) {
            throw new InvalidValue("pool", "give a pool for routed /31s or vlans for gateways, not both");
        }
    }
}
