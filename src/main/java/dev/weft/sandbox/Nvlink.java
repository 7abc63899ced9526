package dev.weft.sandbox;

/** Whether the demo site's NVLink domains have controllers. */
public enum Nvlink {
    NMX,
    NONE
}
