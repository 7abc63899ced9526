package dev.weft.server;

import dev.weft.platform.settings.YamlFile;
import dev.weft.platform.site.SiteFinding;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that {@code serve} and {@code check} share. */
final class ServeOptions {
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

    /** Reports the settings files and the secrets directory that cannot be read, or would be misread. */
    List<SiteFinding> checkFiles() {
        List<SiteFinding> findings = new ArrayList<>();
        files.forEach(file -> findings.addAll(YamlFile.check(file)));
        if (secrets != null && !(Files.isDirectory(secrets) && Files.isReadable(secrets))) {
            findings.add(SiteFinding.fatal(
                    secrets.toString(),
                    "the secrets directory cannot be read",
                    "Give --secrets a directory that this user may read."));
        }
        return findings;
    }

    /** Returns the options as settings, which override those from every other source. */
    Map<String, Object> overrides() {
        Map<String, Object> overrides = new HashMap<>();
        for (int i = 0; i < files.size(); i++) {
            overrides.put(
                    "spring.config.import[" + i + "]", "file:" + files.get(i).toAbsolutePath() + "[.yaml]");
        }
        if (secrets != null) {
            overrides.put("spring.config.import[" + files.size() + "]", "configtree:" + secrets.toAbsolutePath() + "/");
        }
        if (jsonLogs) {
            overrides.put("logging.structured.format.console", "ecs");
            overrides.put("logging.config", "classpath:logback-json.xml");
        }
        if (port != null) {
            overrides.put("server.port", port);
        }
        return overrides;
    }
}
