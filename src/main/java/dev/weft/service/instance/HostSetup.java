package dev.weft.service.instance;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.domain.baremetal.FirstBoot;
import dev.weft.domain.baremetal.NicProfile;
import dev.weft.domain.baremetal.NicSettings;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InterfaceAddress;
import dev.weft.platform.net.Ip;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;

/** Builds the first-boot files and commands for a server's rail and storage interfaces. */
public final class HostSetup {
    private static final String SECRETS = "/etc/weft/dms/";
    private static final String UNIT = """
            [Unit]
            After=network-online.target%s
            [Service]
            %s
            Restart=always
            RestartSec=5
            [Install]
            WantedBy=multi-user.target
            """;

    /**
     * Waits for the interfaces' addresses, which appear only once their links are up. If a link stays down, its address
     * is missing from the check-in.
     */
    private static final List<String> AWAIT_ADDRESSES = List.of(
            "timeout",
            "300",
            "sh",
            "-c",
            "for address; do until ip -4 -o address | grep -qF \" $address \"; do sleep 1; done; done",
            "await-addresses");

    private final int mtu;
    private final ObjectNode interfaces = DeviceJson.object();
    private final List<String> addresses = new ArrayList<>();
    private final List<String> packages = new ArrayList<>();
    private final Map<String, String> files = new LinkedHashMap<>();
    private final List<String> services = new ArrayList<>();

    public HostSetup(int mtu) {
        this.mtu = mtu;
    }

    /**
     * Each interface gets its own routing table, so that traffic leaves through the port that has its source address.
     */
    public void addInterface(String name, InterfaceAddress address, Ip gateway, List<Cidr> destinations) {
        int table = 100 + interfaces.size();
        ObjectNode own = interfaces.putObject(name).put("mtu", mtu);
        own.putArray("addresses").add(address.toString());
        addresses.add(address.toString());
        own.putArray("routing-policy")
                .addObject()
                .put("from", address.ip().toString())
                .put("table", table);
        ArrayNode routes = own.putArray("routes");
        for (Cidr destination : destinations) {
            ObjectNode route =
                    routes.addObject().put("to", destination.toString()).put("via", gateway.toString());
            routes.add(route.deepCopy().put("metric", table));
            route.put("table", table);
        }
    }

    public void addCongestionControl(NicProfile profile, List<NicSettings.Rail> rails) {
        packages.addAll(profile.packages());
        for (NicSettings.Rail rail : rails) {
            List<String> lines = new ArrayList<>();
            if (profile.cnpDscp() != null) {
                // The dash lets congestion control start under a kernel driver that lacks this file.
                lines.add("ExecStartPre=-/bin/sh -c \"echo %d >/sys/class/net/%s/ecn/roce_np/cnp_dscp\""
                        .formatted(profile.cnpDscp(), rail.name()));
            }
            lines.add("ExecStart=" + profile.congestionControl() + " --device " + rail.rdma());
            // The program does not say when it is ready. NVIDIA's operator also gives it a few seconds.
            lines.add("ExecStartPost=/bin/sleep 3");
            addService("weft-cc-" + rail.rdma(), List.of(), lines);
        }
    }

    /** DMS listens only on the management address, and accepts only clients with one of the given certificates. */
    public void addDms(List<NicSettings.Rail> rails, Ip address, HeldCertificate own, String clientCertificates) {
        files.put(SECRETS + "server.crt", own.certificatePem());
        files.put(SECRETS + "server.key", own.privateKeyPkcs8Pem());
        files.put(SECRETS + "clients.crt", clientCertificates);
        String command =
                "/opt/mellanox/doca/services/dms/dmsd -bind_address %s:%d -target_pci %s -auth cert -ca %4$sclients.crt -tls_cert_file %4$sserver.crt -tls_key_file %4$sserver.key"
                        .formatted(
                                address,
                                NicSettings.DMS_PORT,
                                rails.stream().map(NicSettings.Rail::pci).collect(joining(",")),
                                SECRETS);
        // Congestion control must run before its settings arrive through DMS.
        addService("weft-dmsd", List.copyOf(services), List.of("ExecStart=" + command));
    }

    private void addService(String name, List<String> after, List<String> lines) {
        files.put(
                "/etc/systemd/system/" + name + ".service",
                UNIT.formatted(
                        after.stream().map(other -> " " + other + ".service").collect(joining()),
                        String.join("\n", lines)));
        services.add(name);
    }

    public FirstBoot.Setup build() {
        Map<String, String> all = new LinkedHashMap<>(files);
        List<List<String>> commands = new ArrayList<>();
        if (!interfaces.isEmpty()) {
            ObjectNode netplan = DeviceJson.object();
            netplan.putObject("network").put("version", 2).set("ethernets", interfaces);
            all.put("/etc/netplan/60-weft.yaml", netplan.toString());
            commands.add(List.of("netplan", "apply"));
            commands.add(
                    Stream.concat(AWAIT_ADDRESSES.stream(), addresses.stream()).toList());
        }
        if (!services.isEmpty()) {
            commands.add(Stream.concat(Stream.of("systemctl", "enable", "--now"), services.stream())
                    .toList());
        }
        return new FirstBoot.Setup(List.copyOf(packages), all, commands);
    }
}
