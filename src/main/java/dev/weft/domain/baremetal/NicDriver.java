package dev.weft.domain.baremetal;

import dev.weft.platform.device.Fence;
import dev.weft.platform.net.Ip;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * Reads and configures the adapters of a running server. If the server does not answer, it throws {@link
 * DeviceUnavailable}.
 */
public interface NicDriver {
    /** @param certificates the certificates that were issued for the server, of which it must present one */
    record Host(UUID instance, Ip address, List<String> certificates) {
        /** The name in its certificate. */
        public static String nameOf(UUID instance) {
            return instance + ".weft.internal";
        }
    }

    /** A connection to one server. */
    interface Adapters extends AutoCloseable {
        /** Returns the values by path. A path that the adapter does not show is left out. */
        Map<String, String> read(NicSettings.Rail rail, List<String> paths);

        /** Throws {@link Batch.RejectedCall} if the adapter rejects a setting. */
        void write(NicSettings.Rail rail, List<NicProfile.Setting> settings, Fence fence);

        /** Takes the port down and brings it up again. */
        void resetPort(NicSettings.Rail rail, Fence fence);

        @Override
        void close();
    }

    Adapters connect(Host host);
}
