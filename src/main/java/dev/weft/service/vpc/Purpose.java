package dev.weft.service.vpc;

/** What a subnet is for. */
public enum Purpose {
    GENERAL,
    CONTROL_PLANE,
    WORKERS,
    LOAD_BALANCER,
    STORAGE
}
