package dev.weft.device;

import dev.weft.net.InvalidValue;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * PEM files for the connection to a device. The device's certificate and name are always verified.
 *
 * @param caFile the only authorities to trust; without it, the JDK's
 */
public record Tls(
        @Nullable Path caFile,
        @Nullable Path clientCertificateFile,
        @Nullable Path clientKeyFile) {

    public Tls {
        if ((clientCertificateFile == null) != (clientKeyFile == null)) {
            throw new InvalidValue("tls.client-certificate-file and tls.client-key-file go together; set both");
        }
    }
}
