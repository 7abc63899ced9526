package dev.weft.core.operation;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.weft.core.sync.Reconciler;
import dev.weft.core.sync.SyncCommand;
import dev.weft.core.sync.SyncTarget;
import dev.weft.platform.limits.RateLimits;
import dev.weft.platform.security.Caller;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Says what a request would change on the devices, by taking its real path and rolling back before any write. */
@Service
public class DryRunService {
    /** The ID under which every dry run reserves. Nothing with it is ever committed. */
    public static final UUID OPERATION = new UUID(0, 0);

    private final TransactionTemplate transactions;
    private final List<Rehearsal> rehearsals;
    private final Reconciler reconciler;
    private final RateLimits limits;

    DryRunService(
            TransactionTemplate transactions, List<Rehearsal> rehearsals, Reconciler reconciler, RateLimits limits) {
        this.limits = limits;
        this.transactions = transactions;
        this.rehearsals = rehearsals;
        this.reconciler = reconciler;
    }

    public DryRun of(Caller caller, Function<UUID, Reservation> reserve) {
        Map<String, SyncTarget.Preview> previews = new LinkedHashMap<>();
        List<String> warnings = new ArrayList<>();
        transactions.executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            Reservation reservation = reserve.apply(OPERATION);
            warnings.addAll(reservation.warnings());
            rehearsals.forEach(feature -> feature.rehearse(
                    reservation,
                    commands -> commands.stream()
                            .collect(groupingBy(SyncCommand::target, mapping(SyncCommand::subject, toSet())))
                            .forEach((target, subjects) -> previews.merge(
                                    target, reconciler.target(target).preview(subjects), SyncTarget.Preview::then))));
        });
        if (!previews.isEmpty()) {
            limits.admitDeviceReads(caller, 1);
        }
        return new DryRun(
                previews.entrySet().stream()
                        .flatMap(preview -> preview.getValue()
                                .changes(caller.seesDevices())
                                .map(summary -> new DryRun.PlannedChange(preview.getKey(), summary)))
                        .distinct()
                        .toList(),
                warnings.isEmpty() ? null : warnings);
    }

    /** Validates a change that reaches no device. */
    public DryRun ofNothing(Supplier<?> change) {
        transactions.execute(transaction -> {
            transaction.setRollbackOnly();
            return change.get();
        });
        return new DryRun(List.of(), null);
    }
}
