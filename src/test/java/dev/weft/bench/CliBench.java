package dev.weft.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Api;
import dev.weft.testing.Shell;
import dev.weft.testing.TestTenant;
import dev.weft.testing.WeftProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From the command's start to its exit, by the script and by the jar alone. The first run, which fills the script's cache, is left out. */
class CliBench {
    @Test
    void measure(@TempDir Path directory) throws IOException {
        String port = WeftProcess.freePort();
        try (WeftProcess weft = WeftProcess.ofScript(directory, "sandbox", "--port", port)) {
            Api api = weft.up(port);
            TestTenant.of(api).readyVpc(TestTenant.WEB);
            String environment = "XDG_CACHE_HOME=$PWD WEFT_URL=" + api.url() + " WEFT_TOKEN="
                    + api.as("portal").headers().get("Authorization").replace("Bearer ", "");
            for (String command : List.of(
                    "bin/weft --help",
                    "bin/weft vpc list",
                    "java -jar target/weft.jar --help",
                    "java -jar target/weft.jar vpc list")) {
                Runnable run = () -> assertThat(Shell.run(directory, "sh", "-c", environment + " " + command))
                        .containsAnyOf("Usage", "READY");
                run.run();
                double median = Stopwatch.medianMillis(
                        Stream.generate(() -> Stopwatch.seconds(run)).limit(11).toList());
                Stopwatch.report(command, median < 1000, "1 s", "median of 11 %.0f ms", median);
            }
        }
    }
}
