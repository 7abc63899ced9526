package dev.weft.core.operation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.weft.core.sync.Reconciler;
import dev.weft.platform.limits.RateLimits;
import dev.weft.platform.security.Caller;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Says what a request would change. It accepts the request, takes its flow's steps, and rolls everything back. */
@Service
public class DryRunService {
    private final TransactionTemplate transactions;
    private final OperationSubmitter submitter;
    private final DryRunPlanner planner;
    private final Reconciler reconciler;
    private final RateLimits limits;

    DryRunService(
            TransactionTemplate transactions,
            OperationSubmitter submitter,
            DryRunPlanner planner,
            Reconciler reconciler,
            RateLimits limits) {
        this.transactions = transactions;
        this.submitter = submitter;
        this.planner = planner;
        this.reconciler = reconciler;
        this.limits = limits;
    }

    /** For a request that is one operation. */
    public DryRun of(Caller caller, Function<UUID, Reservation> reserve) {
        return run(caller, () -> submitter.acceptForDryRun(caller, reserve).warnings());
    }

    /** For a request that submits its operations itself, and may need none or several. */
    public DryRun ofRequest(Caller caller, Runnable request) {
        return run(caller, () -> {
            request.run();
            return List.of();
        });
    }

    /** Validates a change that reaches no device. */
    public DryRun ofNothing(Supplier<?> change) {
        resultOf(change);
        return new DryRun(List.of(), null);
    }

    /** For a request whose dry run answers like the request itself. */
    public <T> T resultOf(Supplier<T> request) {
        return rolledBack(scope -> request.get());
    }

    private DryRun run(Caller caller, Supplier<List<String>> accept) {
        List<String> warnings = new ArrayList<>();
        List<DryRunPlanner.PlannedStep> steps = rolledBack(scope -> {
            warnings.addAll(accept.get());
            return planner.plan(scope);
        });
        if (!steps.isEmpty()) {
            limits.admitDeviceReads(caller, 1);
        }
        return new DryRun(changesOf(steps, caller.seesDevices()), warnings.isEmpty() ? null : warnings);
    }

    private <T> T rolledBack(Function<DryRunScope, T> work) {
        return requireNonNull(transactions.execute(transaction -> {
            transaction.setRollbackOnly();
            return work.apply(DryRunScope.open());
        }));
    }

    /** The devices are read after the rollback, so that a slow one holds no lock. */
    private List<DryRun.PlannedChange> changesOf(List<DryRunPlanner.PlannedStep> steps, boolean seesDevices) {
        Map<String, Iterator<List<String>>> byTarget = new HashMap<>();
        steps.stream()
                .collect(groupingBy(
                        DryRunPlanner.PlannedStep::target, mapping(DryRunPlanner.PlannedStep::preview, toList())))
                .forEach((target, previews) -> byTarget.put(
                        target,
                        reconciler.target(target).changesOf(previews, seesDevices).iterator()));
        return steps.stream()
                .flatMap(step -> requireNonNull(byTarget.get(step.target())).next().stream()
                        .map(summary -> new DryRun.PlannedChange(step.target(), summary)))
                .distinct()
                .toList();
    }
}
