package dev.weft.service.vpc;

/** How much of a resource is wanted on the fabric. Only a flow's steps change it. */
public enum Stage {
    ABSENT,
    PRESENT,
    /** A subnet, with the ACL that is to replace its present one. */
    NEXT_ACL
}
