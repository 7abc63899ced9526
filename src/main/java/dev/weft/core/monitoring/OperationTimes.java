package dev.weft.core.monitoring;

import static java.util.Objects.requireNonNull;

import dev.weft.core.operation.Operation;
import dev.weft.core.operation.Operations;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Counts and times the operations that end on this instance. */
@Component
class OperationTimes {
    private final MeterRegistry meters;

    OperationTimes(MeterRegistry meters) {
        this.meters = meters;
    }

    @TransactionalEventListener
    void record(Operations.Ended ended) {
        Operation operation = ended.operation();
        Timer.builder("weft.operation.duration")
                .description("From a request to the end of its operation, approvals included")
                .tags(
                        "kind",
                        operation.kind().name(),
                        "state",
                        operation.state().name())
                .register(meters)
                .record(Duration.between(operation.createdAt(), requireNonNull(operation.endedAt())));
    }
}
