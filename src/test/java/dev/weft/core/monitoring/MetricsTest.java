package dev.weft.core.monitoring;

import static dev.weft.testing.TestTenant.WEB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.sandbox.ndfc.NdfcSimulator;
import dev.weft.testing.SandboxTest;
import dev.weft.testing.StartedOperation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricsTest extends SandboxTest {
    private static final String PATH = "/actuator/prometheus";

    private static String scrape() {
        return ANONYMOUS.as("monitor").get(PATH).expect(200).body();
    }

    private static double value(String scrape, String series) {
        return scrape.lines()
                .filter(line -> line.startsWith(series + " "))
                .mapToDouble(line -> Double.parseDouble(line.substring(series.length())))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theGaugesFollowAnOperationThroughAnIncidentAndAnApproval() {
        String before = scrape();
        setBorderLeaves("b", NdfcSimulator.Health.FAILING);
        StartedOperation create = customer.createVpc(WEB).reaches("BLOCKED");
        String blocked = scrape();
        setBorderLeaves("b", NdfcSimulator.Health.WELL);
        create.retry().awaitsApproval();
        String waiting = scrape();

        for (String series : List.of("weft_operations{state=\"BLOCKED\"}", "weft_incidents")) {
            assertThat(value(blocked, series)).isEqualTo(value(before, series) + 1);
            assertThat(value(waiting, series)).isEqualTo(value(before, series));
        }
        for (String series : List.of("weft_approvals_open", "weft_pool_values{pool=\"l3-vni\",state=\"used\"}")) {
            assertThat(value(waiting, series)).isEqualTo(value(before, series) + 1);
        }
        assertThat(value(blocked, "weft_operations_oldest_seconds{state=\"BLOCKED\"}"))
                .isPositive();
        assertThat(value(blocked, "weft_sync_duration_seconds_count{outcome=\"faulted\",target=\"frontend\"}"))
                .isPositive();
    }

    @ParameterizedTest
    @ValueSource(strings = {"alerts.yaml", "dashboard.json"})
    void everyMetricThatIsChartedOrAlertedOnExists(String file) throws IOException {
        customer.createVpc(WEB).approve();
        String scrape = scrape();

        assertThat(Pattern.compile("\\b(weft|jvm|http)_\\w+")
                        .matcher(Files.readString(Path.of("deploy/monitoring", file)))
                        .results()
                        .map(MatchResult::group))
                // This site has no sink for its audit trail.
                .filteredOn(name -> !name.equals("weft_audit_export_lag_seconds"))
                .isNotEmpty()
                .allMatch(name -> scrape.contains("\n" + name + " ") || scrape.contains("\n" + name + "{"));
    }

    @Test
    void probesAreOpenAndMetricsAreNot() {
        ANONYMOUS.get("/actuator/health/liveness").expect(200);
        ANONYMOUS.get("/actuator/health/readiness").expect(200);
        ANONYMOUS.get(PATH).refused(401, "UNAUTHENTICATED");
        customer.admin().get(PATH).refused(403, "FORBIDDEN", "monitor");
    }
}
