package dev.weft.driver.ufm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.weft.domain.infiniband.Partition.Membership;
import dev.weft.domain.infiniband.PartitionChange;
import dev.weft.platform.device.DeviceJson;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import dev.weft.sandbox.ufm.UfmSimulator;
import dev.weft.testing.Daemon;
import dev.weft.testing.OpenFence;
import dev.weft.testing.Shell;
import dev.weft.testing.WeftProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import okhttp3.Credentials;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Tests signing in by client certificate. Debian's Apache runs on loopback in front of the simulator, as it does in
 * front of a real UFM.
 */
class UfmBehindApacheLab {
    private static final HeldCertificate AUTHORITY =
            new HeldCertificate.Builder().certificateAuthority(0).build();
    private static final PKey STORAGE = PKey.of("0x7000");
    private static final String CONFIGURATION = """
            ServerName 127.0.0.1
            Listen 127.0.0.1:${port}
            PidFile apache.pid
            DefaultRuntimeDir .
            ErrorLog /dev/stderr
            User nobody
            Group nogroup
            CustomLog access.log "%{SSL_PROTOCOL}x %>s"
            SSLEngine on
            SSLProtocol ${protocols}
            SSLCertificateFile server.pem
            SSLCACertificateFile ca.pem
            SSLVerifyClient ${inHandshake}
            ProxyPass /ufmRest ${ufm}/ufmRest
            <Location /ufmRest>
              SSLVerifyClient require
              Require expr "%{SSL_CLIENT_S_DN_CN} == 'weft'"
              RequestHeader set Authorization "${login}"
            </Location>
            """;

    @TempDir
    Path directory;

    private String port;
    private UfmSimulator ufm;
    private Daemon apache;

    @BeforeEach
    void startUfm() throws IOException {
        port = WeftProcess.freePort();
        ufm = new UfmSimulator(0, directory.resolve("ufm.jsonl"), List.of());
    }

    @AfterEach
    void stop() throws IOException {
        apache.close();
        ufm.close();
    }

    /** @param inHandshake "none" if Apache is to ask for the certificate only after it has seen the path */
    private void startApache(String protocols, String inHandshake) throws IOException {
        Files.writeString(directory.resolve("ca.pem"), AUTHORITY.certificatePem());
        issue("server.pem", new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1"));
        StringBuilder modules = new StringBuilder();
        for (String module : List.of("mpm_event", "authz_core", "ssl", "headers", "proxy", "proxy_http")) {
            modules.append("LoadModule %s_module /usr/lib/apache2/modules/mod_%1$s.so%n".formatted(module));
        }
        Files.writeString(
                directory.resolve("apache.conf"),
                modules
                        + CONFIGURATION
                                .replace("${port}", port)
                                .replace("${protocols}", protocols)
                                .replace("${inHandshake}", inHandshake)
                                .replace("${ufm}", ufm.url())
                                .replace("${login}", Credentials.basic("weft", "simulated")));
        // Apache runs in a session of its own, because it signals its whole process group when it stops.
        apache = new Daemon(
                directory,
                "apache",
                "setsid",
                "/usr/sbin/apache2",
                "-d",
                directory.toString(),
                "-f",
                "apache.conf",
                "-DFOREGROUND");
        apache.awaitUntil(() -> Files.exists(directory.resolve("apache.pid")));
    }

    private Path issue(String file, HeldCertificate.Builder builder) throws IOException {
        HeldCertificate held = builder.signedBy(AUTHORITY).build();
        return Files.writeString(directory.resolve(file), held.certificatePem() + held.privateKeyPkcs8Pem());
    }

    private UfmSettings settings(String commonName) throws IOException {
        Path client = issue("client.pem", new HeldCertificate.Builder().commonName(commonName));
        return new UfmSettings(
                "https://127.0.0.1:" + port, null, null, null, new Tls(directory.resolve("ca.pem"), client, client));
    }

    private static List<PartitionChange> guests(int count) {
        return IntStream.rangeClosed(1, count)
                .<PartitionChange>mapToObj(n -> new PartitionChange.Add("n1", STORAGE, new Guid(n), Membership.GUEST))
                .toList();
    }

    private int membersOnUfm() {
        return ufm.report().state().at("/pkeys/0x7000/guids").size();
    }

    /** With this many GUIDs, the body is larger than the 128 KiB that Apache buffers while it renegotiates TLS. */
    @ParameterizedTest
    @CsvSource({
        "TLSv1.2,           none,    TLSv1.2",
        "TLSv1.2,           require, TLSv1.2",
        "+TLSv1.2 +TLSv1.3, none,    TLSv1.2",
        "+TLSv1.2 +TLSv1.3, require, TLSv1.3",
        "TLSv1.3,           require, TLSv1.3"
    })
    void aClientCertificateReadsAndWritesWithDefaultSettings(String protocols, String inHandshake, String used)
            throws IOException {
        startApache(protocols, inHandshake);
        UfmDriver driver = new UfmDriver(settings("weft"));

        assertThat(driver.apply(guests(8192), new OpenFence())).isEmpty();

        assertThat(membersOnUfm()).isEqualTo(8192);
        assertThat(driver.partitions(false)).containsOnlyKeys(STORAGE);
        assertThat(Files.readAllLines(directory.resolve("access.log")))
                .filteredOn(line -> line.endsWith(" 200"))
                .containsOnly(used + " 200");
    }

    @Test
    void aServerThatAsksForTheCertificateLateAndAllowsOnlyTls13IsReportedWithTheRemedy() throws IOException {
        startApache("TLSv1.3", "none");
        UfmDriver driver = new UfmDriver(settings("weft"));

        assertThatThrownBy(() -> driver.partitions(false))
                .hasMessageContainingAll("UFM answered 403", "allow TLS 1.2", "during the handshake");
    }

    @Test
    void aCertificateForAnotherUserIsReportedAsAMatterOfCredentials() throws IOException {
        startApache("+TLSv1.2 +TLSv1.3", "none");
        UfmDriver driver = new UfmDriver(settings("somebody-else"));

        assertThatThrownBy(() -> driver.apply(guests(1), new OpenFence()))
                .hasMessageContaining("UFM answered 403; check the credentials");
        assertThat(membersOnUfm()).isZero();
    }

    @Test
    void aWriteSucceedsAfterApacheHasClosedTheIdleConnection() throws IOException {
        startApache("+TLSv1.2 +TLSv1.3", "require");
        UfmClient client = new UfmClient(settings("weft"));
        client.get("app/ufm_version", "");
        await().atMost(Duration.ofSeconds(30))
                .until(() -> Shell.run("ss", "-Htn", "state", "established", "sport", "=", ":" + port)
                        .isBlank());

        client.write(
                "POST",
                "resources/pkeys/",
                DeviceJson.parse("{\"pkey\": \"0x7000\", \"guids\": [\"0000000000000001\"]}"),
                new OpenFence());

        assertThat(membersOnUfm()).isOne();
    }
}
