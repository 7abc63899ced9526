package dev.weft.testing;

import dev.weft.sandbox.DemoRacks;
import dev.weft.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** For a lab test that needs a site of its own. */
public final class Sandboxes {
    private Sandboxes() {}

    /** One that retries at once and sweeps only when asked, with more settings as "name=value". */
    public static Sandbox start(Path directory, Duration deviceDelay, DemoRacks racks, String... settings)
            throws IOException {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
        Map<String, Object> all = new HashMap<>(Map.of("weft.sync.backoff", "50ms", "weft.drift.sweep-every", "0s"));
        Stream.of(settings).map(setting -> setting.split("=", 2)).forEach(pair -> all.put(pair[0], pair[1]));
        return new Sandbox(0, directory, deviceDelay, racks, all);
    }
}
