package dev.weft.metal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.DeviceJson;
import dev.weft.device.Tls;
import dev.weft.fabric.Fabric;
import dev.weft.net.Cidr;
import dev.weft.site.Site;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;
import org.springframework.stereotype.Component;

/** The first-boot part of a server's rail and storage interfaces: addresses and routes, the DOCA packages, and DMS. */
@Component
class HostSetups {
    private static final String SECRETS = "/etc/weft/dms/";
    private static final String UNIT =
            "[Unit]\nAfter=network-online.target\n[Service]\nExecStart=%s\nRestart=always\nRestartSec=5\n[Install]\nWantedBy=multi-user.target\n";

    private final RoutedLinks links;
    private final HostFacts facts;
    private final NicProfile profile;
    private final NicSettings nics;
    private final MetalSettings metal;
    private final Site site;

    HostSetups(
            RoutedLinks links, HostFacts facts, SuperNics superNics, NicSettings nics, MetalSettings metal, Site site) {
        this.links = links;
        this.facts = facts;
        this.profile = superNics.profile();
        this.nics = nics;
        this.metal = metal;
        this.site = site;
    }

    /** Each call makes a new certificate. */
    FirstBoot.Setup issue(Instance instance) {
        List<RoutedLink> rails = links.of(instance.id(), Fabric.BACKEND);
        List<RoutedLink> storage = links.of(instance.id(), Fabric.STORAGE);
        FirstBoot.Setup setup = new FirstBoot.Setup(
                rails.isEmpty() ? List.of() : profile.packages(), new LinkedHashMap<>(), new ArrayList<>());
        ObjectNode netplan = DeviceJson.object();
        ObjectNode interfaces = netplan.putObject("network").put("version", 2).putObject("ethernets");
        for (int i = 0; i < rails.size(); i++) {
            route(
                    interfaces,
                    nics.rails().get(i).name(),
                    rails.get(i),
                    site.pools().railLinks());
        }
        for (int i = 0; i < storage.size(); i++) {
            route(
                    interfaces,
                    nics.storageInterfaces().get(i),
                    storage.get(i),
                    requireNonNull(site.storage()).prefixes());
        }
        if (!interfaces.isEmpty()) {
            setup.files().put("/etc/netplan/60-weft.yaml", netplan.toString());
            setup.commands().add(List.of("netplan", "apply"));
        }
        if (!rails.isEmpty()) {
            startServices(instance, nics.rails().subList(0, rails.size()), setup);
        }
        return setup;
    }

    /** A table for each interface makes traffic leave by the port whose address it has. */
    private void route(ObjectNode interfaces, String name, RoutedLink link, List<Cidr> destinations) {
        int table = 100 + interfaces.size();
        String gateway = link.switchAddress().ip().toString();
        ObjectNode own = interfaces.putObject(name).put("mtu", metal.mtu());
        own.putArray("addresses").add(link.hostAddress().toString());
        own.putArray("routing-policy")
                .addObject()
                .put("from", link.hostAddress().ip().toString())
                .put("table", table);
        ArrayNode routes = own.putArray("routes");
        for (Cidr destination : destinations) {
            routes.addObject()
                    .put("to", destination.toString())
                    .put("via", gateway)
                    .put("table", table);
            routes.addObject()
                    .put("to", destination.toString())
                    .put("via", gateway)
                    .put("metric", table);
        }
    }

    /** DMS listens on the management address alone, and answers only Weft's certificate. */
    private void startServices(Instance instance, List<NicSettings.Rail> rails, FirstBoot.Setup setup) {
        long now = System.currentTimeMillis();
        HeldCertificate own = new HeldCertificate.Builder()
                .addSubjectAlternativeName(NicDriver.Host.nameOf(instance.id()))
                .validityInterval(
                        now - Duration.ofDays(1).toMillis(),
                        now + Duration.ofDays(3650).toMillis())
                .build();
        facts.addCertificate(instance.id(), own.certificatePem());
        setup.files().put(SECRETS + "server.crt", own.certificatePem());
        setup.files().put(SECRETS + "server.key", own.privateKeyPkcs8Pem());
        setup.files().put(SECRETS + "clients.crt", Tls.certificatesIn(requireNonNull(nics.clientCertificateFile())));
        Map<String, String> services = new LinkedHashMap<>();
        services.put(
                "weft-dmsd",
                "/opt/mellanox/doca/services/dms/dmsd -bind_address %s:%d -target_pci %s -auth cert -ca %4$sclients.crt -tls_cert_file %4$sserver.crt -tls_key_file %4$sserver.key"
                        .formatted(
                                instance.managementAddress(),
                                NicSettings.DMS_PORT,
                                rails.stream().map(NicSettings.Rail::pci).collect(joining(",")),
                                SECRETS));
        rails.forEach(rail ->
                services.put("weft-cc-" + rail.rdma(), profile.congestionControl() + " --device " + rail.rdma()));
        services.forEach((name, command) ->
                setup.files().put("/etc/systemd/system/" + name + ".service", UNIT.formatted(command)));
        setup.commands()
                .add(Stream.concat(Stream.of("systemctl", "enable", "--now"), services.keySet().stream())
                        .toList());
    }
}
