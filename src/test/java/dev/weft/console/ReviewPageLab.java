package dev.weft.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.sandbox.Sandbox;
import dev.weft.sandbox.nvue.NvueSimulator;
import dev.weft.testing.Chromium;
import dev.weft.testing.OnSite;
import dev.weft.testing.SharedSite;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

@OnSite(SharedSite.NVUE)
class ReviewPageLab {
    @Test
    void anAdminAcceptsConfigurationInTheBrowserAndAnOperatorOnlySeesIt(Sandbox sandbox) {
        NvueSimulator leaves = (NvueSimulator) sandbox.devices().frontend();
        JsonNode sound = leaves.report().state().path("switches").deepCopy();
        List<String> mishaps = new CopyOnWriteArrayList<>();
        leaves.names()
                .forEach(leaf ->
                        leaves.configure(leaf, "{'system': {'sflow': {'collector': {'192.0.2.7': {'port': 6343}}}}}"));
        try (Chromium chromium = new Chromium()) {
            Visitor operator = new Visitor(chromium, sandbox.url(), "operator", mishaps::add)
                    .follows("Isolation")
                    .sees("Unknown", leaves.names().size() + " devices", "collector 192.0.2.7 port 6343");
            assertThat(operator.front().textContent()).doesNotContain("Accept…");

            Visitor admin = new Visitor(chromium, sandbox.url(), "platform-admin", mishaps::add).follows("Isolation");
            admin.sees("Unreviewed configuration").pictures("unreviewed").begins("Accept…");
            admin.types("Reason", "Our flow collector").pictures("accept").presses("Accept");
            admin.sees("Isolated", "Our flow collector", "partly attested").pictures("accepted");
            admin.begins("Withdraw").presses("Withdraw").sees("Unreviewed configuration");
        } finally {
            sound.forEachEntry((name, config) -> leaves.replace(name, config.deepCopy()));
        }
        assertThat(mishaps).isEmpty();
    }
}
