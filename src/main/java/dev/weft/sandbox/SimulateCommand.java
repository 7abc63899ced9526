package dev.weft.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.sandbox.ndfc.NdfcSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.springframework.core.io.ClassPathResource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weft simulate}. */
@Command(name = "simulate", description = "Run the simulated devices alone, on loopback, for trying serve.")
public final class SimulateCommand implements Callable<Integer> {

    @Option(names = "--port", description = "The port of the simulated NDFC (default: 8090).")
    private int port = 8090;

    @Mixin
    private DeviceOptions devices = new DeviceOptions();

    // Held for its lock, which would go with the object.
    private static final List<DataDirectory> IN_USE = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        DataDirectory directory = new DataDirectory(devices.dataDirectory);
        IN_USE.add(directory);
        NdfcSimulator frontend = DemoFabric.start(port, directory.resolve(DemoFabric.FILE), devices.delay);
        Path site = directory.resolve("site.yaml");
        String demo = new ClassPathResource("demo-site.yaml").getContentAsString(UTF_8);
        Files.writeString(site, demo.replace("http://127.0.0.1:8090", frontend.url()));
        System.out.printf(
                "NDFC is simulated at %s. Give serve this site:%n%n  --config %s%n%nCtrl-C stops it.%n",
                frontend.url(), site);
        return 0;
    }
}
