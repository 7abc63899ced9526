package dev.weft.workflow;

import dev.weft.platform.net.InvalidValue;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param escalateAfter the interval at which an unanswered firewall task is escalated */
@ConfigurationProperties(value = "weft.approvals", ignoreUnknownFields = false)
record ApprovalSettings(@DefaultValue("4h") Duration escalateAfter) {

    ApprovalSettings {
        if (escalateAfter.toSeconds() < 1) {
            throw new InvalidValue("weft.approvals.escalate-after must be a second or more; write it like 4h");
        }
    }
}
