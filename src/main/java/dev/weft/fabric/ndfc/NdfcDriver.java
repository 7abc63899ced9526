package dev.weft.fabric.ndfc;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.device.DeviceUnavailable;
import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.fabric.Abilities;
import dev.weft.fabric.Change;
import dev.weft.fabric.FabricDriver;
import dev.weft.fabric.Jack;
import dev.weft.fabric.Observed;
import dev.weft.fabric.Scope;
import dev.weft.fabric.Survey;
import dev.weft.fabric.SwitchName;
import dev.weft.fabric.Vital;
import dev.weft.net.Asn;
import dev.weft.site.Site;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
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

    /** Unconfirmed: that a switch which NDFC cannot reach has the status "unreachable". */
    @Override
    public List<Vital> vitals() {
        return Inventory.rows(client).stream()
                .filter(device -> !NdfcJson.text(device, "logicalName").isEmpty())
                .flatMap(device -> {
                    SwitchName name = new SwitchName(NdfcJson.text(device, "logicalName"));
                    List<Vital> own = Vital.of(
                                    Vital.Kind.SWITCH, name, "", NdfcJson.text(device, "status"), "ok", "unreachable")
                            .toList();
                    return own.stream().allMatch(Vital::up)
                            ? Stream.concat(own.stream(), linksOf(name, NdfcJson.text(device, "serialNumber")))
                            : own.stream();
                })
                .toList();
    }

    /** NDFC keeps a link that it no longer sees, and lists none to servers. */
    @Override
    public Survey survey() {
        Function<JsonNode, Jack> jack =
                end -> new Jack(NdfcJson.text(end, "sw-sys-name"), NdfcJson.text(end, "if-name"));
        return new Survey(
                NdfcJson.list(client.get(client.lan("control/links/fabrics/{fabric}")), "the list of links").stream()
                        .filter(link -> link.path("is-present").asBoolean()
                                && link.path("link-type").asText().equals("ethisl"))
                        .map(link -> new Survey.Sighting(
                                jack.apply(link.path("sw1-info")), jack.apply(link.path("sw2-info"))))
                        .toList(),
                Inventory.rows(client).stream()
                        .filter(device -> !NdfcJson.text(device, "status").equalsIgnoreCase("unreachable"))
                        .map(device -> NdfcJson.text(device, "logicalName"))
                        .collect(toSet()),
                false);
    }

    private Stream<Vital> linksOf(SwitchName name, String serial) {
        return NdfcJson.list(
                        client.get(client.lan("interface/detail").addQueryParameter("serialNumber", serial)),
                        "the interface/detail list")
                .stream()
                .flatMap(port -> Vital.of(
                        Vital.Kind.LINK,
                        name,
                        NdfcJson.present(port, "ifName"),
                        NdfcJson.text(port, "operStatusStr"),
                        "up",
                        "down"));
    }

    @Override
    public Set<String> vrfs() {
        return reader.vrfNames();
    }
}
