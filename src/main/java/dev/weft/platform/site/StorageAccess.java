package dev.weft.platform.site;

import dev.weft.platform.net.Cidr;
import dev.weft.platform.net.InvalidValue;
import java.util.List;
import java.util.stream.Stream;

/**
 * How tenants' storage VRFs reach the provider's storage. They are the spokes of a hub-and-spoke design, and never
 * import each other's routes.
 *
 * @param prefixes the only destinations that a server's storage ports may send to
 * @param storageTarget the route target that the provider's storage VRF exports
 * @param clientTarget the route target that the provider's storage VRF imports
 */
public record StorageAccess(List<Cidr> prefixes, String storageTarget, String clientTarget) {
    public StorageAccess {
        SettingChecks.required(prefixes, "weft.site.storage.prefixes");
        if (!Stream.of(storageTarget, clientTarget)
                        .allMatch(target -> target != null && target.matches("[0-9.]+:[0-9]+"))
                || storageTarget.equals(clientTarget)) {
            throw new InvalidValue(
                    "weft.site.storage needs a storage-target and a different client-target, each in quotes as in \"65000:1\"");
        }
    }
}
