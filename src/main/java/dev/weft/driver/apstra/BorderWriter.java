package dev.weft.driver.apstra;

import static dev.weft.driver.apstra.Blueprint.idOf;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.ethernet.Change;
import dev.weft.domain.ethernet.FabricObject.VrfPlacement;
import dev.weft.domain.ethernet.Routing;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceJson;
import java.util.List;
import java.util.Map;

/** Stages a zone's hand-offs to the firewall, and its imports from peers. */
record BorderWriter(ConfigletWriter configlets, TemplateWriter connector, BuildGracePeriod gracePeriod) {
    void handOff(Change change) {
        VrfPlacement placement = (VrfPlacement) change.object();
        if (!change.isRemoval()
                && change.actual() != null
                && change.actual().object() instanceof VrfPlacement held
                && held.foreign().isEmpty()
                && held.handoffs().equals(placement.handoffs())) {
            return;
        }
        String zoneId = idOf(blueprint().zone(placement.vrf()));
        connector.disconnect(
                point -> blueprint().graph().isOn(point, placement.leaf()),
                template -> template.zones().contains(zoneId));
        if (!change.isRemoval() && !placement.handoffs().isEmpty()) {
            // The pool is set here rather than with the zone, so that it is repeated if a reply was lost in between.
            ApstraClient client = configlets.client();
            ObjectNode pools = DeviceJson.object();
            pools.putArray("pool_ids").add(client.settings().loopbackPool());
            client.write("PUT", "resource_groups/ip/sz:" + zoneId + ",leaf_loopback_ips", pools, configlets.fence());
            placement.handoffs().forEach(handoff -> connector.handOff(placement.vrf(), zoneId, handoff));
        }
    }

    /**
     * Stages a zone's imports. If the rendered configuration does not show them as written, removes them and rejects
     * the change.
     */
    void peer(Change change) {
        VrfPlacement placement = (VrfPlacement) change.object();
        PeeringConfiglet peering = new PeeringConfiglet(
                ApstraReader.vrf(placement.vrf(), blueprint().zone(placement.vrf())), placement.leaf());
        List<Routing.Import> imports = placement.routing().imports();
        if (change.isRemoval() || imports.isEmpty()) {
            configlets.delete(peering.label());
            return;
        }
        configlets.put(peering.write(imports));
        Map<String, String> faults = gracePeriod.untilClear("Apstra's rendering", configlets.fence(), () -> {
            configlets.renderings().forget();
            return peering.fault(imports, configlets.renderings())
                    .map(fault -> Map.of(peering.label(), fault))
                    .orElse(Map.of());
        });
        if (!faults.isEmpty()) {
            configlets.delete(peering.label());
            throw new Batch.RejectedCall(false, String.join("; ", faults.values()));
        }
    }

    /** Earlier releases of Weft wrote large route targets in a form that fails every deploy to that leaf. */
    void rewriteOldTargets() {
        blueprint()
                .zones()
                .forEach((name, zone) -> PeeringConfiglet.allOf(ApstraReader.vrf(name, zone), blueprint())
                        .forEach(peering -> peering.read(blueprint())
                                .filter(imports -> !imports.isEmpty())
                                .ifPresent(imports -> configlets.put(peering.write(imports)))));
    }

    private Blueprint blueprint() {
        return configlets.blueprint();
    }
}
