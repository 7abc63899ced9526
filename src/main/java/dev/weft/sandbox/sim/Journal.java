package dev.weft.sandbox.sim;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A simulator's state on disk, as lines of JSON. A change is in the file before its reply is sent, so a device keeps
 * what it did when the sandbox is killed.
 */
public final class Journal<T> implements AutoCloseable {

    private static final ObjectMapper JSON = new ObjectMapper();

    private final NavigableMap<String, T> entries = new TreeMap<>();
    private final OutputStream file;

    public Journal(Path path, Class<T> type) throws IOException {
        if (Files.exists(path)) {
            String text = Files.readString(path);
            // A last line without a newline was cut off when the process was killed, so its change was never
            // acknowledged.
            for (String line :
                    text.substring(0, text.lastIndexOf('\n') + 1).lines().toList()) {
                JsonNode change = JSON.readTree(line);
                T value = JSON.treeToValue(change.get("value"), type);
                entries.compute(change.get("key").asText(), (key, old) -> value);
            }
        }
        Path compact = path.resolveSibling(path.getFileName() + ".new");
        Files.writeString(
                compact,
                entries.entrySet().stream()
                        .map(entry -> line(entry.getKey(), entry.getValue()))
                        .collect(joining()));
        Files.move(compact, path, StandardCopyOption.ATOMIC_MOVE);
        file = Files.newOutputStream(path, StandardOpenOption.APPEND);
    }

    public Optional<T> get(String key) {
        return Optional.ofNullable(entries.get(key));
    }

    /** The values whose keys start with the prefix, in the order of their keys. */
    public Stream<T> under(String prefix) {
        return entries.subMap(prefix, prefix + Character.MAX_VALUE).values().stream();
    }

    /** A null removes the entry. */
    public void put(String key, @Nullable T value) {
        entries.compute(key, (same, old) -> value);
        try {
            file.write(line(key, value).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String line(String key, @Nullable Object value) {
        return JSON.createObjectNode().put("key", key).set("value", JSON.valueToTree(value)) + "\n";
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
