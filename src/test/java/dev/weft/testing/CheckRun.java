package dev.weft.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.Weft;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One run of {@code weft check} in this JVM. */
public record CheckRun(int status, String output) {
    /** @param files the configuration files, in the order of their {@code --config} options */
    public static CheckRun of(List<Path> files, String... options) {
        String[] arguments = Stream.of(
                        Stream.of("check"),
                        files.stream().flatMap(file -> Stream.of("--config", file.toString())),
                        Stream.of(options))
                .flatMap(some -> some)
                .toArray(String[]::new);
        StringWriter output = new StringWriter();
        PrintWriter both = new PrintWriter(output, true);
        int status =
                Weft.commandLine(arguments, Map.of()).setOut(both).setErr(both).execute(arguments);
        return new CheckRun(status, output.toString());
    }

    public void isSound() {
        assertThat(output).startsWith("No findings");
        assertThat(status).isZero();
    }

    public CheckRun finds(String... texts) {
        assertThat(output).contains(texts).contains("  Fix: ").doesNotContain("\tat ");
        assertThat(status).as(output).isEqualTo(1);
        return this;
    }
}
