package dev.weft.driver.f5;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.weft.testing.LabData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/**
 * Validates an AS3 request against F5's complete schema. F5's custom formats, for addresses and pointers, are not
 * checked.
 */
public final class As3Schema {
    private static final Schema SCHEMA = load();

    private As3Schema() {}

    public static List<String> errors(JsonNode request) {
        return SCHEMA.validate(request).stream().map(Object::toString).toList();
    }

    private static Schema load() {
        try {
            return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                    .getSchema(Files.readString(LabData.path("f5/as3-schema.json")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
