package dev.weft.driver.ufm;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.domain.infiniband.Preflight.Code;
import dev.weft.domain.infiniband.Preflight.Finding;
import java.util.ArrayList;
import java.util.List;

/**
 * Checks UFM's settings for weaknesses in tenant isolation. The management keys are secrets, and never leave this
 * class.
 */
final class UfmSecurity {
    private UfmSecurity() {}

    static List<Finding> weaknesses(JsonNode defaultPartition, JsonNode subnetManager) {
        List<Finding> findings = new ArrayList<>();
        String membership = defaultPartition.path("membership").asText("");
        if (membership.equalsIgnoreCase("full") || membership.equalsIgnoreCase("both")) {
            findings.add(new Finding(
                    Code.DEFAULT_PARTITION_FULL,
                    "all ports reach each other through the default partition; set default_membership = limited"));
        } else if (!membership.equalsIgnoreCase("limited")) {
            findings.add(new Finding(
                    Code.DEFAULT_PARTITION_UNKNOWN, "UFM does not show the default partition's membership"));
        }
        findings.addAll(key(subnetManager, "m_key", Code.M_KEY_UNSET, "any host can reconfigure the fabric"));
        findings.addAll(key(subnetManager, "sm_key", Code.SM_KEY_UNSET, "any host can become the subnet manager"));
        findings.addAll(key(subnetManager, "sa_key", Code.SA_KEY_UNSET, "any host can make trusted queries"));
        JsonNode perPort = subnetManager.path("m_key_per_port");
        if (!perPort.asBoolean()) {
            findings.add(
                    perPort.isValueNode() && !perPort.isNull()
                            ? new Finding(
                                    Code.M_KEY_NOT_PER_PORT,
                                    "m_key_per_port is off, so a host that reads its own key has everyone's")
                            : unknown("m_key_per_port"));
        }
        return findings;
    }

    /** A key of 0 or 1 counts as unset, because those are the subnet manager's defaults. */
    private static List<Finding> key(JsonNode settings, String name, Code code, String harm) {
        String key = settings.path(name).asText("").strip();
        if (!key.matches("0[xX]\\p{XDigit}{1,16}|\\p{XDigit}{1,20}")) {
            return List.of(unknown(name));
        }
        return key.matches("(0[xX])?0*[01]") ? List.of(new Finding(code, name + " is unset, so " + harm)) : List.of();
    }

    private static Finding unknown(String name) {
        return new Finding(Code.MANAGEMENT_KEYS_UNKNOWN, "UFM does not show " + name);
    }
}
