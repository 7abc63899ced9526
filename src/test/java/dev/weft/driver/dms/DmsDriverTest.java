package dev.weft.driver.dms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.weft.domain.baremetal.NicDriver;
import dev.weft.domain.baremetal.NicProfile;
import dev.weft.domain.baremetal.NicSettings;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.RawGrpc;
import dev.weft.platform.net.Ip;
import dev.weft.testing.OpenFence;
import io.grpc.Context;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.TlsServerCredentials;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Checks the exact bytes of the driver's gNMI calls, over TLS that is set up as on a real server's DMS. */
class DmsDriverTest {
    private static final UUID INSTANCE = new UUID(0, 1);
    private static final NicSettings.Rail RAIL = new NicSettings.Rail("e", "p", "r");
    private static final HeldCertificate CLIENT = new HeldCertificate.Builder().build();
    private static final HeldCertificate OWN = certificate();
    /** The protobuf encoding of the gNMI path /interfaces/interface[name=e]/x. */
    private static final String PATH =
            "1a0c0a0a696e7465726661636573" + "1a160a09696e74657266616365" + "12090a046e616d65120165" + "1a030a0178";

    private final List<String> received = new CopyOnWriteArrayList<>();
    private final List<Long> secondsAllowed = new CopyOnWriteArrayList<>();
    private Server server;
    private DmsDriver driver;

    private static HeldCertificate certificate() {
        return new HeldCertificate.Builder()
                .addSubjectAlternativeName(NicDriver.Host.nameOf(INSTANCE))
                .build();
    }

    private static InputStream pem(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    @BeforeEach
    void start(@TempDir Path files) throws IOException {
        var service = ServerServiceDefinition.builder("gnmi.gNMI");
        Stream.of("Get", "Set")
                .forEach(method -> service.addMethod(
                        RawGrpc.method("gnmi.gNMI/" + method), ServerCalls.asyncUnaryCall((request, reply) -> {
                            secondsAllowed.add(Context.current().getDeadline().timeRemaining(TimeUnit.SECONDS));
                            received.add(HexFormat.of().formatHex(request));
                            reply.onNext(HexFormat.of().parseHex("0a3322310a2b" + PATH + "1a022001"));
                            reply.onCompleted();
                        })));
        server = NettyServerBuilder.forAddress(
                        new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                        TlsServerCredentials.newBuilder()
                                .keyManager(pem(OWN.certificatePem()), pem(OWN.privateKeyPkcs8Pem()))
                                .trustManager(pem(CLIENT.certificatePem()))
                                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                                .build())
                .addService(service.build())
                .build()
                .start();
        Path client =
                Files.writeString(files.resolve("client.pem"), CLIENT.certificatePem() + CLIENT.privateKeyPkcs8Pem());
        driver = new DmsDriver(new NicSettings(
                List.of(RAIL), List.of(), null, client, client, null, Duration.ofMinutes(2), Duration.ZERO));
    }

    @AfterEach
    void stop() {
        server.shutdownNow();
    }

    private NicDriver.Adapters connect(HeldCertificate trusted) {
        NicDriver.Host host = new NicDriver.Host(INSTANCE, Ip.of("127.0.0.1"), List.of(trusted.certificatePem()));
        return driver.connect(host, "127.0.0.1", server.getPort(), driver.mutualTls(host));
    }

    @Test
    void getAndSetNameTheAdapterAsTheirTarget() {
        try (NicDriver.Adapters adapters = connect(OWN)) {
            assertThat(adapters.read(RAIL, List.of("/x"))).isEqualTo(Map.of("/x", "1"));
            adapters.write(RAIL, List.of(new NicProfile.Setting("/x", BooleanNode.TRUE)), new OpenFence());
        }

        assertThat(received).containsExactly("0a03220170122b" + PATH, "0a0322017022310a2b" + PATH + "1a022001");
    }

    @Test
    void aSlowDmsIsGivenLongerThanOtherDevicesAre() {
        try (NicDriver.Adapters adapters = connect(OWN)) {
            adapters.read(RAIL, List.of("/x"));
            adapters.resetPort(RAIL, new OpenFence(Duration.ofSeconds(30)));
        }

        assertThat(secondsAllowed).hasSize(3).allMatch(seconds -> seconds > 60);
    }

    @Test
    void aServerWithAnotherCertificateOfTheSameNameIsNotTalkedTo() {
        try (NicDriver.Adapters adapters = connect(certificate())) {
            assertThatThrownBy(() -> adapters.read(RAIL, List.of("/x"))).isInstanceOf(DeviceUnavailable.class);
        }

        assertThat(received).isEmpty();
    }
}
