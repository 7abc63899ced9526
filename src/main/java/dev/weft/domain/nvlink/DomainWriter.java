package dev.weft.domain.nvlink;

import static java.util.stream.Collectors.toSet;

import dev.weft.core.sync.Progress;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes one batch's changes in one NVLink domain, and reads the domain again after each round. */
final class DomainWriter {
    private static final Logger LOG = LoggerFactory.getLogger(DomainWriter.class);

    private final NvlinkDriver driver;
    private final Trays trays;
    private final Fence fence;
    private final DesiredDomain desired;
    private final Set<String> sent = new HashSet<>();
    private final Map<String, Rejection> rejected = new HashMap<>();
    private final Map<String, String> unrecorded = new HashMap<>();
    private DomainView view;

    DomainWriter(NvlinkDriver driver, Trays trays, Fence fence, DesiredDomain desired) {
        this.driver = driver;
        this.trays = trays;
        this.fence = fence;
        this.desired = desired;
        this.view = read();
    }

    private DomainView read() {
        return new DomainView(desired, driver.observe(desired.name()));
    }

    DomainView view() {
        return view;
    }

    void write(Set<UUID> subjects) {
        GpuPlan batch = GpuPlan.ofBatch(view, subjects);
        batch.trays().forEach(this::recordGpus);
        GpuPlan plan = new GpuPlan(
                batch.trays().stream()
                        .filter(tray -> !unrecorded.containsKey(tray.node()))
                        .toList(),
                batch.tenants());
        // A change that is refused, or that does not show yet, holds up only the requests that need it.
        List<GpuPlan> own = subjects.stream()
                .map(subject -> GpuPlan.of(view, subject))
                .filter(each -> plan.trays().containsAll(each.trays()))
                .toList();
        runToEnd(plan);
        own.forEach(this::runToEnd);
    }

    private void runToEnd(GpuPlan plan) {
        for (int round = 0; round < GpuPlan.ROUNDS; round++) {
            List<GpuChange> changes = plan.nextRound(view).stream()
                    .filter(change -> sent.add(change.id()))
                    .toList();
            if (changes.isEmpty()) {
                return;
            }
            for (GpuChange change : changes) {
                LOG.debug("{} in {}", change.summary(), desired.name());
                driver.apply(desired.name(), change, fence).ifPresent(no -> rejected.put(change.id(), no));
            }
            view = read();
        }
    }

    /** The GPUs are recorded before they are moved, so that they can be found again while their tray is off. */
    private void recordGpus(Tray tray) {
        Set<GpuUid> gpus = view.gpusOf(tray);
        boolean needsRecording = !gpus.equals(tray.recorded())
                || (tray.mayChange() && !view.listedIn(tray).isEmpty());
        if (needsRecording && view.doubtAbout(tray).isEmpty()) {
            trays.record(desired.name(), tray, gpus)
                    .ifPresent(other -> unrecorded.put(
                            tray.node(),
                            "The GPUs of %s in %s were last seen in %s; correct the inventory or the controllers' addresses, or end the maintenance of %3$s if its tray has moved"
                                    .formatted(tray.node(), desired.name(), other)));
        }
    }

    /** Returns how far a request of the batch has got. */
    Progress progressOf(UUID subject) {
        Tray tray = desired.trayOf(subject).orElse(null);
        String conflict = tray == null ? null : unrecorded.get(tray.node());
        if (tray != null && conflict != null) {
            // Weft has never placed this tray, so a release has nothing to remove, and must not touch the other node's
            // GPUs.
            return tray.wantedBy().isEmpty() && tray.recorded().isEmpty()
                    ? new Progress.Done()
                    : new Progress.Refused(conflict);
        }
        Set<String> left = GpuPlan.of(view, subject).nextRound(view).stream()
                .map(GpuChange::id)
                .filter(sent::contains)
                .collect(toSet());
        return Progress.ofWrite(
                left,
                left.stream().flatMap(id -> Stream.ofNullable(rejected.get(id))).toList());
    }
}
