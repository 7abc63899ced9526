package dev.weft.service.vpc;

/**
 * Whether traffic may leave through the firewall. The order matters: a VPC shows the first of these states that any of
 * its subnets has.
 */
public enum Perimeter {
    PENDING_APPROVAL,
    OPEN,
    REJECTED,
    CLOSED
}
