package dev.weft.device;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import okhttp3.Request;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A device whose certificate comes from the site's own authority, and that wants one from its client. */
class DeviceTlsTest {
    private static final HeldCertificate AUTHORITY =
            new HeldCertificate.Builder().certificateAuthority(0).build();
    private static final HeldCertificate CLIENT =
            new HeldCertificate.Builder().signedBy(AUTHORITY).build();

    @TempDir
    Path files;

    @Test
    void theSitesAuthorityAndAClientCertificateGetIn() throws IOException {
        assertThat(call(
                        "127.0.0.1",
                        new Tls(
                                pem(AUTHORITY.certificatePem()),
                                pem(CLIENT.certificatePem()),
                                pem(CLIENT.privateKeyPkcs8Pem()))))
                .isEqualTo(204);
    }

    @Test
    void anUnknownAuthorityIsRefused() {
        assertThatThrownBy(() -> call(
                        "127.0.0.1", new Tls(null, pem(CLIENT.certificatePem()), pem(CLIENT.privateKeyPkcs8Pem()))))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("PKIX");
    }

    @Test
    void aCertificateForAnotherNameIsRefused() {
        assertThatThrownBy(() -> call(
                        "other.example",
                        new Tls(
                                pem(AUTHORITY.certificatePem()),
                                pem(CLIENT.certificatePem()),
                                pem(CLIENT.privateKeyPkcs8Pem()))))
                .isInstanceOf(DeviceUnavailable.class)
                .hasMessageContaining("not verified");
    }

    @Test
    void withoutAClientCertificateTheDeviceIsUnavailable() {
        assertThatThrownBy(() -> call("127.0.0.1", new Tls(pem(AUTHORITY.certificatePem()), null, null)))
                .isInstanceOf(DeviceUnavailable.class);
    }

    @Test
    void plainHttpBeyondLoopbackAndAMissingFileAreRefusedAtTheStart() {
        assertThatThrownBy(() -> new DeviceHttp("NDFC", "http://ndfc.example", new Tls(null, null, null)))
                .hasMessageContaining("must be https");
        assertThatThrownBy(() ->
                        new DeviceHttp("NDFC", "https://ndfc.example", new Tls(files.resolve("none.pem"), null, null)))
                .hasMessageContaining("none.pem cannot be read");
    }

    private Path pem(String text) throws IOException {
        return Files.writeString(Files.createTempFile(files, "tls", ".pem"), text);
    }

    private static int call(String certifiedName, Tls tls) throws IOException {
        HeldCertificate own = new HeldCertificate.Builder()
                .addSubjectAlternativeName(certifiedName)
                .signedBy(AUTHORITY)
                .build();
        SSLContext context = new HandshakeCertificates.Builder()
                .heldCertificate(own)
                .addTrustedCertificate(AUTHORITY.certificate())
                .build()
                .sslContext();
        HttpsServer device = HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        device.setHttpsConfigurator(new HttpsConfigurator(context) {
            @Override
            public void configure(HttpsParameters parameters) {
                SSLParameters mutual = context.getDefaultSSLParameters();
                mutual.setNeedClientAuth(true);
                parameters.setSSLParameters(mutual);
            }
        });
        device.createContext("/", exchange -> {
            exchange.sendResponseHeaders(204, -1);
            exchange.close();
        });
        device.start();
        try {
            DeviceHttp http = new DeviceHttp(
                    "NDFC", "https://127.0.0.1:" + device.getAddress().getPort(), tls);
            return http.read(new Request.Builder().url(http.url("ping").build()))
                    .status();
        } finally {
            device.stop(0);
        }
    }
}
