package dev.weft.core.sync;

import dev.weft.platform.database.DatabaseOutage;
import dev.weft.platform.device.DeviceUnavailable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Processes many subjects in one batch. If the batch fails, it is split in halves repeatedly, so that only the subjects
 * that cause the failure are reported as failed.
 */
public final class Bisection<T> {
    private static final int FAILURES_THAT_BLAME_THE_DEVICE = 8;

    private record FailedPart<T>(List<T> subjects, Throwable failure) {}

    private final Consumer<List<T>> work;
    private final BiConsumer<T, Throwable> failed;
    private final List<FailedPart<T>> setAside = new ArrayList<>();
    private int failuresLeft;
    private boolean anySucceeded;

    private Bisection(Consumer<List<T>> work, BiConsumer<T, Throwable> failed, int mostFailures) {
        this.work = work;
        this.failed = failed;
        this.failuresLeft = mostFailures;
    }

    /**
     * Runs the work on all subjects. An unavailable device or database and a lost lease are not caused by any subject,
     * so those exceptions are rethrown.
     *
     * @param work may be called again with a part of the subjects that it has already been given
     * @param failed is called for each subject for which the work fails even when that subject is processed alone
     */
    public static <T> void run(List<T> subjects, Consumer<List<T>> work, BiConsumer<T, Throwable> failed) {
        new Bisection<>(work, failed, Integer.MAX_VALUE).process(subjects);
    }

    /**
     * Like {@link #run}, but limits the number of calls to a device. Once several subjects have failed alone and none
     * has succeeded, each remaining part is tried only once. If those parts all fail too, the failure has a common
     * cause, and all their subjects are reported as failed.
     */
    public static <T> void runOnDevice(List<T> subjects, Consumer<List<T>> work, BiConsumer<T, Throwable> failed) {
        new Bisection<>(work, failed, FAILURES_THAT_BLAME_THE_DEVICE).process(subjects);
    }

    private void process(List<T> subjects) {
        if (!subjects.isEmpty()) {
            attempt(subjects);
        }
        for (FailedPart<T> part : setAside) {
            if (anySucceeded) {
                halve(part.subjects());
            } else {
                part.subjects().forEach(subject -> failed.accept(subject, part.failure()));
            }
        }
    }

    private void attempt(List<T> subjects) {
        try {
            work.accept(subjects);
            anySucceeded = true;
        } catch (DeviceUnavailable | Leases.Lost shared) {
            throw shared;
        } catch (RuntimeException | Error failure) {
            if (DatabaseOutage.explains(failure)) {
                throw failure;
            }
            narrowDown(subjects, failure);
        }
    }

    private void narrowDown(List<T> subjects, Throwable failure) {
        boolean mayBeCommon = !(failure instanceof TooLarge);
        if (subjects.size() == 1) {
            failuresLeft -= mayBeCommon ? 1 : 0;
            failed.accept(subjects.get(0), failure);
        } else if (mayBeCommon && failuresLeft <= 0 && !anySucceeded) {
            setAside.add(new FailedPart<>(subjects, failure));
        } else {
            halve(subjects);
        }
    }

    private void halve(List<T> subjects) {
        attempt(subjects.subList(0, subjects.size() / 2));
        attempt(subjects.subList(subjects.size() / 2, subjects.size()));
    }
}
