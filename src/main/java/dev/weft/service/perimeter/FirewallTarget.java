package dev.weft.service.perimeter;

import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.domain.firewall.FirewallDriver;
import dev.weft.domain.firewall.FirewallDrivers;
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
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/**
 * Reconciles an automated firewall. The subject of each request is a VPC, whose policy is always rendered and written
 * as a whole.
 */
@Component
class FirewallTarget implements SyncTarget {

    private final Perimeters perimeters;
    private final FirewallDrivers drivers;
    private final Site site;

    FirewallTarget(Perimeters perimeters, FirewallDrivers drivers, Site site) {
        this.perimeters = perimeters;
        this.drivers = drivers;
        this.site = site;
    }

    @Override
    public String name() {
        return FirewallDriver.TARGET;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> requests, Fence fence) {
        Map<UUID, Progress> written = new HashMap<>();
        perimeters
                .all(SyncRequest.subjects(requests))
                .forEach((vpcId, perimeter) -> written.put(vpcId, write(perimeter, fence)));
        return SyncRequest.answer(requests, request -> written.getOrDefault(request.subject(), new Progress.Done()));
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> requests) {
        Map<UUID, VpcPerimeter> stored = perimeters.all(SyncRequest.subjects(requests));
        return SyncRequest.answer(requests, request -> {
            VpcPerimeter perimeter = stored.get(request.subject());
            if (perimeter == null) {
                // The VPC is deleted, and its deletion has already confirmed that its rules are gone.
                return new Progress.Done();
            }
            FirewallPolicy policy = perimeter.policy(site);
            List<String> differences = driverOf(perimeter).differences(policy);
            if (differences.isEmpty()) {
                return new Progress.Done();
            }
            return request.written().contains(Digest.of(policy.toString()))
                    ? new Progress.Faulted(DeviceText.shorten(
                            "The firewall accepted the change and does not show it: " + String.join("; ", differences)))
                    : new Progress.MoreToSend();
        });
    }

    @Override
    public Preview preview(Set<UUID> subjects) {
        List<String> changes = perimeters.all(subjects).values().stream()
                .flatMap(perimeter -> RuleSheet.difference(
                        PerimeterRule.onFirewall(perimeter.where(rule -> rule.stage() == Stage.APPROVED)),
                        PerimeterRule.onFirewall(perimeter.where(rule -> rule.stage() == Stage.REMOVING))))
                .toList();
        return seesDevices -> changes.stream();
    }

    private Progress write(VpcPerimeter perimeter, Fence fence) {
        FirewallPolicy policy = perimeter.policy(site);
        return Progress.ofWrite(Set.of(Digest.of(policy.toString())), Batch.send(List.of(policy.name()), 1, name -> {
            driverOf(perimeter).apply(policy, fence);
            return List.of();
        }));
    }

    private FirewallDriver driverOf(VpcPerimeter perimeter) {
        return drivers.of(perimeter.firewall());
    }
}
