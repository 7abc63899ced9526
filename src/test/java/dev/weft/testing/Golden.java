package dev.weft.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Compares a device's state with its file in {@code src/test/resources/golden}. {@code -Dgolden.update} rewrites the
 * file.
 */
public final class Golden {
    private Golden() {}

    public static void check(String name, JsonNode state) throws IOException {
        Path file = Path.of("src/test/resources/golden", name + ".json");
        String text = state.toPrettyString() + "\n";
        if (System.getProperty("golden.update") != null) {
            Files.writeString(file, text);
        }
        assertThat(text).isEqualTo(Files.readString(file));
    }
}
