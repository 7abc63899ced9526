package dev.weft.server;

import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;

/**
 * The PEM files for Weft's own port. They are read again when they change.
 *
 * @param clientCaFile if set, the API also requires a client certificate from one of these authorities
 */
@ConfigurationProperties(value = TlsSettings.PREFIX, ignoreUnknownFields = false)
record TlsSettings(
        @Nullable Path certificateFile,
        @Nullable Path keyFile,
        @Nullable Path clientCaFile) {
    static final String PREFIX = "weft.tls";

    private static final String BUNDLE = "spring.ssl.bundle.pem.weft.";

    TlsSettings {
        if ((certificateFile == null) != (keyFile == null) || (clientCaFile != null && keyFile == null)) {
            throw new InvalidValue("weft.tls needs both certificate-file and key-file");
        }
        Stream.of(certificateFile, keyFile, clientCaFile).forEach(Tls::read);
    }

    /** Translates these settings into Spring Boot's properties. */
    Map<String, Object> forServer() {
        if (certificateFile == null || keyFile == null) {
            return Map.of();
        }
        Map<String, Object> all = new HashMap<>(Map.of(
                "server.ssl.bundle",
                "weft",
                BUNDLE + "keystore.certificate",
                "file:" + certificateFile.toAbsolutePath(),
                BUNDLE + "keystore.private-key",
                "file:" + keyFile.toAbsolutePath(),
                BUNDLE + "options.enabled-protocols",
                "TLSv1.3,TLSv1.2",
                BUNDLE + "reload-on-update",
                true));
        if (clientCaFile != null) {
            all.put(BUNDLE + "truststore.certificate", "file:" + clientCaFile.toAbsolutePath());
            // Browsers, probes and servers' agents have no client certificate. So the handshake only asks for one, and
            // the API's routes require it.
            all.put("server.ssl.client-auth", "want");
        }
        return all;
    }
}
