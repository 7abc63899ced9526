package dev.weft.domain.firewall;

/** Who puts rules on the firewall. A VPC stays with the kind under which its first rule was asked for. */
public enum Firewall {
    MANUAL,
    F5
}
