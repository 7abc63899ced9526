package dev.weft.vpc;

/** Where a VPC or a subnet is in its life. */
public enum Status {
    PROVISIONING,
    READY,
    UPDATING,
    DELETING,
    /** Its creation was undone. It holds no name, range or ID, and is listed until it is deleted. */
    FAILED;

    boolean isSettled() {
        return this == READY || this == FAILED;
    }
}
