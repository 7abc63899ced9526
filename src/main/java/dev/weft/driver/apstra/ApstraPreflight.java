package dev.weft.driver.apstra;

import dev.weft.domain.ethernet.FabricObject;
import dev.weft.domain.ethernet.FabricPreflight;
import dev.weft.platform.device.Batch;
import dev.weft.platform.net.SwitchName;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.net.Uplink;
import dev.weft.platform.site.Site;
import dev.weft.platform.site.SiteFinding;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** Checks the staged blueprint, and the configuration that Apstra renders from it. */
final class ApstraPreflight implements FabricPreflight {
    private final ApstraClient client;
    private final Set<String> providerNetworks;
    private final Supplier<Blueprint> blueprint;
    private final Supplier<RenderedConfigs> renderings;

    ApstraPreflight(ApstraClient client, Set<String> providerNetworks) {
        this.client = client;
        this.providerNetworks = providerNetworks;
        this.blueprint = SingletonSupplier.of(() -> ApstraClient.JSON.checked(() -> Blueprint.read(client)))::obtain;
        this.renderings = SingletonSupplier.of(() -> new RenderedConfigs(client, graph()))::obtain;
    }

    private Graph graph() {
        return blueprint.get().graph();
    }

    @Override
    public Set<SwitchName> switches() {
        client.version();
        return graph().leaves();
    }

    @Override
    public boolean hasPort(SwitchPort port) {
        return graph().pointOf(port).isPresent();
    }

    @Override
    public List<FabricObject.Segment> segments() {
        return blueprint.get().networks().entrySet().stream()
                .map(network -> ApstraReader.segment(
                        network.getKey(), blueprint.get().zoneOfNetwork(network.getKey()), network.getValue()))
                .toList();
    }

    @Override
    public List<SiteFinding> checkSwitch(SwitchName name, Site site, boolean hasServers) {
        Optional<SiteFinding> unrendered =
                refusalOf(name, () -> renderings.get().of(name));
        if (unrendered.isPresent() || !hasServers) {
            return unrendered.stream().toList();
        }
        return providerNetworks.stream()
                .sorted()
                .flatMap(network ->
                        refusalOf(
                                name,
                                () -> ManagementAccess.requireClosed(blueprint.get(), renderings.get(), network, name))
                                .stream())
                .toList();
    }

    private static Optional<SiteFinding> refusalOf(SwitchName name, Runnable check) {
        try {
            check.run();
            return Optional.empty();
        } catch (Batch.RejectedCall refusal) {
            return Optional.of(SiteFinding.of(
                    "switch " + name,
                    String.valueOf(refusal.getMessage()),
                    "Correct that in the blueprint, and commit it."));
        }
    }

    @Override
    public Optional<String> obstacleTo(Uplink uplink) {
        List<SwitchPort> together =
                graph().portsAt(graph().pointOf(uplink.ports().get(0)).orElseThrow());
        return Set.copyOf(together).equals(Set.copyOf(uplink.ports()))
                ? Optional.empty()
                : Optional.of("the blueprint connects it by " + together
                        + ", and Weft neither makes nor splits a bond there");
    }
}
