package dev.weft.service.vpc;

/** Whether traffic may leave through the firewall. A VPC shows the first of these that any of its subnets has. */
public enum Perimeter {
    PENDING_APPROVAL,
    OPEN,
    REJECTED,
    CLOSED
}
