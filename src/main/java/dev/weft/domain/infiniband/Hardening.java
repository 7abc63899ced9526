package dev.weft.domain.infiniband;

import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * Attests the subnet manager's settings that isolation depends on. A person must check them, because UFM's API does not
 * show them.
 *
 * @param attestedBy who checked them on UFM's host
 * @param settings the names of the settings that were checked
 */
public record Hardening(
        @Nullable String attestedBy, @DefaultValue List<String> settings) {
    /** From NVIDIA's runbook for a fabric with several tenants. */
    private static final List<String> REQUIRED = List.of(
            "m_key_protection_level",
            "sa_enhanced_trust_model",
            "allowed_sm_guids",
            "cc_key_enable",
            "vs_key_enable",
            "n2n_key_enable",
            "randomize_sa_key");

    public Hardening {
        for (String setting : settings) {
            if (!REQUIRED.contains(setting)) {
                throw new InvalidValue("weft.infiniband.hardening.settings: " + InvalidValue.quote(setting)
                        + " is not one of " + String.join(", ", REQUIRED));
            }
        }
        if (!settings.isEmpty() && (attestedBy == null || attestedBy.isBlank())) {
            throw new InvalidValue("weft.infiniband.hardening.attested-by is missing; name who checked the settings");
        }
    }

    Optional<Preflight.Finding> finding() {
        List<String> missing =
                REQUIRED.stream().filter(name -> !settings.contains(name)).toList();
        return missing.isEmpty()
                ? Optional.empty()
                : Optional.of(new Preflight.Finding(
                        Preflight.Code.HARDENING_NOT_ATTESTED,
                        "UFM does not show " + String.join(", ", missing)
                                + "; check them on its host, and list them in weft.infiniband.hardening"));
    }
}
