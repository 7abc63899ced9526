package dev.weft.service.vpc;

/** How much of a resource should be configured on the fabric. Only a flow's steps change it. */
public enum Stage {
    ABSENT,
    PRESENT,
    /** The subnet is present, and has its next ACL in place of the current one. */
    NEXT_ACL
}
