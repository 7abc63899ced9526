package dev.weft.sandbox;

/** The demo site's firewall. */
public enum Firewall {
    MANUAL,
    F5
}
