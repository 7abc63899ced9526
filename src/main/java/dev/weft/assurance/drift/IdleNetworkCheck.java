package dev.weft.assurance.drift;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Inspection;
import dev.weft.platform.device.DeviceText;
import dev.weft.service.ethernet.EthernetDomain;
import dev.weft.service.ethernet.FabricReading;
import dev.weft.service.vpc.IdleNetworks;
import dev.weft.service.vpc.UnregisteredNetworks;
import java.util.List;
import org.springframework.stereotype.Component;

/** Checks the free pre-created networks in every sweep, because Weft hands them out without calling the controller. */
@Component
record IdleNetworkCheck(IdleNetworks networks, UnregisteredNetworks unregistered) {
    /**
     * Takes each network that has been changed out of use, and returns a finding for it. The finding has no remedy,
     * since the provider built the network. Also frees the IDs of unregistered networks that have since been deleted.
     */
    List<Finding> setAsideChanged(Inspection inspection) {
        FabricReading reading = inspection
                .of(EthernetDomain.class)
                .observed(Fabric.FRONTEND.target())
                .orElse(null);
        if (reading == null) {
            return List.of();
        }
        unregistered.forgetDeleted(reading.seen(), inspection.site().at());
        String system = Fabric.FRONTEND.target();
        return networks.setAsideChanged(reading.seen(), inspection.site().at()).entrySet().stream()
                .map(changed -> new Finding(
                        Finding.Kind.DRIFT,
                        system,
                        system,
                        "pre-created network " + changed.getKey(),
                        List.of(),
                        DeviceText.shorten(
                                "The pre-created network %s is not handed out until its configuration is restored or it is registered again: %s"
                                        .formatted(changed.getKey(), changed.getValue())),
                        null))
                .toList();
    }
}
