package dev.weft.core.pool;

import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import java.util.Locale;

/** A kind of ID or address that Weft allocates. */
public enum Pool {
    VRF_VLAN("VPC", "name", "frontend"),
    L3_VNI("VPC", "name", "frontend"),
    HANDOFF_VLAN("VPC", "name", "frontend"),
    HANDOFF_LINK("VPC", "name", "frontend"),
    PUBLIC_ADDRESS("VPC", "name", "frontend"),
    SUBNET_VLAN("subnet", "subnets", "frontend"),
    L2_VNI("subnet", "subnets", "frontend"),
    PKEY("tenant", "name", "ufm"),
    MANAGEMENT_ADDRESS("server", "name", "metal"),
    MANAGEMENT_SUBNET("server", "name", "frontend"),
    RAIL_LINK("server", "name", "backend"),
    STORAGE_LINK("server", "name", "storage");

    private final String neededFor;
    private final String field;
    private final String device;

    /**
     * @param field the request field that a refusal names when the pool is empty
     * @param device the device whose orphan scan must be current before a value is allocated
     */
    Pool(String neededFor, String field, String device) {
        this.neededFor = neededFor;
        this.field = field;
        this.device = device;
    }

    String device() {
        return device;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** @param purpose the pool whose resource the value was wanted for */
    Refusal exhausted(Pool purpose) {
        return new Refusal(
                        Problem.POOL_EXHAUSTED,
                        purpose.field,
                        "The site has no room for another " + purpose.neededFor + "; ask the provider")
                .forProvider("The pool " + id() + " is empty, so there is no room for another " + purpose.neededFor
                        + "; widen it in the site file, or delete what is unused");
    }
}
