package dev.weft.sandbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.weft.api.Refusal;
import dev.weft.fabric.SwitchPort;
import dev.weft.inventory.Hardware;
import dev.weft.sandbox.ironic.IronicSimulator;
import dev.weft.sandbox.ironic.Wiring;
import dev.weft.sandbox.ndfc.NdfcSimulator;
import dev.weft.sandbox.ndfc.PortState;
import dev.weft.sandbox.sim.Simulator;
import dev.weft.sandbox.ufm.UfmSimulator;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The demo site's simulated devices, cabled together. */
public record Devices(DemoRacks racks, NdfcSimulator frontend, UfmSimulator ufm, IronicSimulator metal)
        implements AutoCloseable {
    /** @param firstPort 0 takes free ones */
    static Devices start(int firstPort, DataDirectory directory, Duration delay, int nodes) throws IOException {
        DemoRacks racks = new DemoRacks(nodes);
        int step = firstPort == 0 ? 0 : 1;
        NdfcSimulator frontend =
                DemoFabric.start(firstPort, directory.resolve("frontend.jsonl"), delay, racks.leaves());
        UfmSimulator ufm = new UfmSimulator(firstPort + step, directory.resolve("ufm.jsonl"), racks.infiniband());
        Map<String, SwitchPort> ports = racks.nodes().stream()
                .collect(toMap(Hardware::name, node -> node.frontendPorts().get(0)));
        Wiring wiring = new Wiring() {
            @Override
            public boolean bootsByPxe(String node) {
                return portOf(node).bootsIn().equals(Optional.of(DemoFabric.PROVISIONING));
            }

            @Override
            public boolean reachesManagement(String node) {
                return portOf(node).forwarding().contains(DemoFabric.MANAGEMENT);
            }

            private PortState portOf(String node) {
                SwitchPort port = requireNonNull(ports.get(node));
                return frontend.port(port.leaf().value(), port.name());
            }
        };
        List<String> names = racks.nodes().stream().map(Hardware::name).toList();
        return new Devices(
                racks,
                frontend,
                ufm,
                new IronicSimulator(firstPort + 2 * step, directory.resolve("metal.jsonl"), names, wiring, delay));
    }

    Simulator named(String system) {
        return switch (system) {
            case "frontend" -> frontend;
            case "ufm" -> ufm;
            case "metal" -> metal;
            default -> throw Refusal.notFound("simulated system", system);
        };
    }

    /** What differs from the demo site's file. */
    Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        settings.put("weft.frontend.ndfc.url", frontend.url());
        settings.put("weft.ufm.url", ufm.url());
        settings.put("weft.ironic.url", metal.url());
        List<String> leaves = racks.leaves();
        IntStream.range(0, leaves.size())
                .forEach(i -> settings.put("weft.site.leaf-pairs[" + i / 2 + "][" + i % 2 + "]", leaves.get(i)));
        return settings;
    }

    @Override
    public void close() throws IOException {
        metal.close();
        ufm.close();
        frontend.close();
    }
}
