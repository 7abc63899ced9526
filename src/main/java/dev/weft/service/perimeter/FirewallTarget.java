package dev.weft.service.perimeter;

import static java.util.stream.Collectors.toMap;

import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.firewall.FirewallPolicy;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.Fence;
import dev.weft.platform.http.Digest;
import dev.weft.platform.site.Site;
import dev.weft.service.perimeter.PerimeterRule.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** An automated firewall as a target of syncs. A subject is a VPC, which is always rendered and written whole. */
@Component
class FirewallTarget implements SyncTarget {

    private final Perimeters perimeters;
    private final Optional<FirewallDriver> driver;
    private final Site site;

    FirewallTarget(Perimeters perimeters, Optional<FirewallDriver> driver, Site site) {
        this.perimeters = perimeters;
        this.driver = driver;
        this.site = site;
    }

    @Override
    public String name() {
        return FirewallDriver.TARGET;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        Map<UUID, Progress> written = new HashMap<>();
        policies(requests)
                .forEach((vpcId, policy) -> written.put(
                        vpcId,
                        Progress.ofWrite(
                                Set.of(Digest.of(policy.toString())), Batch.send(List.of(policy.name()), 1, name -> {
                                    driver().apply(policy, fence);
                                    return List.of();
                                }))));
        return SyncRequest.answer(requests, request -> written.getOrDefault(request.subject(), new Progress.Done()));
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        Map<UUID, FirewallPolicy> policies = policies(requests);
        return SyncRequest.answer(requests, request -> {
            FirewallPolicy policy = policies.get(request.subject());
            List<String> differences = policy == null ? List.of() : driver().differences(policy);
            if (differences.isEmpty()) {
                return new Progress.Done();
            }
            return request.written().contains(Digest.of(String.valueOf(policy)))
                    ? new Progress.Faulted(DeviceText.shorten(
                            "The firewall accepted the change and does not show it: " + String.join("; ", differences)))
                    : new Progress.MoreToSend();
        });
    }

    /** For a manual firewall too, where an admin would make the changes. */
    @Override
    public Preview preview(Set<UUID> subjects) {
        List<String> changes = perimeters.all(subjects).values().stream()
                .flatMap(perimeter -> RuleSheet.difference(
                        PerimeterRule.onFirewall(perimeter.where(rule -> rule.stage() == Stage.APPROVED)),
                        PerimeterRule.onFirewall(perimeter.where(rule -> rule.stage() == Stage.REMOVING))))
                .toList();
        return seesDevices -> changes.stream();
    }

    /** A VPC that is gone has been read back gone by its deletion. */
    private Map<UUID, FirewallPolicy> policies(List<SyncRequest> requests) {
        return perimeters.all(SyncRequest.subjects(requests)).entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().policy(site)));
    }

    private FirewallDriver driver() {
        return driver.orElseThrow(FirewallDriver::missing);
    }
}
