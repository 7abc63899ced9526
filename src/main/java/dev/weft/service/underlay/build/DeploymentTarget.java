package dev.weft.service.underlay.build;

import dev.weft.core.sync.Leases;
import dev.weft.core.sync.Progress;
import dev.weft.core.sync.SyncRequest;
import dev.weft.core.sync.SyncTarget;
import dev.weft.core.sync.SyncTarget.Preview;
import dev.weft.platform.device.Batch;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Fanout;
import dev.weft.platform.device.Fence;
import dev.weft.platform.site.Site;
import dev.weft.service.underlay.FabricPlan;
import dev.weft.service.underlay.Plans;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/**
 * Carries out underlay deployments through the sync queue. A deployment's stage decides what a reconciliation run does
 * for it.
 */
@Component
class DeploymentTarget implements SyncTarget, AutoCloseable {
    static final String NAME = "underlay";

    private final Deployments deployments;
    private final Plans plans;
    private final BuildRequests requests;
    private final Leases leases;
    private final Site site;
    private final SwitchKeys keys;
    private final Fanout fanout = new Fanout(NAME, 16);

    DeploymentTarget(
            Deployments deployments, Plans plans, BuildRequests requests, Leases leases, Site site, SwitchKeys keys) {
        this.keys = keys;
        this.deployments = deployments;
        this.plans = plans;
        this.requests = requests;
        this.leases = leases;
        this.site = site;
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<SyncRequest, Progress> apply(List<SyncRequest> batch, Fence fence) {
        return answer(batch, (request, work) -> switch (work.deployment().stage()) {
            case COMPARING -> work.compare(site::pairOf);
            case APPLYING, ROLLING_BACK -> asFabricsWriter(work, request, fence);
            default -> new Progress.Sent(Set.of());
        });
    }

    /**
     * Writes while holding the fabric's lease. Tenants' changes go to the same switches, and must not come between a
     * read and the write that is based on it.
     */
    private Progress asFabricsWriter(WaveExecutor work, SyncRequest request, Fence own) {
        return leases.acquire(work.deployment().fabric().target())
                .map(held -> {
                    try (Leases.Lease lease = held) {
                        return work.send(request.written(), own.and(lease));
                    }
                })
                .orElse(new Progress.Later("tenants' changes are being sent to the fabric"));
    }

    @Override
    public Map<SyncRequest, Progress> readBack(List<SyncRequest> batch) {
        return answer(
                batch,
                (request, work) -> work.deployment().stage() == Deployment.Stage.CHECKING
                        ? work.checkSessions()
                        : work.awaitRest());
    }

    private Map<SyncRequest, Progress> answer(
            List<SyncRequest> batch, BiFunction<SyncRequest, WaveExecutor, Progress> judge) {
        return SyncRequest.answer(batch, request -> {
            try {
                return judge.apply(request, workOn(request.subject()));
            } catch (Batch.RejectedCall no) {
                return new Progress.Refused(DeviceText.shorten(String.valueOf(no.getMessage())));
            } catch (DeviceUnavailable fault) {
                return new Progress.Faulted(String.valueOf(fault.getMessage()));
            }
        });
    }

    private WaveExecutor workOn(UUID id) {
        Deployment deployment = deployments.get(id);
        FabricPlan plan = plans.get(deployment.planId());
        return new WaveExecutor(
                deployment,
                plan,
                requests.wanted(plan, keys),
                requests.driverOf(deployment.fabric()),
                deployments,
                fanout);
    }

    /**
     * Lists the changes of all waves at once. A dry run does not store the waves, so it ends after the comparison step.
     */
    @Override
    public Preview preview(Set<UUID> subjects) {
        List<WaveExecutor> all = subjects.stream().map(this::workOn).toList();
        return seesDevices -> all.stream().flatMap(WaveExecutor::forecast);
    }

    @Override
    public void close() {
        fanout.close();
    }
}
