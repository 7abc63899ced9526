package dev.weft.domain.infiniband;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class PreflightTest {
    private static final List<String> UNREADABLE = List.of(
            "m_key_protection_level",
            "sa_enhanced_trust_model",
            "allowed_sm_guids",
            "cc_key_enable",
            "vs_key_enable",
            "n2n_key_enable",
            "randomize_sa_key");

    @Test
    void aFabricWithGoodKeysIsNotSafeUntilSomebodyAttestsWhatUfmDoesNotShow() {
        Preflight preflight = Preflight.of(List.of(), new Hardening(null, List.of()));

        assertThat(preflight.safe()).isFalse();
        assertThat(preflight.obstacle()).contains("HARDENING_NOT_ATTESTED").contains(UNREADABLE);
    }

    @Test
    void everySettingMustBeAttested() {
        Preflight preflight = Preflight.of(List.of(), new Hardening("Ada", UNREADABLE.subList(1, 7)));

        assertThat(preflight.safe()).isFalse();
        assertThat(preflight.obstacle()).contains("does not show m_key_protection_level;");
        assertThat(Preflight.of(List.of(), new Hardening("Ada", UNREADABLE)).safe())
                .isTrue();
    }

    @Test
    void anAttestationDoesNotOverrideASettingThatWasRead() {
        var weakness = new Preflight.Finding(Preflight.Code.M_KEY_UNSET, "m_key is unset");

        assertThat(Preflight.of(List.of(weakness), new Hardening("Ada", UNREADABLE)))
                .matches(preflight -> !preflight.safe() && preflight.findings().equals(List.of(weakness)));
    }

    @Test
    void anAttestationNamesAPersonAndKnownSettings() {
        assertThatThrownBy(() -> new Hardening(" ", UNREADABLE)).hasMessageContaining("attested-by is missing");
        assertThatThrownBy(() -> new Hardening("Ada", List.of("m_key"))).hasMessageContaining("is not one of");
    }
}
