package dev.weft.service.vpc;

import dev.weft.platform.net.InvalidValue;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The limit on the size of tenants' ACLs.
 *
 * @param sharePercent how much of a frontend switch's ACL table one tenant may take
 */
@ConfigurationProperties(value = "weft.acls", ignoreUnknownFields = false)
record AclSettings(@DefaultValue("25") int sharePercent) {

    AclSettings {
        if (sharePercent < 1 || sharePercent > 100) {
            throw new InvalidValue("weft.acls.share-percent is " + sharePercent + "; give from 1 to 100");
        }
    }
}
