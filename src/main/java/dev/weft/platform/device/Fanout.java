package dev.weft.platform.device;

import dev.weft.platform.http.Correlation;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Makes many calls at once, under the caller's correlation ID. */
public final class Fanout implements AutoCloseable {

    private final ThreadPoolExecutor threads;

    public Fanout(String name, int mostAtOnce) {
        threads = new ThreadPoolExecutor(
                mostAtOnce,
                mostAtOnce,
                30,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                new CustomizableThreadFactory(name + "-"));
        threads.allowCoreThreadTimeOut(true);
    }

    /** Waits for every call, even when one throws, so that none is still writing afterwards. */
    public <T, R> List<R> map(Collection<T> items, Function<T, R> call) {
        String correlation = Correlation.current();
        List<CompletableFuture<R>> calls = items.stream()
                .map(item -> CompletableFuture.supplyAsync(
                        () -> {
                            Correlation scope = Correlation.enter(correlation);
                            try (scope) {
                                return call.apply(item);
                            }
                        },
                        threads))
                .toList();
        try {
            CompletableFuture.allOf(calls.toArray(CompletableFuture<?>[]::new)).join();
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
        }
        return calls.stream().map(CompletableFuture::join).toList();
    }

    @Override
    public void close() {
        threads.shutdown();
    }
}
