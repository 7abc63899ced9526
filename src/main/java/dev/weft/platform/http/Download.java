package dev.weft.platform.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;

/** A text file as a reply. */
public final class Download {
    private Download() {}

    /** @param name must need no quoting */
    public static ResponseEntity<String> of(String name, String text) {
        return ResponseEntity.ok()
                .contentType(
                        new org.springframework.http.MediaType("text", name.endsWith(".csv") ? "csv" : "plain", UTF_8))
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + '"')
                .body(text);
    }
}
