package dev.weft.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.weft.testing.SandboxTest;
import dev.weft.testing.SecondInstance;
import dev.weft.testing.Shell;
import dev.weft.testing.WeftProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the API's TLS port with curl and OpenSSL. */
class TlsLab extends SandboxTest {
    @TempDir
    static Path directory;

    private static final HeldCertificate AUTHORITY =
            new HeldCertificate.Builder().certificateAuthority(0).build();

    private static WeftProcess weft;
    private static String port;
    private static String grpcPort;

    @BeforeAll
    static void serve() throws IOException {
        Files.writeString(directory.resolve("ca.pem"), AUTHORITY.certificatePem());
        issue("server", "first", AUTHORITY);
        issue("client", "portal", AUTHORITY);
        issue(
                "stranger",
                "portal",
                new HeldCertificate.Builder().certificateAuthority(0).build());
        port = WeftProcess.freePort();
        grpcPort = WeftProcess.freePort();
        weft = SecondInstance.start(
                SANDBOX,
                directory,
                port,
                "server.address: 127.0.0.1\nweft.tls: {certificate-file: server.pem, key-file: server.pem, client-ca-file: ca.pem}\nweft.telemetry: {secret: %s, grpc-port: %s}"
                        .formatted("s".repeat(32), grpcPort));
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(500))
                .until(() -> curl("/actuator/health").contains("UP"));
    }

    @AfterAll
    static void stop() {
        weft.close();
    }

    private static void issue(String file, String name, HeldCertificate authority) throws IOException {
        HeldCertificate held = new HeldCertificate.Builder()
                .commonName(name)
                .addSubjectAlternativeName("127.0.0.1")
                .signedBy(authority)
                .build();
        Files.writeString(directory.resolve(file + ".pem"), held.certificatePem() + held.privateKeyPkcs8Pem());
    }

    private static String curl(String pathAndOptions) {
        return Shell.run(
                directory,
                "sh",
                "-c",
                "curl -sSi --noproxy '*' --cacert ca.pem -H 'Authorization: "
                        + ADMIN.headers().get("Authorization") + "' https://127.0.0.1:" + port + pathAndOptions
                        + " || true");
    }

    private static String handshake(String version) {
        return handshake(port, version);
    }

    private static String handshake(String at, String version) {
        return Shell.run(
                directory,
                "sh",
                "-c",
                "openssl s_client -connect 127.0.0.1:" + at + " -cipher DEFAULT@SECLEVEL=0 -" + version + " || true");
    }

    @Test
    void theApiRequiresACertificateFromTheAuthorityAndSendsHsts() {
        assertThat(curl("/api/v1/pools --cert client.pem"))
                .contains("HTTP/1.1 200", "Strict-Transport-Security: max-age=31536000");
        for (String path : List.of("/api/v1/pools", "/%61pi/v1/pools", "/engine-rest/version")) {
            assertThat(curl(path)).contains("HTTP/1.1 401", "client certificate");
        }
        assertThat(curl("/api/v1/pools --cert stranger.pem")).doesNotContain("HTTP/1.1 200");
    }

    @Test
    void nothingOlderThanTls12IsSpoken() {
        assertThat(handshake("tls1_1")).contains("alert protocol version");
        assertThat(handshake("tls1_2")).contains("New, TLSv1.2, Cipher is ECDHE");
        assertThat(handshake("tls1_3")).contains("New, TLSv1.3");
    }

    @Test
    void aRenewedCertificateIsServedWithoutARestart() throws IOException {
        issue("server", "renewed", AUTHORITY);

        await().pollInterval(Duration.ofSeconds(1))
                .until(() -> handshake("tls1_2").contains("renewed")
                        && handshake(grpcPort, "tls1_2 -alpn h2").contains("renewed"));
    }
}
