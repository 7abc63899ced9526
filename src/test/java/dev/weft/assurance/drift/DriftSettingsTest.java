package dev.weft.assurance.drift;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.assurance.drift.DriftSettings.Mode;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

class DriftSettingsTest {
    private static DriftSettings of(Map<String, String> given) {
        return new Binder(new MapConfigurationPropertySource(given)).bindOrCreate("drift", DriftSettings.class);
    }

    @Test
    void byDefaultABreachIsRepairedAutomaticallyAndOtherDriftNeedsApproval() {
        assertThat(of(Map.of()).forBreaches()).isEqualTo(Mode.AUTOMATIC);
        assertThat(of(Map.of()).repair()).isEqualTo(Mode.AFTER_APPROVAL);
    }

    @Test
    void aSiteCanChooseToOnlyReportDriftOrToRequireApprovalForBreaches() {
        assertThat(of(Map.of("drift.repair", "report-only")).forBreaches()).isEqualTo(Mode.REPORT_ONLY);
        assertThat(of(Map.of("drift.repair-breaches", "after-approval")).forBreaches())
                .isEqualTo(Mode.AFTER_APPROVAL);
    }
}
