package dev.weft.service.instance;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.domain.baremetal.NicDriver;
import dev.weft.domain.baremetal.NicProfile;
import dev.weft.domain.baremetal.NicProfile.Setting;
import dev.weft.domain.baremetal.NicSettings;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fanout;
import dev.weft.platform.device.Fence;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** Reconciles the SuperNICs of running servers with the site's profile. An unreachable server delays no other. */
@Component
class SuperNicTarget implements SyncTarget, AutoCloseable {
    static final String NAME = "nics";

    /** NVIDIA's operator waits this long between setting the inter-packet gap and resetting the port. */
    private static final Duration BEFORE_RESET = Duration.ofSeconds(1);

    /** Many servers are configured in parallel, because each takes minutes, nearly all of it spent waiting for DMS. */
    private final Fanout fanout = new Fanout(NAME, 64);

    private final Instances instances;
    private final RoutedLinks links;
    private final HostFacts facts;
    private final NicDriver driver;
    private final NicSettings settings;
    private final NicProfile profile;

    SuperNicTarget(Instances instances, RoutedLinks links, HostFacts facts, NicDriver driver, NicSettings settings) {
        this.instances = instances;
        this.links = links;
        this.facts = facts;
        this.driver = driver;
        this.settings = settings;
        this.profile = NicProfile.read(settings.profile());
    }

    NicProfile profile() {
        return profile;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        return onEach(requests, (instance, adapters) -> {
            unmet(instance, adapters).forEach((rail, missing) -> adapters.write(rail, missing, fence));
            // The inter-packet gap reads back at once, but takes effect only after a port reset. No read shows
            // whether an earlier attempt did that, so every attempt resets all ports. This is safe, because the tenant
            // does not have the server yet.
            new CompletableFuture<Boolean>()
                    .completeOnTimeout(true, BEFORE_RESET.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
            railsOf(instance).forEach(rail -> adapters.resetPort(rail, fence));
            return new Progress.Sent(Set.of());
        });
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        return onEach(requests, (instance, adapters) -> {
            Optional<String> fault = unmet(instance, adapters).entrySet().stream()
                    .map(unmet -> unmet.getKey().name() + " accepted "
                            + unmet.getValue().get(0).path() + " and does not show it")
                    .findFirst()
                    .or(() -> missingAddress(instance));
            if (fault.isPresent()) {
                return new Progress.Refused(instance.node() + ": " + fault.get());
            }
            facts.setProfile(instance.id(), profile.version());
            return new Progress.Done();
        });
    }

    @Override
    public Preview preview(Set<UUID> subjects) {
        List<Instance> all = instances.holding(subjects);
        return seesDevices -> all.stream()
                .map(instance -> "Set the SuperNICs of " + instance.node() + " to the profile " + profile.version());
    }

    private List<NicSettings.Rail> railsOf(Instance instance) {
        return settings.rails()
                .subList(0, links.of(instance.id(), Fabric.BACKEND).size());
    }

    private Map<NicSettings.Rail, List<Setting>> unmet(Instance instance, NicDriver.Adapters adapters) {
        Map<NicSettings.Rail, List<Setting>> unmet = new LinkedHashMap<>();
        for (NicSettings.Rail rail : railsOf(instance)) {
            Map<String, String> held = adapters.read(
                    rail, profile.settings().stream().map(Setting::path).toList());
            unmet.put(
                    rail,
                    profile.settings().stream()
                            .filter(setting -> !setting.isMetBy(held.getOrDefault(setting.path(), "")))
                            .toList());
        }
        unmet.values().removeIf(List::isEmpty);
        return unmet;
    }

    /** DMS has no known path for reading addresses, so they are verified against the list in the server's check-in. */
    private Optional<String> missingAddress(Instance instance) {
        List<String> reported = facts.of(instance.id()).addresses();
        return links.of(List.of(instance.id())).stream()
                .map(link -> link.hostAddress().toString())
                .filter(address -> !reported.contains(address))
                .map(address -> "it did not have the address " + address + " at its check-in")
                .findFirst();
    }

    private Map<SyncRequest, Progress> onEach(
            List<SyncRequest> requests, BiFunction<Instance, NicDriver.Adapters, Progress> work) {
        Map<UUID, Progress> results = fanout
                .map(
                        instances.holding(SyncRequest.subjects(requests)),
                        instance -> Map.entry(instance.id(), attempt(instance, work)))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
        return SyncRequest.answer(
                requests,
                request -> results.getOrDefault(
                        request.subject(), new Progress.Faulted(request.subject() + " no longer holds a node")));
    }

    private Progress attempt(Instance instance, BiFunction<Instance, NicDriver.Adapters, Progress> work) {
        try (NicDriver.Adapters adapters = driver.connect(new NicDriver.Host(
                instance.id(),
                instance.managementAddress(),
                facts.of(instance.id()).certificates()))) {
            return work.apply(instance, adapters);
        } catch (DeviceUnavailable silent) {
            return new Progress.Later(instance.node() + ": " + silent.getMessage());
        } catch (Batch.RejectedCall refused) {
            return new Progress.Refused(DeviceText.shorten(instance.node() + ": " + refused.getMessage()));
        }
    }

    @Override
    public void close() {
        fanout.close();
    }
}
