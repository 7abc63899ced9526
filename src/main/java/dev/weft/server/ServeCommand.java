package dev.weft.server;

import dev.weft.net.InvalidValue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code weft serve}. */
@Command(name = "serve", description = "Run in production, on your PostgreSQL, identity provider and fabric.")
public final class ServeCommand implements Runnable {

    @Option(
            names = "--config",
            paramLabel = "FILE",
            description = "A YAML file of settings. May be repeated; a later file wins.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--port", description = "The port to listen on (default: server.port, or 8080).")
    private @Nullable Integer port;

    @Option(
            names = "--secrets",
            paramLabel = "DIR",
            description =
                    "A directory in which each file holds the setting of its name, such as weft.database.password.")
    private @Nullable Path secrets;

    @Option(names = "--json-logs", description = "Log one JSON object a line, in the Elastic Common Schema.")
    private boolean jsonLogs;

    @Override
    public void run() {
        Map<String, Object> overrides = new HashMap<>();
        for (int i = 0; i < files.size(); i++) {
            Path file = files.get(i).toAbsolutePath();
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                throw new InvalidValue("the settings file " + file + " cannot be read");
            }
            overrides.put("spring.config.import[" + i + "]", "file:" + file + "[.yaml]");
        }
        if (secrets != null) {
            if (!Files.isDirectory(secrets) || !Files.isReadable(secrets)) {
                throw new InvalidValue("the secrets directory " + secrets + " cannot be read");
            }
            overrides.put("spring.config.import[" + files.size() + "]", "configtree:" + secrets.toAbsolutePath() + "/");
        }
        if (jsonLogs) {
            overrides.put("logging.structured.format.console", "ecs");
            overrides.put("logging.config", "classpath:logback-json.xml");
        }
        if (port != null) {
            overrides.put("server.port", port);
        }
        Server.application(overrides).run();
    }
}
