package dev.weft.core.isolation;

/** On whose word a fact rests. */
public enum Source {
    /** Read from the device itself. */
    OBSERVED,
    /** Read from a controller's record of the device. */
    CONTROLLER_REPORTED,
    /** Confirmed by a person. */
    ATTESTED
}
