package dev.weft.assurance.drift;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.weft.access.Reach;
import dev.weft.api.Correlation;
import dev.weft.assurance.Evidence;
import dev.weft.assurance.Finding;
import dev.weft.assurance.Inspection;
import dev.weft.assurance.Inspector;
import dev.weft.operation.Intake;
import dev.weft.operation.Operation;
import dev.weft.operation.OperationDesk;
import dev.weft.operation.Operations;
import dev.weft.operation.Reservation;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Inspects the site, brings the stored drift up to date, and starts what the site allows. A clean sweep starts no process. */
@Service
public class Sweeper {
    /** Published after a sweep has been stored. */
    public record Swept(Inspection inspection) {}

    private final Inspector inspector;
    private final Drifts drifts;
    private final SweepLog log;
    private final DriftSettings settings;
    private final Intake intake;
    private final Operations operations;
    private final OperationDesk desk;
    private final TransactionTemplate transactions;
    private final ApplicationEventPublisher events;

    Sweeper(
            Inspector inspector,
            Drifts drifts,
            SweepLog log,
            DriftSettings settings,
            Intake intake,
            Operations operations,
            OperationDesk desk,
            TransactionTemplate transactions,
            ApplicationEventPublisher events) {
        this.inspector = inspector;
        this.drifts = drifts;
        this.log = log;
        this.settings = settings;
        this.intake = intake;
        this.operations = operations;
        this.desk = desk;
        this.transactions = transactions;
        this.events = events;
    }

    @Scheduled(fixedDelay = 2, timeUnit = TimeUnit.SECONDS)
    void sweepIfDue() {
        if (!settings.sweepEvery().isZero() && log.claimTurn(settings.sweepEvery())) {
            Correlation.run(Correlation.current(), this::sweep);
        }
    }

    public void sweep() {
        Inspection inspection = inspector.inspect();
        if (Boolean.TRUE.equals(transactions.execute(transaction -> store(inspection)))) {
            events.publishEvent(new Swept(inspection));
        }
    }

    private boolean store(Inspection inspection) {
        if (!log.record(
                inspection.intent().at(),
                Evidence.of(inspection, new Reach(null, null), true).verdict())) {
            return false;
        }
        Map<String, List<Finding>> found =
                inspection.findings().stream().collect(groupingBy(Drift::keyOf, LinkedHashMap::new, toList()));
        for (Drift drift : drifts.open()) {
            List<Finding> now = found.getOrDefault(drift.key(), List.of());
            boolean hidden = now.isEmpty()
                    && drift.findings().stream()
                            .anyMatch(finding -> inspection.gaps().stream().anyMatch(gap -> gap.hides(finding)));
            if (drift.isAbout(now) || hidden || !withdraw(drift)) {
                found.remove(drift.key());
            } else {
                drifts.close(drift, Drift.State.GONE);
            }
        }
        found.forEach((key, findings) -> {
            if (!drifts.closedSince(key, inspection.intent().at())) {
                drifts.insert(key, findings);
            }
        });
        startRepairs();
        return true;
    }

    /** False while its repair is running, or has an incident that only a retry ends. */
    private boolean withdraw(Drift drift) {
        UUID id = drift.operationId();
        if (id != null && operations.lock(id).state() != Operation.State.RUNNING) {
            desk.cancelPart(id);
        }
        return id == null || operations.get(id).hasEnded();
    }

    /** Breaches first, so that the cap never holds one back for other drift. */
    private void startRepairs() {
        boolean frozen = log.latest().frozen() != null;
        long left = settings.mostChanges();
        for (Drift drift : drifts.open().stream()
                .filter(it -> it.operationId() == null)
                .sorted(Comparator.comparing(it -> !it.breach()))
                .toList()) {
            Drift.Handling handling = frozen ? Drift.Handling.REPORTED : handlingOf(drift);
            if (handling == Drift.Handling.AUTOMATIC) {
                left -= drift.changes();
            }
            if (handling != Drift.Handling.REPORTED && (handling != Drift.Handling.AUTOMATIC || left >= 0)) {
                drifts.handle(drift.id(), handling);
                drifts.runsAs(
                        drift.id(),
                        intake.acceptOwn(operationId ->
                                        Reservation.ofSite(Operation.Kind.REPAIR_DRIFT, drift.id(), drift.summary()))
                                .id());
            }
        }
    }

    private Drift.Handling handlingOf(Drift drift) {
        DriftSettings.Mode mode = settings.modeFor(drift);
        if (mode == DriftSettings.Mode.REPORT_ONLY) {
            return Drift.Handling.REPORTED;
        }
        if (drift.first().remedy() == null) {
            return Drift.Handling.BY_HAND;
        }
        if (mode == DriftSettings.Mode.AFTER_APPROVAL || drift.changes() > settings.mostChanges()) {
            return Drift.Handling.AFTER_APPROVAL;
        }
        return drifts.repairsWithin(drift.key(), settings.window()) < settings.mostRepairs()
                ? Drift.Handling.AUTOMATIC
                : Drift.Handling.CONTESTED;
    }
}
