package dev.weft.driver.apstra;

import static java.util.Objects.requireNonNull;

import dev.weft.domain.ethernet.FabricObject.Segment;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.SwitchName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Builds and verifies the input filter of each tenant's management gateway. These gateways are in a zone of the
 * provider's, so each has a filter and a configlet of its own, and the zone's other interfaces are left alone. There is
 * no output filter, because most QFX switches take none on a VXLAN gateway.
 */
record ManagementFilters(Blueprint blueprint, RenderedConfigs renderings) {
    static final String LABEL_PREFIX = "weft-" + Segment.MANAGEMENT_PREFIX;

    private static final String SOURCE = "term services from source-address ";
    private static final String DESTINATION = "term services from destination-address ";

    /** The name of both the filter and its configlet. */
    static String nameOf(String network) {
        return "weft-" + network;
    }

    static String networkOf(String label) {
        return label.substring("weft-".length());
    }

    /** The leaves that the network is bound to, or none if it is gone. */
    List<SwitchName> leavesOf(String network) {
        return Stream.ofNullable(blueprint.networks().get(network))
                .flatMap(held -> blueprint.leavesOf(held).stream())
                .toList();
    }

    /** @throws Batch.RejectedCall if the filter would not fit on one of the network's leaves */
    Configlet configlet(String network, Filter.ServicesOnly filter) {
        String name = nameOf(network);
        List<SwitchName> leaves = leavesOf(network);
        List<String> statements = statements(network, filter);
        FilterMemory memory = renderings.memory();
        leaves.forEach(leaf -> memory.reserve(leaf, renderings.of(leaf), name, statements));
        List<String> lines = new ArrayList<>();
        statements.forEach(it -> lines.add("set firewall family inet filter " + name + " " + it));
        leaves.stream()
                .map(leaf -> JunosConfig.pathOf(unitOf(network, leaf)))
                .distinct()
                .forEach(unit -> lines.add("set " + unit + " family inet filter input " + name));
        return new Configlet(name, leaves, String.join("\n", lines));
    }

    /** The services' own gateway is on the leaf too, and Junos would serve SSH and its APIs there. */
    private List<String> statements(String network, Filter.ServicesOnly filter) {
        String zone = blueprint.zoneOfNetwork(network);
        List<Cidr> switches = Cidr.merged(leavesOf(network).stream()
                .map(renderings::of)
                .flatMap(config -> config.unitsOf(zone).stream().flatMap(unit -> config.addressesOf(unit).stream()))
                .map(address -> new Cidr(address.ip(), 32))
                .filter(address -> filter.services().stream().anyMatch(service -> service.contains(address)))
                .toList());
        List<String> statements = new ArrayList<>();
        switches.forEach(address -> statements.add("term switch from destination-address " + address));
        if (!switches.isEmpty()) {
            statements.add("term switch then discard");
        }
        statements.add(SOURCE + filter.subnet());
        filter.services().forEach(service -> statements.add(DESTINATION + service));
        statements.add("term services then accept");
        statements.add("term rest then discard");
        return statements;
    }

    /** What the leaf really does with the traffic of the network's hosts, by the configuration that Apstra renders. */
    Filter inForce(String network, SwitchName leaf) {
        try {
            JunosConfig config = renderings.of(leaf);
            String unit = unitOf(network, leaf);
            if (config.inputFiltersOf(unit).isEmpty()) {
                return Filter.NONE;
            }
            List<String> held = config.filter(nameOf(network));
            Optional<Filter.ServicesOnly> filter = prefixes(held, SOURCE)
                    .findFirst()
                    .map(subnet -> new Filter.ServicesOnly(
                            subnet, prefixes(held, DESTINATION).toList()))
                    .filter(parsed -> statements(network, parsed).equals(held));
            return faultOf(network, leaf)
                    .<Filter>map(Filter.Foreign::new)
                    .or(() -> filter)
                    .orElseGet(() -> new Filter.Foreign("Apstra renders other terms for " + nameOf(network)));
        } catch (Batch.RejectedCall | IllegalArgumentException unprovable) {
            return new Filter.Foreign(String.valueOf(unprovable.getMessage()));
        }
    }

    private Optional<String> faultOf(String network, SwitchName leaf) {
        JunosConfig config = renderings.of(leaf);
        String unit = unitOf(network, leaf);
        if (!config.inputFiltersOf(unit).equals(List.of(nameOf(network)))) {
            return Optional.of(unit + " has the input filter " + config.inputFiltersOf(unit)
                    + "; remove the security policy or the configlet that adds it");
        }
        if (config.hasIpv6(unit)) {
            return Optional.of(unit + " has IPv6, which Weft does not filter; turn that off");
        }
        return renderings.memory().overflow(leaf, config);
    }

    private String unitOf(String network, SwitchName leaf) {
        return "irb."
                + blueprint.vlanOn(leaf, requireNonNull(blueprint.networks().get(network)));
    }

    private static Stream<Cidr> prefixes(List<String> statements, String lead) {
        return statements.stream().filter(it -> it.startsWith(lead)).map(it -> Cidr.of(it.substring(lead.length())));
    }
}
