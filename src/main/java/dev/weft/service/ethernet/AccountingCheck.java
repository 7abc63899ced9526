package dev.weft.service.ethernet;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.isolation.CheckResults;
import dev.weft.domain.ethernet.ConfigPart;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.ServerNetworks;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reports as unreviewed all configuration that no other check has judged. The other checks judge the objects of the
 * tenants and the ports of their servers. Anybody else's VRF or segment is understood only if it is self-contained.
 */
final class AccountingCheck {
    private final FabricOwners owners;
    private final FabricReading reading;
    private final CheckResults results;
    private final Set<ConfigPart.Subject> selfContained;
    private final Set<ConfigPart.Subject> sharing;
    private final Set<SwitchPort> judgedPorts = new HashSet<>();

    AccountingCheck(FabricOwners owners, FabricReading reading, CheckResults results) {
        this.owners = owners;
        this.reading = reading;
        this.results = results;
        SelfContainedNetworks networks = new SelfContainedNetworks(reading, serverSegments());
        this.sharing = networks.sharingAnIdentifier();
        this.selfContained = networks.subjects(sharing);
    }

    void run() {
        findJudgedPorts();
        for (ConfigPart part : reading.parts()) {
            results.unreviewed(
                    part.device(), part.path(), isJudged(part.subject()) ? part.remainder() : part.content());
        }
    }

    private boolean isJudged(ConfigPart.@Nullable Subject subject) {
        if (subject instanceof ConfigPart.OfPort port) {
            return judgedPorts.contains(port.port());
        }
        if (subject == null || sharing.contains(subject)) {
            return false;
        }
        return selfContained.contains(subject)
                || (subject instanceof ConfigPart.OfVrf vrf
                        && owners.ofVrf(vrf.name()).isPresent())
                || (subject instanceof ConfigPart.OfSegment segment && owners.isTenants(segment.name()));
    }

    /**
     * A port in a tenant's network is either wanted or a breach. A server may also be in the provider's networks for
     * servers. Nothing judges a free node's port, or a port that is no node's, in any other network.
     */
    private void findJudgedPorts() {
        Set<String> providers = serverSegments();
        Set<Uplink> held = owners.intent.servers().values().stream()
                .map(server -> owners.intent.hardwareOf(server).uplink())
                .collect(toSet());
        reading.all(FabricObject.Port.class)
                .filter(port -> !port.open())
                .filter(port -> port.networks().keySet().stream()
                        .allMatch(network -> owners.isTenants(network)
                                || (held.contains(port.uplink()) && providers.contains(network))))
                .forEach(port -> judgedPorts.addAll(port.uplink().ports()));
        reading.all(FabricObject.RoutedPort.class)
                .filter(port -> owners.ofVrf(port.vrf()).isPresent())
                .forEach(port -> judgedPorts.add(port.port()));
    }

    private Set<String> serverSegments() {
        ServerNetworks own = owners.site.serverNetworks();
        return own == null
                ? Set.of()
                : Set.copyOf(
                        List.of(own.provisioning().segment(), own.management().segment()));
    }
}
