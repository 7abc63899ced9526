package dev.weft.server.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnsetSecretsTest {
    private static final ExampleSite SITE = ExampleSite.NDFC;
    private static final String VARIABLE = "A_VARIABLE_WITH_A_NAME_THAT_IS_LONG_ENOUGH";

    @ParameterizedTest
    @ValueSource(strings = {"weft.netq.api-key", "weft.telemetry.secret"})
    void aPlaceholderWhoseVariableIsUnsetDoesNotBecomeASecretThatWeftAccepts(String setting) throws IOException {
        String text = SITE.text() + "---\n" + setting + ": ${" + VARIABLE + "}\n";

        assertThat(SITE.refusals(text, Map.of())).singleElement().asString().contains(setting, "is not set");
        assertThat(SITE.refusals(text, Map.of(VARIABLE, "s".repeat(32)))).isEmpty();
    }
}
