package dev.weft.pool;

import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import java.util.Locale;

/** A range that Weft hands values out of. */
public enum Pool {
    VRF_VLAN("VPC", "name"),
    L3_VNI("VPC", "name"),
    HANDOFF_VLAN("VPC", "name"),
    HANDOFF_LINK("VPC", "name"),
    PUBLIC_ADDRESS("VPC", "name"),
    SUBNET_VLAN("subnet", "subnets"),
    L2_VNI("subnet", "subnets"),
    PKEY("tenant", "name"),
    MANAGEMENT_ADDRESS("server", "name"),
    RAIL_LINK("server", "name"),
    STORAGE_LINK("server", "name");

    private final String neededFor;
    private final String field;

    /** @param field the one that a refusal names: it stands for the thing that finds no room */
    Pool(String neededFor, String field) {
        this.neededFor = neededFor;
        this.field = field;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Refusal exhausted() {
        return new Refusal(
                        Problem.POOL_EXHAUSTED,
                        field,
                        "The site has no room for another " + neededFor + "; ask the provider")
                .forProvider("The pool " + id() + " is empty, so there is no room for another " + neededFor
                        + "; widen it in the site file, or delete what is unused");
    }
}
