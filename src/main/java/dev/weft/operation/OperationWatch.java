package dev.weft.operation;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Tells those who wait on an operation when it stops running, without holding a thread for each. */
@Component
public class OperationWatch {

    private record Waiter(UUID operation, CompletableFuture<Boolean> stopped) {}

    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
    private final JdbcClient db;
    private volatile boolean closing;

    OperationWatch(JdbcClient db) {
        this.db = db;
    }

    /** Completes with true once the operation is not running, or with false when the time is up. */
    public CompletableFuture<Boolean> untilStopped(UUID operation, Duration patience) {
        Waiter waiter = new Waiter(operation, new CompletableFuture<>());
        waiters.add(waiter);
        wake(List.of(waiter));
        return waiter.stopped()
                .completeOnTimeout(false, closing ? 0 : patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((stopped, failure) -> waiters.remove(waiter));
    }

    /** Looks at the operation again once the present transaction has committed. */
    void changed(UUID operation) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCompletion(int status) {
                wake(waiters.stream()
                        .filter(waiter -> waiter.operation().equals(operation))
                        .toList());
            }
        });
    }

    /** A shutdown waits for open requests, so those who wait get their answer now, and ask another instance. */
    @EventListener(ContextClosedEvent.class)
    void releaseAll() {
        closing = true;
        waiters.forEach(waiter -> waiter.stopped().complete(false));
    }

    /** Catches what other instances of Weft have changed. */
    @Scheduled(fixedDelay = 500)
    void poll() {
        wake(List.copyOf(waiters));
    }

    private void wake(List<Waiter> candidates) {
        if (candidates.isEmpty()) {
            return;
        }
        Set<UUID> stopped = db.sql("SELECT id FROM operation WHERE id = ANY(?) AND state <> 'RUNNING'")
                .param(candidates.stream().map(Waiter::operation).toArray(UUID[]::new))
                .query(UUID.class)
                .set();
        candidates.stream()
                .filter(waiter -> stopped.contains(waiter.operation()))
                .forEach(waiter -> waiter.stopped().complete(true));
    }
}
