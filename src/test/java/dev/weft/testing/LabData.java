package dev.weft.testing;

import java.nio.file.Path;

/** The vendors' own sample data, which the lab tests read and the repository does not hold. */
public final class LabData {
    private LabData() {}

    public static Path path(String file) {
        return Path.of(System.getProperty("lab.data", "../shared/vendors/data"), file);
    }

    /** A program that .ci/run has installed. */
    public static String tool(String name) {
        return Path.of(".ci/tools/conda/bin", name).toAbsolutePath().toString();
    }
}
