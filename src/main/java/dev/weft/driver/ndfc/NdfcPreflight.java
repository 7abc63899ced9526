package dev.weft.driver.ndfc;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricPreflight;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.util.function.SingletonSupplier;

/** Checks a fabric from the controller's records and its copies of the switches' configurations. */
final class NdfcPreflight implements FabricPreflight {
    private final NdfcClient client;
    private final Supplier<SwitchInventory> inventory;
    private final Interfaces interfaces;
    private final SwitchConfigs configs;
    private final Supplier<List<JsonNode>> rows;

    NdfcPreflight(NdfcClient client) {
        this.client = client;
        this.inventory = SingletonSupplier.of(() -> SwitchInventory.read(client))::obtain;
        this.rows = SingletonSupplier.of(() -> SwitchInventory.rows(client))::obtain;
        this.interfaces = new Interfaces(client, inventory);
        this.configs = new SwitchConfigs(client);
    }

    static boolean isReadOnly(NdfcClient client) {
        JsonNode mode = client.get(client.lan("control/fabrics/{fabric}/accessmode"));
        return NdfcJson.isTrue(mode, "readonly") || NdfcJson.isTrue(mode, "readOnly");
    }

    @Override
    public Set<SwitchName> switches() {
        NdfcVersion.read(client);
        return inventory.get().serials().keySet();
    }

    @Override
    public boolean hasPort(SwitchPort port) {
        return interfaces
                .of(new SwitchPort(port.leaf(), InterfaceNames.normalize(port.name())))
                .isPresent();
    }

    @Override
    public List<FabricObject.Segment> segments() {
        return NdfcJson.list(client.get(client.topDown(Resource.NETWORK.path())), "the list of networks").stream()
                .map(network -> Templates.readNetwork(network, Templates.NO_VLAN))
                .toList();
    }

    @Override
    public List<SiteFinding> checkFabric() {
        return isReadOnly(client)
                ? List.of(SiteFinding.of(
                        "NDFC",
                        "the fabric " + client.fabric() + " is read-only",
                        "Take it out of monitor mode, and enable its deployment."))
                : List.of();
    }

    @Override
    public List<SiteFinding> checkSwitch(SwitchName name, Site site, boolean hasServers) {
        String subject = "switch " + name;
        String serial = inventory.get().serialOf(name).orElseThrow();
        List<SiteFinding> findings = new ArrayList<>();
        rows.get().stream()
                .filter(row -> NdfcJson.text(row, "serialNumber").equals(serial))
                .map(row -> NdfcJson.text(row, "status"))
                .filter(status -> !status.equalsIgnoreCase("ok"))
                .forEach(status -> findings.add(SiteFinding.of(
                        subject,
                        "NDFC gives its status as " + InvalidValue.quote(status),
                        "Bring it back to the status ok.")));
        List<String> declared = site.pairOf(name.value());
        inventory
                .get()
                .peerOf(name)
                .filter(peer -> hasServers && !declared.contains(peer.value()))
                .ifPresent(peer -> findings.add(SiteFinding.of(
                        subject,
                        "its vPC peer is " + peer + ", and the site file does not pair them",
                        "List [" + name + ", " + peer + "] in weft.site.leaf-pairs.")));
        configs.running(serial)
                .map(SwitchServices::of)
                .ifPresentOrElse(
                        services -> findings.addAll(check(subject, services, site, hasServers)),
                        () -> findings.add(
                                SiteFinding.of(
                                        subject,
                                        ConfigMismatch.UNREADABLE.reason(),
                                        "Let Weft's account preview switches' configurations, and see that NDFC reaches the switch.")));
        return findings;
    }

    private static List<SiteFinding> check(String subject, SwitchServices services, Site site, boolean hasServers) {
        List<SiteFinding> findings = new ArrayList<>();
        Stream.concat(
                        services.objectionTo(List.of()).stream(),
                        services.objectionToRelaying().filter(any -> hasServers).stream())
                .forEach(mismatch -> findings.add(SiteFinding.of(
                        subject,
                        mismatch.reason(),
                        "Change the fabric's configuration in NDFC as this says, and deploy it.")));
        services.admins().stream()
                .filter(range -> !range.equals(Cidr.ANY) && !site.reserves(range))
                .forEach(range -> findings.add(SiteFinding.of(
                        subject,
                        "its VTY access list permits " + range + ", which a tenant may ask for",
                        "Add " + range + " to weft.site.reserved-ranges.")));
        return findings;
    }

    @Override
    public Optional<String> obstacleTo(Uplink uplink) {
        SwitchName first = uplink.ports().get(0).leaf();
        if (uplink.isBond()
                && !inventory
                        .get()
                        .peerOf(first)
                        .equals(Optional.of(uplink.ports().get(1).leaf()))) {
            return Optional.of("its two leaves are not a vPC pair, and a bond needs one");
        }
        return InterfaceWriter.unfit(uplink, interfaces);
    }
}
