package dev.weft.server.check;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.pool.PoolValue;
import dev.weft.domain.baremetal.Machine;
import dev.weft.domain.baremetal.MetalDriver;
import dev.weft.domain.infiniband.InfinibandService;
import dev.weft.domain.infiniband.Preflight;
import dev.weft.domain.infiniband.Topology;
import dev.weft.domain.nvlink.NvlinkDriver;
import dev.weft.domain.nvlink.NvlinkPreflight;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.net.Guid;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks the inventory against the bare-metal controller, the NVLink controllers and the InfiniBand fabric, and that fabric itself. */
final class ServerCheck {
    /** If the inventory is empty, the login is verified by reading this node, which does not exist. */
    private static final String NO_SUCH_NODE = "weft-check";

    private static final Set<Machine.Phase> FIT_TO_OFFER =
            Set.of(Machine.Phase.AVAILABLE, Machine.Phase.PARKED, Machine.Phase.WIPING);

    private final Optional<StoredSite> stored;
    private final List<StoredSite.StoredNode> nodes;
    private final Report report;
    private final Set<String> poweredOff = new HashSet<>();

    ServerCheck(Optional<StoredSite> stored, Report report) {
        this.stored = stored;
        this.nodes = stored.map(StoredSite::nodes).orElse(List.of());
        this.report = report;
    }

    void checkMetal(MetalDriver driver) {
        report.reading("Ironic", () -> {
            Map<String, Machine> machines = driver.observe(
                    nodes.isEmpty()
                            ? Set.of(NO_SUCH_NODE)
                            : nodes.stream().map(node -> node.hardware().name()).collect(toSet()));
            nodes.forEach(
                    node -> checkMachine(node, machines.get(node.hardware().name())));
        });
    }

    private void checkMachine(StoredSite.StoredNode node, @Nullable Machine machine) {
        String name = node.hardware().name();
        if (machine == null) {
            report.add(
                    "node " + name,
                    "Ironic has no node of this name",
                    "Enrol it in Ironic under this name, or remove it from the inventory.");
            return;
        }
        if (machine.power() == Machine.Power.OFF) {
            poweredOff.add(name);
        }
        if (node.offered()
                && (machine.maintenance() || machine.claim() != null || !FIT_TO_OFFER.contains(machine.phase()))) {
            report.add(
                    "node " + name,
                    "Weft would hand it out, and in Ironic it is " + machine.vendorState()
                            + (machine.maintenance() ? ", in maintenance" : "")
                            + (machine.claim() == null ? "" : ", held for " + machine.claim()),
                    "Make it available in Ironic, adopt it, or put it into maintenance in Weft.");
        }
    }

    void checkNvlink(NvlinkDriver driver) {
        NvlinkPreflight preflight = new NvlinkPreflight(
                driver, nodes.stream().map(StoredSite.StoredNode::hardware).toList());
        driver.domains()
                .forEach(domain ->
                        report.reading("NVLink domain " + domain, () -> report.addAll(preflight.check(domain))));
    }

    /** Call it after {@link #checkMetal}, which learns which nodes are off. */
    void checkInfiniband(InfinibandService infiniband) {
        List<Preflight.Finding> unsafe = infiniband.preflight().findings();
        unsafe.stream()
                .filter(finding -> finding.code() != Preflight.Code.UNREADABLE)
                .forEach(finding -> report.add(
                        "UFM",
                        finding.code() + ": " + finding.detail(),
                        "Set up the subnet manager as docs/infiniband.md says. No server is handed over until then."));
        report.reading("UFM", () -> {
            unsafe.stream()
                    .filter(finding -> finding.code() == Preflight.Code.UNREADABLE)
                    .findFirst()
                    .ifPresent(finding -> {
                        throw new DeviceUnavailable(finding.detail());
                    });
            if (stored.isPresent()) {
                infiniband
                        .partitions()
                        .keySet()
                        .forEach(pkey -> report.inUse(PoolValue.of(pkey), "a partition in UFM"));
            }
            Set<Guid> seen = infiniband.topology().hostPorts().stream()
                    .map(Topology.HostPort::guid)
                    .collect(toSet());
            nodes.forEach(node -> checkGuids(node.hardware(), seen));
        });
    }

    /** Reports the GUIDs that UFM does not see, unless the node is off, in which case UFM sees none of its ports. */
    private void checkGuids(Hardware node, Set<Guid> seen) {
        List<Guid> missing =
                node.guids().stream().filter(guid -> !seen.contains(guid)).toList();
        if (!missing.isEmpty() && !(missing.equals(node.guids()) && poweredOff.contains(node.name()))) {
            report.add(
                    "node " + node.name(),
                    "UFM sees no port with the GUID "
                            + missing.stream().map(Guid::toString).collect(joining(", ")),
                    "Import the GUIDs of its ports, which may differ from its adapters', or check its cables.");
        }
    }
}
