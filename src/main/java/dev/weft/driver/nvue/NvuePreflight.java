package dev.weft.driver.nvue;

import static java.util.Objects.requireNonNull;

import dev.weft.core.inventory.Fabric;
import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricPreflight;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.L2Vni;
import dev.weft.platform.net.Range;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.net.VlanId;
import dev.weft.platform.site.ServerNetworks;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Checks each switch's applied configuration. */
final class NvuePreflight implements FabricPreflight {
    private final Fabric fabric;
    private final Map<SwitchName, NvueSwitch> switches;
    private final Map<SwitchName, SwitchConfig> configs = new HashMap<>();

    NvuePreflight(Fabric fabric, Map<SwitchName, NvueSwitch> switches) {
        this.fabric = fabric;
        this.switches = switches;
    }

    private SwitchConfig config(SwitchName name) {
        return configs.computeIfAbsent(
                name, any -> requireNonNull(switches.get(name)).read());
    }

    @Override
    public Set<SwitchName> switches() {
        return switches.keySet();
    }

    @Override
    public boolean hasPort(SwitchPort port) {
        SwitchConfig config = config(port.leaf());
        return !config.isBrokenOut(port.name())
                && (!config.link(port.name()).isMissingNode()
                        || config.operational().ports().get().contains(port.name()));
    }

    @Override
    public List<FabricObject.Segment> segments() {
        return switches.keySet().stream().flatMap(this::segmentsOn).distinct().toList();
    }

    /** A VLAN without a VNI reads as having the VNI 1. */
    private Stream<FabricObject.Segment> segmentsOn(SwitchName name) {
        SwitchConfig config;
        try {
            config = config(name);
        } catch (DeviceUnavailable reportedAsHold) {
            return Stream.empty();
        }
        return config.tree().at(SwitchConfig.BRIDGE + "/vlan").propertyStream().map(entry -> {
            int vlan = Integer.parseInt(entry.getKey());
            int vni = SwitchConfig.keys(entry.getValue().path("vni")).stream()
                    .filter(text -> text.matches("[0-9]+"))
                    .mapToInt(Integer::parseInt)
                    .findFirst()
                    .orElse(1);
            return new FabricObject.Segment(
                    config.segmentOn(vlan),
                    config.dialect().vrfOf(config.link("vlan" + vlan)),
                    new VlanId(vlan),
                    new L2Vni(vni),
                    null);
        });
    }

    @Override
    public List<SiteFinding> checkSwitch(SwitchName name, Site site, boolean hasServers) {
        SwitchConfig config = config(name);
        List<SiteFinding> findings = new ArrayList<>();
        BiConsumer<String, String> report =
                (problem, fix) -> findings.add(SiteFinding.of("switch " + name, problem, fix));
        if (!SwitchLimits.savesChanges(config)) {
            report.accept(
                    "auto-save is off, so a reboot would undo Weft's changes",
                    "Run nv set system config auto-save state enabled.");
        }
        if (!config.dialect().isEnabled(config.tree().path("evpn"))
                || !config.dialect().isEnabled(config.tree().at("/nve/vxlan"))) {
            report.accept("EVPN or VXLAN is off", "Build the underlay, with Weft or by hand.");
        }
        Range reserved = SwitchLimits.reservedVlans(config);
        Stream.concat(
                        Stream.of(site.pools().vrfVlans()),
                        Stream.of(site.pools().subnetVlans()).filter(any -> fabric == Fabric.FRONTEND))
                .filter(reserved::overlaps)
                .forEach(pool -> report.accept(
                        "it reserves the VLANs " + reserved + ", which overlap the pool " + pool,
                        "Narrow that pool in weft.site.pools."));
        new SwitchReader(config)
                .openPorts()
                .forEach(port -> report.accept(
                        port + " is in the bridge and names no VLAN, so it would be in every tenant's networks",
                        "Give it VLANs of its own, or take it out of the bridge."));
        if (fabric == Fabric.BACKEND && !new SwitchReader(config).tuning().equals(FabricObject.Tuning.forRoce(name))) {
            report.accept("it is not set up for RoCE", "Tune it with PUT /backend/switches/" + name + "/roce.");
        }
        if (fabric == Fabric.FRONTEND) {
            ownAddresses(config)
                    .filter(address -> !site.reserves(address))
                    .forEach(address -> report.accept(
                            "a tenant may ask for its own address " + address.first()
                                    + ", where Weft cannot close its logins",
                            "Add the range of such addresses to weft.site.reserved-ranges."));
        }
        ServerNetworks networks = site.serverNetworks();
        if (hasServers && networks != null) {
            Stream.of(networks.provisioning().segment(), networks.management().segment())
                    .filter(segment -> new SwitchReader(config).shared(segment).isEmpty())
                    .forEach(segment -> report.accept(
                            "it has servers, and lacks the segment " + segment,
                            "Add its VLAN, with an SVI whose description is " + segment + "."));
        }
        return findings;
    }

    private static Stream<Cidr> ownAddresses(SwitchConfig config) {
        return Stream.concat(
                        Stream.of("lo", "eth0").map(config::link).flatMap(SwitchConfig::hostAddresses),
                        config.operational().managementAddresses().get().stream())
                .filter(address -> address.matches("[0-9.]+"))
                .distinct()
                .map(address -> new Cidr(Ip.of(address), 32));
    }

    @Override
    public Optional<String> obstacleTo(Uplink uplink) {
        for (SwitchPort port : uplink.ports()) {
            SwitchConfig config = config(port.leaf());
            if (uplink.isBond() && !new Multihoming(config).isOn()) {
                return Optional.of("EVPN multihoming is off on " + port.leaf() + ", and a bond needs it");
            }
            try {
                new PortEditor(config.copy())
                        .requireFree(
                                port.name(),
                                PortEditor.ownBond(config, uplink, port.name()).isPresent());
            } catch (Batch.RejectedCall unfit) {
                return Optional.of("on " + port.leaf() + ", " + unfit.getMessage());
            }
        }
        return Optional.empty();
    }
}
