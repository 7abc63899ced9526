package dev.weft.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One shell that keeps its variables and its background jobs between commands. */
public final class Terminal implements AutoCloseable {
    private static final String DONE = "--done--";

    private final Process bash;
    private final BufferedReader output;

    public Terminal(Path directory) throws IOException {
        bash = new ProcessBuilder("bash", "-eo", "pipefail")
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .start();
        output = bash.inputReader(UTF_8);
    }

    /** Returns what the commands printed, and fails if one of them does. */
    public String type(String commands) throws IOException {
        bash.getOutputStream().write(("{\n" + commands + "\n} </dev/null\necho " + DONE + "\n").getBytes(UTF_8));
        bash.getOutputStream().flush();
        StringBuffer printed = new StringBuffer();
        boolean done = CompletableFuture.supplyAsync(() -> output.lines().anyMatch(line -> {
                    printed.append(line.equals(DONE) ? "" : line + "\n");
                    return line.equals(DONE);
                }))
                .completeOnTimeout(false, 6, TimeUnit.MINUTES)
                .join();
        assertThat(done).as("%s%nprinted%n%s", commands, printed).isTrue();
        return printed.toString();
    }

    /** Stops the shell and its background jobs. */
    @Override
    public void close() {
        bash.descendants().forEach(ProcessHandle::destroyForcibly);
        bash.destroyForcibly();
    }
}
