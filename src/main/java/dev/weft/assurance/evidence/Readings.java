package dev.weft.assurance.evidence;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.Gap;
import dev.weft.core.isolation.Source;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.domain.infiniband.Hardening;
import dev.weft.domain.infiniband.Partition;
import dev.weft.domain.infiniband.Preflight;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the devices hold. A system that the site lacks, or that could not be read, is left out.
 *
 * @param firewall how it differs from each policy that it was read for
 */
public record Readings(
        Map<Fabric, Ethernet> fabrics, Optional<Ufm> ufm, Map<FirewallPolicy, List<String>> firewall, List<Gap> gaps) {
    /** @param throughController whether it is a controller's record, which keeps definitions apart from the switches */
    public record Ethernet(List<ObservedObject> seen, boolean throughController) {
        public Source source() {
            return throughController ? Source.CONTROLLER_REPORTED : Source.OBSERVED;
        }

        public <T> Stream<T> all(Class<T> type) {
            return seen.stream()
                    .map(ObservedObject::object)
                    .filter(type::isInstance)
                    .map(type::cast);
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

    /** @param storage the provider's own partitions, which every tenant's ports join */
    public record Ufm(
            Map<PKey, Partition> partitions,
            List<Preflight.Finding> weaknesses,
            List<PKey> storage,
            Hardening hardening) {}
}
