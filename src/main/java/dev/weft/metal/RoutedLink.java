package dev.weft.metal;

import dev.weft.fabric.Fabric;
import dev.weft.fabric.SwitchPort;
import dev.weft.net.Cidr;
import dev.weft.net.InterfaceAddress;
import java.util.UUID;

/** A rail or storage port of an instance's node, with its /31: the switch has the first address, and the server the second. */
public record RoutedLink(UUID instanceId, UUID vpcId, Fabric fabric, SwitchPort port, Cidr link, boolean wanted) {
    InterfaceAddress switchAddress() {
        return new InterfaceAddress(link.first(), link.length());
    }

    public InterfaceAddress hostAddress() {
        return new InterfaceAddress(link.last(), link.length());
    }
}
