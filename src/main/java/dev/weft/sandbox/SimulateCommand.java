package dev.weft.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code weft simulate}. */
@Command(name = "simulate", description = "Run the simulated devices alone, on loopback, for trying serve.")
public final class SimulateCommand implements Callable<Integer> {
    @Option(
            names = "--port",
            description = "The port of the frontend fabric; the other devices take the next seven (default: 8090).")
    private int port = 8090;

    @Mixin
    private DeviceOptions options = new DeviceOptions();

    // Keeps the directory reachable, because its lock would be released if it were garbage-collected.
    private static final List<DataDirectory> IN_USE = new ArrayList<>();

    @Override
    public Integer call() throws IOException {
        DataDirectory directory = new DataDirectory(options.dataDirectory);
        IN_USE.add(directory);
        Devices devices = Devices.start(port, directory, options.delay, options.racks());
        Path site = SiteFile.write(directory, devices);
        Path nodes = Files.writeString(
                directory.resolve("nodes.csv"), devices.racks().csv());
        System.out.printf("""
                The frontend fabric is simulated at %s, and the other devices on the next ports.

                  Give serve   --config %s
                  Import       %s

                Ctrl-C stops it.%n""", devices.frontend().url(), site, nodes);
        return 0;
    }
}
