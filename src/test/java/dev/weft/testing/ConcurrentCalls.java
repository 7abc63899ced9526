package dev.weft.testing;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Runs many calls at the same moment. */
public final class ConcurrentCalls {
    private ConcurrentCalls() {}

    public static <T> List<T> run(int calls, IntFunction<T> call) {
        Phaser start = new Phaser(calls);
        List<CompletableFuture<T>> results = IntStream.range(0, calls)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> {
                            start.arriveAndAwaitAdvance();
                            return call.apply(i);
                        },
                        work -> new Thread(work).start()))
                .toList();
        return results.stream().map(CompletableFuture::join).toList();
    }
}
