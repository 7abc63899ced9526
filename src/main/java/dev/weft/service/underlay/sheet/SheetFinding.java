package dev.weft.service.underlay.sheet;

/** @param row the line of the file */
public record SheetFinding(int row, Code code, String message) {
    /** Clients depend on these names. */
    public enum Code {
        UNPAIRED_ENDS,
        DUPLICATE_ADDRESS,
        DUPLICATE_PORT,
        SWITCH_WITH_TWO_ASNS,
        ASN_ON_TWO_SWITCHES,
        SWITCH_WITH_TWO_LOOPBACKS,
        VLAN_WITH_TWO_GATEWAYS,
        GATEWAY_OUTSIDE_SUBNET,
        WRONG_MASK,
        OVERLAPPING_SUBNETS,
        MISSING_VALUE,
        INVALID_VALUE
    }
}
