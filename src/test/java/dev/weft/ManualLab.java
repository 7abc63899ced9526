package dev.weft;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.testing.Shell;
import dev.weft.testing.WeftProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Pastes the manual's commands into a shell, against a copy of the jar that stands far from the sources. */
class ManualLab {
    /** A block of commands, and the block after it that shows what they print. */
    private static final Pattern EXAMPLE = Pattern.compile("```sh\n([^`]*)```\n\n```text\n([^`]*)```");

    @Test
    void everyExamplePrintsWhatTheManualShows(@TempDir Path directory) throws IOException {
        List<MatchResult> examples = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            for (Path page : Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
                    .toList()) {
                EXAMPLE.matcher(Files.readString(page)).results().forEach(examples::add);
            }
        }
        String port = WeftProcess.freePort();
        String script = examples.stream()
                .map(example -> example.group(1))
                .collect(joining())
                .replace(":8080", ":" + port);

        try (WeftProcess weft = WeftProcess.ofJar(directory, "sandbox", "--port", port)) {
            weft.up(port);

            assertThat(Shell.run(directory, "bash", "-eo", "pipefail", "-c", script))
                    .isNotBlank()
                    .isEqualTo(
                            examples.stream().map(example -> example.group(2)).collect(joining()));
            assertThat(weft.output()).contains("http://127.0.0.1:" + port + "/camunda/app/tasklist/", "firewall-admin");
        }
    }
}
