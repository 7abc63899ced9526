package dev.weft.fabric.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.fabric.Abilities;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricDriver;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Scope;
import dev.weft.net.Asn;
import dev.weft.site.Site;
import java.util.List;
import java.util.Set;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Drives one fabric of an NDFC. What it reads is the controller's record of the switches, not the switches. */
@Component
@ConditionalOnProperty(name = "weft.frontend.driver", havingValue = "ndfc", matchIfMissing = true)
final class NdfcDriver implements FabricDriver {

    private final NdfcClient client;
    private final NdfcReader reader;

    private final NxosRouting routing;

    @Autowired
    NdfcDriver(NdfcSettings settings, Site site) {
        this(settings, site.asn());
    }

    NdfcDriver(NdfcSettings settings, Asn fabric) {
        this.client = new NdfcClient(settings);
        this.routing = new NxosRouting(fabric);
        this.reader = new NdfcReader(client, routing);
    }

    /** A VRF-Lite link always has a BGP neighbour. */
    @Override
    public Abilities abilities() {
        return new Abilities("NDFC", Set.of(Abilities.Feature.ROUTE_FILTER, Abilities.Feature.BGP_PREMISES));
    }

    @Override
    public List<Observed> observe(Scope scope) {
        return reader.observe(scope);
    }

    @Override
    public List<Rejection> apply(List<Change> changes, Fence fence) {
        JsonNode mode = client.get(client.lan("control/fabrics/{fabric}/accessmode"));
        if (mode.path("readonly").asBoolean() || mode.path("readOnly").asBoolean()) {
            throw new DeviceUnavailable("The fabric " + client.fabric() + " is read-only in NDFC");
        }
        return new NdfcWriter(client, routing, fence, changes).run();
    }

    @Override
    public Set<String> vrfs() {
        return reader.vrfNames();
    }
}
