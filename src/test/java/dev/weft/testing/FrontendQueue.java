package dev.weft.testing;

import static org.awaitility.Awaitility.await;

import dev.weft.core.sync.Leases;
import dev.weft.sandbox.Sandbox;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Makes several requests land in the same reconciliation run of the frontend. */
public final class FrontendQueue {
    private FrontendQueue() {}

    /**
     * Holds the fabric's lease, so that no reconciliation runs until the requests are queued and {@code scene} has
     * prepared the test.
     */
    public static <T> T withLease(Sandbox sandbox, Supplier<T> requests, Consumer<T> scene) {
        Leases leases = sandbox.context().getBean(Leases.class);
        try (Leases.Lease lease = await().until(() -> leases.acquire("frontend"), Optional::isPresent)
                .orElseThrow()) {
            T made = requests.get();
            lease.beforeWrite();
            scene.accept(made);
            return made;
        }
    }
}
