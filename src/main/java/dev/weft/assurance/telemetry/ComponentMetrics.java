package dev.weft.assurance.telemetry;

import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recent metrics of one port or sensor. */
final class ComponentMetrics {
    private static final int MOST_SERIES = 64;

    private final long windowMillis;
    private final Map<String, Series> series = new HashMap<>();
    private final Map<Signal, RingBuffer> recent = new EnumMap<>(Signal.class);
    private final Map<Signal, Double> totals = new EnumMap<>(Signal.class);
    private long heardMillis;

    ComponentMetrics(long windowMillis, long now) {
        this.windowMillis = windowMillis;
        this.heardMillis = now;
    }

    /** Records a sample. Returns false if it starts a new series and there is no room for one. */
    synchronized boolean take(Sample sample, long now) {
        Series known = series.get(sample.series());
        if (known == null && series.size() >= MOST_SERIES) {
            return false;
        }
        heardMillis = now;
        double growth = 0;
        if (known == null) {
            series.put(sample.series(), new Series(sample, now));
            growth = sample.isDelta() ? sample.value() : 0;
        } else if (!known.isBehind(sample, windowMillis)) {
            growth = known.advance(sample, now, windowMillis);
        }
        Signal signal = sample.signal();
        if (signal.kind() == Signal.Kind.COUNT && growth > 0) {
            totals.merge(signal, growth, Double::sum);
            if (signal != Signal.RECEIVED_BYTES && signal != Signal.SENT_BYTES) {
                slotsOf(signal).merge(growth, now, Double::sum);
            }
        } else if (signal == Signal.BUFFER_OCCUPANCY && sample.value() > 0) {
            slotsOf(signal).merge(sample.value(), now, Math::max);
        }
        return true;
    }

    private RingBuffer slotsOf(Signal signal) {
        return recent.computeIfAbsent(signal, first -> new RingBuffer(windowMillis));
    }

    synchronized boolean wasHeardSince(long millis) {
        return heardMillis >= millis;
    }

    synchronized Reading since(long millis) {
        Double in = bitsPerSecond(Signal.RECEIVED_BYTES, millis);
        Double out = bitsPerSecond(Signal.SENT_BYTES, millis);
        double speed =
                latest(Signal.SPEED_BITS, millis).mapToDouble(it -> it.value).sum();
        return new Reading(
                Instant.ofEpochMilli(heardMillis),
                latest(Signal.UP, millis)
                        .map(it -> it.value == 1)
                        .reduce(Boolean::logicalAnd)
                        .orElse(null),
                in,
                out,
                Stream.of(in, out)
                        .filter(rate -> rate != null && speed > 0)
                        .map(rate -> Math.round(1000 * rate / speed) / 1000.0)
                        .max(Double::compare)
                        .orElse(null),
                // A switch may count a no-buffer drop among its discards too, so adding the two could count it
                // twice.
                Math.max(sum(Signal.DROPS, millis), sum(Signal.BUFFER_DROPS, millis)),
                sum(Signal.ERRORS, millis),
                sum(Signal.ECN_MARKS, millis),
                sum(Signal.PAUSES, millis),
                (long) slots(Signal.BUFFER_OCCUPANCY, millis).max().orElse(0));
    }

    /**
     * Returns the latest value of each level and state, and the total of each counter. Weft adds up the totals itself,
     * so they continue when the sender resets its counters.
     */
    synchronized Map<Signal, Double> values(long millis) {
        Map<Signal, Double> values = new EnumMap<>(Signal.class);
        series.values().stream().filter(it -> it.heardMillis >= millis).forEach(it -> {
            switch (it.signal.kind()) {
                case COUNT -> values.put(it.signal, totals.getOrDefault(it.signal, 0.0));
                case LEVEL -> values.merge(it.signal, it.value, Double::sum);
                case STATE -> values.merge(it.signal, it.value, Math::min);
            }
        });
        return values;
    }

    private Stream<Series> latest(Signal signal, long millis) {
        return series.values().stream().filter(it -> it.signal == signal && it.heardMillis >= millis);
    }

    private @Nullable Double bitsPerSecond(Signal signal, long millis) {
        return latest(signal, millis)
                .map(it -> Math.rint(8 * it.perSecond))
                .filter(rate -> !rate.isNaN())
                .reduce(Double::sum)
                .orElse(null);
    }

    private DoubleStream slots(Signal signal, long millis) {
        return Stream.ofNullable(recent.get(signal)).flatMapToDouble(slots -> slots.since(millis));
    }

    private long sum(Signal signal, long millis) {
        return Math.round(slots(signal, millis).sum());
    }
}
