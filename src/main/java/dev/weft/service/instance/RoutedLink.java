package dev.weft.service.instance;

import dev.weft.core.inventory.Fabric;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchPort;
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
