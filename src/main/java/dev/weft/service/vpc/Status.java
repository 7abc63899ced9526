package dev.weft.service.vpc;

/** The lifecycle status of a resource. */
public enum Status {
    PROVISIONING,
    READY,
    UPDATING,
    DELETING,
    /** Its creation was rolled back. It reserves no name, range or ID, and is listed until it is deleted. */
    FAILED;

    public boolean isSettled() {
        return this == READY || this == FAILED;
    }
}
