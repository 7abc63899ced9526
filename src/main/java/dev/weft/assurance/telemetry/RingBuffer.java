package dev.weft.assurance.telemetry;

import java.util.function.DoubleBinaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** A signal's recent values, in a fixed number of time slots. Each slot records when it last changed. */
final class RingBuffer {
    private static final int COUNT = 12;

    private final long slotMillis;
    private final double[] values = new double[COUNT + 1];
    private final long[] changed = new long[COUNT + 1];

    RingBuffer(long windowMillis) {
        slotMillis = Math.max(1, windowMillis / COUNT);
    }

    void merge(double value, long now, DoubleBinaryOperator how) {
        int slot = (int) (now / slotMillis % values.length);
        values[slot] = changed[slot] / slotMillis == now / slotMillis ? how.applyAsDouble(values[slot], value) : value;
        changed[slot] = now;
    }

    DoubleStream since(long millis) {
        return IntStream.range(0, values.length)
                .filter(slot -> changed[slot] >= millis)
                .mapToDouble(slot -> values[slot]);
    }
}
