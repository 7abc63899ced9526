package dev.weft.platform.device;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.platform.net.InvalidValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.SslBundle;
import org.springframework.boot.ssl.pem.PemSslStoreBundle;
import org.springframework.boot.ssl.pem.PemSslStoreDetails;

/**
 * PEM files for the connection to a device. The device's certificate and name are always verified.
 *
 * @param caFile the only certificate authorities to trust; without it, the JDK's are trusted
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

    /** The certificates of a PEM file, without the key that it may also hold. */
    public static String certificatesIn(Path pem) {
        return Pattern.compile("-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----")
                .matcher(requireNonNull(read(pem)))
                .results()
                .map(found -> found.group() + "\n")
                .collect(joining());
    }

    public SslBundle bundle() {
        PemSslStoreDetails key =
                PemSslStoreDetails.forCertificate(read(clientCertificateFile)).withPrivateKey(read(clientKeyFile));
        return SslBundle.of(new PemSslStoreBundle(key, PemSslStoreDetails.forCertificates(read(caFile))));
    }

    public static @Nullable String read(@Nullable Path pem) {
        try {
            return pem == null ? null : Files.readString(pem);
        } catch (IOException e) {
            throw new InvalidValue("The PEM file " + pem + " cannot be read: " + e);
        }
    }
}
