package dev.weft.core.operation;

import dev.weft.platform.http.ClientConnection;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.limits.LimitSettings;
import dev.weft.platform.security.Caller;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** Notifies waiting clients when an operation stops running, without occupying a thread for each client. */
@Component
public class OperationWatch {

    private record Waiter(UUID operation, ClientConnection client, CompletableFuture<Boolean> stopped) {}

    private final Set<Waiter> waiters = ConcurrentHashMap.newKeySet();
    private final Map<String, Semaphore> places = new ConcurrentHashMap<>();
    private final JdbcClient db;
    private final int mostWaits;
    private volatile boolean closing;

    OperationWatch(JdbcClient db, LimitSettings limits) {
        this.db = db;
        this.mostWaits = limits.openWaits();
    }

    /**
     * Completes with true once the operation is no longer running, or with false on a timeout or when the client
     * disconnects.
     */
    public CompletableFuture<Boolean> untilStopped(
            Caller caller, Operation operation, Duration patience, ClientConnection client) {
        if (operation.state() != Operation.State.RUNNING) {
            return CompletableFuture.completedFuture(true);
        }
        Semaphore free = takePlace(caller, operation.tenant());
        Waiter waiter = new Waiter(operation.id(), client, new CompletableFuture<>());
        waiters.add(waiter);
        CompletableFuture<Boolean> result = waiter.stopped()
                .completeOnTimeout(false, closing ? 0 : patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((stopped, failure) -> {
                    waiters.remove(waiter);
                    free.release();
                });
        wake(List.of(waiter));
        return result;
    }

    /**
     * Takes a permit for one waiting call. The portal and each member of staff have their own permits for each tenant,
     * so the tenant cannot use those up.
     */
    private Semaphore takePlace(Caller caller, String tenant) {
        String holder = caller.seesDevices() ? tenant + " " + caller.actor().subject() : tenant;
        Semaphore free = places.computeIfAbsent(holder, first -> new Semaphore(mostWaits));
        if (!free.tryAcquire()) {
            throw Refusal.tooMany(mostWaits + " calls are waiting for the tenant's operations, which is the limit")
                    .concerning(tenant);
        }
        return free;
    }

    /** Checks the operation's state again once the current transaction has completed. */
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

    /**
     * Answers all waiting clients at once, because a shutdown waits for open requests. The clients then ask another
     * instance.
     */
    @EventListener(ContextClosedEvent.class)
    void releaseAll() {
        closing = true;
        waiters.forEach(waiter -> waiter.stopped().complete(false));
    }

    /** Detects changes made by other instances of Weft, and clients that have disconnected. */
    @Scheduled(fixedDelay = 500)
    void poll() {
        waiters.stream()
                .filter(waiter -> waiter.client().isAbandoned())
                .forEach(waiter -> waiter.stopped().complete(false));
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
