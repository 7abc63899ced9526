package dev.weft.driver.apstra;

import dev.weft.domain.ethernet.Filter;
import dev.weft.driver.apstra.FilterRequirements.Subnet;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.SwitchName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Builds and verifies each zone's firewall filter, which blocks tenants from the switches' management services and
 * contains the subnets' ACLs. It is the input filter of every gateway and hand-off of the zone, because most QFX
 * switches cannot filter what leaves a VXLAN gateway. A filter counts as in force only when the configuration that
 * Apstra renders for each leaf shows it.
 *
 * <p>Apstra's security policies cannot do this. They filter traffic from outside only for external endpoints, for which
 * Juniper publishes no API, and they would occupy the only input filter that a gateway has.
 */
final class ZoneFilters {
    static final String FILTER = "filter";
    static final String LABEL_PREFIX = "weft.";

    private final FilterRequirements needs;
    private final RenderedConfigs renderings;
    private final FilterMemory memory;
    private final Map<String, Optional<String>> faults = new HashMap<>();

    ZoneFilters(FilterRequirements needs, RenderedConfigs renderings) {
        this.needs = needs;
        this.renderings = renderings;
        this.memory = renderings.memory();
    }

    /** A zone's name has no dot, so the labels of two zones cannot be confused. */
    static String label(String zone, String part) {
        return LABEL_PREFIX + zone + "." + part.replace('/', '_');
    }

    private static String filterName(String zone) {
        return "weft-" + zone;
    }

    /**
     * Returns the filter's configlet, followed by one configlet for each interface that uses the filter. An interface
     * that has a filter which Weft did not write keeps that filter.
     */
    List<Configlet> configlets(String zone) {
        List<SwitchName> leaves = needs.isUsedByTenant(zone) ? needs.leavesOf(zone) : List.of();
        if (leaves.isEmpty()) {
            return List.of();
        }
        List<String> lines = new ArrayList<>();
        for (Subnet subnet : needs.subnetsOf(zone)) {
            if (subnet.acl() != null) {
                AclComments.write(subnet.segment().name(), subnet.acl()).forEach(lines::add);
            }
        }
        List<String> statements = statements(zone);
        statements.forEach(it -> lines.add("set firewall family inet filter " + filterName(zone) + " " + it));
        List<Configlet> all = new ArrayList<>();
        all.add(new Configlet(label(zone, FILTER), leaves, String.join("\n", lines)));
        Map<String, List<SwitchName>> leavesByUnit = new TreeMap<>();
        for (SwitchName leaf : leaves) {
            JunosConfig config = renderings.of(leaf);
            memory.reserve(leaf, config, filterName(zone), statements);
            entrances(config, zone)
                    .filter(unit -> config.inputFiltersOf(unit).stream().allMatch(name -> name.startsWith("weft-")))
                    .forEach(unit -> leavesByUnit
                            .computeIfAbsent(unit, it -> new ArrayList<>())
                            .add(leaf));
        }
        leavesByUnit.forEach((unit, its) -> all.add(new Configlet(
                label(zone, unit),
                its,
                "set " + JunosConfig.pathOf(unit) + " family inet filter input " + filterName(zone))));
        return all;
    }

    private static Stream<String> entrances(JunosConfig config, String zone) {
        return config.unitsOf(zone).stream().filter(unit -> !JunosConfig.isLoopback(unit));
    }

    private List<String> statements(String zone) {
        List<Cidr> addresses = new ArrayList<>();
        List<Cidr> links = new ArrayList<>();
        for (SwitchName leaf : needs.leavesOf(zone)) {
            JunosConfig config = renderings.of(leaf);
            for (String unit : config.unitsOf(zone)) {
                for (InterfaceAddress address : config.addressesOf(unit)) {
                    addresses.add(new Cidr(address.ip(), 32));
                    if (!JunosConfig.isLoopback(unit) && !unit.startsWith("irb.")) {
                        links.add(address.network());
                    }
                }
            }
        }
        List<Subnet> peers = needs.peerSubnetsOf(zone);
        peers.forEach(subnet -> addresses.add(new Cidr(subnet.gateway().ip(), 32)));
        FilterTerms terms = new FilterTerms();
        terms.protectSwitches(addresses, links);
        Stream.concat(needs.subnetsOf(zone).stream(), peers.stream()).forEach(subnet -> {
            if (subnet.acl() != null) {
                terms.acl("acl-" + subnet.segment().vni(), subnet.gateway().network(), subnet.acl());
            }
        });
        return terms.statements();
    }

    /** What the leaves really do with traffic into a network. */
    Filter inForce(String zone, String network) {
        return needs.subnetsOf(zone).stream()
                .filter(subnet -> subnet.segment().name().equals(network))
                .findFirst()
                .map(subnet -> fault(zone)
                        .<Filter>map(Filter.Foreign::new)
                        .orElse(subnet.acl() == null ? Filter.NONE : subnet.acl()))
                .orElse(Filter.NONE);
    }

    /**
     * Returns the reason, if any, why the zone is not protected. Its ACLs also depend on the filters of the peers that
     * have routes to it.
     */
    Optional<String> fault(String zone) {
        return Stream.concat(Stream.of(zone), needs.hasAcl(zone) ? needs.importersOf(zone) : Stream.empty())
                .flatMap(each -> faults.computeIfAbsent(each, this::ownFault).stream())
                .findFirst();
    }

    private Optional<String> ownFault(String zone) {
        if (!needs.isUsedByTenant(zone)) {
            return Optional.empty();
        }
        try {
            List<String> wanted = statements(zone);
            return needs.leavesOf(zone).stream()
                    .flatMap(leaf -> faultOn(leaf, zone, wanted).stream()
                            .map(fault ->
                                    "the firewall filter of " + zone + " is not in force on " + leaf + ": " + fault))
                    .findFirst();
        } catch (Batch.RejectedCall unprovable) {
            return Optional.ofNullable(unprovable.getMessage());
        }
    }

    private Optional<String> faultOn(SwitchName leaf, String zone, List<String> wanted) {
        JunosConfig config = renderings.of(leaf);
        List<String> units = entrances(config, zone).toList();
        for (Subnet subnet : needs.subnetsOf(zone)) {
            if (subnet.leaves().contains(leaf)
                    && units.stream()
                            .flatMap(unit -> config.addressesOf(unit).stream())
                            .noneMatch(address ->
                                    address.ip().equals(subnet.gateway().ip()))) {
                return Optional.of("Apstra does not render the gateway of "
                        + subnet.segment().name() + " in the zone");
            }
        }
        if (units.isEmpty()) {
            return Optional.of("Apstra renders no interface in the zone");
        }
        boolean asWanted = config.filter(filterName(zone)).equals(wanted);
        return units.stream()
                .flatMap(unit -> faultOf(unit, config, zone, asWanted).stream())
                .findFirst()
                .or(() -> memory.overflow(leaf, config));
    }

    private Optional<String> faultOf(String unit, JunosConfig config, String zone, boolean asWanted) {
        List<String> filters = config.inputFiltersOf(unit);
        if (config.hasIpv6(unit)) {
            return Optional.of(unit + " has IPv6, which Weft does not filter; turn that off");
        }
        if (filters.equals(List.of(filterName(zone)))) {
            return asWanted
                    ? Optional.empty()
                    : Optional.of("Apstra renders other terms for it; look for another configlet that changes it");
        }
        if (!needs.needsWeftsFilter(zone)
                && new ManagementAccess(config, zone).openFrom(unit).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                filters.isEmpty()
                        ? "Apstra renders no input filter for " + unit
                        : unit + " has the input filter " + filters
                                + "; remove the security policy or the configlet that adds it");
    }
}
