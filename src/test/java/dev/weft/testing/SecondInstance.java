package dev.weft.testing;

import static java.util.stream.Collectors.joining;

import dev.weft.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;

/** Runs {@code serve} on a sandbox's database, issuer and devices, with its password from a file and JSON logs. */
public final class SecondInstance {
    private SecondInstance() {}

    /** @param more additional settings, as YAML */
    public static WeftProcess start(Sandbox sandbox, Path directory, String port, String more) throws IOException {
        Environment first = sandbox.context().getEnvironment();
        Path secrets = Files.createDirectories(directory.resolve("secrets"));
        Files.writeString(
                secrets.resolve("weft.database.password"), first.getProperty("weft.database.password") + "\n");
        Path settings = Files.writeString(
                directory.resolve("weft.yaml"),
                Stream.of(
                                "weft.database.url",
                                "weft.database.username",
                                "weft.oidc.issuer",
                                "weft.frontend.ndfc.url",
                                "weft.ufm.url",
                                "weft.ironic.url",
                                "weft.metal.check-in-url",
                                "weft.sync.lease",
                                "weft.sync.write-timeout",
                                "weft.sync.poll-interval")
                        .map(name -> name + ": " + first.getProperty(name) + "\n")
                        .collect(joining("", "", more)));
        return WeftProcess.ofClasses(
                directory,
                "serve",
                "--port",
                port,
                "--json-logs",
                "--secrets",
                secrets.toString(),
                "--config",
                Path.of("deploy/demo-site.yaml").toAbsolutePath().toString(),
                "--config",
                settings.toString());
    }
}
