package dev.weft.service.ethernet;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.Source;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The observed state of one whole Ethernet fabric.
 *
 * @param throughController whether it was read from a controller, which stores the definitions of VRFs and segments
 *     separately from what is deployed on the switches
 */
public record FabricReading(
        Fabric fabric, List<ObservedObject> seen, List<ConfigPart> parts, boolean throughController) {

    public Source source() {
        return throughController ? Source.CONTROLLER_REPORTED : Source.OBSERVED;
    }

    public <T> Stream<T> all(Class<T> type) {
        return seen.stream()
                .map(ObservedObject::object)
                .filter(type::isInstance)
                .map(type::cast);
    }

    Set<SwitchName> unreadSwitches() {
        return all(FabricObject.UnknownState.class)
                .flatMap(unknown -> Stream.ofNullable(unknown.leaf()))
                .collect(toSet());
    }

    public Map<SwitchPort, FabricObject.RoutedPort> routedPorts() {
        return all(FabricObject.RoutedPort.class)
                .collect(toMap(FabricObject.RoutedPort::port, port -> port, (one, other) -> one));
    }

    public Map<Uplink, FabricObject.Port> ports() {
        return all(FabricObject.Port.class)
                .collect(toMap(FabricObject.Port::uplink, port -> port, (one, other) -> one));
    }
}
