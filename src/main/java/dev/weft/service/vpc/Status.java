package dev.weft.service.vpc;

/** Where a resource is in its life. */
public enum Status {
    PROVISIONING,
    READY,
    UPDATING,
    DELETING,
    /** Its creation was undone. It holds no name, range or ID, and is listed until it is deleted. */
    FAILED;

    public boolean isSettled() {
        return this == READY || this == FAILED;
    }
}
