package dev.weft.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;

/** Builds a response that downloads a text file. */
public final class Download {
    private Download() {}

    /** @param name the file name, which must contain nothing that needs escaping in a header */
    public static ResponseEntity<String> of(String name, String text) {
        return ResponseEntity.ok()
                .contentType(
                        new org.springframework.http.MediaType("text", name.endsWith(".csv") ? "csv" : "plain", UTF_8))
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + '"')
                .body(text);
    }
}
