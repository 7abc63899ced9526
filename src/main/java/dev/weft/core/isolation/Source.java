package dev.weft.core.isolation;

/** Where Weft got a fact from. */
public enum Source {
    /** Read from the device itself. */
    OBSERVED,
    /** Read from a controller's record of the device. */
    CONTROLLER_REPORTED,
    /** Confirmed by a person. */
    ATTESTED
}
