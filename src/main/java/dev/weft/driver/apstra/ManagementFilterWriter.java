package dev.weft.driver.apstra;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.Filter;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.SwitchName;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Stages the configlets of {@link ManagementFilters}. */
record ManagementFilterWriter(ConfigletWriter configlets, BuildGracePeriod gracePeriod) {

    /** Stages a network's filter, and rejects the change unless every one of its leaves then renders it. */
    void stageAndProve(String network, Filter.ServicesOnly filter) {
        Blueprint blueprint = configlets.blueprint();
        // A security policy would occupy the gateway's only input filter.
        for (JsonNode policy :
                blueprint.policiesInto(requireNonNull(blueprint.networks().get(network)))) {
            configlets.client().write("DELETE", "policies/" + Blueprint.idOf(policy), null, configlets.fence());
            blueprint.policies().remove(policy);
        }
        Map<String, String> faults = gracePeriod.untilClear("Apstra's rendering", configlets.fence(), () -> {
            configlets.renderings().forget();
            configlets.put(filters().configlet(network, filter));
            Map<String, String> found = new TreeMap<>();
            for (SwitchName leaf : filters().leavesOf(network)) {
                Filter held = filters().inForce(network, leaf);
                if (!held.equals(filter)) {
                    found.put(
                            leaf.value(),
                            "the firewall filter of " + network + " is not in force on " + leaf + ": "
                                    + (held instanceof Filter.Foreign foreign
                                            ? foreign.text()
                                            : "Apstra does not render it"));
                }
            }
            return found;
        });
        if (!faults.isEmpty()) {
            throw new Batch.RejectedCall(false, String.join("; ", faults.values()));
        }
    }

    /**
     * Keeps each configlet on just the leaves that its network is bound to. One that stayed behind would filter the next
     * network with that VLAN.
     */
    void followBindings() {
        for (String label : configlets.blueprint().configletsNamed(ManagementFilters.LABEL_PREFIX)) {
            List<SwitchName> leaves = filters().leavesOf(ManagementFilters.networkOf(label));
            if (leaves.isEmpty()) {
                configlets.delete(label);
            } else {
                String text = Configlet.textOf(
                        requireNonNull(configlets.blueprint().configlets().get(label)));
                configlets.put(new Configlet(label, leaves, text.strip()));
            }
        }
    }

    private ManagementFilters filters() {
        return new ManagementFilters(configlets.blueprint(), configlets.renderings());
    }
}
