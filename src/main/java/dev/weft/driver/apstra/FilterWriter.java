package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.Blueprint.idOf;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.driver.apstra.FilterRequirements.Planned;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.Fence;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Stages the zones' firewall filters. Each call brings a zone's configlets up to date from whatever state they are in. */
record FilterWriter(ConfigletWriter configlets, Set<String> providerNetworks, BuildGracePeriod gracePeriod) {
    /** @return for each zone whose filter is not in force in the staged configuration, the reason why */
    Map<String, String> stageAndProve(Set<String> zones, Planned planned) {
        return gracePeriod.untilClear("Apstra's rendering", fence(), () -> {
            Map<String, String> faults = write(zones, planned);
            ZoneFilters filters = new ZoneFilters(needs(planned), configlets.renderings());
            zones.forEach(zone -> filters.fault(zone).ifPresent(fault -> faults.putIfAbsent(zone, fault)));
            return faults;
        });
    }

    /**
     * Updates the filters without verifying them, because a faulty filter must not block a removal. The next read of
     * the fabric reports such a fault.
     */
    void update(Set<String> zones) {
        gracePeriod.untilClear("Apstra's rendering", fence(), () -> write(zones, Planned.NOTHING));
    }

    /** Every zone in which Weft may have left a filter half staged. */
    Set<String> weftsZones() {
        FilterRequirements needs = needs(Planned.NOTHING);
        return Stream.concat(
                        blueprint().zones().keySet().stream().filter(needs::needsWeftsFilter),
                        blueprint().configletsNamed(ZoneFilters.LABEL_PREFIX).stream()
                                .filter(label -> label.matches("weft\\.[\\w-]+\\.(filter|.+\\.[0-9]+)"))
                                .map(label -> label.split("\\.", -1)[1]))
                .collect(toCollection(TreeSet::new));
    }

    private Map<String, String> write(Set<String> changed, Planned planned) {
        FilterRequirements needs = needs(planned);
        Set<String> zones = new TreeSet<>(changed);
        changed.forEach(zone -> needs.importersOf(zone).forEach(zones::add));
        Map<String, String> faults = new TreeMap<>();
        writeConfiglets(zones, needs, faults);
        // Security policies are deleted only once their ACL is in the filter. Until then they occupy the interfaces
        // that the filter needs, so the configlets are written again afterwards.
        int policies = blueprint().policies().size();
        zones.stream()
                .filter(zone -> !faults.containsKey(zone))
                .forEach(zone -> attempt(zone, faults, () -> deletePolicies(zone, planned)));
        if (blueprint().policies().size() < policies) {
            writeConfiglets(zones, needs, faults);
        }
        return faults;
    }

    /** Every zone is worked out before any is written, so that each leaf is rendered only once. */
    private void writeConfiglets(Set<String> zones, FilterRequirements needs, Map<String, String> faults) {
        configlets.renderings().forget();
        ZoneFilters filters = new ZoneFilters(needs, configlets.renderings());
        Map<String, List<Configlet>> wanted = new TreeMap<>();
        zones.forEach(zone -> attempt(zone, faults, () -> wanted.put(zone, filters.configlets(zone))));
        wanted.forEach((zone, its) -> attempt(zone, faults, () -> replace(zone, its)));
    }

    /** Junos rejects an interface whose filter is not defined, so the filter is created first and deleted last. */
    private void replace(String zone, List<Configlet> wanted) {
        wanted.forEach(configlets::put);
        String filter = ZoneFilters.label(zone, ZoneFilters.FILTER);
        blueprint().configletsNamed(ZoneFilters.label(zone, "")).stream()
                .filter(label -> !label.equals(filter)
                        && wanted.stream()
                                .noneMatch(configlet -> configlet.label().equals(label)))
                .forEach(configlets::delete);
        if (wanted.isEmpty()) {
            configlets.delete(filter);
        }
    }

    /**
     * Deletes the security policies that earlier releases of Weft wrote, and any other policy for traffic into a
     * network whose ACL is being set.
     */
    private void deletePolicies(String zone, Planned planned) {
        blueprint().networksIn(zone).forEach((name, network) -> {
            for (JsonNode policy : blueprint().policiesInto(network)) {
                if (SecurityPolicies.isWefts(policy) || planned.acls().containsKey(name)) {
                    configlets.client().write("DELETE", "policies/" + idOf(policy), null, fence());
                    blueprint().policies().remove(policy);
                }
            }
        });
    }

    private static void attempt(String zone, Map<String, String> faults, Runnable step) {
        try {
            step.run();
        } catch (Batch.RejectedCall refused) {
            faults.put(zone, String.valueOf(refused.getMessage()));
        }
    }

    private FilterRequirements needs(Planned planned) {
        return new FilterRequirements(blueprint(), providerNetworks, planned);
    }

    private Blueprint blueprint() {
        return configlets.blueprint();
    }

    private Fence fence() {
        return configlets.fence();
    }
}
