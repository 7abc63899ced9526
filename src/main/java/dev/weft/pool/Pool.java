package dev.weft.pool;

import dev.weft.api.Problem;
import dev.weft.api.Refusal;
import java.util.Locale;

/** A range that Weft hands values out of. */
public enum Pool {
    VRF_VLAN("VPC"),
    L3_VNI("VPC"),
    HANDOFF_VLAN("VPC"),
    HANDOFF_LINK("VPC"),
    PUBLIC_ADDRESS("VPC"),
    SUBNET_VLAN("subnet"),
    L2_VNI("subnet");

    private final String neededFor;

    Pool(String neededFor) {
        this.neededFor = neededFor;
    }

    String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Refusal exhausted() {
        return new Refusal(
                        Problem.POOL_EXHAUSTED, "The site has no room for another " + neededFor + "; ask the provider")
                .forProvider("The pool " + id() + " is empty, so there is no room for another " + neededFor
                        + "; widen it in the site file, or delete what is unused");
    }
}
