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

/** A pre-created network is handed out with no call to the controller, so every sweep checks the free ones. */
@Component
record IdleNetworkCheck(IdleNetworks networks, UnregisteredNetworks unregistered) {
    /** Returns a finding for each that is set aside. It has no remedy, since the network is the provider's own work. Also frees the IDs of networks that were unregistered and have been deleted since. */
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
                                "The pre-created network %s is not handed out until it is put back, or registered again: %s"
                                        .formatted(changed.getKey(), changed.getValue())),
                        null))
                .toList();
    }
}
